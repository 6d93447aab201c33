//! Rows laid end to end, with what every tree of an ensemble needs to know about them.

use super::RowSets;

/// The values in a cache line.
pub(super) const VALUES_A_LINE: usize = 8;

#[derive(Clone, Copy)]
pub(crate) struct Rows<'a> {
    pub(super) values: &'a [f64],
    pub(super) width: usize,
    pub(super) has_gaps: bool,
    pub(super) sets: Option<&'a RowSets>,
}

impl<'a> Rows<'a> {
    pub fn new(values: &'a [f64], width: usize) -> Self {
        Self {
            values,
            width,
            has_gaps: values.iter().fold(false, |any, v| any | v.is_nan()),
            sets: None,
        }
    }

    /// For one tree, searching for gaps costs more than allowing for them.
    pub fn unexamined(values: &'a [f64], width: usize) -> Self {
        Self { values, width, has_gaps: true, sets: None }
    }

    /// The same rows with their own sets.
    pub fn with_sets(self, sets: Option<&'a RowSets>) -> Self {
        Self { sets, ..self }
    }

    pub fn len(&self) -> usize {
        self.values.len() / self.width
    }

    /// The numbers of all the rows.
    pub fn all(&self) -> Vec<u32> {
        (0..self.len() as u32).collect()
    }

    /// Brings some rows into the cache all at once. A walk would wait for each line in turn.
    #[inline(never)]
    pub(super) fn fetch(&self, picked: &[u32]) {
        let mut seen = 0;
        for row in picked.iter().map(|&row| self.row(row as usize)) {
            let ends = row.chunks(VALUES_A_LINE).map(|line| line[line.len() - 1]);
            seen ^= ends.fold(row[0].to_bits(), |seen, value| seen ^ value.to_bits());
        }
        std::hint::black_box(seen);
    }

    pub fn row(&self, row: usize) -> &'a [f64] {
        &self.values[row * self.width..][..self.width]
    }
}

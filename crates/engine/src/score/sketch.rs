//! Sorted columns cut into bins of about equal size.

use super::bins::BYTE_BINS;
use crate::rank::Entry;

/// Where the bins of a column lie.
pub(super) struct Edges<const BINS: usize> {
    /// The number of bins in use. After them comes one for missing values.
    pub count: usize,
    /// No row in a bin has a lower rank, and every row in the bins before it has.
    pub first_ranks: [u32; BINS],
    /// Whether a bin may hold several values.
    pub divisible: [bool; BINS],
}

impl<const BINS: usize> Edges<BINS> {
    pub const NONE: Self = Self { count: 0, first_ranks: [0; BINS], divisible: [false; BINS] };

    /// Cuts sorted rows into at most `bins` bins and one for gaps, and visits each with its rows.
    #[inline]
    pub fn cut(&mut self, sorted: &[Entry], bins: usize, mut visit: impl FnMut(usize, &[Entry])) {
        let gaps = sorted.iter().rev().take_while(|entry| entry.is_missing()).count();
        let (mut present, gaps) = sorted.split_at(sorted.len() - gaps);
        let (size, mut count) = (present.len().div_ceil(bins), 0);
        while !present.is_empty() {
            let mut end = size.min(present.len());
            let rank = present[end - 1].rank;
            if present.get(end).is_some_and(|next| next.rank == rank) {
                let [start, past] =
                    [rank, rank + 1].map(|rank| present.partition_point(|entry| entry.rank < rank));
                // A very common value gets a bin to itself.
                end = if start > 0 && past >= 2 * size { start } else { past };
            }
            visit(count, &present[..end]);
            self.first_ranks[count] = present[0].rank;
            self.divisible[count] = present[end - 1].rank > present[0].rank;
            (present, count) = (&present[end..], count + 1);
        }
        visit(count, gaps);
        (self.count, self.first_ranks[count]) = (count, Entry::MISSING);
    }
}

/// A whole column's bins, a byte a row. Large nodes are sifted on these, and so need the ranks of
/// only the few rows that pass.
pub(crate) struct Sketch {
    pub(super) edges: Edges<BYTE_BINS>,
    pub(super) bin_of_row: Vec<u8>,
}

impl Sketch {
    pub fn of(sorted: &[Entry]) -> Self {
        let (mut edges, mut bin_of_row) = (Edges::NONE, vec![0; sorted.len()]);
        edges.cut(sorted, BYTE_BINS - 1, |bin, entries| {
            entries.iter().for_each(|entry| bin_of_row[entry.row as usize] = bin as u8);
        });
        Self { edges, bin_of_row }
    }

    #[inline]
    pub fn bin(&self, row: u32) -> usize {
        usize::from(self.bin_of_row[row as usize])
    }

    /// The lowest rank in each bin.
    pub fn first_ranks(&self) -> [u32; BYTE_BINS] {
        self.edges.first_ranks
    }
}

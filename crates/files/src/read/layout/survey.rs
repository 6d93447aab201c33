//! The walk over the whole file, once the table's top is known.

use std::collections::VecDeque;

use super::{Layout, note_skipped, owned};
use crate::read::header::Shape;
use crate::read::notes::{Notes, count, numbered};
use crate::read::rows::Row;
use crate::read::source::Source;
use crate::read::{Header, MAX_CELLS, MAX_ROWS, PreviewRow, ReadError, ReadOptions, Result, words};

const FOOTER_ROWS: usize = 20;

impl Layout {
    /// Counts the rows, finds those that are no data, and refuses a table that is too large.
    pub(super) fn survey(
        &mut self,
        source: &Source,
        shape: &Shape,
        top: &PreviewRow,
        options: &ReadOptions,
        notes: &mut Notes,
    ) -> Result<()> {
        let (mut long, mut short, mut repeats) = (Vec::new(), Vec::new(), Vec::new());
        let mut tail: VecDeque<(usize, u8, Vec<u8>)> = VecDeque::new();
        let (mut rows, mut ragged) = (source.rows(), None);
        while let Some(row) = rows.next()?.filter(|row| row.number <= self.last) {
            if row.number < self.first {
                continue;
            }
            let (found, expected) = (row.width(), self.headings.len());
            if self.header != Header::None && found > 1 && row.cells().eq(&top.cells) {
                repeats.push(row.number);
            } else if source.is_sheet() {
                self.headings.resize(expected.max(found), String::new());
            } else if found < expected {
                short.push(row.number);
            } else if found > expected
                && row.cells().skip(expected).any(|cell| !words::trim(cell).is_empty())
            {
                ragged.get_or_insert(ReadError::Ragged { row: row.number, found, expected });
                long.push(row.number);
            }
            self.rows += 1;
            if self.rows > MAX_ROWS {
                return Err(ReadError::TooManyRows);
            }
            let oldest = if tail.len() > FOOTER_ROWS { tail.pop_front() } else { None };
            let mut bytes = oldest.unwrap_or_default().2;
            row.bytes.clone_into(&mut bytes);
            tail.push_back((row.number, row.delimiter, bytes));
        }
        let tail = tail.iter().map(|(number, delimiter, bytes)| {
            owned(Row { number: *number, bytes, delimiter: *delimiter })
        });
        let tail = tail.collect::<Result<Vec<_>>>()?;
        let kept = if options.last_row.is_some() {
            tail.len()
        } else {
            before_footer(&tail, shape, &short)
        };
        note_skipped(tail[kept..].iter(), "below the table", notes);
        self.last = tail[..kept].last().ok_or(ReadError::NoRows)?.row;
        self.rows -= tail.len() - kept;
        for list in [&mut long, &mut short, &mut repeats] {
            list.retain(|&number| number <= self.last);
        }
        // A few such rows are accidents. Many mean that the file was not understood.
        if let Some(refusal) = ragged.filter(|_| long.len() * 20 > self.rows) {
            return Err(refusal);
        }
        let blank = self.last + 1 - self.first - self.rows;
        if blank > 0 {
            notes.say(format!("Skipped {}.", count(blank, "empty row")));
        }
        for (list, what) in [
            (&long, "Skipped for having more cells than there are columns"),
            (&repeats, "Skipped for repeating the header"),
            (&short, "Filled up with missing values for having too few cells"),
        ] {
            if !list.is_empty() {
                notes.say(format!("{what}: {}.", numbered("row", list)));
            }
        }
        self.skipped = [long, repeats].concat();
        self.skipped.sort_unstable();
        self.rows -= self.skipped.len();
        match self.rows.saturating_mul(self.headings.len()) {
            0 => Err(ReadError::NoRows),
            1..=MAX_CELLS => Ok(()),
            _ => Err(ReadError::TooManyCells(self.rows, self.headings.len())),
        }
    }
}

/// How many of the last rows are data.
fn before_footer(tail: &[PreviewRow], shape: &Shape, short: &[usize]) -> usize {
    let gap = tail.windows(2).rposition(|pair| pair[1].row > pair[0].row + 1);
    let is_footer = |&at: &usize| {
        let apart = gap.is_some_and(|gap| at > gap) || short.binary_search(&tail[at].row).is_ok();
        shape.is_footer(&tail[at], apart)
    };
    tail.len() - (1..tail.len()).rev().take_while(is_footer).count()
}

//! Each column's ranks by row, for trees that sort a column only when a node asks for it.

use crate::rank::Entry;

/// A table with fewer ranks stays in the cache whole.
const CACHED_RANKS: usize = 1 << 19;

/// In a wider table, a row's ranks share too few cache lines to be worth a second copy.
const MOST_COLUMNS: usize = 128;

/// The rows of a node this small stay in the cache for all the nodes below it.
const FEW_ROWS: usize = 8192;

#[derive(Default)]
pub(super) struct Ranks {
    columns: Vec<Vec<u32>>,
    /// For each column, the number of distinct values.
    distinct: Vec<u32>,
    /// For a large table, the same ranks row after row. A small node's rows lie far apart, and
    /// would otherwise wait for memory once in every column.
    by_row: Vec<u32>,
}

impl Ranks {
    /// Adds the next of `width` columns.
    pub fn push(&mut self, sorted: &[Entry], width: usize) {
        let mut ranks = vec![0; sorted.len()];
        sorted.iter().for_each(|entry| ranks[entry.row as usize] = entry.rank);
        let highest = sorted.iter().rfind(|entry| !entry.is_missing());
        self.distinct.push(highest.map_or(0, |entry| entry.rank + 1));
        self.columns.push(ranks);
        if self.columns.len() == width
            && width <= MOST_COLUMNS
            && width * sorted.len() > CACHED_RANKS
        {
            self.by_row.reserve_exact(width * sorted.len());
            for row in 0..sorted.len() {
                self.by_row.extend(self.columns.iter().map(|ranks| ranks[row]));
            }
        }
    }

    pub fn distinct(&self, feature: usize) -> u32 {
        self.distinct[feature]
    }

    /// Writes some rows with their ranks.
    pub fn gather(&self, feature: usize, rows: &[u32], entries: &mut Vec<Entry>) {
        let (ranks, stride) = match rows.len() <= FEW_ROWS && !self.by_row.is_empty() {
            true => (&self.by_row[feature..], self.columns.len()),
            false => (&self.columns[feature][..], 1),
        };
        entries.clear();
        entries.extend(rows.iter().map(|&row| Entry { rank: ranks[row as usize * stride], row }));
    }
}

//! Each column's ranks by row, for trees that sort a column only when a node asks for it.

use crate::Table;
use crate::partition::in_two;
use crate::rank::Entry;
use crate::score::{Sketch, Unsifted};
use crate::sort::Sorter;

/// A table with fewer ranks stays in the cache whole.
const CACHED_RANKS: usize = 1 << 19;

/// In a wider table, a row's ranks share too few cache lines to be worth a second copy.
const MOST_COLUMNS: usize = 128;

/// The rows of a node this small stay in the cache for all the nodes below it.
const FEW_ROWS: usize = 8192;

/// A smaller node is sifted on bins of its own, which are fewer and fit it better.
const FEWEST_SKETCHED: usize = 2048;

#[derive(Default)]
pub(super) struct Ranks {
    columns: Vec<Vec<u32>>,
    /// For each column, the number of distinct values.
    distinct: Vec<u32>,
    /// Only a table with enough rows has them.
    sketches: Vec<Sketch>,
    /// For a large table, the same ranks row after row. A small node's rows lie far apart, and
    /// would otherwise wait for memory once in every column.
    by_row: Vec<u32>,
}

impl Ranks {
    pub fn of(table: &Table, rows: &[u32], sorter: &mut Sorter) -> Self {
        let (mut all, mut sorted) = (Self::default(), Vec::new());
        table.each_column(rows, &mut |_, values| {
            sorter.rank(values, &mut sorted);
            all.push(&sorted);
        });
        let count = all.columns.len() * rows.len();
        if all.columns.len() <= MOST_COLUMNS && count > CACHED_RANKS {
            all.by_row.reserve_exact(count);
            for row in 0..rows.len() {
                all.by_row.extend(all.columns.iter().map(|ranks| ranks[row]));
            }
        }
        all
    }

    fn push(&mut self, sorted: &[Entry]) {
        let mut ranks = vec![0; sorted.len()];
        sorted.iter().for_each(|entry| ranks[entry.row as usize] = entry.rank);
        let highest = sorted.iter().rfind(|entry| !entry.is_missing());
        self.distinct.push(highest.map_or(0, |entry| entry.rank + 1));
        self.columns.push(ranks);
        self.sketches.extend((sorted.len() >= FEWEST_SKETCHED).then(|| Sketch::of(sorted)));
    }

    pub fn distinct(&self, feature: usize) -> u32 {
        self.distinct[feature]
    }

    /// The column's sketch, if a node with this many rows is sifted on it.
    fn sketch(&self, feature: usize, rows: usize) -> Option<&Sketch> {
        self.sketches.get(feature).filter(|_| rows >= FEWEST_SKETCHED)
    }

    pub fn sketched<'a>(&'a self, feature: usize, rows: &'a [u32]) -> Option<Unsifted<'a>> {
        let sketch = self.sketch(feature, rows.len())?;
        Some(Unsifted::Sketched { rows, sketch, ranks: &self.columns[feature] })
    }

    /// Looks up rows' ranks, in the copy that suits a node with this many rows.
    #[inline]
    fn for_node(&self, feature: usize, rows: usize) -> impl Fn(u32) -> u32 {
        let (ranks, stride) = match rows <= FEW_ROWS && !self.by_row.is_empty() {
            true => (&self.by_row[feature..], self.columns.len()),
            false => (&self.columns[feature][..], 1),
        };
        move |row| ranks[row as usize * stride]
    }

    /// Parts a node's rows by how their ranks stand to that of the row `below`, and counts the left.
    #[inline]
    pub fn part(
        &self,
        feature: usize,
        rows: &mut [u32],
        spare: &mut [u32],
        below: u32,
        goes_right: impl Fn(u32, u32) -> bool,
    ) -> usize {
        let rank = self.for_node(feature, rows.len());
        let highest = rank(below);
        let by_rank = |row| usize::from(goes_right(rank(row), highest));
        let Some(sketch) = self.sketch(feature, rows.len()) else {
            return in_two(rows, spare, by_rank);
        };
        // The search has just brought the sketch into the cache, and only one of its bins is cut.
        let (cut, branches) =
            (sketch.bin(below), sketch.first_ranks().map(|rank| goes_right(rank, highest)));
        in_two(rows, spare, |row| match sketch.bin(row) {
            bin if bin == cut => by_rank(row),
            bin => usize::from(branches[bin]),
        })
    }

    /// Writes some rows with their ranks.
    pub fn gather(&self, feature: usize, rows: &[u32], entries: &mut Vec<Entry>) {
        let rank = self.for_node(feature, rows.len());
        entries.clear();
        entries.extend(rows.iter().map(|&row| Entry { rank: rank(row), row }));
    }
}

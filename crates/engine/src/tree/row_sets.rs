//! Predicts a small table of few columns with many small trees. A node's rows are a set of bits,
//! and a threshold parts them with one mask, so that no row walks through the tree.

use std::array::from_fn;

use super::{Rows, Rule, Tree};
use crate::sort::Sorter;

const WORDS: usize = 16;
const MOST_ROWS: usize = 64 * WORDS;
const MOST_COLUMNS: usize = 4;

/// Fewer trees or rows would not repay sorting the columns.
const FEWEST_TREES: usize = 32;
const FEWEST_ROWS: usize = 64;

/// A node costs about as much as walking this many rows.
const ROWS_PER_NODE: usize = 4;

type Set = [u64; WORDS];

#[derive(Clone, Debug)]
pub(crate) struct RowSets {
    columns: Vec<Column>,
}

#[derive(Clone, Debug)]
struct Column {
    sorted: Vec<f64>,
    /// The rows with the least 0, 1, 2… values.
    least: Vec<Set>,
}

impl RowSets {
    /// `None` if they would not pay for these rows and this many trees.
    pub fn of(rows: Rows<'_>, trees: usize) -> Option<Self> {
        let is_small =
            (FEWEST_ROWS..=MOST_ROWS).contains(&rows.len()) && rows.width <= MOST_COLUMNS;
        if !is_small || trees < FEWEST_TREES {
            return None;
        }
        let columns = (0..rows.width).map(|feature| Column::of(rows, feature));
        Some(Self { columns: columns.collect::<Option<_>>()? })
    }

    /// Each row's leaf, if the tree is small and has only thresholds.
    pub(super) fn leaves(&self, tree: &Tree) -> Option<Vec<u32>> {
        let Column { sorted, least } = self.columns.first()?;
        if tree.nodes.len() * ROWS_PER_NODE > sorted.len() {
            return None;
        }
        let mut leaves = vec![0; sorted.len()];
        let mut open = vec![(0, least[sorted.len()])];
        while let Some((mut index, mut rows)) = open.pop() {
            while let Some(rule) = tree.node(index).rule() {
                let &Rule::Threshold { feature, threshold, .. } = rule else { return None };
                let Column { sorted, least } = &self.columns[feature];
                let left = &least[sorted.partition_point(|&value| value <= threshold)];
                index = tree.nodes[index].first_child as usize;
                open.push((index + 1, from_fn(|word| rows[word] & !left[word])));
                rows = from_fn(|word| rows[word] & left[word]);
            }
            for (mut bits, leaves) in rows.into_iter().zip(leaves.chunks_mut(64)) {
                while bits != 0 {
                    leaves[bits.trailing_zeros() as usize] = index as u32;
                    bits &= bits - 1;
                }
            }
        }
        Some(leaves)
    }
}

impl Column {
    /// `None` if a value is missing.
    fn of(rows: Rows<'_>, feature: usize) -> Option<Self> {
        let values: Vec<f64> = (0..rows.len()).map(|row| rows.row(row)[feature]).collect();
        let (mut order, mut set) = (Vec::new(), [0; WORDS]);
        Sorter::default().rank(&values, &mut order);
        order.last().filter(|entry| !entry.is_missing())?;
        let mut least = Vec::with_capacity(order.len() + 1);
        least.push(set);
        for entry in &order {
            set[entry.row as usize / 64] |= 1 << (entry.row % 64);
            least.push(set);
        }
        Some(Self { sorted: order.iter().map(|entry| values[entry.row as usize]).collect(), least })
    }
}

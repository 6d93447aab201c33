//! How good a group of rows is as one node.

mod bins;
mod class_bits;
mod class_rows;
mod entropy;
mod gini;
mod pairs;
mod sieve;
mod sketch;
mod squared_error;

pub(crate) use bins::Unsifted;
use class_rows::ClassRows;
pub(crate) use entropy::Entropy;
pub(crate) use gini::{Gini, TwoClassGini};
pub(crate) use pairs::{Pair, PairLoss, Pairs, plus};
pub(crate) use sieve::FEWEST_SIFTED;
pub(crate) use sketch::Sketch;
pub(crate) use squared_error::SquaredError;

use crate::rank::Entry;

/// Which splits a search should consider.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub min_rows: usize,
    /// Losses that differ by less are tied.
    pub tolerance: f64,
    /// The loss of a split already found. A search may miss those that are worse.
    pub rival: f64,
}

impl Limits {
    pub fn new(min_rows: usize, tolerance: f64) -> Self {
        Self { min_rows, tolerance, rival: f64::INFINITY }
    }
}

/// A loss that can be read off running sums, which is all that the scan for a cut needs.
pub(crate) trait Score {
    type Sums: Clone + Default;

    /// Makes `sums` those of no rows.
    fn clear(&self, sums: &mut Self::Sums);

    fn add_row(&self, sums: &mut Self::Sums, row: u32);

    fn merge(&self, sums: &mut Self::Sums, other: &Self::Sums);

    /// Weight times impurity, give or take a term that adds up over rows and so favours no cut.
    fn loss(&self, sums: &Self::Sums) -> f64;

    /// How many ways of ordering categories are worth scanning. If one, it holds the best split.
    fn orderings(&self) -> usize {
        1
    }

    /// Where a category with these sums stands in an ordering.
    fn order_key(&self, sums: &Self::Sums, ordering: usize) -> f64;
}

/// A score that can also describe the nodes of a tree.
pub(crate) trait Criterion: Score {
    /// Sets the weights of the next tree's rows.
    fn reweight(&mut self, weights: &[f64]);

    /// Readies a node's rows for scanning, and writes the node's prediction.
    fn open(&mut self, rows: &[u32], value: &mut [f64]) -> Opened;

    /// Says whether it wrote a shorter list with the same best cut, in which stand-ins replace most
    /// rows. The list is empty if no cut is as good as the rival, and a sorted one stays sorted.
    /// A stand-in is no row of the table, but a cut beside one never wins.
    fn sift(&mut self, _column: Unsifted, _limits: Limits, _kept: &mut Vec<Entry>) -> bool {
        false
    }
}

/// What a criterion found out about a node.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Opened {
    pub weight: f64,
    pub impurity: f64,
    pub pure: bool,
    /// The loss of leaving the node whole.
    pub loss: f64,
    /// Losses in this node that differ by less are tied.
    pub tolerance: f64,
    /// Losses in this node are those of the target multiplied by this.
    pub scale: f64,
}

impl Opened {
    /// A node that no row reaches, as a shared rule can leave.
    pub const EMPTY: Self =
        Self { weight: 0.0, impurity: 0.0, pure: true, loss: 0.0, tolerance: 0.0, scale: 1.0 };

    /// Describes a node by its classes' weights, which it turns into shares.
    fn of_classes(counts: &mut [f64], loss: f64, tolerance: f64) -> Self {
        let weight: f64 = counts.iter().sum();
        let pure = counts.iter().filter(|&&count| count > 0.0).count() < 2;
        counts.iter_mut().for_each(|count| *count /= weight);
        let impurity = if pure { 0.0 } else { loss / weight };
        Self { weight, impurity, pure, loss, tolerance, scale: 1.0 }
    }

    /// How much a split with this loss lowers the loss; 0 if only by rounding.
    pub fn saving(&self, split_loss: f64) -> f64 {
        let saving = self.loss - split_loss;
        if saving > self.tolerance { saving } else { 0.0 }
    }

    /// The saving in the units of a node with another scale, so that the two can be compared.
    pub fn saving_at_scale(&self, split_loss: f64, scale: f64) -> f64 {
        self.saving(split_loss) * (scale / self.scale) * (scale / self.scale)
    }

    /// The impurity less the weighted mean of the children's.
    pub fn gain_over(&self, children: &[Self]) -> f64 {
        let left: f64 =
            children.iter().map(|child| child.weight / self.weight * child.impurity).sum();
        (self.impurity - left).max(0.0)
    }

    /// How much it lowers the impurity, in the target's own units.
    pub fn gain(&self, split_loss: f64) -> f64 {
        (self.saving(split_loss) / self.weight / self.scale / self.scale).min(f64::MAX)
    }
}

fn add_each(sums: &mut [f64], other: &[f64]) {
    sums.iter_mut().zip(other).for_each(|(sum, other)| *sum += other);
}

pub(crate) fn sums_of<C: Criterion>(criterion: &C, rows: &[u32]) -> C::Sums {
    let mut sums = C::Sums::default();
    criterion.clear(&mut sums);
    rows.iter().for_each(|&row| criterion.add_row(&mut sums, row));
    sums
}

/// With two classes, ordering by either one's share is exact.
fn class_orderings(classes: usize) -> usize {
    if classes > 2 { classes } else { 1 }
}

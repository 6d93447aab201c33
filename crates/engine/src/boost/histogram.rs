//! A node's pairs of a hessian and a gradient, summed by feature and bin.

use wide::{CmpGt, f64x2};

use super::bins::{BINS, Binned, GROUP, STRIP};
use crate::score::Pair;

/// What is left of a bin after a subtraction is rounding error if it is a smaller share than this.
const RESIDUE: f64 = 1e-9;

pub(super) type Group = [[Pair; BINS]; GROUP];

pub(super) struct Histogram {
    groups: Vec<Group>,
}

impl Histogram {
    /// One of the spares, if any is left.
    pub fn new(binned: &Binned, spares: &mut Vec<Self>) -> Self {
        let groups = binned.features.len().div_ceil(GROUP);
        spares.pop().unwrap_or_else(|| Self { groups: vec![[[[0.0; 2]; BINS]; GROUP]; groups] })
    }

    pub fn bytes(features: usize) -> usize {
        features.next_multiple_of(GROUP) * BINS * size_of::<Pair>()
    }

    pub fn of(&self, feature: usize) -> &[Pair; BINS] {
        &self.groups.as_flattened()[feature]
    }

    pub fn clear(&mut self, binned: &Binned) {
        for (sums, feature) in self.groups.as_flattened_mut().iter_mut().zip(&binned.features) {
            sums[..feature.len()].fill([0.0; 2]);
        }
    }

    /// The sums of the features in one strip.
    pub fn strip(&mut self, index: usize) -> &mut [Group] {
        let end = self.groups.len().min((index + 1) * STRIP);
        &mut self.groups[index * STRIP..end]
    }

    /// Turns a parent's histogram into one child's, given the other child's.
    pub fn subtract(&mut self, binned: &Binned, child: &Self) {
        let features = self.groups.as_flattened_mut().iter_mut().zip(child.groups.as_flattened());
        for ((sums, child), feature) in features.zip(&binned.features) {
            for (sum, part) in sums[..feature.len()].iter_mut().zip(child) {
                let left = f64x2::new(*sum) - f64x2::new(*part);
                let is_real =
                    f64x2::splat(left.to_array()[0]).cmp_gt(f64x2::splat(RESIDUE * sum[0]));
                *sum = (left & is_real).to_array();
            }
        }
    }
}

/// The sums of the bins that go left, and of those that go right.
pub(super) fn sums_by_branch(bins: &[Pair], branches: &[u8; BINS]) -> [Pair; 2] {
    let (mut left, mut right) = (f64x2::ZERO, f64x2::ZERO);
    for (&bin, &branch) in bins.iter().zip(branches) {
        match branch {
            0 => left += f64x2::new(bin),
            _ => right += f64x2::new(bin),
        }
    }
    [left.to_array(), right.to_array()]
}

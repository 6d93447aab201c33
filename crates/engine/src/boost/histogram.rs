//! A node's pairs of a hessian and a gradient, summed by feature and bin.

use wide::{CmpGt, f64x2};

use super::bins::{BINS, Binned, GROUP, STRIP, Strip};
use crate::score::Pair;

/// What is left of a bin after a subtraction is rounding error if it is a smaller share than this.
const RESIDUE: f64 = 1e-9;

/// Rows that are summed for every feature before the next ones, while they are in the cache.
const BLOCK: usize = 2048;

pub(super) struct Histogram {
    groups: Vec<[[Pair; BINS]; GROUP]>,
}

impl Histogram {
    pub fn new(binned: &Binned) -> Self {
        Self { groups: vec![[[[0.0; 2]; BINS]; GROUP]; binned.features.len().div_ceil(GROUP)] }
    }

    pub fn bytes(features: usize) -> usize {
        features.next_multiple_of(GROUP) * BINS * size_of::<Pair>()
    }

    pub fn of(&self, feature: usize) -> &[Pair; BINS] {
        &self.groups.as_flattened()[feature]
    }

    /// Sums some rows, which are in rising order. `pairs` has one for every row.
    pub fn fill(&mut self, binned: &Binned, rows: &[u32], pairs: &[Pair], fetched: &mut Fetched) {
        for (sums, feature) in self.groups.as_flattened_mut().iter_mut().zip(&binned.features) {
            sums[..feature.len()].fill([0.0; 2]);
        }
        let is_whole = rows.len() == pairs.len();
        for (block, first) in rows.chunks(BLOCK).zip((0..).step_by(BLOCK)) {
            for (sums, strip) in self.groups.chunks_mut(STRIP).zip(&binned.strips) {
                if is_whole {
                    let bins = &strip.bins[first * strip.groups..];
                    add(sums, bins, strip.groups, &pairs[first..][..block.len()]);
                } else {
                    fetched.fetch(block, strip, pairs);
                    add(sums, fetched.bins.as_flattened(), STRIP, &fetched.pairs[..block.len()]);
                }
            }
        }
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

/// A block of scattered rows, side by side. In a loop that only fetches, the waits for memory overlap.
pub(super) struct Fetched {
    bins: Vec<[[u8; GROUP]; STRIP]>,
    pairs: Vec<Pair>,
}

impl Fetched {
    pub fn new() -> Self {
        Self { bins: vec![[[0; GROUP]; STRIP]; BLOCK + 1], pairs: vec![[0.0; 2]; BLOCK] }
    }

    #[inline(never)]
    fn fetch(&mut self, rows: &[u32], strip: &Strip, pairs: &[Pair]) {
        for ((bins, pair), &row) in self.bins.iter_mut().zip(&mut self.pairs).zip(rows) {
            bins.copy_from_slice(&strip.bins[row as usize * strip.groups..][..STRIP]);
            *pair = pairs[row as usize];
        }
    }
}

/// Adds each row's pair to its bins, of which each row has `stride` groups.
#[inline(never)]
fn add(sums: &mut [[[Pair; BINS]; GROUP]], bins: &[[u8; GROUP]], stride: usize, pairs: &[Pair]) {
    for (group, sums) in sums.iter_mut().enumerate() {
        for (bins, &pair) in bins[group..].chunks_exact(stride).zip(pairs) {
            for (sums, bin) in sums.iter_mut().zip(bins[0]) {
                let sum = &mut sums[usize::from(bin)];
                *sum = (f64x2::new(*sum) + f64x2::new(pair)).to_array();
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

//! The commonest criteria, whose sums are two numbers that fit in one vector register.

use std::ops::{Add, Div, Mul, Neg};

use super::sieve::Sieve;
use super::{Criterion, Limits, Opened, Score, Unsifted};
use crate::rank::Entry;

pub(crate) type Pair = [f64; 2];

#[inline]
pub(crate) fn plus(a: Pair, b: Pair) -> Pair {
    [a[0] + b[0], a[1] + b[1]]
}

/// A float, or a vector of them.
pub(crate) trait Number:
    Copy + Add<Output = Self> + Mul<Output = Self> + Div<Output = Self> + Neg<Output = Self>
{
}

impl Number for f64 {}
impl Number for wide::f64x2 {}

/// A loss that is a concave function of two sums, of which the first is never negative.
pub(crate) trait PairLoss {
    /// Whether a row's part in the second sum can be negative.
    const SIGNED: bool;

    fn loss<T: Number>(first: T, second: T) -> T;

    /// See [`Score::order_key`].
    fn order_key(sums: Pair) -> f64;

    /// Gives each row its pair, for a tree with these weights.
    fn reweight(&self, weights: &[f64], pairs: &mut Vec<Pair>);

    /// See [`Criterion::open`].
    fn open(&self, rows: &[u32], pairs: &mut [Pair], value: &mut [f64]) -> Opened;
}

/// The criterion of such a loss.
pub(crate) struct Pairs<L> {
    loss: L,
    row_count: usize,
    /// One for each row, and then those of the sieve's stand-ins.
    pairs: Vec<Pair>,
    sieve: Box<Sieve>,
}

impl<L> Pairs<L> {
    pub fn new(loss: L) -> Self {
        Self { loss, row_count: 0, pairs: Vec::new(), sieve: Sieve::new() }
    }
}

impl<L: PairLoss> Score for Pairs<L> {
    type Sums = Pair;

    #[inline]
    fn clear(&self, sums: &mut Pair) {
        *sums = [0.0; 2];
    }

    #[inline]
    fn add_row(&self, sums: &mut Pair, row: u32) {
        self.merge(sums, &self.pairs[row as usize]);
    }

    #[inline]
    fn merge(&self, sums: &mut Pair, other: &Pair) {
        *sums = plus(*sums, *other);
    }

    #[inline]
    fn loss(&self, &[first, second]: &Pair) -> f64 {
        L::loss(first, second)
    }

    fn order_key(&self, &sums: &Pair, _: usize) -> f64 {
        L::order_key(sums)
    }
}

impl<L: PairLoss> Criterion for Pairs<L> {
    fn reweight(&mut self, weights: &[f64]) {
        self.row_count = weights.len();
        self.pairs.clear();
        self.pairs.reserve_exact(self.row_count + Sieve::MOST_STAND_INS);
        self.loss.reweight(weights, &mut self.pairs);
        self.sieve.start::<L>(&self.pairs);
    }

    fn open(&mut self, rows: &[u32], value: &mut [f64]) -> Opened {
        self.sieve.forget_node();
        self.loss.open(rows, &mut self.pairs, value)
    }

    fn sift(&mut self, column: Unsifted, limits: Limits, kept: &mut Vec<Entry>) -> bool {
        self.pairs.truncate(self.row_count);
        self.sieve.sift::<L>(column, limits, &mut self.pairs, kept)
    }
}

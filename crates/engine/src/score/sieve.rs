//! Spares a large node most of its sorting and scanning, and still finds the very best cut.
//!
//! Rows are summed into bins of neighbouring values. The sums that a cut inside a bin can send
//! left lie in a box, and a concave loss is least at one of that box's corners. A bin whose
//! corners all lose to a known cut is replaced by one row that stands in for it.

use std::ops::Range;

use wide::f64x2;

use super::bins::{BINS, Bins, Unsifted};
use super::{Limits, Pair, PairLoss, plus};
use crate::rank::Entry;

/// In a smaller node the bins would cost more than they save.
pub(crate) const FEWEST_SIFTED: usize = 128;

pub(super) struct Sieve {
    bins: Bins,
    /// For each bin, the sums of all that follow it.
    after: [Pair; BINS],
    /// For each bin, a loss that none of its cuts goes below.
    floors: [f64; BINS],
    wanted: [bool; BINS],
}

impl Sieve {
    pub const MOST_STAND_INS: usize = BINS;

    pub fn new() -> Box<Self> {
        Box::new(Self {
            bins: Bins::new(),
            after: [[0.0; 2]; BINS],
            floors: [0.0; BINS],
            wanted: [false; BINS],
        })
    }

    /// See [`Criterion::sift`](super::Criterion::sift). The stand-ins' pairs are added to `pairs`.
    #[inline]
    pub fn sift<L: PairLoss>(
        &mut self,
        column: Unsifted,
        limits: Limits,
        pairs: &mut Vec<Pair>,
        kept: &mut Vec<Entry>,
    ) -> bool {
        self.bins.fill::<L>(column, pairs);
        let least =
            self.find_floors::<L>(column.entries().len(), limits.min_rows).min(limits.rival);
        // The margin is far above any rounding in the sums, and above the width of a tie.
        let bar = least + least.abs() * 1e-9 + 4.0 * limits.tolerance;
        if bar.is_finite() {
            self.keep(column, bar, limits.min_rows, pairs, kept);
        }
        bar.is_finite()
    }

    /// Sets each bin's floor, and returns the least loss of an allowed cut between bins.
    #[inline(never)]
    fn find_floors<L: PairLoss>(&mut self, rows: usize, min_rows: usize) -> f64 {
        // With a side empty a loss is NaN, which lowers nothing.
        let lower = |least: f64, loss: f64| if loss < least { loss } else { least };
        // One lane is the left side, and the other the right.
        let loss = |firsts, seconds| L::loss::<f64x2>(firsts, seconds).reduce_add();
        let lanes = |left: Pair, right: Pair| [0, 1].map(|sum| f64x2::new([left[sum], right[sum]]));
        let (count, mut least) = (self.bins.count, f64::INFINITY);
        let (gaps, gap_rows, none) =
            (self.bins.sums[count], self.bins.row_counts[count] as usize, [0.0; 2]);
        self.floors[..count].fill(f64::INFINITY);
        let sides = [(none, gaps, 0), (gaps, none, gap_rows)];
        for (mut left, mut right, mut left_rows) in sides.into_iter().take(1 + gap_rows.min(1)) {
            for (after, &bin) in self.after[..count].iter_mut().zip(&self.bins.sums).rev() {
                (*after, right) = (right, plus(right, bin));
            }
            let mut before = lanes(left, right);
            let mut edge = loss(before[0], before[1]);
            for bin in 0..count {
                left = plus(left, self.bins.sums[bin]);
                let past = lanes(left, self.after[bin]);
                let next_edge = loss(past[0], past[1]);
                let corners = if !self.bins.divisible[bin] {
                    [edge, edge, next_edge, next_edge]
                } else if L::SIGNED {
                    let negatives =
                        f64x2::new([self.bins.negatives[bin], -self.bins.negatives[bin]]);
                    let (lowest, highest) = (before[1] + negatives, past[1] - negatives);
                    [
                        loss(before[0], lowest),
                        loss(past[0], lowest),
                        loss(before[0], highest),
                        loss(past[0], highest),
                    ]
                } else {
                    [edge, next_edge, loss(before[0], past[1]), loss(past[0], before[1])]
                };
                self.floors[bin] = corners.into_iter().fold(self.floors[bin], lower);
                (before, edge) = (past, next_edge);
                left_rows += self.bins.row_counts[bin] as usize;
                if left_rows.min(rows - left_rows) >= min_rows {
                    least = lower(least, edge);
                }
            }
        }
        least
    }

    /// Keeps the rows of the bins whose floors reach down to `bar`. Each run of other bins gets one
    /// row with all its sums, and weightless others to count towards the size of a leaf.
    #[inline(never)]
    fn keep(
        &mut self,
        column: Unsifted,
        bar: f64,
        min_rows: usize,
        pairs: &mut Vec<Pair>,
        kept: &mut Vec<Entry>,
    ) {
        let count = self.bins.count;
        self.wanted[..count]
            .iter_mut()
            .zip(&self.floors)
            .for_each(|(wanted, &floor)| *wanted = floor <= bar);
        self.wanted[count] = false;
        kept.clear();
        if !self.wanted[..count].contains(&true) {
            return;
        }
        if let Unsifted::Unsorted(entries) = column {
            kept.extend_from_slice(entries);
            let (mut found, slots) = (0, &mut kept[..]);
            for (&entry, &bin) in entries.iter().zip(&self.bins.bin_of_entry) {
                slots[found] = entry;
                found += usize::from(self.wanted[usize::from(bin)]);
            }
            kept.truncate(found);
        }
        let (weightless, mut passed) = (pairs.len() as u32, 0);
        pairs.push([0.0; 2]);
        let mut add = |bins: Range<usize>| {
            let (rows, rank) = (
                self.bins.row_counts[bins.clone()].iter().sum::<u32>() as usize,
                self.bins.first_ranks[bins.start],
            );
            match (self.wanted[bins.start], column) {
                (true, Unsifted::Sorted(entries)) => {
                    kept.extend_from_slice(&entries[passed..][..rows])
                }
                (false, _) if rows > 0 => {
                    kept.push(Entry { rank, row: pairs.len() as u32 });
                    kept.extend((1..rows.min(min_rows)).map(|_| Entry { rank, row: weightless }));
                    pairs.push(self.bins.sums[bins].iter().copied().fold([0.0; 2], plus));
                }
                _ => {}
            }
            passed += rows;
        };
        let mut first = 0;
        for run in self.wanted[..count].chunk_by(|a, b| a == b) {
            add(first..first + run.len());
            first += run.len();
        }
        add(count..count + 1);
    }
}

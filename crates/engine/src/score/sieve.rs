//! Spares a large node most of its sorting and scanning, and still finds the very best cut.
//!
//! Rows are summed into bins of neighbouring values. The sums that a cut inside a bin can send
//! left lie in a box, and a concave loss is least at one of that box's corners. A bin whose
//! corners all lose to a known cut is replaced by one row that stands in for it.

use std::ops::Range;

use wide::f64x2;

use super::bins::{BINS, Bins, Unsifted};
use super::class_bits::ClassBits;
use super::sketch::Edges;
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
        let least = self.find_floors::<L>(column.len(), limits.min_rows).min(limits.rival);
        // The margin is far above any rounding in the sums, and above the width of a tie.
        let bar = least + least.abs() * 1e-9 + 4.0 * limits.tolerance;
        let wanted_rows = self.want(bar);
        let Edges { count, divisible, .. } = &self.bins.edges;
        // A node that spans few of a sketch's bins is better sifted on finer bins of its own.
        let is_blunt = matches!(column, Unsifted::Sketched { .. })
            && wanted_rows > column.len() / 4
            && (0..*count).any(|bin| self.wanted[bin] && divisible[bin]);
        if is_blunt || !bar.is_finite() {
            return false;
        }
        kept.clear();
        if wanted_rows > 0 {
            self.keep(column, wanted_rows, limits.min_rows, pairs, kept);
        }
        true
    }

    /// To be called with each new tree's pairs.
    pub fn start<L: PairLoss>(&mut self, pairs: &[Pair]) {
        self.bins.classes = if L::SIGNED { None } else { ClassBits::of(pairs) };
    }

    /// To be called when a node is opened, which may change its rows' pairs.
    pub fn forget_node(&mut self) {
        self.bins.fetched_for = None;
    }

    /// Sets each bin's floor, and returns the least loss of an allowed cut between bins.
    #[inline(never)]
    fn find_floors<L: PairLoss>(&mut self, rows: usize, min_rows: usize) -> f64 {
        // With a side empty a loss is NaN, which lowers nothing.
        let lower = |least: f64, loss: f64| if loss < least { loss } else { least };
        // One lane is the left side, and the other the right.
        let loss = |firsts, seconds| L::loss::<f64x2>(firsts, seconds).reduce_add();
        let lanes = |left: Pair, right: Pair| [0, 1].map(|sum| f64x2::new([left[sum], right[sum]]));
        let (count, mut least) = (self.bins.edges.count, f64::INFINITY);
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
                let corners = if !self.bins.edges.divisible[bin] {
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

    /// Marks the bins whose floors reach down to `bar`, and counts their rows.
    fn want(&mut self, bar: f64) -> usize {
        let (count, mut rows) = (self.bins.edges.count, 0);
        let bins = self.wanted[..count].iter_mut().zip(&self.floors).zip(&self.bins.row_counts);
        for ((wanted, &floor), &row_count) in bins {
            *wanted = floor <= bar;
            rows += row_count * u32::from(*wanted);
        }
        self.wanted[count] = false;
        rows as usize
    }

    /// Copies the `count` unsorted rows that lie in wanted bins.
    #[inline]
    fn pick(&self, entries: impl Iterator<Item = Entry>, count: usize, kept: &mut Vec<Entry>) {
        kept.resize(count + 1, Entry::default());
        let (mut found, slots) = (0, &mut kept[..]);
        for (entry, &bin) in entries.zip(&self.bins.bin_of_entry) {
            slots[found] = entry;
            found += usize::from(self.wanted[usize::from(bin)]);
        }
        kept.truncate(count);
    }

    /// Keeps the rows of the wanted bins. Each run of other bins gets one row with all its sums,
    /// and weightless others to count towards the size of a leaf.
    #[inline(never)]
    fn keep(
        &self,
        column: Unsifted,
        wanted_rows: usize,
        min_rows: usize,
        pairs: &mut Vec<Pair>,
        kept: &mut Vec<Entry>,
    ) {
        match column {
            Unsifted::Sorted(_) => {}
            Unsifted::Unsorted(entries) => self.pick(entries.iter().copied(), wanted_rows, kept),
            Unsifted::Sketched { rows, ranks, .. } => {
                self.pick(rows.iter().map(|&row| Entry { rank: 0, row }), wanted_rows, kept);
                kept.iter_mut().for_each(|entry| entry.rank = ranks[entry.row as usize]);
            }
        }
        let count = self.bins.edges.count;
        let (weightless, mut passed) = (pairs.len() as u32, 0);
        pairs.push([0.0; 2]);
        let mut add = |bins: Range<usize>| {
            let (rows, rank) = (
                self.bins.row_counts[bins.clone()].iter().sum::<u32>() as usize,
                self.bins.edges.first_ranks[bins.start],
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

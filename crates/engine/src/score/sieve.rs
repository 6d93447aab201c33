//! Spares a large node most of its sorting and scanning, and still finds the very best cut.
//!
//! Rows are summed into bins of neighbouring values. The sums that a cut inside a bin can send
//! left lie in a box, and a concave loss is least at one of that box's corners. A bin whose
//! corners all lose to a known cut is replaced by one row that stands in for it.

use std::ops::Range;

use wide::f64x2;

use super::{Limits, Pair, PairLoss, plus};
use crate::rank::Entry;

/// In a smaller node the bins would cost more than they save.
pub(crate) const FEWEST_SIFTED: usize = 128;

/// As many as a byte can number. After the bins in use comes one for missing values.
const BINS: usize = 256;

/// A node's rows in one numeric column.
#[derive(Clone, Copy)]
pub(crate) enum Unsifted<'a> {
    Sorted(&'a [Entry]),
    Unsorted(&'a [Entry]),
}

pub(super) struct Sieve {
    /// The number of bins in use.
    count: usize,
    sums: [Pair; BINS],
    /// The second sum, over only the rows in which it is negative.
    downs: [f64; BINS],
    rows: [u32; BINS],
    /// No row in a bin has a lower rank, and every row in the bins before it has.
    first_ranks: [u32; BINS],
    /// Whether a bin may hold several values.
    divisible: [bool; BINS],
    /// For each bin, the sums of all that follow it.
    after: [Pair; BINS],
    /// For each bin, a loss that none of its cuts goes below.
    floors: [f64; BINS],
    wanted: [bool; BINS],
    /// The bin of each unsorted row.
    places: Vec<u8>,
}

impl Sieve {
    pub const MOST_STAND_INS: usize = BINS;

    pub fn new() -> Box<Self> {
        Box::new(Self {
            count: 0,
            sums: [[0.0; 2]; BINS],
            downs: [0.0; BINS],
            rows: [0; BINS],
            first_ranks: [0; BINS],
            divisible: [false; BINS],
            after: [[0.0; 2]; BINS],
            floors: [0.0; BINS],
            wanted: [false; BINS],
            places: Vec::new(),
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
        let (Unsifted::Sorted(entries) | Unsifted::Unsorted(entries)) = column;
        let bins = (2 * entries.len().isqrt()).min(BINS - 1);
        match column {
            Unsifted::Sorted(_) => self.fill_in_order::<L>(entries, bins, pairs),
            Unsifted::Unsorted(_) => self.fill_by_rank::<L>(entries, bins, pairs),
        }
        let least = self.find_floors::<L>(entries.len(), limits.min_rows).min(limits.rival);
        if least < f64::INFINITY {
            // The margin is far above any rounding in the sums, and above the width of a tie.
            self.keep(
                column,
                least + least.abs() * 1e-9 + 4.0 * limits.tolerance,
                limits.min_rows,
                pairs,
                kept,
            );
        }
        least < f64::INFINITY
    }

    #[inline(never)]
    fn fill_in_order<L: PairLoss>(&mut self, entries: &[Entry], bins: usize, pairs: &[Pair]) {
        let mut fill = |bin: usize, entries: &[Entry]| {
            let (mut sums, mut downs) = (f64x2::ZERO, f64x2::ZERO);
            for entry in entries {
                let pair = f64x2::new(pairs[entry.row as usize]);
                sums += pair;
                downs += if L::SIGNED { pair.fast_min(f64x2::ZERO) } else { f64x2::ZERO };
            }
            (self.sums[bin], self.downs[bin]) = (sums.to_array(), downs.to_array()[1]);
            self.rows[bin] = entries.len() as u32;
            self.first_ranks[bin] = entries.first().map_or(0, |entry| entry.rank);
            self.divisible[bin] =
                entries.last().is_some_and(|last| last.rank > self.first_ranks[bin]);
        };
        let gaps = entries.iter().rev().take_while(|entry| entry.is_missing()).count();
        let (mut present, gaps) = entries.split_at(entries.len() - gaps);
        let (size, mut count) = (present.len().div_ceil(bins), 0);
        while !present.is_empty() {
            let mut end = size.min(present.len());
            let rank = present[end - 1].rank;
            if present.get(end).is_some_and(|next| next.rank == rank) {
                let [start, past] =
                    [rank, rank + 1].map(|rank| present.partition_point(|entry| entry.rank < rank));
                // A very common value gets a bin to itself.
                end = if start > 0 && past >= 2 * size { start } else { past };
            }
            fill(count, &present[..end]);
            (present, count) = (&present[end..], count + 1);
        }
        fill(count, gaps);
        self.count = count;
    }

    #[inline(never)]
    fn fill_by_rank<L: PairLoss>(&mut self, entries: &[Entry], bins: usize, pairs: &[Pair]) {
        // As a signed number the missing rank is −1, which raises no maximum.
        let (low, high) = entries.iter().fold((u32::MAX, 0), |(low, high), entry| {
            (low.min(entry.rank), high.max(entry.rank as i32))
        });
        let (low, high) = (low.min(high as u32), high as u32);
        let shift = (high - low + 1).div_ceil(bins as u32).next_power_of_two().ilog2();
        let count = ((high - low) >> shift) + 1;
        self.divisible.fill(shift > 0);
        self.count = count as usize;
        self.sums[..=self.count].fill([0.0; 2]);
        self.downs[..=self.count].fill(0.0);
        self.rows[..=self.count].fill(0);
        self.first_ranks
            .iter_mut()
            .zip(0..count)
            .for_each(|(rank, bin)| *rank = low + (bin << shift));
        self.places.clear();
        self.places
            .extend(entries.iter().map(|entry| ((entry.rank - low) >> shift).min(count) as u8));
        for (entry, &bin) in entries.iter().zip(&self.places) {
            let (bin, pair) = (usize::from(bin), f64x2::new(pairs[entry.row as usize]));
            self.sums[bin] = (f64x2::new(self.sums[bin]) + pair).to_array();
            self.rows[bin] += 1;
            if L::SIGNED {
                self.downs[bin] += pair.fast_min(f64x2::ZERO).to_array()[1];
            }
        }
    }

    /// Sets each bin's floor, and returns the least loss of an allowed cut between bins.
    #[inline(never)]
    fn find_floors<L: PairLoss>(&mut self, rows: usize, min_rows: usize) -> f64 {
        // With a side empty a loss is NaN, which lowers nothing.
        let lower = |least: f64, loss: f64| if loss < least { loss } else { least };
        // One lane is the left side, and the other the right.
        let loss = |firsts, seconds| L::of::<f64x2>(firsts, seconds).reduce_add();
        let lanes = |left: Pair, right: Pair| [0, 1].map(|sum| f64x2::new([left[sum], right[sum]]));
        let (count, mut least) = (self.count, f64::INFINITY);
        let (gaps, gap_rows, none) = (self.sums[count], self.rows[count] as usize, [0.0; 2]);
        self.floors[..count].fill(f64::INFINITY);
        let sides = [(none, gaps, 0), (gaps, none, gap_rows)];
        for (mut left, mut right, mut left_rows) in sides.into_iter().take(1 + gap_rows.min(1)) {
            for (after, &bin) in self.after[..count].iter_mut().zip(&self.sums).rev() {
                (*after, right) = (right, plus(right, bin));
            }
            let mut before = lanes(left, right);
            let mut edge = loss(before[0], before[1]);
            for bin in 0..count {
                left = plus(left, self.sums[bin]);
                let past = lanes(left, self.after[bin]);
                let next_edge = loss(past[0], past[1]);
                let corners = if !self.divisible[bin] {
                    [edge, edge, next_edge, next_edge]
                } else if L::SIGNED {
                    let downs = f64x2::new([self.downs[bin], -self.downs[bin]]);
                    let (lowest, highest) = (before[1] + downs, past[1] - downs);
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
                left_rows += self.rows[bin] as usize;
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
        let count = self.count;
        self.wanted[..count]
            .iter_mut()
            .zip(&self.floors)
            .for_each(|(wanted, &floor)| *wanted = floor <= bar);
        (self.wanted[count], self.first_ranks[count]) = (false, Entry::MISSING);
        kept.clear();
        if !self.wanted[..count].contains(&true) {
            return;
        }
        if let Unsifted::Unsorted(entries) = column {
            kept.extend_from_slice(entries);
            let (mut found, slots) = (0, &mut kept[..]);
            for (&entry, &bin) in entries.iter().zip(&self.places) {
                slots[found] = entry;
                found += usize::from(self.wanted[usize::from(bin)]);
            }
            kept.truncate(found);
        }
        let (weightless, mut passed) = (pairs.len() as u32, 0);
        pairs.push([0.0; 2]);
        let mut add = |bins: Range<usize>| {
            let (rows, rank) = (
                self.rows[bins.clone()].iter().sum::<u32>() as usize,
                self.first_ranks[bins.start],
            );
            match (self.wanted[bins.start], column) {
                (true, Unsifted::Sorted(entries)) => {
                    kept.extend_from_slice(&entries[passed..][..rows])
                }
                (false, _) if rows > 0 => {
                    kept.push(Entry { rank, row: pairs.len() as u32 });
                    kept.extend((1..rows.min(min_rows)).map(|_| Entry { rank, row: weightless }));
                    pairs.push(self.sums[bins].iter().copied().fold([0.0; 2], plus));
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

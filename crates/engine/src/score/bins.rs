//! Sums a node's rows into bins of neighbouring values, for the sieve.

use wide::f64x2;

use super::{Pair, PairLoss};
use crate::rank::Entry;

/// As many as a byte can number. After the bins in use comes one for missing values.
pub(super) const BINS: usize = 256;

/// A node's rows in one numeric column.
#[derive(Clone, Copy)]
pub(crate) enum Unsifted<'a> {
    Sorted(&'a [Entry]),
    Unsorted(&'a [Entry]),
}

impl<'a> Unsifted<'a> {
    pub fn entries(self) -> &'a [Entry] {
        let (Self::Sorted(entries) | Self::Unsorted(entries)) = self;
        entries
    }
}

pub(super) struct Bins {
    /// The number of bins in use.
    pub count: usize,
    pub sums: [Pair; BINS],
    /// The second sum, over only the rows in which it is negative.
    pub negatives: [f64; BINS],
    pub row_counts: [u32; BINS],
    /// No row in a bin has a lower rank, and every row in the bins before it has.
    pub first_ranks: [u32; BINS],
    /// Whether a bin may hold several values.
    pub divisible: [bool; BINS],
    /// The bin of each unsorted row.
    pub bin_of_entry: Vec<u8>,
}

impl Bins {
    pub fn new() -> Self {
        Self {
            count: 0,
            sums: [[0.0; 2]; BINS],
            negatives: [0.0; BINS],
            row_counts: [0; BINS],
            first_ranks: [0; BINS],
            divisible: [false; BINS],
            bin_of_entry: Vec::new(),
        }
    }

    #[inline]
    pub fn fill<L: PairLoss>(&mut self, column: Unsifted, pairs: &[Pair]) {
        // Each bin costs a few divisions, and the floor of a narrower one is closer to the truth.
        let bins = (2 * column.entries().len().isqrt()).min(BINS - 1);
        match column {
            Unsifted::Sorted(entries) => self.fill_in_order::<L>(entries, bins, pairs),
            Unsifted::Unsorted(entries) => self.fill_by_rank::<L>(entries, bins, pairs),
        }
        self.first_ranks[self.count] = Entry::MISSING;
    }

    #[inline(never)]
    fn fill_in_order<L: PairLoss>(&mut self, entries: &[Entry], bins: usize, pairs: &[Pair]) {
        let mut fill = |bin: usize, entries: &[Entry]| {
            let (mut sums, mut negatives) = (f64x2::ZERO, f64x2::ZERO);
            for entry in entries {
                let pair = f64x2::new(pairs[entry.row as usize]);
                sums += pair;
                negatives += if L::SIGNED { pair.fast_min(f64x2::ZERO) } else { f64x2::ZERO };
            }
            (self.sums[bin], self.negatives[bin]) = (sums.to_array(), negatives.to_array()[1]);
            self.row_counts[bin] = entries.len() as u32;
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
        self.negatives[..=self.count].fill(0.0);
        self.row_counts[..=self.count].fill(0);
        self.first_ranks
            .iter_mut()
            .zip(0..count)
            .for_each(|(rank, bin)| *rank = low + (bin << shift));
        self.bin_of_entry.clear();
        self.bin_of_entry
            .extend(entries.iter().map(|entry| ((entry.rank - low) >> shift).min(count) as u8));
        for (entry, &bin) in entries.iter().zip(&self.bin_of_entry) {
            let (bin, pair) = (usize::from(bin), f64x2::new(pairs[entry.row as usize]));
            self.sums[bin] = (f64x2::new(self.sums[bin]) + pair).to_array();
            self.row_counts[bin] += 1;
            if L::SIGNED {
                self.negatives[bin] += pair.fast_min(f64x2::ZERO).to_array()[1];
            }
        }
    }
}

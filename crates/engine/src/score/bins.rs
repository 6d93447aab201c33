//! Sums a node's rows into bins of neighbouring values, for the sieve.

use wide::f64x2;

use super::class_bits::ClassBits;
use super::sketch::{Edges, Sketch};
use super::{Pair, PairLoss};
use crate::rank::Entry;

/// The most bins, with the one for missing values.
pub(super) const BINS: usize = 2048;

/// The same where each row's bin is noted, in a byte.
pub(super) const BYTE_BINS: usize = 256;

/// A node's rows in one numeric column.
#[derive(Clone, Copy)]
pub(crate) enum Unsifted<'a> {
    Sorted(&'a [Entry]),
    Unsorted(&'a [Entry]),
    /// The node's rows, with the whole column's sketch and its ranks by row.
    Sketched {
        rows: &'a [u32],
        sketch: &'a Sketch,
        ranks: &'a [u32],
    },
}

impl Unsifted<'_> {
    pub fn len(self) -> usize {
        match self {
            Self::Sorted(entries) | Self::Unsorted(entries) => entries.len(),
            Self::Sketched { rows, .. } => rows.len(),
        }
    }
}

pub(super) struct Bins {
    pub edges: Edges<BINS>,
    pub sums: [Pair; BINS],
    /// The second sum, over only the rows in which it is negative.
    pub negatives: [f64; BINS],
    pub row_counts: [u32; BINS],
    /// The bin of each row, unless they were sorted.
    pub bin_of_entry: Vec<u8>,
    /// The pairs of a node's rows, fetched once for all its features.
    node_pairs: Vec<Pair>,
    /// That node's first row, which no other open node has.
    pub fetched_for: Option<u32>,
    pub classes: Option<ClassBits>,
}

impl Bins {
    pub fn new() -> Self {
        Self {
            edges: Edges::NONE,
            sums: [[0.0; 2]; BINS],
            negatives: [0.0; BINS],
            row_counts: [0; BINS],
            bin_of_entry: Vec::new(),
            node_pairs: Vec::new(),
            fetched_for: None,
            classes: None,
        }
    }

    #[inline]
    pub fn fill<L: PairLoss>(&mut self, column: Unsifted, pairs: &[Pair]) {
        // Each bin costs a few divisions, and the floor of a narrower one is closer to the truth.
        let bins = (2 * column.len().isqrt()).min(BINS - 1);
        match column {
            Unsifted::Sorted(entries) => return self.fill_in_order::<L>(entries, bins, pairs),
            Unsifted::Unsorted(entries) => {
                self.fetch_pairs(entries.iter().map(|entry| entry.row), pairs);
                self.bin_by_rank(entries, bins.min(BYTE_BINS - 1));
            }
            Unsifted::Sketched { rows, sketch, .. } => {
                self.fetch_pairs(rows.iter().copied(), pairs);
                self.bin_by_sketch(rows, sketch);
            }
        }
        self.add_rows::<L>();
    }

    #[inline(never)]
    fn fill_in_order<L: PairLoss>(&mut self, entries: &[Entry], bins: usize, pairs: &[Pair]) {
        self.edges.cut(entries, bins, |bin, entries| {
            self.row_counts[bin] = entries.len() as u32;
            if let Some(classes) = self.classes.as_ref().filter(|_| !L::SIGNED) {
                return self.sums[bin] = classes.sums(entries);
            }
            let (mut sums, mut negatives) = (f64x2::ZERO, f64x2::ZERO);
            for entry in entries {
                let pair = f64x2::new(pairs[entry.row as usize]);
                sums += pair;
                negatives += if L::SIGNED { pair.fast_min(f64x2::ZERO) } else { f64x2::ZERO };
            }
            (self.sums[bin], self.negatives[bin]) = (sums.to_array(), negatives.to_array()[1]);
        });
    }

    #[inline(never)]
    fn fetch_pairs(&mut self, rows: impl Iterator<Item = u32> + Clone, pairs: &[Pair]) {
        let first = rows.clone().next();
        if std::mem::replace(&mut self.fetched_for, first) != first {
            self.node_pairs.clear();
            self.node_pairs.extend(rows.map(|row| pairs[row as usize]));
        }
    }

    #[inline(never)]
    fn bin_by_rank(&mut self, entries: &[Entry], bins: usize) {
        // As a signed number the missing rank is −1, which raises no maximum.
        let (low, high) = entries.iter().fold((u32::MAX, 0), |(low, high), entry| {
            (low.min(entry.rank), high.max(entry.rank as i32))
        });
        let (low, high) = (low.min(high as u32), high as u32);
        let shift = (high - low + 1).div_ceil(bins as u32).next_power_of_two().ilog2();
        let count = ((high - low) >> shift) + 1;
        let Edges { first_ranks, divisible, .. } = &mut self.edges;
        divisible[..count as usize].fill(shift > 0);
        first_ranks.iter_mut().zip(0..count).for_each(|(rank, bin)| *rank = low + (bin << shift));
        first_ranks[count as usize] = Entry::MISSING;
        self.edges.count = count as usize;
        self.bin_of_entry.clear();
        self.bin_of_entry
            .extend(entries.iter().map(|entry| ((entry.rank - low) >> shift).min(count) as u8));
    }

    #[inline(never)]
    fn bin_by_sketch(&mut self, rows: &[u32], Sketch { edges, bin_of_row }: &Sketch) {
        self.edges.count = edges.count;
        self.edges.first_ranks[..BYTE_BINS].copy_from_slice(&edges.first_ranks);
        self.edges.divisible[..BYTE_BINS].copy_from_slice(&edges.divisible);
        self.bin_of_entry.clear();
        self.bin_of_entry.extend(rows.iter().map(|&row| bin_of_row[row as usize]));
    }

    #[inline(never)]
    fn add_rows<L: PairLoss>(&mut self) {
        let count = self.edges.count;
        self.sums[..=count].fill([0.0; 2]);
        self.negatives[..=count].fill(0.0);
        self.row_counts[..=count].fill(0);
        for (&pair, &bin) in self.node_pairs.iter().zip(&self.bin_of_entry) {
            let (bin, pair) = (usize::from(bin), f64x2::new(pair));
            self.sums[bin] = (f64x2::new(self.sums[bin]) + pair).to_array();
            self.row_counts[bin] += 1;
            if L::SIGNED {
                self.negatives[bin] += pair.fast_min(f64x2::ZERO).to_array()[1];
            }
        }
    }
}

//! Sums rows into histograms, in an order that keeps the waits for memory short.

use std::hint::black_box;

use wide::f64x2;

use super::bins::{Binned, GROUP, STRIP, Strip};
use super::histogram::{Group, Histogram};
use crate::score::Pair;

/// Rows that are summed for each of a strip's features in turn, while they are in the cache.
const BLOCK: usize = 2048;

/// A strip's bins and the pairs of this many rows fit the cache.
const STRETCH: usize = 1 << 16;

/// The bytes in a cache line.
const LINE: usize = 64;

/// A histogram to fill, and its rows in rising order.
pub(super) type Job<'a> = (&'a mut Histogram, &'a [u32]);

/// Holds a block of scattered rows side by side. In a loop that only fetches, the waits overlap.
pub(super) struct Summer {
    /// One more than a block, so that [`add`] can read a whole row from any group of the last.
    bins: Vec<[[u8; GROUP]; STRIP]>,
    pairs: Vec<Pair>,
}

impl Summer {
    pub fn new() -> Self {
        Self { bins: vec![[[0; GROUP]; STRIP]; BLOCK + 1], pairs: vec![[0.0; 2]; BLOCK] }
    }

    /// How many nodes of a table with this many rows are best summed together.
    pub fn together(rows: usize) -> usize {
        if rows > 4 * STRETCH { 16 } else { 1 }
    }

    /// `pairs` has one for every row.
    pub fn fill(&mut self, jobs: &mut [Job], binned: &Binned, pairs: &[Pair]) {
        jobs.iter_mut().for_each(|(histogram, _)| histogram.clear(binned));
        // Each node's rows lie all over a large table. Reading a stretch of it straight through,
        // once for several nodes, is quicker than letting each fetch its own from memory.
        let count: usize = jobs.iter().map(|(_, rows)| rows.len()).sum();
        let shares = Self::together(pairs.len()).min(jobs.len()) > 1 && count > pairs.len() / 6;
        let stretch = if shares { STRETCH } else { pairs.len() };
        for (index, strip) in binned.strips.iter().enumerate() {
            for first in (0..pairs.len()).step_by(stretch) {
                let past = pairs.len().min(first + stretch);
                if shares {
                    read_through(
                        &strip.bins[first * strip.groups..past * strip.groups],
                        &pairs[first..past],
                    );
                }
                for (histogram, rows) in &mut *jobs {
                    let [start, end] = [first, past]
                        .map(|edge| rows.partition_point(|&row| (row as usize) < edge));
                    self.add_rows(histogram.strip(index), strip, &rows[start..end], pairs);
                }
            }
        }
    }

    fn add_rows(&mut self, sums: &mut [Group], strip: &Strip, rows: &[u32], pairs: &[Pair]) {
        for block in rows.chunks(BLOCK) {
            let first = block[0] as usize;
            if block[block.len() - 1] as usize - first < block.len() {
                let bins = &strip.bins[first * strip.groups..];
                add(sums, bins, strip.groups, &pairs[first..][..block.len()]);
            } else {
                self.fetch(block, strip, pairs);
                add(sums, self.bins.as_flattened(), STRIP, &self.pairs[..block.len()]);
            }
        }
    }

    #[inline(never)]
    fn fetch(&mut self, rows: &[u32], strip: &Strip, pairs: &[Pair]) {
        for ((bins, pair), &row) in self.bins.iter_mut().zip(&mut self.pairs).zip(rows) {
            bins.copy_from_slice(&strip.bins[row as usize * strip.groups..][..STRIP]);
            *pair = pairs[row as usize];
        }
    }
}

/// Brings bins and pairs into the cache.
#[inline(never)]
fn read_through(bins: &[[u8; GROUP]], pairs: &[Pair]) {
    black_box(bins.iter().step_by(LINE / GROUP).fold(0, |seen, group| seen ^ group[0]));
    black_box(
        pairs
            .iter()
            .step_by(LINE / size_of::<Pair>())
            .fold(0, |seen, pair| seen ^ pair[0].to_bits()),
    );
}

/// Adds each row's pair to its bins, of which each row has `stride` groups.
#[inline(never)]
fn add(sums: &mut [Group], bins: &[[u8; GROUP]], stride: usize, pairs: &[Pair]) {
    for (group, sums) in sums.iter_mut().enumerate() {
        for (bins, &pair) in bins[group..].chunks_exact(stride).zip(pairs) {
            for (sums, bin) in sums.iter_mut().zip(bins[0]) {
                let sum = &mut sums[usize::from(bin)];
                *sum = (f64x2::new(*sum) + f64x2::new(pair)).to_array();
            }
        }
    }
}

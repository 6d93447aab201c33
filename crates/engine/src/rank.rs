//! Turns a column into ranks, after which no float is compared again.

use crate::sort::Sorter;

/// A row and where its value stands in a column. Equal values have equal ranks.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(8))]
pub(crate) struct Entry {
    pub rank: u32,
    pub row: u32,
}

impl Entry {
    /// The rank of a missing value, which sorts last.
    pub const MISSING: u32 = u32::MAX;

    pub fn is_missing(&self) -> bool {
        self.rank == Self::MISSING
    }
}

impl Sorter {
    /// Fills `entries` with the places of `values` in rising order, as rows with their ranks.
    pub fn rank(&mut self, values: &[f64], entries: &mut Vec<Entry>) {
        let Keys { gap, low, high } = Keys::of(values);
        // Sort on the leading bits of the range, which leaves few ties to settle.
        let spread_bits = 64 - high.saturating_sub(low).leading_zeros();
        let shift = spread_bits.saturating_sub(31);
        entries.clear();
        entries.extend(values.iter().zip(0..).map(|(&value, row)| match value.is_nan() {
            true => Entry { rank: Entry::MISSING, row },
            false => Entry { rank: ((ordered_bits(value, gap) - low) >> shift) as u32, row },
        }));
        self.sort(entries, spread_bits - shift + 1);

        let present = entries.partition_point(|entry| !entry.is_missing());
        let key = |entry: &Entry| ordered_bits(values[entry.row as usize], gap);
        let (mut next_rank, mut ties) = (0, Vec::new());
        for run in entries[..present].chunk_by_mut(|a, b| a.rank == b.rank) {
            if let [entry] = run {
                entry.rank = next_rank;
                next_rank += 1;
                continue;
            }
            if !run.is_sorted_by_key(key) {
                self.sort_by_last_bits(run, &mut ties, |entry| key(entry) - low);
            }
            for equals in run.chunk_by_mut(|a, b| key(a) == key(b)) {
                equals.iter_mut().for_each(|entry| entry.rank = next_rank);
                next_rank += 1;
            }
        }
    }

    /// A stable sort of entries whose keys share their leading 31 bits. It overwrites their ranks.
    fn sort_by_last_bits(
        &mut self,
        run: &mut [Entry],
        ties: &mut Vec<Entry>,
        key: impl Fn(&Entry) -> u64,
    ) {
        const BITS: u32 = 17;
        ties.clear();
        ties.extend_from_slice(run);
        for shift in [0, BITS] {
            for entry in ties.iter_mut() {
                entry.rank = (key(entry) >> shift) as u32 % (1 << BITS);
            }
            self.sort(ties, BITS + 1);
        }
        run.copy_from_slice(ties);
    }
}

/// The span of a column's [`ordered_bits`].
struct Keys {
    /// The number of floats between 0 and the value nearest to it.
    gap: u64,
    low: u64,
    high: u64,
}

impl Keys {
    fn of(values: &[f64]) -> Self {
        let (mut gap, mut low, mut high) = (u64::MAX, f64::INFINITY, f64::NEG_INFINITY);
        for &value in values {
            gap = gap.min(value.abs().to_bits().wrapping_sub(1));
            low = if value < low { value } else { low };
            high = if value > high { value } else { high };
        }
        Self { gap, low: ordered_bits(low, gap), high: ordered_bits(high, gap) }
    }
}

/// An integer that sorts as the float does, with −0 equal to 0. Most floats are tiny, so skipping
/// the empty `gap` on each side of 0 leaves the leading bits for telling values apart.
#[inline]
fn ordered_bits(value: f64, gap: u64) -> u64 {
    let size = value.abs().to_bits().saturating_sub(gap) as i64;
    let sign = value.to_bits() as i64 >> 63;
    ((size ^ sign) - sign) as u64 ^ 1 << 63
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default()
        })]
        #[test]
        fn close_values_between_far_ones_sort_as_the_standard_library_sorts_them(
            steps in prop::collection::vec(any::<u64>(), 0..200),
            closeness in 28..64,
            others in prop::sample::subsequence(
                vec![f64::MAX, f64::MIN, f64::INFINITY, 0.0, -0.0, 5e-324, -1e-9, -1.0], 0..=8),
        ) {
            let close = steps.iter().map(|step| f64::from_bits(1f64.to_bits() + (step >> closeness)));
            let values: Vec<f64> = close.chain(others).collect();
            let mut expected: Vec<usize> = (0..values.len()).collect();
            expected.sort_by(|&a, &b| values[a].partial_cmp(&values[b]).unwrap());
            let mut entries = Vec::new();
            Sorter::default().rank(&values, &mut entries);
            prop_assert!(entries.iter().map(|entry| entry.row as usize).eq(expected));
            for pair in entries.windows(2) {
                let rises = values[pair[0].row as usize] < values[pair[1].row as usize];
                prop_assert_eq!(pair[1].rank, pair[0].rank + u32::from(rises));
            }
        }
    }
}

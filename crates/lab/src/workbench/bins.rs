//! Where a histogram's bins go.

use super::sampling::some_rows;

pub(super) const MOST_BINS: usize = 16;
const SAMPLED_ROWS: usize = 10_000;

/// The values of all the rows, or of a sample of many, in rising order.
pub(super) fn sorted_sample(rows: usize, value: &dyn Fn(usize) -> f64) -> Vec<f64> {
    let mut values: Vec<f64> = some_rows(rows, SAMPLED_ROWS).into_iter().map(value).collect();
    values.sort_unstable_by(f64::total_cmp);
    values
}

/// Equal bins over all but the outlying values, which fall into the first and the last.
pub(super) struct Bins {
    low: f64,
    width: f64,
    pub count: usize,
    /// The values that they were placed on.
    pub range: [f64; 2],
}

impl Bins {
    pub fn over(sorted: &[f64]) -> Self {
        let ends =
            |skipped: usize| Some((*sorted.get(skipped)?, *sorted.iter().nth_back(skipped)?));
        let inner = ends(sorted.len() / 200).filter(|(low, high)| low < high);
        let (low, high) = inner.or(ends(0)).unwrap_or_default();
        let range = [low, high];
        if sorted.iter().all(|&value| value == value.floor()) && high - low < 1e15 {
            // Bins that held unequal numbers of whole values would draw a comb.
            let width = ((high - low + 1.0) / MOST_BINS as f64).ceil();
            return Self {
                low: low - 0.5,
                width,
                count: ((high - low) / width) as usize + 1,
                range,
            };
        }
        Self {
            low,
            width: high / MOST_BINS as f64 - low / MOST_BINS as f64,
            count: MOST_BINS,
            range,
        }
    }

    pub fn of(&self, value: f64) -> usize {
        (((value - self.low) / self.width) as usize).min(self.count - 1)
    }
}

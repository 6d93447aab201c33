use rand::seq::SliceRandom;

use crate::Dataset;
use crate::error::{Error, Result, check, check_length};
use crate::random::Seed;
use crate::sort::Sorter;

/// Rows to train on and rows to test on, by their numbers. Rows without weight are in neither.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Holdout {
    /// The rows to train on.
    pub train: Vec<usize>,
    /// The rows to test on.
    pub test: Vec<usize>,
}

impl Holdout {
    /// Sets aside a random share of the rows, and the same share of each class.
    pub fn random(data: &Dataset, test_share: f64, seed: u64) -> Result<Self> {
        check_share(test_share)?;
        let rows = shuffled_by_class(data, seed);
        let count = rows.len() as u64;
        if count < 2 {
            return Err(Error::Unsupported {
                what: "a test set".into(),
                needed: "at least 2 rows",
            });
        }
        let tested = (libm::round(test_share * count as f64) as u64).clamp(1, count - 1);
        // Evenly spaced picks give every class its share to within one row.
        let picked_before = |place: usize| (place as u64 * tested + count / 2) / count;
        Ok(Self::of(data, &rows, &|place| picked_before(place + 1) > picked_before(place)))
    }

    /// Sets aside whole groups, chosen at random, until they hold about that share of the rows.
    /// Rows with equal values in `groups` are one group, and so are those without a value.
    pub fn by_group(data: &Dataset, groups: &[f64], test_share: f64, seed: u64) -> Result<Self> {
        let mut runs = runs_of(data, "the groups", groups)?;
        runs.shuffle(&mut Seed(seed).rng());
        Self::of_last_runs(data, &runs, test_share)
    }

    /// Sets aside about that share of the rows: the latest. Rows of one time stay together, and
    /// those without a time are trained on.
    pub fn by_time(data: &Dataset, times: &[f64], test_share: f64) -> Result<Self> {
        let times: Vec<f64> = times.iter().map(|time| time.max(f64::NEG_INFINITY)).collect();
        Self::of_last_runs(data, &runs_of(data, "the times", &times)?, test_share)
    }

    fn of_last_runs(data: &Dataset, runs: &[Vec<u32>], test_share: f64) -> Result<Self> {
        check_share(test_share)?;
        let rows = runs.concat();
        let wanted = (1.0 - test_share) * rows.len() as f64;
        let ends = runs.iter().take(runs.len() - 1).scan(0, |end, run| {
            *end += run.len();
            Some(*end)
        });
        let nearest = ends.min_by_key(|&end| (end as f64 - wanted).abs().to_bits());
        let needed = "at least two different values in the column that it follows";
        let trained =
            nearest.ok_or_else(|| Error::Unsupported { what: "a test set".into(), needed })?;
        Ok(Self::of(data, &rows, &|place| place >= trained))
    }

    /// Deals the rows into random folds with equal shares of each class, and tests on each in turn.
    pub fn folds(data: &Dataset, folds: usize, seed: u64) -> Result<Vec<Self>> {
        let rows = shuffled_by_class(data, seed);
        let most = rows.len().min(MAX_FOLD_ROWS / rows.len()).max(2);
        let expected = format!("from 2 to {most} for {} rows", rows.len());
        check("folds", folds, 2..=most.min(rows.len()), &expected)?;
        Ok((0..folds).map(|fold| Self::of(data, &rows, &|place| place % folds == fold)).collect())
    }

    /// The training and the test rows of a data set.
    pub fn split(&self, data: &Dataset) -> Result<(Dataset, Dataset)> {
        Ok((data.select(&self.train)?, data.select(&self.test)?))
    }

    fn of(data: &Dataset, rows: &[u32], is_tested: &dyn Fn(usize) -> bool) -> Self {
        let mut tested = vec![None; data.len()];
        rows.iter().enumerate().for_each(|(at, &row)| tested[row as usize] = Some(is_tested(at)));
        let side = |side| (0..data.len()).filter(|&row| tested[row] == Some(side)).collect();
        Self { train: side(false), test: side(true) }
    }
}

/// Every fold lists every row, so this bounds their memory.
const MAX_FOLD_ROWS: usize = 100_000_000;

fn check_share(test_share: f64) -> Result<f64> {
    check("testShare", test_share, f64::MIN_POSITIVE..1.0, "more than 0 and less than 1")
}

/// The rows that have weight, in runs of equal value, by rising value.
fn runs_of(data: &Dataset, what: &str, values: &[f64]) -> Result<Vec<Vec<u32>>> {
    check_length(what, values.len(), data.len())?;
    let mut entries = Vec::new();
    Sorter::default().rank(values, &mut entries);
    entries.retain(|entry| data.weights()[entry.row as usize] > 0.0);
    let runs = entries.chunk_by(|a, b| a.rank == b.rank);
    Ok(runs.map(|run| run.iter().map(|entry| entry.row).collect()).collect())
}

fn shuffled_by_class(data: &Dataset, seed: u64) -> Vec<u32> {
    let (mut classes, mut rng) = (data.rows_by_class(), Seed(seed).rng());
    classes.iter_mut().for_each(|rows| rows.shuffle(&mut rng));
    classes.concat()
}

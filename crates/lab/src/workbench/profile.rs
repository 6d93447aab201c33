//! What each column of a table is like.

use coppice::Column;
use coppice_ids::{categories_are_ids, numbers_are_ids};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::bins::{Bins, MOST_BINS, sorted_sample};
use super::sheet::ColumnKind;
use crate::{Lab, Result};

#[derive(Deserialize, TS)]
pub struct ProfileQuery {
    pub table: u32,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ColumnProfile {
    pub missing: usize,
    /// Exact for categories; for numbers, counted on a sample of a long column.
    pub distinct: usize,
    /// The least and greatest number, if there is any.
    pub range: Option<[f64; 2]>,
    pub whole: bool,
    /// Rows by rising value, or for the commonest categories.
    pub histogram: Vec<usize>,
    pub likely_id: bool,
}

impl ProfileQuery {
    pub fn run(&self, lab: &mut Lab) -> Result<Vec<ColumnProfile>> {
        let sheet = lab.sheet(self.table)?;
        let columns = sheet.columns.iter().zip(&sheet.kinds);
        Ok(columns.map(|(column, &kind)| ColumnProfile::new(column, kind)).collect())
    }
}

impl ColumnProfile {
    fn new(column: &Column, kind: ColumnKind) -> Self {
        let known = || column.values.iter().copied().filter(|value| !value.is_nan());
        let heading = &column.feature.name;
        let present = known().count();
        let missing = column.values.len() - present;

        if let Some(levels) = &column.feature.levels {
            let mut histogram = vec![0; levels.len()];
            known().for_each(|level| histogram[level as usize] += 1);
            histogram.retain(|&count| count > 0);
            histogram.sort_unstable_by(|a, b| b.cmp(a));
            let distinct = histogram.len();
            histogram.truncate(MOST_BINS);
            let likely_id = categories_are_ids(heading, distinct, present);
            return Self { missing, distinct, range: None, whole: false, histogram, likely_id };
        }

        let range = known().map(|value| [value; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        let whole = known().all(|value| value == value.floor());
        let values: Vec<f64> = known().collect();
        let sorted = sorted_sample(present, &|row| values[row]);
        let distinct = sorted.chunk_by(|a, b| a == b).count();
        let bins = Bins::over(&sorted);
        let mut histogram = vec![0; bins.count];
        known().for_each(|value| histogram[bins.of(value)] += 1);
        let likely_id = kind == ColumnKind::Numeric && numbers_are_ids(heading, &values);
        Self { missing, distinct, range, whole, histogram, likely_id }
    }
}

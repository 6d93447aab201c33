//! What a load report shows of a column.

use std::cmp::Reverse;

use coppice_ids::{categories_are_ids, numbers_are_ids};

use super::notes::Notes;
use super::{Kind, LevelCount, ReadColumn, Role, Summary, date};

const BINS: usize = 16;
const TOP_LEVELS: usize = 8;
/// In fewer rows, any column may count upwards.
const TELLING_ROWS: usize = 10;

pub fn column(name: String, kind: Kind, values: Vec<f64>, levels: Vec<String>) -> ReadColumn {
    let (mut summary, present) =
        if kind == Kind::Categorical { of_levels(&values, &levels) } else { of_numbers(&values) };
    summary.looks_like = match kind {
        Kind::Numeric if present > 1 && numbers_rows(&name, &values) => Some(Role::RowNumber),
        Kind::Numeric => numbers_are_ids(&name, &values).then_some(Role::Id),
        Kind::Categorical => categories_are_ids(&name, levels.len(), present).then_some(Role::Id),
        Kind::Date => None,
    };
    ReadColumn { name, kind, missing: values.len() - present, values, levels, summary }
}

fn of_levels(values: &[f64], levels: &[String]) -> (Summary, usize) {
    let mut counts = vec![0; levels.len()];
    values.iter().filter(|value| !value.is_nan()).for_each(|&value| counts[value as usize] += 1);
    let mut order: Vec<usize> = (0..levels.len()).collect();
    order.sort_unstable_by_key(|&level| (Reverse(counts[level]), level));
    let top = order
        .iter()
        .take(TOP_LEVELS)
        .map(|&at| LevelCount { level: levels[at].clone(), count: counts[at] });
    (Summary { top: top.collect(), ..Summary::default() }, counts.iter().sum())
}

fn of_numbers(values: &[f64]) -> (Summary, usize) {
    let (mut low, mut high) = (f64::INFINITY, f64::NEG_INFINITY);
    for &value in values {
        if value < low || value > high {
            (low, high) = (low.min(value), high.max(value));
        }
    }
    if low > high {
        return (Summary::default(), 0);
    }
    // Halving first keeps the widest range finite. One more bin takes the highest value.
    let scale = BINS as f64 / (high / 2.0 - low / 2.0).max(1e-300);
    let mut counts = [0; BINS + 1];
    for value in values.iter().filter(|value| !value.is_nan()) {
        counts[(((value / 2.0 - low / 2.0) * scale) as usize).min(BINS)] += 1;
    }
    counts[BINS - 1] += counts[BINS];
    let histogram = counts[..if low == high { 1 } else { BINS }].to_vec();
    let present = histogram.iter().sum();
    (Summary { range: Some([low, high]), histogram, ..Summary::default() }, present)
}

fn numbers_rows(name: &str, values: &[f64]) -> bool {
    if !values.iter().all(|value| value.is_nan() || value.fract() == 0.0) {
        return false;
    }
    let lower = name.to_lowercase();
    let is_named_index = ["index", "row", "rownames", "#", "no", "no.", "column 1", "unnamed: 0"]
        .contains(&lower.as_str());
    let counts = values.windows(2).all(|pair| pair[1] == pair[0] + 1.0);
    let rises = values.windows(2).all(|pair| pair[1] > pair[0]);
    let is_telling = values.len() >= TELLING_ROWS;
    counts && matches!(values[0], 0.0 | 1.0) && (is_telling || is_named_index)
        || rises && is_named_index && is_telling
}

/// Notes what the values themselves give away.
pub fn remark(columns: &[ReadColumn], notes: &mut Notes) {
    let numeric = || columns.iter().filter(|column| column.kind == Kind::Numeric);
    let ends_in_sum = |column: &&ReadColumn| {
        let Some((&last, rest)) = column.values.split_last() else { return false };
        let present = || rest.iter().filter(|value| !value.is_nan());
        column.summary.range.is_some_and(|[_, high]| high == last)
            && present().filter(|&&value| value != 0.0).count() > 2
            && (present().sum::<f64>() - last).abs() <= last.abs() * 1e-6
    };
    for column in numeric().filter(ends_in_sum) {
        notes.about(
            &column.name,
            "the last row is the sum of the others, and may be a total".into(),
        );
    }
    for column in numeric().filter(|column| may_be_serials(column)) {
        let clause = "the numbers may be a spreadsheet's dates; if so, make it a column of dates";
        notes.about(&column.name, clause.into());
    }
    for column in columns.iter().filter(|column| column.missing == column.values.len()) {
        notes.about(&column.name, "every value is missing".into());
    }
}

fn may_be_serials(column: &ReadColumn) -> bool {
    let name = column.name.to_lowercase();
    let signs = ["day", "time", "timestamp", "at", "on", "dob", "born", "datum", "start", "end"];
    let is_named = name.contains("date")
        || name.split(|c: char| !c.is_alphabetic()).any(|word| signs.contains(&word));
    is_named
        && column
            .summary
            .range
            .is_some_and(|ends| ends.iter().all(|end| date::SERIALS.contains(end)))
}

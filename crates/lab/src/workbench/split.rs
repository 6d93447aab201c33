use std::rc::Rc;

use coppice::{Column, Dataset, Holdout, Label, Table};

use super::setup::{HoldoutRule, Question, TaskName};
use super::sheet::{Dates, Sheet};
use crate::{Error, Result};

/// The rows that have a target, parted into those to learn from and those to test on.
#[derive(Debug)]
pub struct Split {
    pub question: Question,
    pub train: Rc<Dataset>,
    pub test: Dataset,
    /// The place in the table of each row of `train` and of `test`.
    pub rows: Holdout,
    /// Words thresholds, with dates as dates.
    pub wording: Dates,
}

impl Split {
    pub(super) fn new(sheet: &Sheet, question: &Question) -> Result<Self> {
        if question.features.is_empty() {
            return Err(Error::Refused("no feature is chosen; tick at least one".into()));
        }
        let target = sheet.column(question.target)?;
        let known: Vec<usize> =
            (0..target.values.len()).filter(|&row| !target.values[row].is_nan()).collect();
        if known.len() < 2 {
            let name = &target.feature.name;
            return Err(Error::Refused(format!("fewer than two rows have a value for “{name}”")));
        }
        // The rows are parted by their targets alone, which spares a copy of the whole table.
        let targets = targets_of(target, &known, question.task)?;
        let values_of = |column| sheet.table(&[column], &known);
        let (share, seed) = (question.test_share, question.seed.into());
        let holdout = match question.holdout {
            HoldoutRule::Random => Holdout::random(&targets, share, seed),
            HoldoutRule::Group(by) => {
                Holdout::by_group(&targets, values_of(by)?.values(), share, seed)
            }
            HoldoutRule::Time(by) => Holdout::by_time(&targets, values_of(by)?.values(), share),
        }?;
        let side = |places: &[usize]| -> Result<(Dataset, Vec<usize>)> {
            let rows: Vec<usize> = places.iter().map(|&place| known[place]).collect();
            let table = sheet.table(&question.features, &rows)?;
            Ok((with_targets(table, &targets, places)?, rows))
        };
        let ((train, train_rows), (test, test_rows)) =
            (side(&holdout.train)?, side(&holdout.test)?);
        let rows = Holdout { train: train_rows, test: test_rows };
        Ok(Self {
            question: question.clone(),
            train: Rc::new(train),
            test,
            rows,
            wording: sheet.wording(),
        })
    }
}

/// A table's rows with the targets that `source` has at `places`.
pub(super) fn with_targets(table: Table, source: &Dataset, places: &[usize]) -> Result<Dataset> {
    let targets = places.iter().map(|&place| source.target_of(place));
    Ok(match source.classes() {
        [] => Dataset::regression(table, targets.collect::<Vec<_>>()),
        all => Dataset::from_class_indexes(table, all, targets.map(|at| at as u32).collect()),
    }?)
}

/// The targets of some rows, beside one feature that says nothing.
pub(super) fn targets_of(target: &Column, rows: &[usize], task: TaskName) -> Result<Dataset> {
    let blank = Table::from_values(vec![0.0; rows.len()], 1)?;
    let values = rows.iter().map(|&row| target.values[row]);
    let name = &target.feature.name;
    let data = match (task, &target.feature.levels) {
        (TaskName::Regression, None) => Dataset::regression(blank, values.collect::<Vec<_>>()),
        (TaskName::Classification, None) => Dataset::classification(blank, values),
        (TaskName::Classification, Some(levels)) => {
            let classes: Vec<Label> = levels.iter().cloned().map(Label::Text).collect();
            Dataset::from_class_indexes(blank, &classes, values.map(|at| at as u32).collect())
        }
        (TaskName::Regression, Some(_)) => {
            return Err(Error::Refused(format!("“{name}” holds categories, not numbers")));
        }
    };
    data.map_err(|error| Error::Refused(format!("“{name}” cannot be the target: {error}")))
}

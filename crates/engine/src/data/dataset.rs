use super::{Label, Table, Target, Task};
use crate::error::{Error, Result, check_length};
use crate::float::{largest_magnitude, unit_scale};

/// A table with a target and a weight for each row: what a model learns from, or is scored on.
#[derive(Clone, Debug)]
pub struct Dataset {
    table: Table,
    target: Target,
    weights: Vec<f64>,
}

impl Dataset {
    /// Rows with a class each. Labels may be text, numbers or booleans.
    pub fn classification<L: Into<Label>>(
        table: Table,
        labels: impl IntoIterator<Item = L>,
    ) -> Result<Self> {
        let labels: Vec<Label> = labels.into_iter().map(Into::into).collect();
        Self::new(table, Target::of_labels(&labels)?)
    }

    /// Rows whose classes are given as indexes into `classes`, some of which may not occur.
    pub fn from_class_indexes(table: Table, classes: &[Label], of_row: Vec<u32>) -> Result<Self> {
        Self::new(table, Target::of_classes(classes, of_row)?)
    }

    /// Rows with a number each.
    pub fn regression(table: Table, targets: impl Into<Vec<f64>>) -> Result<Self> {
        Self::new(table, Target::of_numbers(targets.into())?)
    }

    /// Weights the rows. A weight of zero leaves a row out.
    pub fn with_weights(self, weights: impl Into<Vec<f64>>) -> Result<Self> {
        let weights = weights.into();
        check_length("weights", weights.len(), self.len())?;
        if let Some(row) = weights.iter().position(|weight| !(0.0..=f64::MAX).contains(weight)) {
            return Err(Error::BadWeight { row, weight: weights[row] });
        }
        if weights.iter().all(|&weight| weight == 0.0) {
            return Err(Error::NoWeight);
        }
        Ok(Self { weights, ..self })
    }

    fn new(table: Table, target: Target) -> Result<Self> {
        let targets = match &target {
            Target::Classes { of_row, .. } => of_row.len(),
            Target::Numbers(values) => values.len(),
        };
        check_length("the target", targets, table.len())?;
        if table.is_empty() {
            return Err(Error::NoRows);
        }
        // Folding without an early exit lets the compiler use vector instructions.
        if table.values().iter().fold(false, |any, value| any | value.is_infinite()) {
            let at = table.values().iter().take_while(|value| !value.is_infinite()).count();
            let width = table.features().len();
            let column = table.features()[at % width].name.clone();
            return Err(Error::InfiniteValue { row: at / width, column });
        }
        Ok(Self { weights: vec![1.0; table.len()], table, target })
    }

    /// The features.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// The number of rows, which is at least 1.
    #[expect(clippy::len_without_is_empty)]
    pub fn len(&self) -> usize {
        self.weights.len()
    }

    /// Whether the target is a class or a number.
    pub fn task(&self) -> Task {
        match self.target {
            Target::Classes { .. } => Task::Classification,
            Target::Numbers(_) => Task::Regression,
        }
    }

    /// The classes, sorted. Empty in regression.
    pub fn classes(&self) -> &[Label] {
        self.target.classes()
    }

    /// A row's number, or the index of its class. Like a slice, it panics past the end.
    pub fn target_of(&self, row: usize) -> f64 {
        match &self.target {
            Target::Classes { of_row, .. } => f64::from(of_row[row]),
            Target::Numbers(values) => values[row],
        }
    }

    /// Each row's weight.
    pub fn weights(&self) -> &[f64] {
        &self.weights
    }

    /// The given rows, with the same list of classes. Like a slice, it panics past the end.
    pub fn select(&self, rows: &[usize]) -> Result<Self> {
        fn pick<T: Copy>(values: &[T], rows: &[usize]) -> Vec<T> {
            rows.iter().map(|&row| values[row]).collect()
        }
        let target = match &self.target {
            Target::Classes { labels, of_row } => {
                Target::Classes { labels: labels.clone(), of_row: pick(of_row, rows) }
            }
            Target::Numbers(values) => Target::Numbers(pick(values, rows)),
        };
        Self::new(self.table.select(rows), target)?.with_weights(pick(&self.weights, rows))
    }

    /// Refuses a target that is no count or rate.
    pub(crate) fn check_counts(&self) -> Result<()> {
        if self.task() != Task::Regression {
            return Err(Error::WrongTask { what: "a Poisson model", needed: Task::Regression });
        }
        let negative =
            (0..self.len()).find(|&row| self.target_of(row) < 0.0 && self.weights[row] > 0.0);
        negative.map_or(Ok(()), |row| Err(Error::NegativeCount { row }))
    }

    pub(crate) fn target(&self) -> &Target {
        &self.target
    }

    /// The weights in the same ratios, of a size at which their sums and products stay finite.
    pub(crate) fn tame_weights(&self) -> Vec<f64> {
        let positive = self.weights.iter().copied().filter(|&weight| weight > 0.0);
        let (least, most) =
            (positive.clone().fold(f64::MAX, f64::min), largest_magnitude(positive));
        let middle = (least.sqrt() * most.sqrt()).max(most * 1e-130);
        let scale = if 1e-100 < least && most < 1e100 { 1.0 } else { unit_scale(middle) };
        let tame = |weight: f64| if weight > 0.0 { (weight * scale).max(1e-150) } else { 0.0 };
        self.weights.iter().copied().map(tame).collect()
    }

    /// The rows that have weight, by class. In regression they are one group.
    pub(crate) fn rows_by_class(&self) -> Vec<Vec<u32>> {
        let mut groups = vec![Vec::new(); self.classes().len().max(1)];
        for row in (0..self.len()).filter(|&row| self.weights[row] > 0.0) {
            let class = match &self.target {
                Target::Classes { of_row, .. } => of_row[row] as usize,
                Target::Numbers(_) => 0,
            };
            groups[class].push(row as u32);
        }
        groups.retain(|group| !group.is_empty());
        groups
    }
}

/// The rows whose weights are above zero.
pub(crate) fn rows_with_weight(weights: &[f64]) -> Vec<u32> {
    (0..weights.len() as u32).filter(|&row| weights[row as usize] > 0.0).collect()
}

//! Which features a model leans on, and which way they push it.

use coppice::{Dataset, Importance, Metric, Model, Task};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{class_names, feature_of, leading};
use crate::view::{Floats, extent};
use crate::workbench::Setup;
use crate::workbench::sampling::some_rows;
use crate::{Lab, Result};

const GUESSING_VALUES: usize = 4000;
const SHUFFLES: usize = 5;
const SHUFFLED_ROWS: usize = 5000;
const AVERAGED_ROWS: usize = 300;
const GRID: usize = 60;
const MOST_LEVELS: usize = 12;

fn shuffled(
    model: &Model,
    data: &Dataset,
    feature: usize,
    times: usize,
    seed: u64,
) -> Result<Importance> {
    let metric = if data.task() == Task::Regression { Metric::Rmse } else { Metric::Accuracy };
    Ok(model.permutation_importance(data, feature, metric, times, seed)?)
}

/// A quick guess at each feature's part, to choose what to show first. It is 0 only if unused.
#[derive(Deserialize, TS)]
pub struct RelianceQuery {
    pub setup: Setup,
}

impl RelianceQuery {
    pub fn run(&self, lab: &mut Lab) -> Result<Floats> {
        let fitted = lab.fitted(&self.setup)?;
        let (model, train) = (&fitted.model, &fitted.split.train);
        let known = lab.remember(self.setup.clone(), |_| {
            let features = model.features().len();
            let gains = model.impurity_importance().ok();
            let few = train.select(&some_rows(train.len(), (GUESSING_VALUES / features).max(2)))?;
            let part = |feature: usize| match &gains {
                _ if !model.uses(feature) => Ok(0.0),
                Some(gains) => Ok(1.0 + gains[feature]),
                None => Ok(1.0 + shuffled(model, &few, feature, 1, 0)?.mean.max(0.0)),
            };
            (0..features).map(part).collect::<Result<Floats>>()
        })?;
        Ok((*known).clone())
    }
}

/// The permutation importance of one feature.
#[derive(Deserialize, TS)]
pub struct ShuffleQuery {
    pub setup: Setup,
    pub feature: usize,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ShuffleView {
    /// The accuracy lost or the RMSE added, and one standard deviation either way.
    pub mean: f64,
    pub spread: [f64; 2],
    pub shuffles: usize,
    pub rows: usize,
    pub test_rows: usize,
}

impl ShuffleQuery {
    pub fn run(&self, lab: &mut Lab) -> Result<ShuffleView> {
        let fitted = lab.fitted(&self.setup)?;
        let (test, seed) = (&fitted.split.test, self.setup.question.seed.into());
        let part = test.select(&some_rows(test.len(), SHUFFLED_ROWS))?;
        let found = shuffled(&fitted.model, &part, self.feature, SHUFFLES, seed)?;
        Ok(ShuffleView {
            mean: found.mean,
            spread: [found.mean - found.spread, found.mean + found.spread],
            shuffles: SHUFFLES,
            rows: part.len(),
            test_rows: test.len(),
        })
    }
}

#[derive(Deserialize, TS)]
pub struct DependenceQuery {
    pub setup: Setup,
    pub feature: usize,
}

#[derive(Debug, Serialize, TS)]
pub struct DependenceView {
    pub classes: Vec<String>,
    /// Even steps, or the commonest levels; then NaN, if the feature is ever missing.
    pub grid: Floats,
    /// At each of those, the mean number or each class's mean probability.
    pub means: Vec<Vec<f64>>,
    /// The feature's own values in the training rows that were averaged.
    pub seen: Floats,
}

impl DependenceQuery {
    pub fn run(&self, lab: &mut Lab) -> Result<DependenceView> {
        let fitted = lab.fitted(&self.setup)?;
        let (model, train) = (&fitted.model, fitted.split.train.table());
        let feature = feature_of(model, self.feature)?;
        let known = || train.column(feature).filter(|value| !value.is_nan());
        let mut grid: Floats = match (&model.features()[feature].levels, extent(&mut known())) {
            (Some(levels), _) => {
                let mut counts = vec![0.0; levels.len()];
                known().for_each(|level| counts[level as usize] += 1.0);
                leading(counts, MOST_LEVELS).into_iter().map(|level| level as f64).collect()
            }
            (None, [low, high]) if low < high => {
                (0..=GRID).map(|step| low + (high - low) * step as f64 / GRID as f64).collect()
            }
            _ => known().take(1).collect(),
        };
        grid.extend(train.column(feature).find(|value| value.is_nan()));
        let part = train.select(&some_rows(train.len(), AVERAGED_ROWS));
        let means = model.partial_dependence(&part, feature, &grid)?;
        Ok(DependenceView {
            classes: class_names(model),
            grid,
            means,
            seen: part.column(feature).collect(),
        })
    }
}

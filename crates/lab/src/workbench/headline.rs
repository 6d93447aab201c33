//! The held-out score, beside that of knowing nothing.

use coppice::{Evaluation, Metric, Task};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::understand::shortfall;
use super::{Setup, Split};
use crate::{Lab, Result};

#[derive(Deserialize, TS)]
pub struct HeadlineQuery {
    pub setup: Setup,
}

/// Accuracy or RMSE, with its 95% interval.
#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct HeldOutScore {
    pub value: f64,
    pub interval: [f64; 2],
}

impl HeldOutScore {
    pub fn of(evaluation: &Evaluation) -> Result<Self> {
        let (metric, value) = match evaluation.classes() {
            [] => (Metric::Rmse, evaluation.rmse()?),
            _ => (Metric::Accuracy, evaluation.accuracy()?),
        };
        Ok(Self { value, interval: evaluation.interval(metric)? })
    }
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct HeadlineView {
    pub train_rows: usize,
    pub test_rows: usize,
    pub score: HeldOutScore,
    pub baseline: HeldOutScore,
    /// The accuracy that the model gains on the baseline, or the RMSE that it saves.
    pub lead: HeldOutScore,
    /// The commonest class of the training rows, which the baseline always answers.
    pub commonest: Option<String>,
}

impl Split {
    /// The test rows, each answered with the training rows' class shares or mean.
    pub fn baseline(&self) -> Result<Evaluation> {
        let (train, share) = (&self.train, 1.0 / self.train.len() as f64);
        let mut answer = vec![0.0; train.classes().len().max(1)];
        for target in (0..train.len()).map(|row| train.target_of(row)) {
            match train.task() {
                Task::Classification => answer[target as usize] += share,
                Task::Regression => answer[0] += share * target,
            }
        }
        Ok(Evaluation::new(&self.test, answer.repeat(self.test.len()))?)
    }
}

impl HeadlineQuery {
    pub fn run(&self, lab: &mut Lab) -> Result<HeadlineView> {
        let fitted = lab.fitted(&self.setup)?;
        let Split { train, test, .. } = &*fitted.split;
        let (scored, baseline) = (fitted.evaluation()?, fitted.split.baseline()?);
        let shares = train.classes().iter().zip(baseline.predicted());
        let commonest = shares.reduce(|best, next| if next.1 > best.1 { next } else { best });
        Ok(HeadlineView {
            train_rows: train.len(),
            test_rows: test.len(),
            score: HeldOutScore::of(scored)?,
            lead: shortfall(test, &baseline, scored)?,
            baseline: HeldOutScore::of(&baseline)?,
            commonest: commonest.map(|(class, _)| class.to_string()),
        })
    }
}

//! How good predictions are. Every metric weights the rows.

mod classes;
mod curve;
mod interval;
mod numbers;

pub use classes::Confusion;
pub use curve::{Curve, CurvePoint};
pub use interval::share_interval;
use serde::Deserialize;

use crate::data::Target;
use crate::error::{Error, Result, check_length};
use crate::{Dataset, Label, Model, Task};

/// A summary of predictions in one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Metric {
    /// The share of rows whose likeliest class is right.
    Accuracy,
    /// The mean of −ln(probability of the true class), which is taken to be at least 2⁻⁵².
    LogLoss,
    /// The mean squared error of the probabilities: summed over classes, and halved for two.
    Brier,
    /// The geometric mean of the recalls of the classes that occur.
    GMean,
    /// The root of the mean squared error.
    Rmse,
    /// The mean absolute error.
    Mae,
    /// The share of the target's variance that is explained.
    R2,
    /// The mean Poisson deviance.
    PoissonDeviance,
}

impl Metric {
    /// Whether a better model scores higher.
    pub fn rises_with_quality(self) -> bool {
        matches!(self, Self::Accuracy | Self::GMean | Self::R2)
    }

    /// The kind of predictions that it scores.
    pub fn task(self) -> Task {
        match self {
            Self::Accuracy | Self::LogLoss | Self::Brier | Self::GMean => Task::Classification,
            Self::Rmse | Self::Mae | Self::R2 | Self::PoissonDeviance => Task::Regression,
        }
    }
}

/// Predictions beside the truth, from which every metric is read.
///
/// ```
/// use coppice::{Dataset, Table, TreeOptions};
///
/// let rows = Table::from_rows([[1.0], [2.0], [3.0], [4.0]])?;
/// let data = Dataset::classification(rows, ["no", "no", "yes", "no"])?;
/// let root_alone = TreeOptions::new().max_depth(0).fit(&data)?.evaluate(&data)?;
/// assert_eq!(root_alone.accuracy()?, 0.75);
/// assert_eq!(root_alone.confusion()?.recall(1), Some(0.0));
/// # Ok::<(), coppice::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Evaluation {
    truth: Target,
    predicted: Vec<f64>,
    weights: Vec<f64>,
}

impl Model {
    /// Predicts the rows of a data set and sets the results beside its targets.
    pub fn evaluate(&self, data: &Dataset) -> Result<Evaluation> {
        self.judge(data, self.predict(data.table())?.into_values())
    }

    /// Sets predictions in this model's classes beside a data set's targets.
    pub fn judge(&self, data: &Dataset, predicted: Vec<f64>) -> Result<Evaluation> {
        if data.task() != self.task() {
            return Err(Error::WrongTask { what: "scoring this model", needed: self.task() });
        }
        if self.classes() == data.classes() {
            return Evaluation::new(data, predicted);
        }
        check_length("the predictions", predicted.len() / self.classes().len(), data.len())?;
        // Either side may know classes that the other does not, so both move to the joint list.
        let joint = [data.classes(), self.classes()].concat();
        let of_row = (0..data.len()).map(|row| data.target_of(row) as u32).collect();
        let truth = Target::of_classes(&joint, of_row)?;
        let classes = truth.classes();
        let place = |class| classes.partition_point(|other| other < class);
        let places: Vec<usize> = self.classes().iter().map(place).collect();
        let mut spread = vec![0.0; data.len() * classes.len()];
        for (shares, spread) in predicted.chunks(places.len()).zip(spread.chunks_mut(classes.len()))
        {
            places.iter().zip(shares).for_each(|(&place, &share)| spread[place] = share);
        }
        Ok(Evaluation { truth, predicted: spread, weights: data.tame_weights() })
    }
}

impl Evaluation {
    /// Sets any predictions beside a data set's targets: a number for each row, or each row's
    /// probability for each of the data set's classes.
    pub fn new(data: &Dataset, predicted: Vec<f64>) -> Result<Self> {
        let width = data.classes().len().max(1);
        let rows = if predicted.len() < data.len() * width {
            predicted.len() / width
        } else {
            predicted.len().div_ceil(width)
        };
        check_length("the predictions", rows, data.len())?;
        Ok(Self::weighted(data, predicted, data.tame_weights()))
    }

    pub(crate) fn weighted(data: &Dataset, predicted: Vec<f64>, weights: Vec<f64>) -> Self {
        Self { truth: data.target().clone(), predicted, weights }
    }

    /// The classes of the truth and of the predictions together, sorted. Empty in regression.
    pub fn classes(&self) -> &[Label] {
        self.truth.classes()
    }

    /// A number for each row, or each row's probability for each class.
    pub fn predicted(&self) -> &[f64] {
        &self.predicted
    }

    /// One metric, or `None` where it is undefined, as R² is for a constant target.
    pub fn score(&self, metric: Metric) -> Result<Option<f64>> {
        let score = match metric {
            Metric::Accuracy => self.accuracy()?,
            Metric::LogLoss => self.log_loss()?,
            Metric::Brier => self.brier()?,
            Metric::GMean => self.confusion()?.g_mean(),
            Metric::Rmse => self.rmse()?,
            Metric::Mae => self.mae()?,
            Metric::R2 => return self.r2(),
            Metric::PoissonDeviance => return self.poisson_deviance(),
        };
        Ok((!score.is_nan()).then_some(score))
    }

    /// The weighted mean of one term for each row.
    fn mean(&self, terms: &mut dyn Iterator<Item = f64>) -> f64 {
        let counted = terms.zip(&self.weights).filter(|&(_, &weight)| weight > 0.0);
        let (sum, weight) = counted.fold((0.0, 0.0), |(s, t), (term, w)| (s + w * term, t + w));
        sum / weight
    }
}

/// A ratio with no cases is undefined, not 0.
fn ratio(part: f64, whole: f64) -> Option<f64> {
    (whole > 0.0).then(|| part / whole)
}

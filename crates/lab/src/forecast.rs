//! Trains a model on a window of a series, and asks it about all of time.

use coppice::{Dataset, Evaluation, Model, Table};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::series::{Reading, Series};
use crate::view::Floats;
use crate::{Lab, Result, within};

/// What the model is given to learn in place of the values themselves.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Fix {
    None,
    /// What is left over from a straight line through the window.
    Detrend,
    /// The slope from each reading to the next.
    Difference,
}

impl Fix {
    /// The fewest rows that a leaf should hold. An edge leaf's slope is added again at every step
    /// outside the window, so it has to rest on many.
    pub fn steady_leaf(self, data: &Dataset) -> usize {
        if self == Self::Difference { data.len() / 4 } else { 1 }
    }
}

#[derive(Clone, Copy, Debug, Deserialize, TS)]
pub struct Forecast {
    pub series: Series,
    pub seed: u32,
    /// Where the training window starts and ends, as shares of the whole time.
    pub window: [f64; 2],
    pub fix: Fix,
}

/// Every other reading is held back. Errors are against the truth at those times.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ForecastView {
    pub time: Floats,
    pub truth: Floats,
    pub prediction: Floats,
    /// The training window, in units of time.
    pub window: [f64; 2],
    pub training_time: Floats,
    pub training_value: Floats,
    pub inside_rmse: f64,
    pub outside_rmse: f64,
    /// The error outside the window with no fix.
    pub unrepaired_rmse: f64,
}

/// Fits any kind of model to the rows that a fix has prepared.
pub type Learner<'a> = &'a dyn Fn(&Dataset, Fix) -> coppice::Result<Model>;

impl Forecast {
    pub fn run(&self, lab: &Lab, learn: Learner<'_>) -> Result<ForecastView> {
        let shares = [
            within("the window's start", self.window[0], 0.05..=0.45)?,
            within("the window's end", self.window[1], 0.55..=0.95)?,
        ];
        let readings = self.series.readings(lab, self.seed)?;
        let time: Floats = readings.iter().map(|reading| reading.time).collect();
        let window = shares.map(|share| time[0] + share * (time[time.len() - 1] - time[0]));
        let inside = |reading: &Reading| (window[0]..=window[1]).contains(&reading.time);
        let training: Vec<Reading> = readings.iter().step_by(2).copied().filter(inside).collect();

        let rmse = |prediction: &[f64], wanted: bool| -> Result<f64> {
            let held_back = readings.iter().zip(prediction).skip(1).step_by(2);
            let (scored, predicted): (Vec<Reading>, Vec<f64>) =
                held_back.filter(|(reading, _)| inside(reading) == wanted).unzip();
            let truth = over_time(scored.iter().map(|reading| (reading.time, reading.truth)))?;
            Ok(Evaluation::new(&truth, predicted)?.rmse()?)
        };
        let unrepaired = about_baseline(&training, &time, |_| 0.0, |data| learn(data, Fix::None))?;
        let learn = |data: &Dataset| learn(data, self.fix);
        let prediction = match self.fix {
            Fix::None => unrepaired.clone(),
            Fix::Detrend => about_baseline(&training, &time, trend_line(&training), learn)?,
            Fix::Difference => from_slopes(&training, &time, learn)?,
        };
        Ok(ForecastView {
            inside_rmse: rmse(&prediction, true)?,
            outside_rmse: rmse(&prediction, false)?,
            unrepaired_rmse: rmse(&unrepaired, false)?,
            truth: readings.iter().map(|reading| reading.truth).collect(),
            prediction: Floats(prediction),
            training_time: training.iter().map(|reading| reading.time).collect(),
            training_value: training.iter().map(|reading| reading.measured).collect(),
            window,
            time,
        })
    }
}

fn over_time(rows: impl Iterator<Item = (f64, f64)>) -> coppice::Result<Dataset> {
    let (times, targets): (Vec<f64>, Vec<f64>) = rows.unzip();
    Dataset::regression(Table::from_values(times, 1)?, targets)
}

fn predict(model: &Model, times: Vec<f64>) -> coppice::Result<Vec<f64>> {
    Ok(model.predict(&Table::from_values(times, 1)?)?.into_values())
}

/// The least-squares line through the measurements.
fn trend_line(readings: &[Reading]) -> impl Fn(f64) -> f64 + use<> {
    let mean = |term: &dyn Fn(&Reading) -> f64| {
        readings.iter().map(term).sum::<f64>() / readings.len() as f64
    };
    let (middle, level) = (mean(&|at| at.time), mean(&|at| at.measured));
    let slope = mean(&|at| (at.time - middle) * (at.measured - level))
        / mean(&|at| (at.time - middle) * (at.time - middle));
    move |time| level + slope * (time - middle)
}

fn about_baseline(
    training: &[Reading],
    times: &[f64],
    baseline: impl Fn(f64) -> f64,
    learn: impl Fn(&Dataset) -> coppice::Result<Model>,
) -> coppice::Result<Vec<f64>> {
    let left_over = training.iter().map(|at| (at.time, at.measured - baseline(at.time)));
    let predicted = predict(&learn(&over_time(left_over)?)?, times.to_vec())?;
    Ok(times.iter().zip(predicted).map(|(&time, rest)| baseline(time) + rest).collect())
}

/// Sums the predicted slopes, and ties the sum to the first and the last training point.
fn from_slopes(
    training: &[Reading],
    times: &[f64],
    learn: impl Fn(&Dataset) -> coppice::Result<Model>,
) -> coppice::Result<Vec<f64>> {
    let slopes = training.windows(2).map(|pair| {
        let [from, to] = [pair[0], pair[1]];
        (from.time.midpoint(to.time), (to.measured - from.measured) / (to.time - from.time))
    });
    let middles = times.windows(2).map(|pair| pair[0].midpoint(pair[1])).collect();
    let predicted = predict(&learn(&over_time(slopes)?)?, middles)?;
    let mut sums = vec![0.0];
    for (step, slope) in predicted.iter().enumerate() {
        sums.push(sums[step] + slope * (times[step + 1] - times[step]));
    }
    let [first, last] = [training[0], training[training.len() - 1]];
    let [early, late] =
        [first, last].map(|end| end.measured - sums[times.partition_point(|&t| t < end.time)]);
    let offset = |time: f64| {
        early + (late - early) * ((time - first.time) / (last.time - first.time)).clamp(0.0, 1.0)
    };
    Ok(times.iter().zip(&sums).map(|(&time, sum)| sum + offset(time)).collect())
}

//! A loss on the training rows: where it starts, and its derivatives.

use crate::data::rows_with_weight;
use crate::float::{largest_magnitude, unit_scale};
use crate::linear::Sample;
use crate::score::Pair;
use crate::{Dataset, Loss};

/// Poisson leaves are clipped to this, and hessians raised by its exponential, as in XGBoost.
pub(super) const POISSON_STEP: f64 = 0.7;

/// Keeps a hessian positive, and a class that never occurs finite.
const TINY: f64 = 1e-16;

pub(super) struct Objective {
    loss: Loss,
    /// The data set's rows that have weight. Everything else here is by place in this list.
    pub rows: Vec<u32>,
    pub weights: Vec<f64>,
    targets: Vec<f64>,
    /// The first score of each output, in the model's units.
    pub start: Vec<f64>,
    /// Training sees scores less `start`, multiplied by this, so that squares stay in range.
    pub score_scale: f64,
    /// What the weights were multiplied by for the same reason, and the limits must be too.
    pub weight_scale: f64,
}

impl Objective {
    pub fn new(data: &Dataset, loss: Loss, start: Option<f64>) -> Self {
        let rows = rows_with_weight(data.weights());
        let target = |row: usize| data.target_of(row);
        let sample = Sample::of(&rows, &crate::linear::per_row(&data.tame_weights()));
        let largest = largest_magnitude(sample.iter().map(|(row, _)| target(row)).chain(start));
        let unit = unit_scale(largest);
        let mean = || start.unwrap_or_else(|| sample.mean(&|row| target(row) * unit) / unit);
        let log_share =
            |class| libm::log(sample.mean(&|row| f64::from(target(row) == class as f64)).max(TINY));
        let start = match (loss, data.classes().len()) {
            (Loss::SquaredError, _) => vec![mean()],
            (Loss::Poisson, _) => vec![libm::log(mean().max(1e-300))],
            (_, 2) => vec![
                start.map_or_else(|| log_share(1) - log_share(0), |p| libm::log(p / (1.0 - p))),
            ],
            (_, classes) => (0..classes).map(log_share).collect(),
        };

        let mut targets: Vec<f64> = sample.iter().map(|(row, _)| target(row)).collect();
        let mut score_scale = 1.0;
        if loss == Loss::SquaredError {
            targets.iter_mut().for_each(|target| *target = *target * unit - start[0] * unit);
            score_scale = unit;
        }

        // Weights count as rows, unless that would leave too little hessian to split on: then they
        // are raised to a mean of 1, and further for rates that are all below one event.
        let mean_weight =
            sample.iter().map(|(row, _)| data.weights()[row] / rows.len() as f64).sum::<f64>();
        let size = if loss == Loss::Poisson { largest.max(1e-290) } else { 1.0 };
        let wanted = mean_weight.clamp(1.0, f64::MAX) / size.min(1.0);
        let kept = wanted.min(1e100 / size);
        let as_given = kept == mean_weight;
        let weight = |(row, relative): (usize, f64)| {
            if as_given { data.weights()[row] } else { relative * kept }
        };
        let weights = sample.iter().map(weight).collect();
        let start = start.into_iter().map(|score| score + 0.0).collect();
        Self { loss, rows, weights, targets, start, score_scale, weight_scale: kept / wanted }
    }

    /// Under a log link a row's state is the exponential of its score. A leaf then multiplies it,
    /// and no exponential is ever taken for a single row.
    pub fn multiplies(&self) -> bool {
        self.loss != Loss::SquaredError
    }

    /// Every row's state before the first round, for each output in turn.
    pub fn first_states(&self) -> Vec<f64> {
        let state = |&start: &f64| if self.multiplies() { libm::exp(start) } else { 0.0 };
        self.start
            .iter()
            .flat_map(|start| std::iter::repeat_n(state(start), self.rows.len()))
            .collect()
    }

    /// Writes each row's hessian and gradient, in the order of the states.
    pub fn derive(&self, states: &[f64], pairs: &mut [Pair]) {
        let rows = self.targets.iter().zip(&self.weights);
        let one_output = pairs.iter_mut().zip(states).zip(rows.clone());
        let at_least = |least: f64, value: f64| if value > least { value } else { least };
        match self.loss {
            Loss::SquaredError => {
                one_output.for_each(|((pair, score), (y, w))| *pair = [*w, w * (score - y)])
            }
            Loss::Poisson => {
                let caution = libm::exp(POISSON_STEP);
                one_output.for_each(|((pair, rate), (y, w))| {
                    *pair = [w * rate * caution, w * (rate - y)]
                });
            }
            Loss::LogLoss if self.start.len() == 1 => {
                for ((pair, odds), (y, w)) in one_output {
                    let other = 1.0 / (1.0 + odds);
                    *pair = [w * at_least(TINY, odds * other * other), w * (odds * other - y)];
                }
            }
            Loss::LogLoss => {
                let count = self.rows.len();
                let mut totals = vec![0.0; count];
                for odds in states.chunks(count) {
                    totals.iter_mut().zip(odds).for_each(|(total, odds)| *total += odds);
                }
                for ((pairs, odds), class) in
                    pairs.chunks_mut(count).zip(states.chunks(count)).zip(0..)
                {
                    for ((pair, (odds, total)), (&y, w)) in
                        pairs.iter_mut().zip(odds.iter().zip(&totals)).zip(rows.clone())
                    {
                        let share = odds / total;
                        // All classes move at once, so each takes half a step.
                        let hessian = at_least(TINY, 2.0 * share * (1.0 - share));
                        *pair = [w * hessian, w * (share - f64::from(y == f64::from(class)))];
                    }
                }
            }
        }
    }
}

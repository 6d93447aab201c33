use rand::Rng;

use super::bins::Binned;
use super::grower::{HistogramGrower, Round};
use super::histogram::Histogram;
use super::objective::{Objective, POISSON_STEP};
use super::search::Newton;
use crate::error::{Error, Result};
use crate::model::{Body, Boosted};
use crate::random::Seed;
use crate::score::Pair;
use crate::{BoostOptions, Dataset, Loss, Model, Rules, Tree};

/// By default a split must gain this share of the loss at the start.
const NEGLIGIBLE: f64 = 1e-12;

/// The most bytes of histograms, and of scores and their derivatives, that training may hold.
const SCRATCH_LIMIT: usize = 1 << 30;

/// Checked options, in the units in which training works.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Boosting {
    pub rate: f64,
    pub max_depth: usize,
    pub rules: Rules,
    pub newton: Newton,
    pub min_gain: f64,
}

/// Boosting in progress, which can be taken a round at a time.
///
/// ```
/// use coppice::{BoostOptions, Dataset, Table};
///
/// let data = Dataset::regression(Table::from_rows([[1.0], [2.0]])?, [0.0, 8.0])?;
/// let mut booster = BoostOptions::new().learning_rate(0.5).lambda(0.0).booster(&data)?;
/// booster.step()?;
/// booster.step()?;
/// assert_eq!(booster.model().predict(data.table())?.values(), [1.0, 7.0]);
/// # Ok::<(), coppice::Error>(())
/// ```
pub struct Booster {
    model: Model,
    objective: Objective,
    grower: HistogramGrower,
    subsample: f64,
    seed: Seed,
    planned_rounds: usize,
    states: Vec<f64>,
    pairs: Vec<Pair>,
    rows: Vec<u32>,
}

impl Booster {
    pub(crate) fn new(data: &Dataset, options: &BoostOptions, loss: Loss) -> Result<Self> {
        let objective = Objective::new(data, loss, options.start);
        let (count, outputs) = (objective.rows.len(), objective.start.len());
        let histograms = if options.rules == Rules::Shared { 1 << options.max_depth } else { 8 };
        let scratch = Histogram::bytes(data.table().features().len()).saturating_mul(histograms);
        if scratch.max(count.saturating_mul(outputs).saturating_mul(24)) > SCRATCH_LIMIT {
            let needed = "less than 1 GB of working memory; use fewer rows, columns, classes or levels of shared rules";
            return Err(Error::Unsupported { what: "boosting".into(), needed });
        }
        let (states, mut pairs) = (objective.first_states(), vec![[0.0; 2]; count * outputs]);
        objective.derive(&states, &mut pairs);
        let starting_loss: f64 =
            pairs.iter().map(|[hessian, gradient]| gradient * (gradient / hessian)).sum();

        let Objective { score_scale, weight_scale, .. } = objective;
        let in_training_units = |gain: f64| gain * weight_scale * score_scale * score_scale;
        let default_gain = (NEGLIGIBLE * starting_loss.min(1e300)).max(f64::MIN_POSITIVE);
        let settings = Boosting {
            rate: options.learning_rate,
            max_depth: options.max_depth,
            rules: options.rules,
            min_gain: options.min_gain.map_or(default_gain, in_training_units),
            newton: Newton {
                lambda: options.lambda * weight_scale,
                // A hessian that is the limit exactly must not fail it by rounding.
                min_hessian: options.min_child_weight * weight_scale * (1.0 - 1e-9),
                longest_step: if loss == Loss::Poisson { POISSON_STEP } else { 1e100 },
            },
        };
        let boosted = Boosted { loss, start: objective.start.clone(), trees: Vec::new() };
        Ok(Self {
            model: Model::new(data, Body::Boost(boosted)),
            grower: HistogramGrower::new(
                Binned::new(data.table(), &objective.rows, &objective.weights),
                settings,
            ),
            objective,
            subsample: options.subsample,
            seed: Seed(options.seed),
            planned_rounds: options.rounds,
            states,
            pairs,
            rows: (0..count as u32).collect(),
        })
    }

    /// The model after the rounds so far.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The number of rounds that the options ask for.
    pub fn planned_rounds(&self) -> usize {
        self.planned_rounds
    }

    /// The model, without a copy.
    pub fn into_model(self) -> Model {
        self.model
    }

    /// Adds a round: one tree, or with more than two classes one for each.
    pub fn step(&mut self) -> Result<()> {
        let (count, drawn) = (self.rows.len(), self.draw());
        self.objective.derive(&self.states, &mut self.pairs);
        let (mut trees, multiplies) = (Vec::new(), self.objective.multiplies());
        for (states, pairs) in self.states.chunks_mut(count).zip(self.pairs.chunks(count)) {
            let mut tree =
                self.grower.grow(&mut Round { pairs, rows: &self.rows, drawn, states, multiplies });
            to_model_units(&mut tree, &self.objective);
            tree.shrink_to_fit();
            tree.check_room(self.planned_rounds.saturating_mul(self.objective.start.len()))?;
            trees.push(tree);
        }
        self.model.add_round(trees);
        Ok(())
    }

    /// Puts this round's rows first, and counts them.
    fn draw(&mut self) -> usize {
        if self.subsample == 1.0 {
            return self.rows.len();
        }
        let mut rng = self.seed.part(self.model.trees().len()).rng();
        let all = 0..self.rows.len() as u32;
        let (drawn, idle): (Vec<u32>, Vec<u32>) =
            all.partition(|_| rng.random::<f64>() < self.subsample);
        self.rows = [drawn.as_slice(), &idle].concat();
        // A round that drew nothing learns from the first row.
        drawn.len().max(1)
    }
}

fn to_model_units(tree: &mut Tree, &Objective { score_scale, .. }: &Objective) {
    let finite =
        |value: f64| if value.is_nan() { 0.0 } else { value.clamp(f64::MIN, f64::MAX) + 0.0 };
    tree.values.iter_mut().for_each(|value| *value = finite(*value / score_scale));
    for node in &mut tree.nodes {
        node.gain = finite(node.gain / score_scale / score_scale);
        node.stats.weight = finite(node.stats.weight);
    }
    tree.nodes[0].stats.weight = tree.nodes[0].stats.weight.max(f64::MIN_POSITIVE);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Table;

    /// Wide and long enough to be summed in several strips and blocks.
    #[test]
    fn every_row_is_scored_in_training_as_the_model_scores_it() {
        const COLUMNS: usize = 33;
        let mut rng = Seed(1).rng();
        let mut cell =
            |_| if rng.random_bool(0.0003) { f64::NAN } else { f64::from(rng.random_range(0..50)) };
        let table =
            Table::from_values((0..33_000 * COLUMNS).map(&mut cell).collect(), COLUMNS).unwrap();
        let targets: Vec<f64> =
            table.rows().map(|row| f64::from(row[0] > 40.0) + f64::from(row[32] > 35.0)).collect();
        let data = Dataset::regression(table, targets).unwrap();
        for rules in [Rules::Independent, Rules::Shared] {
            let options = BoostOptions::new()
                .subsample(0.1)
                .max_depth(2)
                .learning_rate(1.0)
                .lambda(0.0)
                .rules(rules);
            let mut booster = options.booster(&data).unwrap();
            (0..3).for_each(|_| booster.step().unwrap());
            let Objective { start, score_scale, .. } = &booster.objective;
            let predicted = booster.model.predict(data.table()).unwrap();
            for (state, predicted) in booster.states.iter().zip(predicted.values()) {
                assert!((start[0] + state / score_scale - predicted).abs() < 1e-9);
            }
            assert!(booster.model.evaluate(&data).unwrap().rmse().unwrap() < 0.02);
        }
    }
}

//! One run of a scenario: boosters of three depths, the repair, and what the simple models say.

use coppice::{Dataset, Model};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::misfit::{Misfit, Repair};
use super::study::{DEPTHS, Link};
use super::world::{Draw, World};
use crate::random::generator;
use crate::view::Floats;
use crate::{Lab, Result, count_within};

/// The authors' sweep, and two slower rates.
const RATES: [f64; 10] = [0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7];
const SEEDS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, TS)]
pub struct Scenario {
    pub misfit: Misfit,
    pub rows: usize,
    pub seed: u32,
}

/// How one model fares.
#[derive(Clone, Serialize, TS)]
pub struct Attempt {
    /// By the scenario's own measure.
    pub error: f64,
    pub mae: f64,
    /// The true and the predicted mean of each cell.
    pub truth: Floats,
    pub predicted: Floats,
    /// The whole model, if it can be read: stumps have one part, and deeper trees none.
    pub parts: Vec<ReadablePart>,
}

#[derive(Clone, Serialize, TS)]
pub struct ReadablePart {
    /// A population's share of the rows, and otherwise 1.
    pub share: f64,
    /// The prediction where every feature is 0.
    pub base: f64,
    /// What each step away from there adds or, if `multiplies`, multiplies by.
    pub effects: Vec<f64>,
    pub multiplies: bool,
}

struct Trial {
    misfit: Misfit,
    world: World,
    train: Draw,
    test: Draw,
}

impl Trial {
    fn judge(&self, model: &Model) -> Result<Attempt> {
        let predicted = self.world.predict(model)?;
        Ok(Attempt {
            error: self.misfit.error(&self.world, &self.test, &predicted),
            mae: self.test.mae(&predicted),
            truth: Floats(self.world.means.clone()),
            predicted: Floats(predicted),
            parts: Vec::new(),
        })
    }

    fn boost(&self, cells: &Dataset, depth: usize) -> Result<Attempt> {
        let mut attempt = self.judge(&self.misfit.booster(depth).fit(cells)?)?;
        if depth == 1 {
            attempt.parts.push(self.read_stumps(&attempt.predicted));
        }
        Ok(attempt)
    }

    /// Stumps never mix features, so moving one feature at a time shows all that they know.
    fn read_stumps(&self, predicted: &[f64]) -> ReadablePart {
        let (base, multiplies) = (predicted[0], self.misfit.link() == Link::Log);
        let mut effects = Vec::new();
        for feature in 0..self.world.cells.features().len() {
            for (cell, value) in self.world.cells.rows().zip(predicted) {
                if cell.iter().enumerate().all(|(own, &x)| (x > 0.0) == (own == feature)) {
                    effects.push(if multiplies { value / base } else { value - base });
                }
            }
        }
        ReadablePart { share: 1.0, base, effects, multiplies }
    }
}

impl Scenario {
    fn trial(self) -> Result<Trial> {
        let (misfit, rows) = (self.misfit, count_within("rows", self.rows, 100..=50_000)?);
        misfit.check()?;
        let (world, mut rng) = (misfit.world()?, generator(self.seed));
        let train = misfit.draw(&world, rows, &mut rng)?;
        Ok(Trial { misfit, train, test: misfit.draw(&world, rows, &mut rng)?, world })
    }

    /// The boosters of depth 1, 2 and 3.
    pub fn trees(self) -> Result<Vec<Attempt>> {
        let trial = self.trial()?;
        let cells = trial.train.collapsed(&trial.world.cells)?;
        DEPTHS.iter().map(|&depth| trial.boost(&cells, depth)).collect()
    }

    pub fn repair(self) -> Result<Attempt> {
        match self.misfit.repair() {
            Repair::Stumps(misfit) => {
                let trial = Self { misfit, ..self }.trial()?;
                trial.boost(&trial.train.collapsed(&trial.world.cells)?, 1)
            }
            Repair::Linear(options) => {
                let trial = self.trial()?;
                let tallies = trial.train.tallied(&trial.world.cells)?;
                let model = options.seed(self.seed.into()).fit(&tallies)?;
                let parts = model.log_linear()?.parts.iter().map(|part| ReadablePart {
                    share: part.share,
                    base: libm::exp(part.coefficients[0]),
                    effects: part.coefficients[1..].iter().map(|&slope| libm::exp(slope)).collect(),
                    multiplies: true,
                });
                Ok(Attempt { parts: parts.collect(), ..trial.judge(&model)? })
            }
        }
    }

    fn tree_errors(self) -> Result<Vec<f64>> {
        Ok(self.trees()?.iter().map(|attempt| attempt.error).collect())
    }

    /// The errors of depth 1, 2 and 3, and then of the repair.
    pub fn errors(self) -> Result<Vec<f64>> {
        Ok([self.tree_errors()?, vec![self.repair()?.error]].concat())
    }

    fn at_rate(mut self, wanted: f64) -> Self {
        if let Misfit::Undertrained { rate, .. } = &mut self.misfit {
            *rate = wanted;
        }
        self
    }
}

/// A page asks for a little more each time, so that it can draw, or stop, in between.
#[derive(Deserialize, TS)]
pub struct ScenarioQuery {
    pub scenario: Scenario,
    pub repair: bool,
    /// How many learning rates to sweep.
    pub rates: usize,
    /// How many seeds to run, counting up from the scenario's own.
    pub seeds: usize,
}

#[derive(Serialize, TS)]
pub struct ScenarioView {
    pub trees: Vec<Attempt>,
    pub floors: Vec<f64>,
    pub repair: Option<Attempt>,
    /// Every rate of the sweep, and each depth's error at those asked for.
    pub rates: Vec<f64>,
    pub sweep: Vec<Vec<f64>>,
    /// For each seed, each depth's error and then the repair's.
    pub spread: Vec<Vec<f64>>,
}

impl ScenarioQuery {
    pub fn run(&self, lab: &mut Lab) -> Result<ScenarioView> {
        let scenario = self.scenario;
        let bare = Scenario { misfit: scenario.misfit.without_repair(), ..scenario };
        let trees = lab.remember(bare, |_| scenario.trees())?;
        let floors = lab.remember(bare.misfit, |_| bare.misfit.floors())?;
        let repaired = match scenario.misfit.repair() {
            Repair::Stumps(misfit) => Scenario { misfit, ..scenario },
            Repair::Linear(_) => scenario,
        };
        let repair = self.repair.then(|| lab.remember(repaired, |_| scenario.repair()));

        let rates = count_within("rates", self.rates, 0..=RATES.len())?;
        let at_rate = |step: usize| scenario.at_rate(RATES[step]).tree_errors();
        let seeds = count_within("seeds", self.seeds, 0..=SEEDS)?;
        let reseeded =
            |step| Scenario { seed: scenario.seed.wrapping_add(step as u32), ..scenario }.errors();
        Ok(ScenarioView {
            trees: trees.to_vec(),
            floors: floors.to_vec(),
            repair: repair.transpose()?.as_deref().cloned(),
            rates: RATES.to_vec(),
            sweep: lab.first_runs(("rates", scenario.at_rate(RATES[0])), rates, &at_rate)?,
            spread: lab.first_runs(("seeds", scenario), seeds, &reseeded)?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::misfit::Pricing;
    use super::*;

    #[test]
    fn stumps_on_the_log_link_read_as_the_true_price_list() {
        let misfit = Misfit::WrongLink { truth: Pricing::Product, link: Link::Identity };
        let repair = Scenario { misfit, rows: 50_000, seed: 1 }.repair().unwrap();
        let ReadablePart { base, effects, .. } = &repair.parts[0];
        let found = [&[*base], &effects[..]].concat();
        assert_eq!(found.len(), 7);
        for (found, truth) in found.iter().zip([5.0, 1.5, 2.25, 3.375, 2.0, 4.0, 8.0]) {
            assert!((found / truth - 1.0).abs() < 0.02, "{found} for {truth}");
        }
    }

    #[test]
    fn memory_never_changes_an_answer() {
        let ask = |lab: &mut Lab, rate, steps| {
            let misfit = Misfit::Undertrained { rate, rounds: 3, start: Some(0.5) };
            let scenario = Scenario { misfit, rows: 100, seed: u32::MAX };
            let query = ScenarioQuery { scenario, repair: true, rates: steps, seeds: steps };
            serde_json::to_string(&query.run(lab).unwrap()).unwrap()
        };
        let mut used = Lab::default();
        ask(&mut used, 0.01, 3);
        assert_eq!(ask(&mut used, 0.2, 2), ask(&mut Lab::default(), 0.2, 2));
    }
}

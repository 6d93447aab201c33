//! What one-feature curves can tell about a booster, and how many rows an interaction costs.

use coppice::{BoostOptions, Dataset, Table};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::random::{generator, normal};
use crate::view::Floats;
use crate::{Lab, Result, count_within, within};

/// Plots of land stand on a square grid of this many levels of sun and of water.
const LEVELS: usize = 12;
const PLOT_NOISE: f64 = 0.05;

const TRIALS: usize = 1000;
/// The noise in one row of a trial, where a main effect has size 1.
const TRIAL_NOISE: f64 = 1.8;
/// An estimate this many standard errors from zero counts as a finding.
const CONVINCING: f64 = 1.96;

#[derive(Deserialize, TS)]
pub struct InteractionsQuery {
    pub depth: usize,
    /// The interaction's size, as a multiple of a main effect's.
    pub strength: f64,
    pub seed: u32,
}

/// Maps are by water, then by sun, and measured from the mean prediction.
#[derive(Serialize, TS)]
pub struct InteractionsView {
    pub levels: Floats,
    pub model: Floats,
    /// The sum of the two partial dependence curves.
    pub curves: Floats,
    pub rest: Floats,
    /// The partial dependence on sun.
    pub sun: Floats,
    /// The share of the predictions' variance that the curves miss.
    pub unexplained: f64,
    pub power: Power,
}

/// How often trials of each size find each effect.
#[derive(Serialize, TS)]
pub struct Power {
    pub rows: Floats,
    pub main: Floats,
    pub interaction: Floats,
    /// The rows at which four trials in five find the main effect, and the interaction if any.
    pub needed: (f64, Option<f64>),
    /// The second of those over the first.
    pub cost: Option<f64>,
}

impl InteractionsQuery {
    pub fn run(&self, _: &mut Lab) -> Result<InteractionsView> {
        let depth = count_within("depth", self.depth, 1..=3)?;
        let strength = within("strength", self.strength, 0.0..=2.0)?;
        let levels: Floats = (0..LEVELS).map(|at| (at as f64 + 0.5) / LEVELS as f64).collect();
        let data = harvest(&levels, strength, self.seed)?;
        let model = BoostOptions::new().max_depth(depth).learning_rate(0.3).fit(&data)?;

        let predicted = model.predict(data.table())?.into_values();
        let mean = predicted.iter().sum::<f64>() / predicted.len() as f64;
        let curve = |feature| -> Result<Floats> {
            let means = model.partial_dependence(data.table(), feature, &levels)?;
            Ok(means.iter().map(|at| at[0] - mean).collect())
        };
        let (sun, water) = (curve(0)?, curve(1)?);
        let map = |of: &dyn Fn(usize) -> f64| (0..predicted.len()).map(of).collect::<Floats>();
        let model = map(&|plot| predicted[plot] - mean);
        let curves = map(&|plot| sun[plot % LEVELS] + water[plot / LEVELS]);
        let rest = map(&|plot| model[plot] - curves[plot]);
        let squares = |map: &Floats| map.iter().map(|value| value * value).sum::<f64>();
        let unexplained = squares(&rest) / squares(&model);
        let power = Power::of(strength, self.seed);
        Ok(InteractionsView { levels, model, curves, rest, sun, unexplained, power })
    }
}

fn harvest(levels: &[f64], strength: f64, seed: u32) -> Result<Dataset> {
    let mut rng = generator(seed);
    let effect = |level: f64| 2.0 / (1.0 + libm::exp(5.0 - 10.0 * level)) - 1.0;
    let (mut plots, mut crops) = (Vec::new(), Vec::new());
    for &water in levels {
        for &sun in levels {
            let truth = crop(effect(sun), effect(water), strength);
            plots.extend([sun, water]);
            crops.push(truth + PLOT_NOISE * normal(&mut rng));
        }
    }
    Ok(Dataset::regression(Table::from_values(plots, 2)?, crops)?)
}

/// From −1 to 1, either feature adds 1 on average, and adds `strength` to the other's effect.
fn crop(sun: f64, water: f64, strength: f64) -> f64 {
    (sun + water) / 2.0 + strength * sun * water / 4.0
}

impl Power {
    /// A trial shares its rows among four groups: little or much sun, with little or much water.
    fn of(strength: f64, seed: u32) -> Self {
        let rows: Floats = (0..=40).map(|step| 4.0 * libm::exp(0.25 * f64::from(step))).collect();
        let mut found = [vec![0.0; rows.len()], vec![0.0; rows.len()]];
        let mut rng = generator(seed);
        for _ in 0..TRIALS {
            let luck: [f64; 4] = std::array::from_fn(|_| normal(&mut rng));
            for (size, rows) in rows.iter().enumerate() {
                let error = TRIAL_NOISE / (rows / 4.0).sqrt();
                let mean =
                    |group: usize, sun, water| crop(sun, water, strength) + error * luck[group];
                let dry = mean(0, 1.0, -1.0) - mean(1, -1.0, -1.0);
                let wet = mean(2, 1.0, 1.0) - mean(3, -1.0, 1.0);
                // An average of the two effects of sun has half the error of their difference.
                let scores = [(wet + dry) / 2.0 / error, (wet - dry) / (2.0 * error)];
                for (found, score) in found.iter_mut().zip(scores) {
                    found[size] += f64::from(score.abs() > CONVINCING) / TRIALS as f64;
                }
            }
        }
        // Four draws in five lie above −0.84 standard errors.
        let reach = 2.0 * TRIAL_NOISE * (CONVINCING + 0.84);
        let cost = (strength > 0.0).then(|| 4.0 / (strength * strength));
        let needed = (reach * reach, cost.map(|cost| cost * reach * reach));
        let [main, interaction] = found.map(Floats);
        Self { rows, main, interaction, needed, cost }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn curves_tell_all_about_stumps_and_miss_more_of_a_stronger_interaction() {
        let unexplained = |depth, strength| {
            InteractionsQuery { depth, strength, seed: 1 }
                .run(&mut Lab::default())
                .unwrap()
                .unexplained
        };
        assert!(unexplained(1, 2.0) < 1e-20);
        assert!(unexplained(2, 0.0) < 0.01);
        assert!(unexplained(2, 1.0) > 0.04 && unexplained(2, 2.0) > 0.15);
    }

    #[test]
    fn the_trials_bear_out_that_half_the_size_needs_sixteen_times_the_rows() {
        let Power { rows, main, interaction, needed, cost } = Power::of(0.5, 1);
        assert_eq!(cost, Some(16.0));
        for (found, needed) in [(main, needed.0), (interaction, needed.1.unwrap())] {
            let first = found.iter().position(|&share| share >= 0.8).unwrap();
            assert!((0.9..1.4).contains(&(rows[first] / needed)), "{} for {needed}", rows[first]);
        }
        assert!(Power::of(0.0, 1).interaction.iter().all(|share| (0.03..0.07).contains(share)));
    }
}

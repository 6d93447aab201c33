//! Faults that depth does not make up for: one-feature effects that are far from straight, and outliers.

use std::cell::RefCell;

use coppice::Booster;
use rand::Rng;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::study::{DEPTHS, Link, booster, coins};
use super::world::{World, grid};
use crate::random::{generator, normal};
use crate::view::Floats;
use crate::{Lab, Result, count_within};

const MOST_ROUNDS: usize = 3000;
const ROUNDS_PER_ASKING: usize = 100;
const SHOWN_ROWS: usize = 1000;
const STEEP: [f64; 8] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const JAGGED: [f64; 8] = [0.0, 8.0, 1.0, 9.0, -4.0, 6.0, -7.0, 3.0];
const HEADS: [f64; 11] = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0];

#[derive(Clone, Copy, PartialEq, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Oddity {
    Steep,
    Jagged,
    Outliers,
}

/// Each asking boosts for some more rounds.
#[derive(Deserialize, TS)]
pub struct FailedIdeasQuery {
    pub fault: Oddity,
    pub rounds: usize,
    pub seed: u32,
}

/// A row's level is its first feature or, among coins, its number of heads.
#[derive(Serialize, TS)]
pub struct FailedIdeasView {
    /// Rows' levels, shaken apart, and their responses less the true effect of all else.
    pub x: Floats,
    pub y: Floats,
    /// The true effect of each level, and the stumps' idea of it once they have run `rounds`.
    pub truth: Floats,
    pub stumps: Option<Floats>,
    /// By depth, the true RMSE after each round so far, and after `rounds`.
    pub curves: Vec<Floats>,
    pub errors: Vec<Option<f64>>,
    pub done: bool,
}

struct Race {
    world: World,
    truth: &'static [f64],
    /// Each cell's level.
    levels: Vec<usize>,
    rows: (Floats, Floats),
    runners: Vec<Runner>,
    /// After each round, the stumps' effect of each level.
    stumps: Vec<Floats>,
}

struct Runner {
    booster: Booster,
    predicted: Vec<f64>,
    errors: Floats,
}

impl FailedIdeasQuery {
    pub fn run(&self, lab: &mut Lab) -> Result<FailedIdeasView> {
        let round = count_within("rounds", self.rounds, 1..=MOST_ROUNDS)? - 1;
        let start = |_: &mut Lab| Race::new(self.fault, self.seed).map(RefCell::new);
        let race = lab.remember((self.fault, self.seed), start)?;
        let mut race = race.borrow_mut();
        (race.stumps.len()..MOST_ROUNDS).take(ROUNDS_PER_ASKING).try_for_each(|_| race.step())?;
        let (x, y) = race.rows.clone();
        Ok(FailedIdeasView {
            x,
            y,
            truth: Floats(race.truth.to_vec()),
            stumps: race.stumps.get(round).cloned(),
            curves: race.runners.iter().map(|runner| runner.errors.clone()).collect(),
            errors: race.runners.iter().map(|runner| runner.errors.get(round).copied()).collect(),
            done: race.stumps.len() == MOST_ROUNDS,
        })
    }
}

impl Race {
    fn new(fault: Oddity, seed: u32) -> Result<Self> {
        let mut rng = generator(seed);
        let truth: &[f64] = match fault {
            Oddity::Steep => &STEEP,
            Oddity::Jagged => &JAGGED,
            Oddity::Outliers => &HEADS,
        };
        let (world, draw, counted);
        if fault == Oddity::Outliers {
            (world, counted) = (coins()?, HEADS.len() - 1);
            draw = world.draw(1000, &mut rng, &|cell, rng| world.means[cell] + wild_noise(rng));
        } else {
            let mean = |row: &[f64]| row.iter().map(|&level| truth[level as usize]).sum();
            (world, counted) = (World::new(grid(&HEADS[..truth.len()], 3)?, &mean), 1);
            draw = world.measurements(2000, &mut rng);
        }
        let level = |cell: &[f64]| cell[..counted].iter().sum::<f64>() as usize;
        let levels: Vec<usize> = world.cells.rows().map(level).collect();
        let mut rows = (Floats::default(), Floats::default());
        for &(cell, response) in &draw.0[..SHOWN_ROWS] {
            rows.0.push(levels[cell] as f64 + 0.6 * (rng.random::<f64>() - 0.5));
            rows.1.push(truth[levels[cell]] + response - world.means[cell]);
        }
        let data = draw.collapsed(&world.cells)?;
        let runner = |depth| {
            let booster = booster(Link::Identity, depth).booster(&data)?;
            let predicted = world.predict(booster.model())?;
            Ok(Runner { booster, predicted, errors: Floats::default() })
        };
        let runners = DEPTHS.into_iter().map(runner).collect::<Result<_>>()?;
        Ok(Self { world, truth, levels, rows, runners, stumps: Vec::new() })
    }

    fn step(&mut self) -> Result<()> {
        for Runner { booster, predicted, errors } in &mut self.runners {
            booster.step()?;
            let newest = &booster.model().trees()[errors.len()];
            for (sum, cell) in predicted.iter_mut().zip(self.world.cells.rows()) {
                *sum += newest.leaf(cell).value()[0];
            }
            errors.push(self.world.true_rmse(predicted));
        }
        let mut misses = vec![(0.0, 0.0); self.truth.len()];
        for (cell, &level) in self.levels.iter().enumerate() {
            misses[level].0 += self.runners[0].predicted[cell] - self.world.means[cell];
            misses[level].1 += 1.0;
        }
        let effects =
            misses.iter().zip(self.truth).map(|((sum, cells), truth)| truth + sum / cells);
        self.stumps.push(effects.collect());
        Ok(())
    }
}

/// Standard normal noise, but twenty times as large in one row of fifty.
fn wild_noise(rng: &mut Pcg32) -> f64 {
    let size = if rng.random_bool(0.02) { 20.0 } else { 1.0 };
    size * normal(rng)
}

//! The settings and worlds that several experiments share.

use coppice::{BoostOptions, Loss};
use serde::Deserialize;
use ts_rs::TS;

use super::world::{World, grid};
use crate::Result;

pub const DEPTHS: [usize; 3] = [1, 2, 3];

/// Which way each of four features pushes each of three hidden causes.
pub const SIGNS: [[f64; 4]; 3] =
    [[1.0, 1.0, -1.0, -1.0], [1.0, -1.0, 1.0, -1.0], [1.0, -1.0, -1.0, 1.0]];

/// Whether a booster's trees add up to the prediction or to its logarithm.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Link {
    Identity,
    Log,
}

/// XGBoost's defaults: 100 rounds at a rate of 0.3, from the mean.
pub fn booster(link: Link, depth: usize) -> BoostOptions {
    let loss = if link == Link::Log { Loss::Poisson } else { Loss::SquaredError };
    BoostOptions::new().loss(loss).max_depth(depth).learning_rate(0.3).min_gain(1e-6)
}

/// The number of heads among ten coins.
pub fn coins() -> Result<World> {
    Ok(World::new(grid(&[0.0, 1.0], 10)?, &|coins| coins.iter().sum()))
}

/// The sum of three log-linear causes. Past four features the signs repeat, and the mean is kept.
pub fn three_causes(features: usize) -> Result<World> {
    let scale = libm::pow(1.25, 4.0 - features as f64);
    let cause = |row: &[f64], signs: &[f64; 4]| {
        libm::exp2(row.iter().zip(signs.iter().cycle()).map(|(x, sign)| x * sign).sum())
    };
    let mean = |row: &[f64]| scale * SIGNS.iter().map(|signs| cause(row, signs)).sum::<f64>();
    Ok(World::new(grid(&[-1.0, 1.0], features)?, &mean))
}

//! The experiments of "Learning from mistakes", one for each figure.

mod extrapolation;
mod steps;
mod surface;

pub use extrapolation::BoostExtrapolationQuery;
pub use steps::{BoostStepsQuery, BoostStepsView};
pub use surface::{BoostSurfaceQuery, BoostSurfaceView};

use coppice::BoostOptions;
use serde::Deserialize;
use ts_rs::TS;

use crate::{Result, count_within, within};

const MOST_ROUNDS: usize = 300;

/// What each round adds: a tree of this depth, scaled by this learning rate.
#[derive(Clone, Copy, PartialEq, Deserialize, TS)]
pub struct Stride {
    pub rate: f64,
    pub depth: usize,
}

impl Stride {
    fn options(self) -> Result<BoostOptions> {
        Ok(BoostOptions::new()
            .learning_rate(within("rate", self.rate, 0.01..=1.0)?)
            .max_depth(count_within("depth", self.depth, 1..=6)?))
    }
}

fn checked_rounds(rounds: usize) -> Result<usize> {
    count_within("rounds", rounds, 0..=MOST_ROUNDS)
}

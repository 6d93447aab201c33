//! Quantities that change over time.

use std::f64::consts::TAU;

use coppice::Dataset;
use serde::Deserialize;
use ts_rs::TS;

use crate::random::{generator, normal};
use crate::{Lab, Result};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Series {
    Trend,
    Seasonal,
    TrendSeasonal,
    Co2,
}

#[derive(Clone, Copy)]
pub struct Reading {
    pub time: f64,
    /// The value without noise. For real data it is the measurement itself.
    pub truth: f64,
    pub measured: f64,
}

const NOISE: f64 = 1.5;

impl Series {
    /// The readings in order of time. The seed draws the noise of the made-up series.
    pub fn readings(self, lab: &Lab, seed: u32) -> Result<Vec<Reading>> {
        let (slope, swing) = match self {
            Self::Trend => (0.6, 0.0),
            Self::Seasonal => (0.0, 10.0),
            Self::TrendSeasonal => (0.6, 5.0),
            Self::Co2 => return Ok(monthly(&*lab.sample("co2")?)),
        };
        let mut rng = generator(seed);
        let reading = |step| {
            let time = f64::from(step) / 4.0;
            let truth = 20.0 + slope * time + swing * libm::sin(TAU * time / 20.0);
            Reading { time, truth, measured: truth + NOISE * normal(&mut rng) }
        };
        Ok((0..=400).map(reading).collect())
    }
}

/// The readings of a table whose features are the year and the month.
fn monthly(data: &Dataset) -> Vec<Reading> {
    let reading = |(row, date): (usize, &[f64])| {
        let value = data.target_of(row);
        Reading { time: date[0] + (date[1] - 0.5) / 12.0, truth: value, measured: value }
    };
    data.table().rows().enumerate().map(reading).collect()
}

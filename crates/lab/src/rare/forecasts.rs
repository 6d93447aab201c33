//! What a model's forecasts come to on the test cases.

use coppice::{Curve, CurvePoint};
use serde::Serialize;
use ts_rs::TS;

use super::cases::CASES;
use crate::view::Floats;

const BANDS: usize = 10;
/// A band of forecasts with fewer cases than this says too little about calibration.
const TELLING_CASES: f64 = 10.0;

/// The forecasts, sorted into bands ten percentage points wide.
#[derive(Default, Serialize, TS)]
pub struct Forecasts {
    /// The mean forecast, which an honest model keeps near the rare class's share.
    pub mean: f64,
    /// For each class, the share of its cases in each band.
    pub spread: [Floats; 2],
    /// For each band with enough cases: its mean forecast, and the share that were rare.
    pub promised: Floats,
    pub observed: Floats,
}

impl Forecasts {
    pub fn new(curve: &Curve, share: f64) -> Self {
        let mut bands = [[0.0; 3]; BANDS];
        for pair in curve.points().windows(2) {
            let CurvePoint { cutoff, hits, false_alarms } = pair[1];
            let cases = [false_alarms - pair[0].false_alarms, hits - pair[0].hits];
            let [common, rare, expected] =
                &mut bands[((cutoff * BANDS as f64) as usize).min(BANDS - 1)];
            *common += cases[0];
            *rare += cases[1];
            *expected += cutoff * (cases[0] + cases[1]);
        }
        let mut all = Self::default();
        for [common, rare, expected] in bands {
            all.mean += expected / CASES;
            all.spread[0].push(common / CASES / (1.0 - share));
            all.spread[1].push(rare / CASES / share);
            if common + rare >= TELLING_CASES {
                all.promised.push(expected / (common + rare));
                all.observed.push(rare / (common + rare));
            }
        }
        all
    }
}

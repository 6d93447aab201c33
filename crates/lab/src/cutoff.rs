//! What comes of flagging the rows whose forecast reaches a cut-off.

use coppice::Curve;
use serde::Serialize;
use ts_rs::TS;

use crate::view::{Floats, first_least};

const CUTOFF_STEPS: u32 = 100;
/// Points closer than this along the ROC curve would fall on one pixel.
const FINEST_STEP: f64 = 0.001;

/// The result of flagging every case whose forecast reaches a cut-off.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Outcome {
    /// `counts[truth][flagged]`.
    pub counts: Vec<Vec<f64>>,
    pub accuracy: f64,
    pub recall: Option<f64>,
    pub precision: Option<f64>,
    pub false_alarm_rate: Option<f64>,
    pub g_mean: f64,
    /// A false alarm costs 1.
    pub cost: f64,
}

impl Outcome {
    pub fn new(curve: &Curve, cutoff: f64, miss_cost: f64) -> Self {
        let point = curve.at(cutoff);
        let confusion = curve.confusion(point);
        Self {
            accuracy: confusion.accuracy(),
            recall: curve.recall(point),
            precision: curve.precision(point),
            false_alarm_rate: curve.false_alarm_rate(point),
            g_mean: confusion.g_mean(),
            cost: point.false_alarms + miss_cost * confusion.counts[1][0],
            counts: confusion.counts,
        }
    }
}

/// The outcomes as the cut-off moves.
#[derive(Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Tradeoff {
    /// 0, 0.01, …, 1, the cost at each, and the place of the first that costs least.
    pub cutoffs: Floats,
    pub costs: Floats,
    pub cheapest: usize,
    /// Along the precision-recall and ROC curves, by falling cut-off.
    pub recalls: Floats,
    pub precisions: Floats,
    pub false_alarm_rates: Floats,
}

impl Tradeoff {
    pub fn new(curve: &Curve, miss_cost: f64) -> Self {
        let mut all = Self::default();
        for step in 0..=CUTOFF_STEPS {
            let cutoff = f64::from(step) / f64::from(CUTOFF_STEPS);
            all.cutoffs.push(cutoff);
            all.costs.push(Outcome::new(curve, cutoff, miss_cost).cost);
        }
        all.cheapest = first_least(&all.costs);
        let mut last = f64::NEG_INFINITY;
        for &point in curve.points() {
            if let (Some(recall), Some(precision), Some(rate)) =
                (curve.recall(point), curve.precision(point), curve.false_alarm_rate(point))
                && (recall + rate >= last + FINEST_STEP || recall + rate == 2.0)
            {
                last = recall + rate;
                all.recalls.push(recall);
                all.precisions.push(precision);
                all.false_alarm_rates.push(rate);
            }
        }
        all
    }
}

//! What happens to one class as the cut-off on its probability moves.

use super::{Confusion, Evaluation, ratio};
use crate::error::{Result, check};
use crate::sort::Sorter;

/// The outcome of flagging every row whose probability is at least `cutoff`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CurvePoint {
    /// Infinite at the first point, where nothing is flagged.
    pub cutoff: f64,
    /// The weight of the flagged rows that are of the class.
    pub hits: f64,
    /// The weight of the flagged rows that are not.
    pub false_alarms: f64,
}

/// The ROC and precision-recall curves of one class against the rest.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    points: Vec<CurvePoint>,
}

impl Evaluation {
    /// The curves of the class with this index.
    pub fn curve(&self, class: usize) -> Result<Curve> {
        let rows = self.class_rows("a curve")?;
        check("class", class, 0..self.classes().len(), "the index of a class")?;
        let (belongs, shares): (Vec<bool>, Vec<f64>) =
            rows.map(|(truth, shares)| (truth == class, shares[class])).unzip();
        let mut entries = Vec::new();
        Sorter::default().rank(&shares, &mut entries);
        entries.retain(|entry| self.weights[entry.row as usize] > 0.0);

        let mut point = CurvePoint { cutoff: f64::INFINITY, hits: 0.0, false_alarms: 0.0 };
        let mut points = vec![point];
        for equals in entries.chunk_by(|a, b| a.rank == b.rank).rev() {
            for row in equals.iter().map(|entry| entry.row as usize) {
                point.cutoff = shares[row];
                *(if belongs[row] { &mut point.hits } else { &mut point.false_alarms }) +=
                    self.weights[row];
            }
            points.push(point);
        }
        Ok(Curve { points })
    }
}

impl Curve {
    /// A point for each distinct probability, by falling cut-off.
    pub fn points(&self) -> &[CurvePoint] {
        &self.points
    }

    /// The point that holds for a cut-off.
    pub fn at(&self, cutoff: f64) -> CurvePoint {
        let reached = self.points.partition_point(|point| point.cutoff >= cutoff);
        self.points[reached.saturating_sub(1)]
    }

    /// The rest (0) against the class (1) at a point.
    pub fn confusion(&self, point: CurvePoint) -> Confusion {
        let all = self.everything_flagged();
        let rest = vec![all.false_alarms - point.false_alarms, point.false_alarms];
        Confusion { counts: vec![rest, vec![all.hits - point.hits, point.hits]] }
    }

    /// The share of the class that is flagged at a point.
    pub fn recall(&self, point: CurvePoint) -> Option<f64> {
        ratio(point.hits, self.everything_flagged().hits)
    }

    /// The share of the flagged rows that are of the class.
    pub fn precision(&self, point: CurvePoint) -> Option<f64> {
        ratio(point.hits, point.hits + point.false_alarms)
    }

    /// The share of the other classes that is flagged.
    pub fn false_alarm_rate(&self, point: CurvePoint) -> Option<f64> {
        ratio(point.false_alarms, self.everything_flagged().false_alarms)
    }

    /// The area under the ROC curve, unless the class or the rest has no rows.
    pub fn roc_auc(&self) -> Option<f64> {
        self.sum_over_steps(|from, to| {
            let width = self.false_alarm_rate(to)? - self.false_alarm_rate(from)?;
            Some(width * self.recall(from)?.midpoint(self.recall(to)?))
        })
    }

    /// The mean precision at which the class's rows are found, if it has any.
    pub fn average_precision(&self) -> Option<f64> {
        self.sum_over_steps(|from, to| {
            Some((self.recall(to)? - self.recall(from)?) * self.precision(to)?)
        })
    }

    fn sum_over_steps(&self, area: impl Fn(CurvePoint, CurvePoint) -> Option<f64>) -> Option<f64> {
        self.points.windows(2).map(|step| area(step[0], step[1])).sum()
    }

    fn everything_flagged(&self) -> CurvePoint {
        self.points[self.points.len() - 1]
    }
}

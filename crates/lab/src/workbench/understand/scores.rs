//! How a model goes wrong on the test rows.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{class_names, largest, leading};
use crate::cutoff::{Outcome, Tradeoff};
use crate::view::{Floats, extent};
use crate::workbench::Setup;
use crate::workbench::sampling::some_rows;
use crate::{Lab, Result, within};

const MOST_CLASSES: usize = 10;
const MOST_POINTS: usize = 2000;
const BINS: usize = 25;

#[derive(Deserialize, TS)]
pub struct MistakesQuery {
    pub setup: Setup,
}

#[derive(Debug, Serialize, TS)]
pub struct MistakesView {
    pub classes: Vec<String>,
    /// The classes in the matrix: all, or those with most test rows.
    pub shown: Vec<usize>,
    /// `counts[truth][predicted]` among them, and then any others together.
    pub counts: Vec<Vec<f64>>,
    /// The commonest mistake: the true class, the predicted one, and how often.
    pub worst: Option<(usize, usize, f64)>,
}

impl MistakesQuery {
    pub fn run(&self, lab: &mut Lab) -> Result<MistakesView> {
        let fitted = lab.fitted(&self.setup)?;
        let all = fitted.evaluation()?.confusion()?.counts;
        let sizes = all.iter().map(|row| 1.0 + row.iter().sum::<f64>());
        let shown = leading(sizes.collect(), MOST_CLASSES);
        let place = |class| shown.iter().position(|&one| one == class).unwrap_or(shown.len());
        let side = all.len().min(MOST_CLASSES + 1);
        let (mut counts, mut worst) = (vec![vec![0.0; side]; side], (0, 0, 0.0));
        for (truth, row) in all.iter().enumerate() {
            for (predicted, &count) in row.iter().enumerate() {
                counts[place(truth)][place(predicted)] += count;
                if truth != predicted && count > worst.2 {
                    worst = (truth, predicted, count);
                }
            }
        }
        let worst = Some(worst).filter(|worst| worst.2 > 0.0);
        Ok(MistakesView { classes: class_names(&fitted.model), shown, counts, worst })
    }
}

#[derive(Deserialize, TS)]
pub struct FlaggingQuery {
    pub setup: Setup,
    /// The class to look for: by default the rarest among the test rows.
    pub class: Option<usize>,
    pub cutoff: f64,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct FlaggingView {
    pub classes: Vec<String>,
    pub class: usize,
    /// Its share of the test rows.
    pub share: f64,
    pub outcome: Outcome,
    pub tradeoff: Tradeoff,
    pub roc_auc: Option<f64>,
    pub average_precision: Option<f64>,
}

impl FlaggingQuery {
    pub fn run(&self, lab: &mut Lab) -> Result<FlaggingView> {
        let fitted = lab.fitted(&self.setup)?;
        let (test, evaluation) = (&fitted.split.test, fitted.evaluation()?);
        let classes = class_names(&fitted.model);
        let found = lab.remember((self.setup.clone(), self.class), |_| {
            let mut sizes = vec![0.0; classes.len().max(1)];
            for row in (0..test.len()).filter(|_| !classes.is_empty()) {
                sizes[test.target_of(row) as usize] += 1.0;
            }
            let rarity = |&size: &f64| if size > 0.0 { 1.0 / size } else { 0.0 };
            let rarest = largest(&sizes.iter().map(rarity).collect::<Vec<_>>());
            let class = self.class.filter(|&class| class < classes.len()).unwrap_or(rarest);
            Ok((class, sizes[class] / test.len() as f64, evaluation.curve(class)?))
        })?;
        let (class, share, ref curve) = *found;
        Ok(FlaggingView {
            classes,
            class,
            share,
            outcome: Outcome::new(curve, within("cutoff", self.cutoff, 0.0..=1.0)?, 1.0),
            tradeoff: Tradeoff::new(curve, 1.0),
            roc_auc: curve.roc_auc(),
            average_precision: curve.average_precision(),
        })
    }
}

#[derive(Deserialize, TS)]
pub struct ResidualsQuery {
    pub setup: Setup,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ResidualsView {
    pub rows: usize,
    /// Of some or all of the test rows.
    pub predicted: Floats,
    pub actual: Floats,
    /// A histogram of actual less predicted, for all of them.
    pub centres: Floats,
    pub counts: Floats,
    pub bin_width: f64,
    /// The mean of actual less predicted.
    pub bias: f64,
    pub mae: f64,
    pub r2: Option<f64>,
}

impl ResidualsQuery {
    pub fn run(&self, lab: &mut Lab) -> Result<ResidualsView> {
        let fitted = lab.fitted(&self.setup)?;
        let (test, evaluation) = (&fitted.split.test, fitted.evaluation()?);
        let (mae, predicted) = (evaluation.mae()?, evaluation.predicted());
        let misses = || (0..test.len()).map(|row| test.target_of(row) - predicted[row]);
        // The bins span the misses, and one of them is centred on no error.
        let [low, high] = extent(&mut misses().chain([0.0]));
        let bin_width = if low < high { (high - low) / (BINS - 1) as f64 } else { 1.0 };
        let (first, mut counts) = ((low / bin_width).round(), vec![0.0; BINS]);
        for miss in misses() {
            counts[(((miss / bin_width).round() - first) as usize).min(BINS - 1)] += 1.0;
        }
        let picked = some_rows(test.len(), MOST_POINTS);
        Ok(ResidualsView {
            rows: test.len(),
            predicted: picked.iter().map(|&row| predicted[row]).collect(),
            actual: picked.iter().map(|&row| test.target_of(row)).collect(),
            centres: (0..BINS).map(|bin| (first + bin as f64) * bin_width).collect(),
            counts: Floats(counts),
            bin_width,
            bias: misses().sum::<f64>() / test.len() as f64,
            mae,
            r2: evaluation.r2()?,
        })
    }
}

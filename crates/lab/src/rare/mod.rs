//! The one experiment behind every figure of "Finding the 1%".

mod cases;
mod forecasts;

use coppice::{Balance, Curve, ForestOptions, MaxFeatures, TreeOptions};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use self::cases::Cases;
use self::forecasts::Forecasts;
use crate::cutoff::{Outcome, Tradeoff};
use crate::paint::Field;
use crate::toy::SQUARE;
use crate::view::{Bytes, Contour, Points, Surface};
use crate::{Lab, Result, count_within, within};

const PIXELS: usize = 320;

/// Everything that the trained model depends on.
#[derive(Clone, Copy, PartialEq, Deserialize, TS)]
pub struct Detector {
    /// The rare class's share of all cases.
    pub share: f64,
    pub depth: usize,
    /// The size of the forest, or none for a single tree.
    pub trees: Option<usize>,
    #[ts(type = r#""none" | "weights" | "undersample" | "balanced-bagging""#)]
    pub remedy: Balance,
    pub seed: u32,
}

#[derive(Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct RareQuery {
    pub detector: Detector,
    /// A case is flagged if its forecast is at least this.
    pub cutoff: f64,
    /// The cost of a miss, in false alarms.
    pub miss_cost: f64,
}

#[derive(Serialize, TS)]
pub struct RareView {
    pub trees: Option<usize>,
    pub points: Points,
    /// Where a remedy leaves points out: 2 if the first tree drew the point, 1 if only a later
    /// one did, and 0 if none did. Otherwise empty.
    pub drawn: Bytes,
    /// The forecasts, stretched so that the cut-off has the middle shade.
    pub surface: Surface,
    pub border: Contour,
    pub outcome: Outcome,
    /// The accuracy of flagging nothing.
    pub idle: f64,
    pub tradeoff: Tradeoff,
    pub forecasts: Forecasts,
}

struct Trained {
    field: Field,
    curve: Curve,
    drawn: Bytes,
}

impl Detector {
    fn train(self, lab: &mut Lab, Cases { train, test, .. }: &Cases) -> Result<Trained> {
        let depth = count_within("depth", self.depth, 1..=20)?;
        let mut drawn = Bytes::default();
        let model = if let Some(trees) = self.trees {
            let trees = count_within("trees", trees, 1..=100)?;
            let options = ForestOptions::new().max_features(MaxFeatures::All);
            let options = options.max_depth(depth).balance(self.remedy);
            if matches!(self.remedy, Balance::Undersample | Balance::BalancedBagging) {
                drawn.resize(train.len(), 0);
                for member in (0..trees).rev() {
                    let bag = drawn.iter_mut().zip(options.bag(train, member));
                    let mark = if member == 0 { 2 } else { 1 };
                    bag.filter(|(_, times)| *times > 0).for_each(|(point, _)| *point = mark);
                }
            }
            lab.forest((self.share, self.seed), train, &options, trees)?
        } else {
            TreeOptions::new().max_depth(depth).balance(self.remedy).fit(train)?
        };
        let field = Field::of_probability(model.trees(), SQUARE, PIXELS);
        Ok(Trained { field, curve: model.evaluate(test)?.curve(1)?, drawn })
    }
}

impl RareQuery {
    pub fn run(&self, lab: &mut Lab) -> Result<RareView> {
        let share = within("share", self.detector.share, 0.01..=0.5)?;
        let cutoff = within("threshold", self.cutoff, 0.0..=1.0)?;
        let miss_cost = within("the cost of a miss", self.miss_cost, 1.0..=100.0)?;
        let seed = self.detector.seed;
        let cases = lab.remember((share, seed), |lab| Cases::new(lab, share, seed))?;
        let trained = lab.remember(self.detector, |lab| self.detector.train(lab, &cases))?;
        let Trained { field, curve, drawn } = &*trained;
        let field = centred_on(field.clone(), cutoff);
        Ok(RareView {
            trees: self.detector.trees,
            points: cases.points.clone(),
            drawn: drawn.clone(),
            surface: field.surface(),
            border: field.contour(0.5, 1),
            outcome: Outcome::new(curve, cutoff, miss_cost),
            idle: curve.confusion(curve.points()[0]).accuracy(),
            tradeoff: Tradeoff::new(curve, miss_cost),
            forecasts: Forecasts::new(curve, share),
        })
    }
}

fn centred_on(mut field: Field, cutoff: f64) -> Field {
    // A forecast of exactly the cut-off is flagged, so it must fall inside the border.
    let middle = cutoff as f32 - 5e-5;
    let [below, above] = [0.5 / middle, 0.5 / (1.0 - middle)];
    for value in &mut field.values {
        *value = 0.5 + (*value - middle) * if *value < middle { below } else { above };
    }
    field
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(share: f64, remedy: Balance) -> RareView {
        let detector = Detector { share, depth: 4, trees: Some(20), remedy, seed: 1 };
        RareQuery { detector, cutoff: 0.5, miss_cost: 20.0 }.run(&mut Lab::default()).unwrap()
    }

    #[test]
    fn test_cases_keep_the_true_share_and_only_an_unbalanced_model_forecasts_it() {
        for remedy in [Balance::None, Balance::Weights, Balance::Undersample] {
            let view = run(0.02, remedy);
            assert!((view.outcome.counts[1].iter().sum::<f64>() - 200.0).abs() < 1e-6);
            assert!((view.idle - 0.98).abs() < 1e-9);
            assert_eq!((view.forecasts.mean - 0.02).abs() < 0.005, remedy == Balance::None);
        }
    }

    #[test]
    fn undersampling_keeps_one_sample_and_balanced_bagging_takes_many() {
        let used = |remedy| run(0.01, remedy).drawn.iter().filter(|&&mark| mark > 0).count();
        assert_eq!(used(Balance::Undersample), 40);
        assert!(used(Balance::BalancedBagging) > 300);
    }
}

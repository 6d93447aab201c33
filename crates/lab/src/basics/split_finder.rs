//! One cut of one feature, beside every other that could be made.

use coppice::{Choice, Criterion, Dataset, Plan, Table, TreeOptions};
use rand::Rng;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::random::{generator, normal, stream};
use crate::view::{Floats, Points, TreeView};
use crate::{Lab, Result, toy, within};

const ROWS: u32 = 40;

/// Points along a line from 0 to 10.
#[derive(Clone, Copy, PartialEq, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Strip {
    Clean,
    Mixed,
    Regression,
}

#[derive(Deserialize, TS)]
pub struct SplitFinderQuery {
    pub data: Strip,
    #[ts(type = r#""gini" | "entropy" | "squared-error""#)]
    pub criterion: Criterion,
    pub threshold: f64,
    pub seed: u32,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SplitFinderView {
    /// By rising `x`. The height is the target, or for classes only keeps points apart.
    pub points: Points,
    /// A lone root if the cut leaves one side empty.
    pub stump: TreeView,
    /// The mean of the two sides' impurities, weighted by their rows.
    pub impurity_after: f64,
    pub gain: f64,
    /// The gain of a cut between each point and the next.
    pub gains: Floats,
    pub best_threshold: f64,
    pub best_gain: f64,
}

impl SplitFinderQuery {
    pub fn run(&self, _: &mut Lab) -> Result<SplitFinderView> {
        let threshold = within("threshold", self.threshold, 0.0..=10.0)?;
        let points = self.data.points(self.seed);
        let data = match self.data {
            Strip::Regression => {
                Dataset::regression(Table::from_values(points.x.to_vec(), 1)?, points.y.to_vec())?
            }
            Strip::Clean | Strip::Mixed => toy::dataset(&points)?,
        };
        let options = TreeOptions::new().criterion(self.criterion).max_depth(0);
        let cuts = options.candidate_cuts(&data, 0)?;
        let best = cuts.iter().fold(cuts[0], |best, &cut| match cut.gain > best.gain {
            true => cut,
            false => best,
        });
        let plan = Plan::new().at(&[], Choice::Threshold(0, threshold));
        let model = options.fit_planned(&data, &plan)?;
        let root = model.tree()?.root();
        Ok(SplitFinderView {
            points,
            stump: TreeView::new(model.tree()?, &data),
            impurity_after: root.impurity() - root.gain(),
            gain: root.gain(),
            gains: cuts.iter().map(|cut| cut.gain).collect(),
            best_threshold: best.threshold,
            best_gain: best.gain,
        })
    }
}

impl Strip {
    /// Every `x` is a different whole tenth, so steps of 0.05 reach each candidate exactly.
    fn points(self, seed: u32) -> Points {
        let mut rng = generator(stream(seed, 3));
        let mut points = Points::default();
        for row in 0..ROWS {
            let upper = row >= ROWS / 2;
            let gap = if upper && self == Self::Clean { 8 } else { 0 };
            let stride = if self == Self::Clean { 2.2 } else { 2.4 };
            let x = (libm::floor(stride * f64::from(row)) + f64::from(3 + gap)) / 10.0;
            let stray = normal(&mut rng);
            let height = 2.0 + 6.0 * rng.random::<f64>();
            match self {
                Self::Clean => points.push(x, height, upper.into()),
                Self::Mixed => points.push(x, height, (x + 2.2 * stray > 5.5).into()),
                Self::Regression => {
                    let level = if x > 6.2 { 5.8 } else { 2.0 };
                    points.push(x, level + 0.2 * x + 0.7 * stray, 0);
                }
            }
        }
        points
    }
}

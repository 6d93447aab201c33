//! Boosters of six depths against multiresp, as the three causes spread over more features.

use coppice::CountOptions;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::contest::score_next;
use super::study::{Link, booster, three_causes};
use crate::random::generator;
use crate::{Lab, Result, count_within};

const FEWEST: usize = 4;
const MOST: usize = 10;
const DEEPEST: usize = 6;
/// A booster of each depth, then the repair.
const MODELS: usize = DEEPEST + 1;

/// Each asking fits one more model, beginning with those on this many features.
#[derive(Deserialize, TS)]
pub struct ScalingQuery {
    pub features: usize,
    pub seed: u32,
}

#[derive(Serialize, TS)]
pub struct ScalingView {
    pub chosen: Standings,
    pub all: Vec<Standings>,
    pub done: bool,
}

/// The models' excess on some number of features, as far as it is known.
#[derive(Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Standings {
    pub features: usize,
    pub cells: usize,
    /// By depth, from 1.
    pub trees: Vec<Option<f64>>,
    pub best_tree: Option<f64>,
    pub repair: Option<f64>,
    /// The best tree's excess over the repair's.
    pub lead: Option<f64>,
}

impl ScalingQuery {
    pub fn run(&self, lab: &mut Lab) -> Result<ScalingView> {
        let chosen = count_within("features", self.features, FEWEST..=MOST)? - FEWEST;
        let (own, others) = (0..(MOST - FEWEST + 1) * MODELS).partition(|at| at / MODELS == chosen);
        let entries: [Vec<usize>; 2] = [own, others];
        let excess = |entry| self.excess(FEWEST + entry / MODELS, entry % MODELS);
        let scores = score_next(lab, ("scaling", self.seed), &entries.concat(), &excess)?;
        let all: Vec<_> = (FEWEST..).zip(scores.chunks(MODELS)).map(Standings::of).collect();
        Ok(ScalingView { chosen: all[chosen].clone(), all, done: !scores.contains(&None) })
    }

    fn excess(&self, features: usize, model: usize) -> Result<f64> {
        let world = three_causes(features)?;
        let data = world.counts(3000, &mut generator(self.seed)).collapsed(&world.cells)?;
        let model = match model {
            DEEPEST => CountOptions::multiresp().seed(self.seed.into()).fit(&data)?,
            _ => booster(Link::Log, model + 1).rounds(200).fit(&data)?,
        };
        Ok(world.excess(&world.predict(&model)?))
    }
}

impl Standings {
    fn of((features, scores): (usize, &[Option<f64>])) -> Self {
        let (trees, repair) = (scores[..DEEPEST].to_vec(), scores[DEEPEST]);
        let best_tree = trees.iter().try_fold(f64::INFINITY, |best, &own| Some(best.min(own?)));
        let lead = best_tree.zip(repair).map(|(tree, repair)| tree / repair);
        Self { features, cells: 1 << features, trees, best_tree, repair, lead }
    }
}

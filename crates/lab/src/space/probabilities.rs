//! A tree's leaves as forecasts, and how good they are at each depth.

use coppice::{Dataset, Model, TreeOptions};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::toy::{SQUARE, Toy, ToyData};
use crate::view::{Floats, Points, TreeView, first_least};
use crate::{Lab, Result, count_within};

const DEEPEST: usize = 12;

#[derive(Deserialize, TS)]
pub struct ProbabilitiesQuery {
    pub data: Toy,
    pub depth: usize,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ProbabilitiesView {
    pub points: Points,
    pub tree: TreeView,
    pub leaves: usize,
    /// The leaves that say 0% or 100%.
    pub certain_leaves: usize,
    pub test_brier: f64,
    /// The least depth with the lowest test score, and that score.
    pub best_depth: usize,
    pub best_brier: f64,
    /// The scores at depths 0, 1, 2, ….
    pub train_briers: Floats,
    pub test_briers: Floats,
}

/// The deepest tree, and the scores of each shallower one, which is a cut of it.
struct Sweep {
    deepest: Model,
    train: Floats,
    test: Floats,
}

impl Sweep {
    fn new(toy: &ToyData) -> Result<Self> {
        let deepest = TreeOptions::new().max_depth(DEEPEST).fit(&toy.train)?;
        let tree = deepest.tree()?;
        let briers = |data: &Dataset| -> Result<Floats> {
            let cut = |depth| deepest.with_tree(tree.cut_at_depth(depth));
            (0..=DEEPEST).map(|depth| Ok(cut(depth).evaluate(data)?.brier()?)).collect()
        };
        Ok(Self { train: briers(&toy.train)?, test: briers(&toy.test)?, deepest })
    }
}

impl ProbabilitiesQuery {
    pub fn run(&self, lab: &mut Lab) -> Result<ProbabilitiesView> {
        let depth = count_within("depth", self.depth, 0..=DEEPEST)?;
        let toy = lab.toy(self.data)?;
        let sweep = lab.remember(self.data, |_| Sweep::new(&toy))?;
        let tree = sweep.deepest.tree()?.cut_at_depth(depth);
        let best_depth = first_least(&sweep.test);
        let certain = tree.nodes().filter(|node| node.is_leaf() && node.value().contains(&0.0));
        Ok(ProbabilitiesView {
            points: toy.points.clone(),
            tree: TreeView::new(&tree, &toy.train).on_plane(&tree, SQUARE),
            leaves: tree.leaves(),
            certain_leaves: certain.count(),
            test_brier: sweep.test[depth],
            best_depth,
            best_brier: sweep.test[best_depth],
            train_briers: sweep.train.clone(),
            test_briers: sweep.test.clone(),
        })
    }
}

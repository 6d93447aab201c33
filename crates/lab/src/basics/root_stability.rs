//! How often a tree's first question changes when a few rows are left out.

use coppice::{Dataset, Holdout, Model, Rule, TreeOptions};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::random::stream;
use crate::view::TreeView;
use crate::{Lab, Result, count_within, within};

const DEPTH: usize = 2;
const MOST_DRAWS: usize = 1000;

#[derive(Deserialize, TS)]
pub struct RootStabilityQuery {
    pub sample: String,
    /// The share of rows that each draw leaves out.
    pub dropped: f64,
    /// The draw whose tree to show, counted from 0.
    pub draw: usize,
    /// How many draws to tally. Those tallied before cost nothing.
    pub draws: usize,
    pub seed: u32,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct RootStabilityView {
    pub features: Vec<String>,
    pub whole: TreeView,
    pub whole_root: usize,
    pub drawn: TreeView,
    pub drawn_root: usize,
    pub dropped_rows: usize,
    /// The feature at the root in each draw.
    pub roots: Vec<usize>,
    /// The share of those that differ from the whole table's.
    pub changes: f64,
}

impl RootStabilityQuery {
    pub fn run(&self, lab: &mut Lab) -> Result<RootStabilityView> {
        let dropped = within("the dropped share", self.dropped, 0.01..=0.9)?;
        let draws = count_within("draws", self.draws, 1..=MOST_DRAWS)?;
        let data = lab.sample(&self.sample)?;
        let kept = |draw: usize| {
            data.select(&Holdout::random(&data, dropped, stream(self.seed, draw as u32))?.train)
        };

        let root_in = |draw| root_of(&TreeOptions::new().max_depth(1).fit(&kept(draw)?)?);
        let roots = lab.first_runs((self.sample.clone(), dropped, self.seed), draws, &root_in)?;
        let (whole, whole_root) = (*lab.remember(self.sample.clone(), |_| grow(&data))?).clone();
        let rows = kept(self.draw)?;
        let (drawn, drawn_root) = grow(&rows)?;
        let changed = roots.iter().filter(|&&root| root != whole_root).count();
        Ok(RootStabilityView {
            features: data.table().features().iter().map(|feature| feature.name.clone()).collect(),
            whole,
            whole_root,
            drawn,
            drawn_root,
            dropped_rows: data.len() - rows.len(),
            roots,
            changes: changed as f64 / draws as f64,
        })
    }
}

/// The top of a tree, and the feature at its root.
fn grow(data: &Dataset) -> Result<(TreeView, usize)> {
    let model = TreeOptions::new().max_depth(DEPTH).fit(data)?;
    Ok((TreeView::new(model.tree()?, data), root_of(&model)?))
}

fn root_of(model: &Model) -> Result<usize> {
    let unsplit = || coppice::Error::Unsupported {
        what: "a tally of roots".into(),
        needed: "rows that can be split",
    };
    Ok(model.tree()?.root().rule().and_then(Rule::feature).ok_or_else(unsplit)?)
}

//! The picture of a model: its tree, or the first of its trees.

use coppice::{Dataset, Tree};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::bins::{Bins, sorted_sample};
use super::pruning::Pruned;
use super::{Fitted, Setup};
use crate::view::{Leeway, TreeView};
use crate::{Error, Lab, Result};

/// More would stall the page, and nobody could read them.
const MOST_NODES: usize = 600;

#[derive(Deserialize, TS)]
pub struct OutlineQuery {
    pub setup: Setup,
}

#[derive(Debug, Serialize, TS)]
pub struct OutlineView {
    /// The top levels of the first tree. A node's `key` holds in the whole tree; its index may not.
    pub tree: TreeView,
    pub leaves: usize,
    pub trees: usize,
    pub pruned: Option<Pruned>,
}

impl OutlineQuery {
    pub fn run(&self, lab: &mut Lab) -> Result<OutlineView> {
        let fitted = lab.fitted(&self.setup)?;
        let trees = fitted.model.trees();
        let first = trees.first().ok_or_else(|| Error::Refused("the model has no tree".into()))?;
        Ok(OutlineView {
            tree: fitted.tree_view(&top_of(first))?,
            leaves: first.leaves(),
            trees: trees.len(),
            pruned: fitted.pruned,
        })
    }
}

fn top_of(tree: &Tree) -> Tree {
    let mut widths = vec![0; tree.depth() + 1];
    tree.depths().into_iter().for_each(|depth| widths[depth] += 1);
    let mut nodes = 0;
    let levels = widths.iter().take_while(|&width| {
        nodes += width;
        nodes <= MOST_NODES
    });
    tree.cut_at_depth(levels.count() - 1)
}

impl Fitted {
    /// The test rows count too, so that a rule as printed earns the score that is printed beside it.
    pub fn leeways(&self, tree: &Tree) -> Vec<Leeway> {
        Leeway::of(tree, &[&self.split.train, &self.split.test])
    }

    /// One of the model's trees in words, with dates as dates.
    pub fn tree_view(&self, tree: &Tree) -> Result<TreeView> {
        let (train, wording) = (&self.split.train, &self.split.wording);
        let leeways = self.leeways(tree);
        if self.model.boosted().is_ok() {
            // A booster's tree adds to a score whatever the task, and weighs rows by their hessians.
            let scores = Dataset::regression(train.table().clone(), vec![0.0; train.len()])?;
            let mut view = TreeView::within(tree, &scores, wording, &leeways);
            for (shown, node) in view.nodes.iter_mut().zip(tree.nodes()) {
                shown.rows = node.rows() as f64;
            }
            return Ok(view);
        }
        let mut view = TreeView::within(tree, train, wording, &leeways);
        if !tree.is_piecewise_constant() {
            view = view.with_any_leaves(tree, train, wording);
        }
        if view.classes.is_empty() {
            add_histograms(&mut view, tree, train);
        }
        if view.classes.len() > 2 {
            // One slope cannot stand for more than two classes.
            view.nodes.iter_mut().for_each(|node| node.slope = None);
        }
        Ok(view)
    }
}

fn add_histograms(view: &mut TreeView, tree: &Tree, data: &Dataset) {
    let sorted = sorted_sample(data.len(), &|row| data.target_of(row));
    let bins = Bins::over(&sorted);
    view.range = Some(bins.range);
    view.nodes.iter_mut().for_each(|node| node.histogram = vec![0.0; bins.count]);
    for (index, row) in data.table().rows().enumerate() {
        let bin = bins.of(data.target_of(index));
        tree.path(row).for_each(|node| view.nodes[node.index()].histogram[bin] += 1.0);
    }
}

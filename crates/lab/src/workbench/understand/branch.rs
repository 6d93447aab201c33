//! One node with its rows, and every leaf as a rule.

use coppice::share_interval;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::conditions::{Phrases, walk};
use super::{answer, class_names, key_of};
use crate::workbench::Setup;
use crate::{Lab, Result, count_within};

const MOST_RULES: usize = 64;

#[derive(Deserialize, TS)]
pub struct BranchQuery {
    pub setup: Setup,
    /// The branches from the root of the first tree. It is followed as far as the tree goes.
    pub path: Vec<usize>,
    pub training: bool,
    /// How many of the node's rows to list.
    pub listed: usize,
}

#[derive(Debug, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct BranchView {
    pub key: String,
    pub conditions: Vec<String>,
    /// What the node's own split asks about.
    pub feature: Option<usize>,
    pub threshold: Option<f64>,
    pub classes: Vec<String>,
    /// How many of the training rows, or of the test rows, reach the node.
    pub count: usize,
    pub rows: Vec<BranchRow>,
}

#[derive(Debug, Serialize, TS)]
pub struct BranchRow {
    /// The row's place in the table.
    pub place: usize,
    /// Classes' indexes, or numbers.
    pub truth: f64,
    pub predicted: f64,
}

impl BranchQuery {
    pub fn run(&self, lab: &mut Lab) -> Result<BranchView> {
        let listed = count_within("listed", self.listed, 0..=1000)?;
        let fitted = lab.fitted(&self.setup)?;
        let (model, split) = (&fitted.model, &fitted.split);
        let mut view = BranchView { classes: class_names(model), ..BranchView::default() };
        let mut lineage = Vec::new();
        if let Some(phrases) = Phrases::of(&fitted, lab)? {
            let mut branches = self.path.iter();
            lineage.extend(std::iter::successors(Some(phrases.tree.root()), |node| {
                node.children().nth(*branches.next()?)
            }));
            let node = lineage[lineage.len() - 1];
            view.conditions = phrases.conditions(&lineage, None);
            view.feature = node.rule().and_then(|rule| rule.feature());
            view.threshold = phrases.threshold(node, None);
        }
        view.key = key_of(&lineage);
        let (data, places) = match self.training {
            true => (&*split.train, &split.rows.train),
            false => (&split.test, &split.rows.test),
        };
        for (at, row) in data.table().rows().enumerate() {
            let follows = |pair: &[coppice::Node<'_>]| {
                pair[0].next(row).is_some_and(|next| next.index() == pair[1].index())
            };
            if lineage.windows(2).all(follows) {
                view.count += 1;
                if view.rows.len() < listed {
                    let predicted = answer(model, model.predict_encoded(row)?.values());
                    view.rows.push(BranchRow {
                        place: places[at],
                        truth: data.target_of(at),
                        predicted,
                    });
                }
            }
        }
        Ok(view)
    }
}

#[derive(Deserialize, TS)]
pub struct LeafRulesQuery {
    pub setup: Setup,
}

#[derive(Debug, Serialize, TS)]
pub struct LeafRulesView {
    pub classes: Vec<String>,
    pub leaves: usize,
    /// The leftmost leaves.
    pub rules: Vec<LeafRule>,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct LeafRule {
    pub key: String,
    pub conditions: Vec<String>,
    /// The index of the leaf's class, or its mean.
    pub prediction: f64,
    pub train_rows: usize,
    pub test_rows: usize,
    /// Among those test rows, the share of the leaf's class, or the mean target.
    pub found: Option<f64>,
    /// For a share, its 95% interval.
    pub interval: Option<[f64; 2]>,
}

impl LeafRulesQuery {
    pub fn run(&self, lab: &mut Lab) -> Result<LeafRulesView> {
        let fitted = lab.fitted(&self.setup)?;
        let (model, test) = (&fitted.model, &fitted.split.test);
        let (tree, classes) = (model.tree()?, class_names(model));
        let mut tallies = vec![(0, 0.0); tree.nodes().len()];
        for (at, row) in test.table().rows().enumerate() {
            let (leaf, truth) = (tree.leaf(row), test.target_of(at));
            let (rows, sum) = &mut tallies[leaf.index()];
            *rows += 1;
            *sum +=
                if classes.is_empty() { truth } else { f64::from(truth == leaf.class() as f64) };
        }
        let mut rules = Vec::new();
        if let Some(phrases) = Phrases::of(&fitted, lab)? {
            walk(tree, &mut |lineage| {
                if let Some(leaf) = lineage.last().filter(|node| node.is_leaf()) {
                    let (test_rows, sum) = tallies[leaf.index()];
                    let found = (test_rows > 0).then(|| sum / test_rows as f64);
                    let share = found.filter(|_| !classes.is_empty());
                    rules.push(LeafRule {
                        key: key_of(lineage),
                        conditions: phrases.conditions(lineage, None),
                        prediction: answer(model, leaf.value()),
                        train_rows: leaf.rows(),
                        test_rows,
                        found,
                        interval: share.map(|share| share_interval(share, test_rows as f64)),
                    });
                }
                rules.len() < MOST_RULES
            });
        }
        Ok(LeafRulesView { classes, leaves: tree.leaves(), rules })
    }
}

use coppice::{Dataset, Node, Tree};
use serde::Serialize;
use ts_rs::TS;

use super::wording::{Plain, Wording, describe};
use super::{Bounds, Leeway, Slope, region};

/// A tree, ready to be drawn as a diagram and, if it has two features, as regions of a plane.
#[derive(Clone, Debug, Serialize, TS)]
pub struct TreeView {
    /// The root comes first, and a parent before its children.
    pub nodes: Vec<NodeView>,
    /// Empty in a regression tree.
    pub classes: Vec<String>,
    /// Whether its rules are gates that share a row between their branches.
    pub soft: bool,
    /// The ends of a regression tree's colour scale, where the nodes do not set them.
    pub range: Option<[f64; 2]>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct NodeView {
    /// Names the node by its path, so that it is the same in a deeper or a pruned tree.
    pub key: String,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    pub depth: usize,
    /// What a split node asks, such as "x ≤ 0.31?".
    pub question: Option<String>,
    /// The same in nodes that share their rule.
    pub rule: Option<usize>,
    /// A linear leaf's model.
    pub slope: Option<Slope>,
    /// The label of the branch from the parent: "yes", "no" or a category.
    pub answer: Option<String>,
    /// The training rows that reach the node; a row drawn twice counts twice.
    pub rows: f64,
    /// Those rows by class. Empty in a regression tree.
    pub counts: Vec<f64>,
    /// In a regression tree, those rows by their targets, in the same bins at every node. Optional.
    pub histogram: Vec<f64>,
    /// Each class's share, or the one mean.
    pub value: Vec<f64>,
    /// The index of the winning class, or the mean.
    pub prediction: f64,
    pub impurity: f64,
    /// The corners of the node's convex region, clipped to the view. Empty without a plane.
    pub region: Vec<[f64; 2]>,
    /// The ends of the line with which a split node parts its region.
    pub cut: Option<[[f64; 2]; 2]>,
}

impl TreeView {
    /// A tree in plain words, with the data that it was trained on. Nodes keep their indexes.
    pub fn new(tree: &Tree, data: &Dataset) -> Self {
        Self::worded(tree, data, &Plain)
    }

    pub fn worded(tree: &Tree, data: &Dataset, wording: &dyn Wording) -> Self {
        Self::within(tree, data, wording, &Leeway::of(tree, &[data]))
    }

    /// With each rule's numbers shortened only within its leeway.
    pub fn within(tree: &Tree, data: &Dataset, wording: &dyn Wording, leeways: &[Leeway]) -> Self {
        let classes: Vec<String> = data.classes().iter().map(ToString::to_string).collect();
        let mut nodes: Vec<_> =
            tree.nodes().map(|node| NodeView::new(node, classes.len())).collect();
        for node in tree.nodes() {
            let Some((rule, index)) = node.rule().zip(node.rule_index()) else { continue };
            let (question, answers) =
                describe(rule, leeways[index], data.table().features(), wording);
            let parent = &mut nodes[node.index()];
            parent.question = Some(question);
            let (key, depth) = (parent.key.clone(), parent.depth + 1);
            for (branch, (child, answer)) in node.children().zip(answers).enumerate() {
                let child = &mut nodes[child.index()];
                (child.parent, child.depth, child.answer) =
                    (Some(node.index()), depth, Some(answer));
                child.key = format!("{key}.{branch}");
            }
        }
        Self { nodes, classes, soft: tree.is_soft(), range: None }
    }

    /// Adds each node's region and cut, for a tree on two numeric features.
    pub fn on_plane(mut self, tree: &Tree, bounds: Bounds) -> Self {
        for (node, region) in self.nodes.iter_mut().zip(region::of_nodes(tree, bounds)) {
            (node.region, node.cut) = (region.corners, region.cut);
        }
        self
    }
}

impl NodeView {
    fn new(node: Node<'_>, classes: usize) -> Self {
        // A share times the weight can miss a whole count by a rounding error.
        let count = |share: &f64| (share * node.weight() * 1e6).round_ties_even() / 1e6;
        Self {
            key: "0".into(),
            parent: None,
            children: node.children().map(|child| child.index()).collect(),
            depth: 0,
            question: None,
            rule: node.rule_index(),
            slope: None,
            answer: None,
            rows: node.weight(),
            counts: node.value()[..classes].iter().map(count).collect(),
            histogram: Vec::new(),
            value: node.value().to_vec(),
            prediction: if classes == 0 { node.value()[0] } else { node.class() as f64 },
            impurity: node.impurity(),
            region: Vec::new(),
            cut: None,
        }
    }
}

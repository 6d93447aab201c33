//! The one tree type. It knows nothing of how it was grown.

mod batch;
mod check;
mod flat;
mod level_sets;
mod linear_leaf;
mod node;
mod packed;
mod predict;
mod prune;
mod row_sets;
mod rows;
mod rule;

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

pub use linear_leaf::LinearLeaf;
pub use node::Node;
pub(crate) use node::{NodeData, Stats};
pub use packed::PackedTree;
pub(crate) use predict::Predictor;
pub use prune::PruningStep;
pub(crate) use row_sets::RowSets;
pub(crate) use rows::Rows;
pub use rule::Rule;
pub(crate) use rule::project;

use crate::error::{Error, Result};

/// A fitted tree: nodes in one array, with the root first and every parent before its children.
///
/// Its methods take a row as the model was trained on it: features in order, a category as its
/// level's index, and NaN for missing. They panic if the row is too short;
/// [`Model::predict`](crate::Model::predict) checks and aligns its input.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Tree {
    pub(crate) nodes: Vec<NodeData>,
    pub(crate) rules: Vec<Rule>,
    /// `width` numbers for each node.
    pub(crate) values: Vec<f64>,
    pub(crate) width: usize,
    /// One for each rule of a soft tree.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) gate_widths: Vec<f64>,
    /// One place for each node of a tree with linear leaves.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) linear_leaves: Vec<Option<LinearLeaf>>,
    /// Made when the first batch is predicted.
    #[serde(skip)]
    layout: OnceLock<batch::Layout>,
}

impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        (&self.nodes, &self.rules, &self.values) == (&other.nodes, &other.rules, &other.values)
            && (&self.gate_widths, &self.linear_leaves)
                == (&other.gate_widths, &other.linear_leaves)
    }
}

impl Tree {
    /// A tree still without nodes, each of which will hold `width` numbers.
    pub(crate) fn empty(width: usize) -> Self {
        let (nodes, rules, values, gate_widths, linear_leaves) = Default::default();
        Self { nodes, rules, values, width, gate_widths, linear_leaves, layout: OnceLock::new() }
    }

    /// Adds a leaf and returns its index.
    pub(crate) fn push_leaf(&mut self, stats: Stats, value: &[f64]) -> usize {
        self.nodes.push(NodeData::leaf(stats));
        // Adding 0 turns −0 into 0, which is all that JavaScript's JSON can carry.
        self.values.extend(value.iter().map(|value| value + 0.0));
        self.nodes.len() - 1
    }

    /// Adds a rule that nodes can point to, and returns its index.
    pub(crate) fn push_rule(&mut self, rule: Rule) -> usize {
        self.rules.push(rule);
        self.rules.len() - 1
    }

    /// Turns a leaf into a split node, whose children lie side by side from `first_child`.
    pub(crate) fn split(&mut self, node: usize, rule: usize, first_child: usize, gain: f64) {
        let node = &mut self.nodes[node];
        (node.rule, node.first_child, node.gain) = (rule as u32, first_child as u32, gain);
    }

    /// Refuses to go on if `copies` trees like this one would not fit in memory. In practice that
    /// only binds in WebAssembly, where running out would lose every other model too.
    pub fn check_room(&self, copies: usize) -> Result<()> {
        const LIMIT: usize = isize::MAX as usize / 4 * 3;
        match self.bytes().saturating_mul(copies) {
            ..LIMIT => Ok(()),
            _ => Err(Error::ModelTooLarge { limit_mb: LIMIT / 1_000_000 }),
        }
    }

    /// Has the heap grow in one step for a few of the `copies` trees like this that are to come.
    /// WebAssembly's grows only by what is asked for, and each step holds up every thread.
    pub fn make_room(&self, copies: usize) {
        let mut room = Vec::<u8>::new();
        // Without that much room, trees are left to find what there is.
        _ = room.try_reserve_exact(self.bytes().saturating_mul(copies.min(8)).min(1 << 25));
        std::hint::black_box(room);
    }

    fn bytes(&self) -> usize {
        let per_node = size_of::<NodeData>() + size_of::<Rule>() + size_of::<f64>() * self.width;
        self.nodes.len().saturating_mul(per_node)
    }

    pub(crate) fn shrink_to_fit(&mut self) {
        self.nodes.shrink_to_fit();
        self.rules.shrink_to_fit();
        self.values.shrink_to_fit();
    }

    /// Where every row starts.
    pub fn root(&self) -> Node<'_> {
        self.node(0)
    }

    /// The node with the given [`Node::index`]. Like a slice, it panics past the end.
    #[inline]
    pub fn node(&self, index: usize) -> Node<'_> {
        Node::new(self, index)
    }

    /// Every node, parents before their children.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = Node<'_>> + ExactSizeIterator {
        (0..self.nodes.len()).map(|index| self.node(index))
    }

    /// The tree's distinct rules.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// Whether every level has one rule, and every leaf the same depth.
    pub fn is_oblivious(&self) -> bool {
        let depths = self.depths();
        let follows = |node: Node<'_>| match node.is_leaf() {
            true => depths[node.index()] == self.rules.len(),
            false => depths[node.index()] == node.data().rule as usize,
        };
        self.nodes().all(follows)
    }

    /// The number of leaves.
    pub fn leaves(&self) -> usize {
        self.nodes().filter(Node::is_leaf).count()
    }

    /// The depth of the deepest leaf; a lone root has depth 0.
    pub fn depth(&self) -> usize {
        self.depths().into_iter().max().unwrap_or(0)
    }

    /// Each node's depth, by index.
    pub fn depths(&self) -> Vec<usize> {
        let mut depths = vec![0; self.nodes.len()];
        for node in self.nodes() {
            let below = depths[node.index()] + 1;
            node.children().for_each(|child| depths[child.index()] = below);
        }
        depths
    }

    /// The nodes that a row visits, from the root to its leaf.
    #[inline]
    pub fn path<'a>(&'a self, row: &[f64]) -> impl Iterator<Item = Node<'a>> {
        std::iter::successors(Some(self.root()), |node| node.next(row))
    }

    /// The leaf that a row reaches.
    #[inline]
    pub fn leaf(&self, row: &[f64]) -> Node<'_> {
        self.path(row).fold(self.root(), |_, node| node)
    }

    /// The tree without its nodes below `depth`. For a greedy tree, that is the tree that
    /// would have grown under that depth limit.
    pub fn cut_at_depth(&self, depth: usize) -> Self {
        let depths = self.depths();
        self.keeping_splits(|node| depths[node.index()] < depth)
    }

    /// A copy in which every split node that fails the test is a leaf, which holds a constant.
    pub fn keeping_splits(&self, keep: impl Fn(Node<'_>) -> bool) -> Self {
        let mut copy = Self::empty(self.width);
        let mut copied_rules = vec![None; self.rules.len()];
        let mut originals = vec![self.root()];
        while let Some(&node) = originals.get(copy.nodes.len()) {
            let data = node.data();
            let index = copy.push_leaf(data.stats, node.value());
            copy.linear_leaves.extend(self.linear_leaves.get(node.index()).cloned());
            if let Some(rule) = node.rule().filter(|_| keep(node)) {
                let slot = &mut copied_rules[data.rule as usize];
                let rule = *slot.get_or_insert_with(|| {
                    copy.gate_widths.extend(self.gate_widths.get(data.rule as usize));
                    copy.push_rule(rule.clone())
                });
                copy.split(index, rule, originals.len(), data.gain);
                originals.extend(node.children());
            }
        }
        copy
    }
}

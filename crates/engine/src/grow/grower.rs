//! Grows a greedy tree with hard rules and constant leaves.

use std::ops::Range;

use super::candidate::{Candidate, place_thresholds};
use super::columns::Columns;
use super::queue::Queue;
use super::residual::Residual;
use crate::data::Target;
use crate::error::Result;
use crate::linear::{Scales, per_row};
use crate::options::Switches;
use crate::random::Seed;
use crate::score::{Entropy, Gini, Opened, Pairs, SquaredError, TwoClassGini};
use crate::split::{Judge, Search, Searcher};
use crate::tree::Stats;
use crate::{Criterion, Dataset, Leaf, Plan, Rule, Rules, Split, Tree};

/// Options that have been checked against the data.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Growth {
    pub criterion: Criterion,
    pub max_depth: usize,
    pub min_rows: usize,
    pub max_leaves: Option<usize>,
    pub ccp_alpha: f64,
    pub multiway: bool,
    /// How many features a node draws at random. Otherwise it searches all, in order.
    pub drawn_features: Option<usize>,
    pub switches: Switches,
}

/// A leaf that may yet be split.
#[derive(Clone)]
pub(super) struct Bud {
    pub node: usize,
    pub rows: Range<usize>,
    pub depth: usize,
    /// Depends on the node's path alone, so a deeper tree extends a shallower one.
    pub seed: Seed,
    /// Its place in the plan, if the plan reaches it.
    pub planned: Option<usize>,
    pub opened: Opened,
}

/// Ranks a data set once, and then grows any number of trees on it.
pub(crate) struct Grower<'a> {
    pub(super) data: &'a Dataset,
    /// Only an architecture other than CART has them.
    pub(super) scales: Option<&'a Scales>,
    /// For oblique rules: the weights, scaled to a mean of 1.
    pub(super) row_weights: Vec<f64>,
    pub(super) root_rule: Option<Rule>,
    pub(super) growth: Growth,
    pub(super) plan: Option<&'a Plan>,
    pub(super) judge: Judge<'a>,
    pub(super) columns: Columns,
    /// Every feature in order, between searches.
    pub(super) features: Vec<usize>,
    pub(super) swaps: Vec<usize>,
    pub(super) value: Vec<f64>,
    ends: Vec<usize>,
}

fn search_for(data: &Dataset, criterion: Criterion) -> Box<dyn Search + '_> {
    match (data.target(), criterion, data.classes().len()) {
        (Target::Numbers(targets), ..) => {
            Box::new(Searcher::new(Pairs::new(SquaredError { targets })))
        }
        (Target::Classes { of_row, .. }, Criterion::Entropy, classes) => {
            Box::new(Searcher::new(Entropy::new(of_row, classes)))
        }
        (Target::Classes { of_row, .. }, _, 2) => {
            Box::new(Searcher::new(Pairs::new(TwoClassGini { classes: of_row })))
        }
        (Target::Classes { of_row, .. }, _, classes) => {
            Box::new(Searcher::new(Gini::new(of_row, classes)))
        }
    }
}

impl<'a> Grower<'a> {
    /// `ranked` are the columns of an earlier grower of the same data and growth.
    pub fn new(
        data: &'a Dataset,
        growth: Growth,
        scales: Option<&'a Scales>,
        plan: Option<&'a Plan>,
        ranked: Option<Columns>,
    ) -> Self {
        let width = data.table().features().len();
        let mut judge =
            Judge { search: search_for(data, growth.criterion), level: None, costly_cuts: false };
        if let Some(scales) = scales.filter(|_| growth.switches.leaf == Leaf::Linear) {
            judge.search = Box::new(Searcher::new(Residual::new(data, scales, judge.search)));
            judge.costly_cuts = scales.usable.len() > 3 || growth.switches.split == Split::Oblique;
        }
        Self {
            data,
            scales,
            row_weights: Vec::new(),
            root_rule: None,
            growth,
            plan,
            judge,
            columns: ranked.unwrap_or_else(|| {
                Columns::new(data.table(), growth.drawn_features.unwrap_or(width))
            }),
            features: (0..width).collect(),
            swaps: Vec::new(),
            value: vec![0.0; data.classes().len().max(1)],
            ends: Vec::new(),
        }
    }

    pub fn into_columns(self) -> Columns {
        self.columns
    }

    /// A tree on the rows that have weight. After the `last` one the grower is spent.
    pub fn grow(&mut self, weights: &[f64], seed: Seed, last: bool) -> Result<Tree> {
        self.judge.search.reweight(weights);
        if self.growth.switches.split == Split::Oblique {
            self.row_weights = per_row(weights);
        }
        let mut tree = Tree::empty(self.value.len());
        let rows = self.columns.start(weights, last);
        let (node, opened) = self.open(&mut tree, rows.clone());
        let root = Bud { node, rows, depth: 0, seed, planned: self.plan.map(|_| 0), opened };
        match self.growth.switches.rules {
            Rules::Independent => self.grow_by_node(&mut tree, root)?,
            Rules::Shared => self.grow_by_level(&mut tree, root)?,
        }
        if self.growth.ccp_alpha > 0.0 {
            tree = tree.pruned(self.growth.ccp_alpha);
        }
        tree.shrink_to_fit();
        Ok(tree)
    }

    /// A tree with the given rule at its root.
    pub fn grow_from(&mut self, root: Rule, weights: &[f64], seed: Seed) -> Result<Tree> {
        self.root_rule = Some(root);
        let mut tree = self.grow(weights, seed, false)?;
        self.root_rule = None;
        self.restate(&mut tree, weights);
        Ok(tree)
    }

    fn grow_by_node(&mut self, tree: &mut Tree, root: Bud) -> Result<()> {
        let (mut buds, mut between) = (vec![root], Vec::new());
        let mut queue = Queue::new(self.growth.max_leaves.is_some());
        let mut spare_leaves = self.growth.max_leaves.map_or(usize::MAX, |leaves| leaves - 1);
        while spare_leaves > 0 {
            for bud in buds.drain(..) {
                if let Some(candidate) = self.choose(&bud) {
                    let (saving, scale) = (bud.opened.saving(candidate.loss), bud.opened.scale);
                    queue.push((bud, candidate), saving, scale);
                }
            }
            let Some((bud, candidate)) = queue.pop() else { break };
            if let Some(left) = spare_leaves.checked_sub(candidate.rule.branches() - 1) {
                spare_leaves = left;
                between.push(candidate.between);
                self.split(tree, &bud, candidate, &mut buds);
                // A growing list can take twice the room of its contents.
                tree.check_room(2)?;
            }
        }
        place_thresholds(self.data.table(), &mut tree.rules, &between);
        Ok(())
    }

    fn split(&mut self, tree: &mut Tree, bud: &Bud, candidate: Candidate, children: &mut Vec<Bud>) {
        self.sprout(tree, bud, &candidate, children);
        let Candidate { mut rule, saw_missing, loss, .. } = candidate;
        if children.iter().any(|child| self.may_split(child)) {
            self.columns.part_columns(bud.rows.clone(), &mut self.ends);
        }
        if !saw_missing {
            rule.send_missing_to_heaviest(children.iter().map(|child| child.opened.weight));
        }
        let rule = tree.push_rule(rule);
        tree.split(bud.node, rule, children[0].node, bud.opened.gain(loss));
    }

    /// Parts a bud's rows by a rule, and adds a leaf for each branch.
    pub(super) fn sprout(
        &mut self,
        tree: &mut Tree,
        bud: &Bud,
        split: &Candidate,
        children: &mut Vec<Bud>,
    ) {
        self.ends.resize(split.rule.branches(), 0);
        self.columns.part_rows(bud.rows.clone(), &mut self.ends, split, self.data.table());
        let mut start = bud.rows.start;
        for branch in 0..split.rule.branches() {
            let rows = start..self.ends[branch];
            start = rows.end;
            if rows.is_empty() {
                self.value.copy_from_slice(tree.node(bud.node).value());
            }
            let (node, opened) = self.open(tree, rows.clone());
            let planned = bud.planned.and_then(|node| self.plan?.child(node, branch));
            children.push(Bud {
                node,
                rows,
                depth: bud.depth + 1,
                seed: bud.seed.part(branch),
                planned,
                opened,
            });
        }
    }

    fn open(&mut self, tree: &mut Tree, rows: Range<usize>) -> (usize, Opened) {
        let opened = match self.columns.rows(rows.clone()) {
            [] => Opened::EMPTY,
            rows => self.judge.search.open(rows, &mut self.value),
        };
        (tree.push_leaf(Stats::of(rows.len(), &opened), &self.value), opened)
    }
}

impl Stats {
    pub(super) fn of(rows: usize, opened: &Opened) -> Self {
        Self { rows: rows as u32, weight: opened.weight, impurity: opened.impurity }
    }
}

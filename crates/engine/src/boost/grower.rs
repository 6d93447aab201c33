//! Grows one boosting tree from the rows' hessians and gradients.

use std::ops::Range;

use super::bins::{BinRule, Binned};
use super::booster::Boosting;
use super::histogram::{Fetched, Histogram, sums_by_branch};
use super::search::HistogramSearch;
use crate::partition::in_two;
use crate::score::{Opened, Pair, plus};
use crate::tree::Stats;
use crate::{Rules, Tree};

struct Bud {
    node: usize,
    depth: usize,
    /// Its ranges of the rows that the tree learns from, and of those that sit this round out.
    rows: [Range<usize>; 2],
    sums: Pair,
    /// Only a bud that may be split has one.
    histogram: Option<Histogram>,
}

/// One tree's view of the training rows.
pub(super) struct Round<'a> {
    pub pairs: &'a [Pair],
    /// The rows to learn from, in rising order, and then the others.
    pub rows: &'a [u32],
    pub drawn: usize,
    /// Each row's score, to which the tree's values are added; or else its exponential.
    pub states: &'a mut [f64],
    pub multiplies: bool,
}

pub(super) struct HistogramGrower {
    settings: Boosting,
    binned: Binned,
    search: HistogramSearch,
    rows: Vec<u32>,
    spare_rows: Vec<u32>,
    /// The finished leaves' ranges of rows, each with what it adds to their states or multiplies them by.
    changes: Vec<(Range<usize>, f64)>,
    fetched: Fetched,
    spare_histograms: Vec<Histogram>,
    /// The tree's loss for each unit of hessian, which sets the scale of rounding errors.
    magnitude: f64,
}

impl HistogramGrower {
    pub fn new(binned: Binned, settings: Boosting) -> Self {
        let (rows, changes, spare_histograms) = Default::default();
        let (search, spare_rows) =
            (HistogramSearch::new(settings.newton), vec![0; binned.columns[0].len()]);
        Self {
            settings,
            binned,
            search,
            rows,
            spare_rows,
            changes,
            fetched: Fetched::new(),
            spare_histograms,
            magnitude: 0.0,
        }
    }

    pub fn grow(&mut self, round: &mut Round<'_>) -> Tree {
        self.rows.clear();
        self.rows.extend_from_slice(round.rows);
        let histogram = self.histogram(round, 0..round.drawn);
        let sums =
            histogram.of(0)[..self.binned.features[0].len()].iter().copied().fold([0.0; 2], plus);
        let sampled = round.pairs.iter().step_by(1 + round.pairs.len() / 64);
        let [hessian, pull] = sampled.map(|pair| [pair[0], pair[1].abs()]).fold([0.0; 2], plus);
        let usual_step = (pull / hessian).min(1e3);
        self.magnitude = usual_step * usual_step;

        let mut tree = Tree::empty(1);
        let mut root =
            self.bud(&mut tree, 0, [0..round.drawn, round.drawn..round.rows.len()], sums);
        root.histogram = Some(histogram);
        match self.settings.rules {
            Rules::Independent => self.grow_by_node(&mut tree, root, round),
            Rules::Shared => self.grow_by_level(&mut tree, root, round),
        }
        self.change_states(round);
        tree
    }

    fn grow_by_node(&mut self, tree: &mut Tree, root: Bud, round: &Round<'_>) {
        let mut buds = vec![root];
        while let Some(bud) = buds.pop() {
            let opened = self.open(&bud);
            let histogram = bud.histogram.as_ref().filter(|_| self.may_split(&bud));
            let found = histogram.and_then(|histogram| {
                self.search.of_node(&self.binned, histogram, bud.sums, opened.tolerance)
            });
            let Some((split, gain)) = found
                .map(|(split, loss)| (split, opened.loss - loss))
                .filter(|found| self.is_worth(found.1, opened.tolerance))
            else {
                self.finish(tree, bud, round);
                continue;
            };
            let node = bud.node;
            let mut children = self.split(tree, bud, &split, round);
            let rule = tree.push_rule(split.rule);
            tree.split(node, rule, children[0].node, gain.max(0.0) / opened.weight);
            // Taking the smaller child first keeps few histograms waiting, however deep the tree.
            if children[0].rows[0].len() < children[1].rows[0].len() {
                children.reverse();
            }
            buds.extend(children);
        }
    }

    fn grow_by_level(&mut self, tree: &mut Tree, root: Bud, round: &Round<'_>) {
        let mut buds = vec![root];
        for depth in 0..self.settings.max_depth {
            let searched = buds.iter().filter(|bud| bud.sums[0] > 0.0);
            let nodes: Vec<_> = searched
                .filter_map(|bud| Some((bud.histogram.as_ref()?, self.open(bud))))
                .collect();
            let found = self.search.of_level(&self.binned, &nodes);
            let Some((split, _)) = found.filter(|found| self.is_worth(found.1, 0.0)) else {
                break;
            };
            let mut children = Vec::new();
            for bud in buds {
                let (node, opened) = (bud.node, self.open(&bud));
                let pair = self.split(tree, bud, &split, round);
                let loss = pair
                    .iter()
                    .filter(|child| child.sums[0] > 0.0)
                    .map(|child| self.open(child).loss)
                    .sum();
                tree.split(
                    node,
                    depth,
                    pair[0].node,
                    if opened.weight > 0.0 { opened.gain(loss) } else { 0.0 },
                );
                children.extend(pair);
            }
            tree.push_rule(split.rule);
            buds = children;
        }
        buds.into_iter().for_each(|bud| self.finish(tree, bud, round));
    }

    fn open(&self, bud: &Bud) -> Opened {
        self.settings.newton.open(bud.sums, self.magnitude * bud.sums[0])
    }

    fn may_split(&self, bud: &Bud) -> bool {
        let has_room =
            bud.rows[0].len() > 1 && bud.sums[0] >= 2.0 * self.settings.newton.min_hessian;
        bud.depth < self.settings.max_depth && (has_room || self.settings.rules == Rules::Shared)
    }

    fn is_worth(&self, gain: f64, tolerance: f64) -> bool {
        match self.settings.min_gain {
            0.0 => gain >= -tolerance,
            least => gain > least,
        }
    }

    fn bud(&self, tree: &mut Tree, depth: usize, rows: [Range<usize>; 2], sums: Pair) -> Bud {
        let value =
            if sums[0] > 0.0 { self.settings.rate * self.settings.newton.step(sums) } else { 0.0 };
        let node = tree.push_leaf(
            Stats { rows: rows[0].len() as u32, weight: sums[0], impurity: 0.0 },
            &[value],
        );
        Bud { node, depth, rows, sums, histogram: None }
    }

    fn split(
        &mut self,
        tree: &mut Tree,
        parent: Bud,
        split: &BinRule,
        round: &Round<'_>,
    ) -> [Bud; 2] {
        let bins = parent.histogram.as_ref().map_or(&[][..], |histogram| {
            &histogram.of(split.feature)[..self.binned.features[split.feature].len()]
        });
        let sums = sums_by_branch(bins, &split.branches);
        let (bins, branches) = (&self.binned.columns[split.feature][..], &split.branches);
        let branch = move |row: u32| usize::from(branches[usize::from(bins[row as usize])]);
        let [drawn, idle] = parent.rows.map(|range| {
            let middle =
                range.start + in_two(&mut self.rows[range.clone()], &mut self.spare_rows, branch);
            [range.start..middle, middle..range.end]
        });
        let mut children = [0, 1].map(|side| {
            self.bud(tree, parent.depth + 1, [drawn[side].clone(), idle[side].clone()], sums[side])
        });
        for child in children.iter().filter(|child| child.sums[0] == 0.0) {
            tree.values[child.node] = tree.values[parent.node];
        }
        match parent.histogram {
            Some(mut histogram) if children.iter().any(|child| self.may_split(child)) => {
                let smaller = usize::from(drawn[1].len() < drawn[0].len());
                let summed = self.histogram(round, drawn[smaller].clone());
                histogram.subtract(&self.binned, &summed);
                (children[smaller].histogram, children[1 - smaller].histogram) =
                    (Some(summed), Some(histogram));
            }
            unused => self.spare_histograms.extend(unused),
        }
        children
    }

    fn histogram(&mut self, round: &Round<'_>, rows: Range<usize>) -> Histogram {
        let mut histogram =
            self.spare_histograms.pop().unwrap_or_else(|| Histogram::new(&self.binned));
        histogram.fill(&self.binned, &self.rows[rows], round.pairs, &mut self.fetched);
        histogram
    }

    fn finish(&mut self, tree: &Tree, leaf: Bud, round: &Round<'_>) {
        let value = tree.values[leaf.node];
        let change = if round.multiplies { libm::exp(value) } else { value };
        self.changes.extend(leaf.rows.map(|rows| (rows, change)));
        self.spare_histograms.extend(leaf.histogram);
    }

    /// Every leaf's rows are scattered over all the states, so the leaves take turns on one
    /// stretch of them while it is in the cache.
    fn change_states(&mut self, round: &mut Round<'_>) {
        const STRETCH: usize = 1 << 15;
        for first in (0..round.states.len()).step_by(STRETCH) {
            for (rows, change) in &mut self.changes {
                let left = &self.rows[rows.clone()];
                for &row in left.iter().take_while(|&&row| (row as usize) < first + STRETCH) {
                    let state = &mut round.states[row as usize];
                    *state = match round.multiplies {
                        true => (*state * *change).clamp(1e-300, 1e304),
                        false => *state + *change,
                    };
                    rows.start += 1;
                }
            }
        }
        self.changes.clear();
    }
}

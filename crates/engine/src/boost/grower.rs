//! Grows one boosting tree from the rows' hessians and gradients.

use std::ops::Range;

use super::bins::{BinRule, Binned};
use super::booster::Boosting;
use super::histogram::Histogram;
use super::search::HistogramSearch;
use super::summer::{Job, Summer};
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

/// A split node's children, and its histogram if they will need their own.
struct Family {
    children: [Bud; 2],
    histogram: Option<Histogram>,
}

impl Family {
    fn smaller(&self) -> usize {
        usize::from(self.children[1].rows[0].len() < self.children[0].rows[0].len())
    }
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
    summer: Summer,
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
            summer: Summer::new(),
            spare_histograms,
            magnitude: 0.0,
        }
    }

    pub fn grow(&mut self, round: &mut Round<'_>) -> Tree {
        self.rows.clear();
        self.rows.extend_from_slice(round.rows);
        let mut histogram = Histogram::new(&self.binned, &mut self.spare_histograms);
        let job = (&mut histogram, &self.rows[..round.drawn]);
        self.summer.fill(&mut [job], &self.binned, round.pairs);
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
        let (mut buds, mut families) = (vec![root], Vec::new());
        while !buds.is_empty() {
            let first = buds.len().saturating_sub(Summer::together(round.pairs.len()));
            for bud in buds.drain(first..) {
                let opened = self.open(&bud);
                let histogram = bud.histogram.as_ref().filter(|_| self.may_split(&bud));
                let found = histogram.and_then(|histogram| {
                    self.search.of_node(&self.binned, histogram, bud.sums, opened.tolerance)
                });
                let Some((mut split, gain)) = found
                    .map(|(split, loss)| (split, opened.loss - loss))
                    .filter(|found| self.is_worth(found.1, opened.tolerance))
                else {
                    self.finish(tree, bud, round);
                    continue;
                };
                let (node, sides) = (bud.node, self.binned.sides(&split, histogram));
                self.binned.settle(&mut split, &[sides]);
                let family = self.split(tree, bud, &split, sides);
                let rule = tree.push_rule(split.rule);
                tree.split(node, rule, family.children[0].node, gain.max(0.0) / opened.weight);
                families.push(family);
            }
            self.hand_down_histograms(&mut families, round);
            for Family { mut children, .. } in families.drain(..) {
                // Taking the smaller child first keeps few histograms waiting, however deep the tree.
                if children[0].rows[0].len() < children[1].rows[0].len() {
                    children.reverse();
                }
                buds.extend(children);
            }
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
            let Some((mut split, _)) = found.filter(|found| self.is_worth(found.1, 0.0)) else {
                break;
            };
            let mut families = Vec::new();
            let sides = buds.iter().map(|bud| self.binned.sides(&split, bud.histogram.as_ref()));
            let sides: Vec<_> = sides.collect();
            self.binned.settle(&mut split, &sides);
            for (bud, sides) in buds.into_iter().zip(sides) {
                let (node, opened) = (bud.node, self.open(&bud));
                let family = self.split(tree, bud, &split, sides);
                let loss = family
                    .children
                    .iter()
                    .filter(|child| child.sums[0] > 0.0)
                    .map(|child| self.open(child).loss)
                    .sum();
                tree.split(
                    node,
                    depth,
                    family.children[0].node,
                    if opened.weight > 0.0 { opened.gain(loss) } else { 0.0 },
                );
                families.push(family);
            }
            tree.push_rule(split.rule);
            self.hand_down_histograms(&mut families, round);
            buds = families.into_iter().flat_map(|family| family.children).collect();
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

    fn split(&mut self, tree: &mut Tree, parent: Bud, split: &BinRule, sums: [Pair; 2]) -> Family {
        let (bins, branches) = (&self.binned.columns[split.feature][..], &split.branches);
        let branch = move |row: u32| usize::from(branches[usize::from(bins[row as usize])]);
        let [drawn, idle] = parent.rows.map(|range| {
            let middle =
                range.start + in_two(&mut self.rows[range.clone()], &mut self.spare_rows, branch);
            [range.start..middle, middle..range.end]
        });
        let children = [0, 1].map(|side| {
            self.bud(tree, parent.depth + 1, [drawn[side].clone(), idle[side].clone()], sums[side])
        });
        for child in children.iter().filter(|child| child.sums[0] == 0.0) {
            tree.values[child.node] = tree.values[parent.node];
        }
        let is_last = !children.iter().any(|child| self.may_split(child));
        let mut histogram = parent.histogram;
        self.spare_histograms.extend(histogram.take_if(|_| is_last));
        Family { children, histogram }
    }

    /// Sums each smaller child's rows. The larger gets what that leaves of its parent's histogram.
    fn hand_down_histograms(&mut self, families: &mut [Family], round: &Round<'_>) {
        let mut jobs: Vec<Job> = Vec::new();
        for family in families.iter_mut().filter(|family| family.histogram.is_some()) {
            let smaller = &mut family.children[family.smaller()];
            let spare = Histogram::new(&self.binned, &mut self.spare_histograms);
            jobs.push((smaller.histogram.insert(spare), &self.rows[smaller.rows[0].clone()]));
        }
        self.summer.fill(&mut jobs, &self.binned, round.pairs);
        for family in families {
            let smaller = family.smaller();
            if let (Some(mut histogram), Some(summed)) =
                (family.histogram.take(), &family.children[smaller].histogram)
            {
                histogram.subtract(&self.binned, summed);
                family.children[1 - smaller].histogram = Some(histogram);
            }
        }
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

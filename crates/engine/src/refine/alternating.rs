//! Tree alternating optimisation (Carreira-Perpiñán and Tavallali, 2018). With the rest of a tree
//! fixed, each row prefers one side of a rule, so improving the rule is a two-class problem.

use std::f64::consts::PI;

use rand::Rng;

use super::Training;
use super::better_rule::Visit;
use crate::grow::Grower;
use crate::random::Seed;
use crate::tree::project;
use crate::{Node, Result, Rule, Rules, Split, Tree};

/// A shallow tree cannot make up for a poor root, so it also starts from other ones.
const DEEPEST_RESTARTED: usize = 3;
const RESTARTS: usize = 3;

impl Training<'_> {
    pub(super) fn alternate(
        &self,
        grower: &mut Grower<'_>,
        greedy: &Tree,
        seed: Seed,
    ) -> Result<Tree> {
        let (mut best, mut least) = self.settle(grower, greedy.clone());
        let growth = &self.growth;
        let restarts = growth.switches.split == Split::Oblique
            && (2..=DEEPEST_RESTARTED).contains(&growth.max_depth)
            && growth.ccp_alpha == 0.0;
        for attempt in 0..if restarts { RESTARTS } else { 0 } {
            let Some(root) = self.central_rule(attempt, seed).filter(|_| least > 0.0) else {
                break;
            };
            let mut start = grower.grow_from(root, self.weights, seed)?;
            let fewest = if growth.switches.rules == Rules::Shared { 0 } else { growth.min_rows };
            if start.nodes().all(|node| node.rows() >= fewest) {
                self.fit_leaves(&mut start);
                let (tree, loss) = self.settle(grower, start);
                if loss < least {
                    (best, least) = (tree, loss);
                }
            }
        }
        Ok(best)
    }

    /// A rule through the middle of the data.
    fn central_rule(&self, attempt: usize, seed: Seed) -> Option<Rule> {
        let features = self.features_for_rules(&self.sample);
        let (angle, mut rng) =
            (PI * (attempt as f64 + 0.5) / RESTARTS as f64, seed.part(attempt).rng());
        let direction: Vec<f64> = match features.len() {
            0 | 1 => return None,
            2 => vec![libm::cos(angle), libm::sin(angle)],
            count => (0..count).map(|_| rng.random_range(-1.0..1.0)).collect(),
        };
        let terms = self.scales.terms(&features, &direction)?;
        Some(Rule::Oblique {
            threshold: project(&terms, &self.scales.centres) + 0.0,
            terms,
            missing: 1,
        })
    }

    /// Improves the rules and the leaves in turn, for as long as that lowers the loss.
    fn settle(&self, grower: &mut Grower<'_>, mut tree: Tree) -> (Tree, f64) {
        let mut loss = self.loss(&tree).squared;
        for _ in 0..self.growth.switches.refine_steps {
            let mut next = tree.clone();
            if loss == 0.0 || !self.improve_rules(&mut next) {
                break;
            }
            grower.restate(&mut next, self.weights);
            self.fit_leaves(&mut next);
            let next_loss = self.loss(&next).squared;
            if next_loss >= loss {
                break;
            }
            (tree, loss) = (next, next_loss);
        }
        (tree, loss)
    }

    /// One pass from the root down. A shared rule is improved over all its nodes at once.
    fn improve_rules(&self, tree: &mut Tree) -> bool {
        let row_values = |row: u32| self.data.table().row(row as usize);
        let mut walkers: Vec<(u32, f64, usize)> =
            self.sample.iter().map(|(row, w)| (row as u32, w, 0)).collect();
        let (mut improved, mut outputs) = (false, vec![0.0; tree.width]);
        let mut visits: Vec<Vec<Visit>> = vec![Vec::new(); tree.rules.len()];
        while !walkers.is_empty() {
            let mut visited = Vec::new();
            for &(row, weight, at) in &walkers {
                let node = tree.node(at);
                let Some(Rule::Threshold { .. } | Rule::Oblique { .. }) = node.rule() else {
                    continue;
                };
                let first = node.data().first_child as usize;
                let leaves =
                    [first, first + 1].map(|child| leaf_below(tree.node(child), row_values(row)));
                let [left, right] = leaves.map(|leaf| {
                    tree.node(leaf).predict_into(row_values(row), &mut outputs);
                    self.squared_error(row as usize, &outputs)
                });
                let rule = node.data().rule as usize;
                visited.extend(visits[rule].is_empty().then_some(rule));
                visits[rule].push(Visit { row, leaves, regret: weight * (left - right) });
            }
            for rule in visited {
                if let Some(better) =
                    self.better_rule(&tree.rules[rule], &std::mem::take(&mut visits[rule]))
                {
                    (tree.rules[rule], improved) = (better, true);
                }
            }
            walkers.retain_mut(|(row, _, at)| {
                tree.node(*at).next(row_values(*row)).map(|child| *at = child.index()).is_some()
            });
        }
        improved
    }
}

fn leaf_below(mut node: Node<'_>, row: &[f64]) -> usize {
    while let Some(child) = node.next(row) {
        node = child;
    }
    node.index()
}

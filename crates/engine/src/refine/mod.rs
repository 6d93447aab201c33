//! The passes that follow greedy growth: fitting leaves, and improving the tree as a whole.

mod alternating;
mod better_rule;
mod descent;
mod gradient;
mod leaves;
mod smooth;

use crate::data::rows_with_weight;
use crate::float::{largest_magnitude, unit_scale};
use crate::grow::{Grower, Growth};
use crate::linear::{Sample, Scales, per_row};
use crate::random::Seed;
use crate::tree::Predictor;
use crate::{Dataset, Result, Rule, Task, Tree};

/// One tree's training rows, and the architecture that it must keep.
pub(crate) struct Training<'a> {
    data: &'a Dataset,
    scales: &'a Scales,
    growth: Growth,
    /// As the grower has them, for every row of the data.
    weights: &'a [f64],
    sample: Sample,
    /// Keeps the squares of a number's errors finite.
    target_scale: f64,
}

/// The mean squared error of a tree's numbers or probabilities, and the latter's log loss.
#[derive(Clone, Copy)]
struct Loss {
    squared: f64,
    log: f64,
}

impl<'a> Training<'a> {
    pub fn new(data: &'a Dataset, scales: &'a Scales, growth: Growth, weights: &'a [f64]) -> Self {
        let rows = rows_with_weight(weights);
        let target_scale = match data.task() {
            Task::Classification => 1.0,
            Task::Regression => {
                unit_scale(largest_magnitude(rows.iter().map(|&r| data.target_of(r as usize))))
            }
        };
        Self {
            data,
            scales,
            growth,
            weights,
            sample: Sample::of(&rows, &per_row(weights)),
            target_scale,
        }
    }

    /// Gives a greedy, hard tree its gates and leaves, and refines it if that was asked for.
    pub fn finish(&self, grower: &mut Grower<'_>, greedy: Tree, seed: Seed) -> Result<Tree> {
        let switches = self.growth.switches;
        let mut tree = greedy.with_gates(|rule| switches.temperature * self.spread_of(rule));
        self.fit_leaves(&mut tree);
        if switches.refine_steps == 0 || tree.root().is_leaf() {
            return Ok(tree);
        }
        let before = self.loss(&tree);
        let refined = match tree.is_soft() {
            true => self.descend(grower, &tree),
            false => self.alternate(grower, &tree, seed)?,
        };
        let after = self.loss(&refined);
        Ok(if after.squared < before.squared && after.log <= before.log { refined } else { tree })
    }

    /// One standard deviation, in a rule's units.
    fn spread_of(&self, rule: &Rule) -> f64 {
        match *rule {
            Rule::Threshold { feature, .. } => self.scales.spreads[feature],
            Rule::Oblique { .. } => 1.0,
            Rule::Present { .. } | Rule::Levels { .. } => 0.0,
        }
    }

    fn loss(&self, tree: &Tree) -> Loss {
        let (mut predictor, mut loss) = (Predictor::new(tree), Loss { squared: 0.0, log: 0.0 });
        for (row, weight) in self.sample.iter() {
            let predicted = predictor.predict(self.data.table().row(row));
            loss.squared += weight * self.squared_error(row, predicted);
            if predicted.len() > 1 {
                let share = predicted[self.data.target_of(row) as usize];
                loss.log -= weight * libm::log(share.max(f64::EPSILON));
            }
        }
        loss
    }

    #[inline]
    fn squared_error(&self, row: usize, predicted: &[f64]) -> f64 {
        let target = self.data.target_of(row);
        let square = |miss: f64| miss * miss;
        match predicted {
            [number] => square(number * self.target_scale - target * self.target_scale),
            shares => shares
                .iter()
                .zip(0..)
                .map(|(share, at)| square(share - f64::from(f64::from(at) == target)))
                .sum(),
        }
    }
}

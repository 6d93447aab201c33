//! Ways to read a fitted model: its nodes and rules, its mistakes, its rivals and its reasons.

mod branch;
mod coefficients;
mod compare;
mod conditions;
mod influence;
mod map;
mod paired;
mod reason;
mod scores;

pub use branch::{BranchQuery, BranchView, LeafRulesQuery, LeafRulesView};
pub use coefficients::{CoefficientsQuery, CoefficientsView};
pub use compare::{DepthSweepQuery, DepthSweepView, VersusQuery, VersusView};
pub use influence::{DependenceQuery, DependenceView, RelianceQuery, ShuffleQuery, ShuffleView};
pub use map::{FeatureMapQuery, FeatureMapView};
pub(super) use paired::shortfall;
pub use reason::{ReasonQuery, ReasonView};
pub use scores::{FlaggingQuery, FlaggingView, MistakesQuery, MistakesView};
pub use scores::{ResidualsQuery, ResidualsView};

use coppice::{Model, Node};

use crate::{Result, count_within};

/// The place of the first of the largest values.
fn largest(values: &[f64]) -> usize {
    (0..values.len()).fold(0, |best, at| if values[at] > values[best] { at } else { best })
}

/// The places of the `most` largest positive values, in their own order.
fn leading(mut values: Vec<f64>, most: usize) -> Vec<usize> {
    for _ in 0..most.min(values.len()) {
        let best = largest(&values);
        values[best] = -values[best].abs();
    }
    (0..values.len()).filter(|&at| values[at] < 0.0).collect()
}

/// What one row's outputs come to: the index of the likeliest class, or the number.
fn answer(model: &Model, outputs: &[f64]) -> f64 {
    if model.classes().is_empty() { outputs[0] } else { largest(outputs) as f64 }
}

fn class_names(model: &Model) -> Vec<String> {
    model.classes().iter().map(ToString::to_string).collect()
}

fn feature_of(model: &Model, feature: usize) -> Result<usize> {
    count_within("feature", feature, 0..=model.features().len() - 1)
}

/// The key that a `TreeView` gives to the last of these nodes, which begin at the root.
fn key_of(lineage: &[Node<'_>]) -> String {
    let mut key = String::from("0");
    for pair in lineage.windows(2) {
        let elder = pair[0].children().take_while(|child| child.index() != pair[1].index());
        key += &format!(".{}", elder.count());
    }
    key
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_leading_values_keep_their_order_and_leave_out_zeros() {
        assert_eq!(leading(vec![3.0, 1.0, 0.0, 7.0], 2), [0, 3]);
        assert_eq!(leading(vec![3.0, 1.0, 0.0, 7.0], 9), [0, 1, 3]);
    }
}

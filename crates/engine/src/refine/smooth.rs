//! A soft tree as a smooth function of its parameters, all on standardised scales.

use super::Training;
use crate::float::softmax;
use crate::{Rule, Split, Tree};

/// An oblique gate may turn towards every feature, if there are no more than this.
const MOST_FREE_TERMS: usize = 64;

/// A gate or a leaf: some features, and where its parameters start in the list of all.
#[derive(Clone, Default)]
pub(super) struct Part {
    pub features: Vec<usize>,
    pub centres: Vec<f64>,
    pub start: usize,
}

/// A gate's parameters are its threshold, then its direction, which counts only up to its length.
/// A leaf's are each output's intercept and slopes; for classes, outputs are scores.
pub(super) struct Smooth<'a> {
    pub training: &'a Training<'a>,
    pub tree: &'a Tree,
    /// By rule; `None` if it is hard.
    pub gates: Vec<Option<Part>>,
    /// Each with its node's index.
    pub leaves: Vec<(usize, Part)>,
    /// A number's mean and standard deviation, after `target_scale`.
    pub target: (f64, f64),
}

impl<'a> Smooth<'a> {
    pub fn new(training: &'a Training<'a>, tree: &'a Tree) -> (Self, Vec<f64>) {
        let Training { scales, sample, data, target_scale, .. } = training;
        let number = |row| data.target_of(row) * target_scale;
        let mean = sample.mean(&number);
        let spread = sample.mean(&|row| (number(row) - mean) * (number(row) - mean)).sqrt();
        let target = if tree.width == 1 { (mean, spread) } else { (0.0, 1.0) };
        let mut parameters = Vec::new();

        let turns = training.growth.switches.split == Split::Oblique
            && scales.usable.len() <= MOST_FREE_TERMS;
        let gate = |rule: &Rule| {
            let spread = Some(training.spread_of(rule)).filter(|&spread| spread > 0.0)?;
            let mut features = scales.usable.clone();
            features.retain(|&feature| turns || rule.weight_on(feature) != 0.0);
            let start = parameters.len();
            parameters.push(-rule.margin(&scales.centres)? / spread);
            parameters.extend(
                features.iter().map(|&at| rule.weight_on(at) * scales.spreads[at] / spread),
            );
            Some(Part {
                centres: features.iter().map(|&at| scales.centres[at]).collect(),
                features,
                start,
            })
        };
        let gates = tree.rules.iter().map(gate).collect();

        let mut leaves = Vec::new();
        for leaf in tree.nodes().filter(|node| node.is_leaf()) {
            let mut part = Part { start: parameters.len(), ..Part::default() };
            let score =
                |&value: &f64| if tree.width == 1 { value } else { libm::log(value.max(1e-4)) };
            let mut coefficients: Vec<f64> = leaf.value().iter().map(score).collect();
            if let Some(linear) = leaf.linear().cloned() {
                (part.features, part.centres, coefficients) =
                    (linear.features, linear.centres, linear.coefficients);
            }
            for line in coefficients.chunks(part.features.len() + 1) {
                parameters.push((line[0] * target_scale - target.0) / target.1);
                let slopes = line[1..].iter().zip(&part.features);
                parameters.extend(
                    slopes.map(|(slope, &at)| slope * target_scale * scales.spreads[at] / target.1),
                );
            }
            leaves.push((leaf.index(), part));
        }
        (Self { training, tree, gates, leaves, target }, parameters)
    }

    /// The tree that has these parameters, unless one of its numbers would overflow.
    pub fn tree_of(&self, parameters: &[f64]) -> Option<Tree> {
        let Training { scales, target_scale, growth, .. } = self.training;
        let mut tree = self.tree.clone();
        for (rule, gate) in tree.rules.iter_mut().zip(&self.gates) {
            let Some(Part { features, start, .. }) = gate else { continue };
            if features.len() > 1 {
                let terms = scales.terms(features, &parameters[start + 1..][..features.len()])?;
                *rule = Rule::Oblique { terms, threshold: 0.0, missing: rule.missing() };
            }
            *rule.threshold_mut()? = 0.0;
            let threshold =
                rule.margin(&scales.centres)? + parameters[*start] * self.training.spread_of(rule);
            *rule.threshold_mut()? = threshold.is_finite().then_some(threshold + 0.0)?;
        }
        for (node, Part { features, start, .. }) in &self.leaves {
            let mut lines = parameters[*start..][..tree.width * (features.len() + 1)].to_vec();
            for line in lines.chunks_mut(features.len() + 1) {
                line[0] = (line[0] * self.target.1 + self.target.0) / target_scale;
                for (slope, &at) in line[1..].iter_mut().zip(features) {
                    *slope *= self.target.1 / scales.spreads[at] / target_scale;
                }
            }
            lines.iter_mut().try_for_each(|value| value.is_finite().then(|| *value += 0.0))?;
            if let Some(Some(linear)) = tree.linear_leaves.get_mut(*node) {
                linear.coefficients = lines;
            } else {
                if tree.width > 1 {
                    softmax(&mut lines);
                }
                tree.values[node * tree.width..][..tree.width].copy_from_slice(&lines);
            }
        }
        Some(tree.with_gates(|rule| growth.switches.temperature * self.training.spread_of(rule)))
    }
}

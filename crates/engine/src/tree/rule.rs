use serde::{Deserialize, Serialize};

use crate::Feature;
use crate::float::first_largest;

/// The question that a split node asks of a row. Branches count from 0, on the left.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rule {
    /// Left when the feature is at most the threshold.
    Threshold {
        /// The feature's index.
        feature: usize,
        /// The largest value that goes left.
        threshold: f64,
        /// The branch that a missing value takes.
        missing: usize,
    },
    /// Left when a weighted sum of features is at most the threshold.
    Oblique {
        /// Each feature's index, with its weight. In training the sum had a spread of about 1.
        terms: Vec<(usize, f64)>,
        /// The largest sum that goes left.
        threshold: f64,
        /// The branch that a row takes if any of those features is missing.
        missing: usize,
    },
    /// Left when the feature has a value, right when it is missing.
    Present {
        /// The feature's index.
        feature: usize,
    },
    /// Each level of a categorical feature has its branch.
    Levels {
        /// The feature's index.
        feature: usize,
        /// The levels that the node saw in training, in rising order, each with its branch.
        levels: Vec<(u32, u32)>,
        /// The number of branches.
        branches: usize,
        /// The branch that a missing value or any other level takes.
        missing: usize,
    },
}

impl Rule {
    /// The branch that a row takes. Every quicker way of routing must agree with this.
    #[inline(always)]
    pub fn branch(&self, row: &[f64]) -> usize {
        self.branch_of_value(match self {
            Self::Oblique { terms, .. } => project(terms, row),
            Self::Threshold { feature, .. }
            | Self::Present { feature }
            | Self::Levels { feature, .. } => row[*feature],
        })
    }

    /// The branch for a value of the rule's feature, or of its weighted sum.
    #[inline(always)]
    pub(crate) fn branch_of_value(&self, value: f64) -> usize {
        match *self {
            _ if value.is_nan() => self.missing(),
            Self::Threshold { threshold, .. } | Self::Oblique { threshold, .. } => {
                usize::from(value > threshold)
            }
            Self::Present { .. } => 0,
            Self::Levels { ref levels, missing, .. } => levels
                .binary_search_by_key(&(value as u32), |&(level, _)| level)
                .map_or(missing, |place| levels[place].1 as usize),
        }
    }

    /// How far a row lies to the right of a threshold, in the rule's units. `None` for other
    /// rules, and if a value is missing.
    #[inline]
    pub fn margin(&self, row: &[f64]) -> Option<f64> {
        let margin = match self {
            Self::Threshold { feature, threshold, .. } => row[*feature] - threshold,
            Self::Oblique { terms, threshold, .. } => project(terms, row) - threshold,
            Self::Present { .. } | Self::Levels { .. } => return None,
        };
        (!margin.is_nan()).then_some(margin)
    }

    /// How much the [`margin`](Self::margin) grows with a feature.
    pub fn weight_on(&self, feature: usize) -> f64 {
        match self {
            Self::Threshold { feature: own, .. } => f64::from(*own == feature),
            Self::Oblique { terms, .. } => {
                terms.iter().find(|term| term.0 == feature).map_or(0.0, |term| term.1)
            }
            Self::Present { .. } | Self::Levels { .. } => 0.0,
        }
    }

    /// The branch that a missing value takes.
    pub fn missing(&self) -> usize {
        match *self {
            Self::Threshold { missing, .. }
            | Self::Oblique { missing, .. }
            | Self::Levels { missing, .. } => missing,
            Self::Present { .. } => 1,
        }
    }

    pub(crate) fn threshold_mut(&mut self) -> Option<&mut f64> {
        match self {
            Self::Threshold { threshold, .. } | Self::Oblique { threshold, .. } => Some(threshold),
            Self::Present { .. } | Self::Levels { .. } => None,
        }
    }

    /// The number of branches.
    pub fn branches(&self) -> usize {
        match *self {
            Self::Levels { branches, .. } => branches,
            _ => 2,
        }
    }

    /// The feature that the rule looks at, if it looks at just one.
    pub fn feature(&self) -> Option<usize> {
        match *self {
            Self::Threshold { feature, .. }
            | Self::Present { feature }
            | Self::Levels { feature, .. } => Some(feature),
            Self::Oblique { .. } => None,
        }
    }

    /// For each branch, the names of the levels that the rule lists for it.
    pub fn level_names<'a>(&self, features: &'a [Feature]) -> Vec<Vec<&'a str>> {
        let mut names = vec![Vec::new(); self.branches()];
        if let Self::Levels { feature, levels, .. } = self
            && let Some(known) = &features[*feature].levels
        {
            for &(level, branch) in levels {
                names[branch as usize].push(known[level as usize].as_str());
            }
        }
        names
    }

    /// Sends missing values down the branch with most weight; of tied branches, the last.
    /// `children` holds each branch's weight, for one node after another that share the rule.
    pub(crate) fn send_missing_to_heaviest(&mut self, children: impl Iterator<Item = f64>) {
        let (mut two, mut many) = ([0.0; 2], Vec::new());
        // Most rules have two branches, and are made too often to allocate.
        let weights = match self.branches() {
            2 => &mut two[..],
            branches => {
                many.resize(branches, 0.0);
                &mut many[..]
            }
        };
        children
            .zip((0..weights.len()).cycle())
            .for_each(|(weight, branch)| weights[branch] += weight);
        let branch = weights.len() - 1 - first_largest(weights.iter().rev().copied());
        if let Self::Threshold { missing, .. }
        | Self::Oblique { missing, .. }
        | Self::Levels { missing, .. } = self
        {
            *missing = branch;
        }
    }
}

#[inline]
pub(crate) fn project(terms: &[(usize, f64)], row: &[f64]) -> f64 {
    terms.iter().fold(0.0, |sum, &(feature, weight)| sum + weight * row[feature])
}

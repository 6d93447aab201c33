//! A trained model, which knows its columns and classes but not its learner.

mod average;
mod boosted;
mod log_linear;
mod predict;
mod saved;
mod vote;

pub(crate) use average::Average;
pub use boosted::{Boosted, Loss};
pub use log_linear::{Factor, Family, LogLinear, Part};
pub use predict::Predictions;
pub use vote::Vote;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::{Dataset, Feature, Label, Task, Tree};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub(crate) enum Body {
    Tree(Tree),
    Forest { trees: Vec<Tree>, oob_score: Option<f64> },
    Boost(Boosted),
    LogLinear(LogLinear),
}

/// A trained model of any kind.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    features: Vec<Feature>,
    /// Empty in regression.
    classes: Vec<Label>,
    body: Body,
}

impl Model {
    pub(crate) fn new(data: &Dataset, body: Body) -> Self {
        let mut features = data.table().features().to_vec();
        for (index, feature) in features.iter_mut().enumerate() {
            // A column of nothing but gaps is not known to hold numbers: it has no levels yet.
            if data.table().column(index).all(f64::is_nan) {
                feature.levels = Some(Vec::new());
            }
        }
        Self { features, classes: data.classes().to_vec(), body }
    }

    /// The kind of model, as the `model` option names it.
    pub fn kind(&self) -> &'static str {
        match self.body {
            Body::Tree(_) => "tree",
            Body::Forest { .. } => "forest",
            Body::Boost(_) => "boost",
            Body::LogLinear(LogLinear { family, .. }) => family.name(),
        }
    }

    /// The columns that it was trained on.
    pub fn features(&self) -> &[Feature] {
        &self.features
    }

    /// The classes, sorted. Empty in regression.
    pub fn classes(&self) -> &[Label] {
        &self.classes
    }

    /// Whether it predicts classes or numbers.
    pub fn task(&self) -> Task {
        if self.classes.is_empty() { Task::Regression } else { Task::Classification }
    }

    /// Its one tree, or the members of its ensemble. A linear model has none.
    pub fn trees(&self) -> &[Tree] {
        match &self.body {
            Body::Tree(tree) => std::slice::from_ref(tree),
            Body::Forest { trees, .. } | Body::Boost(Boosted { trees, .. }) => trees,
            Body::LogLinear(_) => &[],
        }
    }

    /// The tree of a model that is a single tree.
    pub fn tree(&self) -> Result<&Tree> {
        match &self.body {
            Body::Tree(tree) => Ok(tree),
            _ => Err(Error::Unsupported { what: "this call".into(), needed: "a single tree" }),
        }
    }

    /// A model of the same columns and classes that predicts with `tree` alone: one of this
    /// model's members, say, or a pruned copy.
    pub fn with_tree(&self, tree: Tree) -> Self {
        // A booster's members predict scores, whatever the booster does.
        let classes =
            if tree.width == self.classes.len() { self.classes.clone() } else { Vec::new() };
        Self { classes, ..self.with_body(Body::Tree(tree)) }
    }

    fn with_body(&self, body: Body) -> Self {
        Self { features: self.features.clone(), classes: self.classes.clone(), body }
    }

    /// A forest's accuracy or R² on the training rows, each judged by the trees that did not draw
    /// it. `None` for other models, or if there are too few such rows.
    pub fn oob_score(&self) -> Option<f64> {
        match self.body {
            Body::Forest { oob_score, .. } => oob_score,
            _ => None,
        }
    }

    /// The numbers predicted for each row: a share for each class, or one.
    fn width(&self) -> usize {
        self.classes.len().max(1)
    }
}

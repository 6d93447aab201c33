//! Exact, fast decision trees, forests and boosters.
//!
//! Build a [`Table`], give it a target to make a [`Dataset`], and fit it with [`TreeOptions`],
//! [`ForestOptions`] or [`BoostOptions`]. The [`Model`] predicts, is scored, and shows its [`Tree`]s.
//!
//! ```
//! use coppice::{Column, Dataset, Table, TreeOptions};
//!
//! let weather = Table::from_columns([
//!     Column::categorical("sky", ["sun", "sun", "rain", "rain", "cloud"]),
//!     Column::numeric("wind", [Some(5.0), Some(40.0), Some(10.0), None, Some(8.0)]),
//! ])?;
//! let data = Dataset::classification(weather, ["walk", "stay", "stay", "stay", "walk"])?;
//! let model = TreeOptions::new().max_depth(2).fit(&data)?;
//!
//! let today = Table::from_columns([
//!     Column::categorical("sky", ["cloud"]),
//!     Column::numeric("wind", [6.0]),
//! ])?;
//! assert_eq!(model.predict(&today)?.labels(), ["walk"]);
//! # Ok::<(), coppice::Error>(())
//! ```

#![warn(missing_docs)]

mod boost;
mod counts;
mod data;
mod error;
mod explain;
mod fit;
mod float;
mod grow;
mod linear;
mod metrics;
mod model;
mod options;
mod partition;
mod random;
mod rank;
mod refine;
mod score;
mod sort;
mod split;
mod tree;
mod validation;

pub use boost::Booster;
pub use data::{Column, Dataset, Feature, Label, MAX_CLASSES, Table, Task};
pub use error::{Error, Result};
pub use explain::{Condition, Importance, Shap, WeightedPath};
pub use fit::{CandidateCut, Forester};
pub use float::{round_to_digits, sigmoid};
pub use grow::{Choice, Plan};
pub use metrics::{Confusion, Curve, CurvePoint, Evaluation, Metric, share_interval};
pub use model::{Boosted, Loss, Model, Predictions, Vote};
pub use model::{Factor, Family, LogLinear, Part};
pub use options::{
    Balance, BoostOptions, Criterion, ForestOptions, MaxFeatures, Options, Setting, TreeOptions,
};
pub use options::{CountOptions, Method};
pub use options::{Leaf, Routing, Rules, Split};
pub use tree::{LinearLeaf, Node, PackedTree, PruningStep, Rule, Tree};
pub use validation::{CrossValidation, Holdout, PruningCurve, ValidatedStep};

/// Runs the Rust examples of the project's manual as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/library.md")]
struct Manual;

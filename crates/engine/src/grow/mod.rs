//! Growing a tree from a data set. Nothing here outlives the fit.

mod candidate;
mod choose;
mod columns;
mod grower;
mod oblique;
mod plan;
mod queue;
mod ranks;
mod residual;
mod restate;
mod shared;

pub(crate) use columns::Columns;
pub(crate) use grower::{Grower, Growth};
pub(crate) use oblique::MOST_TERMS;
pub use plan::{Choice, Plan};
pub(crate) use residual::Residual;

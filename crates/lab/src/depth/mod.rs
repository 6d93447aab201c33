//! The experiments of "Why so deep?", after Panton, Leech and Aitchison (arXiv 2302.04081).

mod contest;
mod failed_ideas;
mod interactions;
mod misfit;
mod real_counts;
mod saturation;
mod scaling;
mod scenario;
mod study;
mod world;

pub use failed_ideas::{FailedIdeasQuery, FailedIdeasView};
pub use interactions::{InteractionsQuery, InteractionsView};
pub use real_counts::{RealCountsQuery, RealCountsView};
pub use saturation::{SaturationQuery, SaturationView};
pub use scaling::{ScalingQuery, ScalingView};
pub use scenario::{ScenarioQuery, ScenarioView};

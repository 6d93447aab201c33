//! Tables and targets, checked once so that the rest of the engine can trust them.

mod align;
mod dataset;
mod groups;
mod label;
mod table;
mod target;

pub use dataset::Dataset;
pub(crate) use dataset::rows_with_weight;
pub(crate) use groups::refine_groups;
pub use label::Label;
pub use table::{Column, Feature, Table};
pub(crate) use target::Target;
pub use target::{MAX_CLASSES, Task};

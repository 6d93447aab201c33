//! What the figures ask for: toy data, pictures of models, and each lesson's experiment.

mod basics;
mod beyond;
mod boosting;
mod clock;
mod cutoff;
mod depth;
mod edit;
mod error;
mod forecast;
mod memory;
mod paint;
pub mod query;
mod random;
mod rare;
mod sample;
mod series;
mod space;
pub mod toy;
mod view;
mod workbench;

pub use error::{Error, Result, count_within, within};
pub use memory::Lab;
pub use sample::StoredColumn;

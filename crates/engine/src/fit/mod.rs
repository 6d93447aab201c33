//! From options and data to a model.

mod boost;
mod forest;
mod forester;
mod inspect;
mod members;
mod sampling;
mod tree;

pub use forester::Forester;
pub use inspect::CandidateCut;

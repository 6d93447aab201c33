//! The reader's own table. Every query carries a [`Setup`], and starts from [`Lab::fitted`].

mod bench;
mod bins;
pub mod card;
pub mod drawing;
mod edits;
pub mod giveaway;
pub mod headline;
pub mod outline;
pub mod profile;
mod pruning;
mod sampling;
pub mod saving;
mod setup;
pub mod sheet;
mod split;
pub mod training;
pub mod understand;

#[cfg(test)]
mod tests;

pub use bench::Fitted;
pub use edits::HandEdit;
pub use setup::{Question, Setup};
pub use split::Split;

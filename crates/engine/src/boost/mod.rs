//! Newton boosting on histograms.

mod bins;
mod booster;
mod grower;
mod histogram;
mod objective;
mod search;
mod summer;

pub use booster::Booster;

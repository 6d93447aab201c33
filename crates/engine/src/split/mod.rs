//! Finding the best way to part a node's rows on one column.

mod categories;
mod judge;
mod level;
mod scan;
mod search;

pub(crate) use judge::Judge;
pub(crate) use level::Level;
pub(crate) use scan::Bucket;
pub(crate) use search::{Parting, Scan, Search, Searcher};

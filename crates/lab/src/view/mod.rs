//! The pieces that views are made of. Each is drawn by one module of the pages.

mod any_leaves;
mod array;
mod leeway;
mod picture;
mod points;
mod region;
mod sum;
mod surface;
mod tree;
mod wording;

pub use any_leaves::Slope;
pub use array::{Bytes, Floats};
pub use leeway::Leeway;
pub use picture::Picture;
pub use points::Points;
pub use surface::{Bounds, Contour, Surface};
pub use tree::{NodeView, TreeView};
pub use wording::{
    Plain, Wording, compared, comparison_on, describe, name_of, printed, short_threshold,
};

/// The least and the greatest of some numbers; of none, infinity and its negative.
pub(crate) fn extent(values: &mut dyn Iterator<Item = f64>) -> [f64; 2] {
    let nothing = [f64::INFINITY, f64::NEG_INFINITY];
    values.fold(nothing, |[low, high], value| [low.min(value), high.max(value)])
}

/// The place of the least value; of equal ones, the first.
pub(crate) fn first_least(values: &[f64]) -> usize {
    (0..values.len()).fold(0, |best, at| if values[at] < values[best] { at } else { best })
}

/// Each row's class index or number.
pub(crate) fn targets(data: &coppice::Dataset) -> Floats {
    (0..data.len()).map(|row| data.target_of(row)).collect()
}

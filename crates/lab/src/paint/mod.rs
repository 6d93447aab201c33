//! Pictures of what a model predicts over a plane.

mod contour;
mod leaves;

use crate::view::{Bounds, Bytes, Surface};

/// A number at the centre of each pixel of a square picture, row by row from the top.
#[derive(Clone, Debug)]
pub struct Field {
    pub size: usize,
    pub bounds: Bounds,
    pub values: Vec<f32>,
}

impl Field {
    /// Asks for the value at each pixel.
    pub fn of_places(bounds: Bounds, size: usize, value: &mut dyn FnMut([f64; 2]) -> f64) -> Self {
        let mut field = Self { size, bounds, values: Vec::with_capacity(size * size) };
        for pixel in 0..size * size {
            field.values.push(value(field.centre(pixel)) as f32);
        }
        field
    }

    /// The picture of a field whose values are shares.
    pub fn surface(&self) -> Surface {
        // Adding 2²³ leaves the rounded number in a float's lowest bits, and vectorises.
        let shade = |value: &f32| (value.clamp(0.0, 1.0) * 255.0 + 8_388_608.0).to_bits() as u8;
        Surface { size: self.size, shades: Bytes(self.values.iter().map(shade).collect()) }
    }

    /// The place on the plane of the pixel with this index in `values`.
    pub fn centre(&self, pixel: usize) -> [f64; 2] {
        self.place((pixel % self.size) as f64, (pixel / self.size) as f64)
    }

    /// The place on the plane of a column and a row, either of which may lie between pixels.
    fn place(&self, column: f64, row: f64) -> [f64; 2] {
        let Bounds { x: [left, right], y: [bottom, top] } = self.bounds;
        let along = |pixel: f64| (pixel + 0.5) / self.size as f64;
        [left + along(column) * (right - left), top - along(row) * (top - bottom)]
    }
}

//! The inputs and outputs of a linear fit, on scales at which it is well behaved.

use super::{Sample, Scales};
use crate::float::{largest_magnitude, unit_scale};
use crate::sort::Sorter;
use crate::{Dataset, LinearLeaf};

/// For each row of a sample: 1, then some features, centred on the sample and standardised.
/// A missing value stands at the centre.
pub(crate) struct Design {
    pub features: Vec<usize>,
    pub centres: Vec<f64>,
    values: Vec<f64>,
}

impl Design {
    pub fn new(data: &Dataset, scales: &Scales, sample: &Sample, features: Vec<usize>) -> Self {
        let table = data.table();
        let centres: Vec<f64> =
            features.iter().map(|&at| sample.mean(&|row| table.row(row)[at])).collect();
        let mut values = Vec::with_capacity(sample.rows.len() * (features.len() + 1));
        for (row, _) in sample.iter() {
            values.push(1.0);
            values.extend(features.iter().zip(&centres).map(|(&feature, centre)| {
                let distance = (table.row(row)[feature] - centre) / scales.spreads[feature];
                if distance.is_nan() { 0.0 } else { distance }
            }));
        }
        Self { features, centres, values }
    }

    /// The intercept and the features.
    pub fn width(&self) -> usize {
        self.features.len() + 1
    }

    pub fn rows(&self) -> std::slice::ChunksExact<'_, f64> {
        self.values.chunks_exact(self.width())
    }

    /// Coefficients on this design, one row of them for each output, in the features' own units;
    /// `None` if those overflow.
    pub fn leaf(self, scales: &Scales, mut coefficients: Vec<f64>) -> Option<LinearLeaf> {
        for row in coefficients.chunks_mut(self.width()) {
            row[1..]
                .iter_mut()
                .zip(&self.features)
                .for_each(|(slope, &at)| *slope /= scales.spreads[at]);
        }
        let mut leaf = LinearLeaf { features: self.features, centres: self.centres, coefficients };
        let mut numbers = leaf.centres.iter_mut().chain(&mut leaf.coefficients);
        numbers.try_for_each(|number| number.is_finite().then(|| *number += 0.0)).map(|()| leaf)
    }
}

/// For each row of a sample, what least squares should predict: its number, or 1 for its class and
/// 0 for the others. Of two classes only the second is kept. Each is centred on the sample.
pub(crate) struct Responses {
    pub width: usize,
    pub centres: Vec<f64>,
    /// What a number was multiplied by.
    pub scale: f64,
    values: Vec<f64>,
}

impl Responses {
    pub fn new(data: &Dataset, sample: &Sample) -> Self {
        let classes = data.classes().len();
        let width = if classes > 2 { classes } else { 1 };
        let targets = sample.iter().map(|(row, _)| data.target_of(row));
        let scale = if classes == 0 { unit_scale(largest_magnitude(targets)) } else { 1.0 };
        let raw = |row, output: usize| match classes {
            0..=2 => data.target_of(row) * scale,
            _ => f64::from(data.target_of(row) == output as f64),
        };
        let centres: Vec<f64> =
            (0..width).map(|output| sample.mean(&|row| raw(row, output))).collect();
        let mut values = Vec::with_capacity(sample.rows.len() * width);
        for (row, _) in sample.iter() {
            values.extend(
                centres.iter().enumerate().map(|(output, centre)| raw(row, output) - centre),
            );
        }
        Self { width, centres, scale, values }
    }

    pub fn rows(&self) -> std::slice::ChunksExact<'_, f64> {
        self.values.chunks_exact(self.width)
    }

    /// Up to `most` usable features, in order: those whose values or squares follow the responses
    /// most closely. A fit's cost grows with the square of their number.
    pub fn strongest(
        &self,
        data: &Dataset,
        scales: &Scales,
        sample: &Sample,
        most: usize,
    ) -> Vec<usize> {
        if scales.usable.len() <= most {
            return scales.usable.clone();
        }
        let weakness = |&feature: &usize| {
            let design = Design::new(data, scales, sample, vec![feature]);
            let mut equations = super::Equations::default();
            equations.clear(3, self.width);
            let mut pulls = vec![0.0; self.width];
            for ((z, response), &weight) in design.rows().zip(self.rows()).zip(&sample.weights) {
                pulls
                    .iter_mut()
                    .zip(response)
                    .for_each(|(pull, response)| *pull = weight * response);
                equations.add(&[1.0, z[1], z[1] * z[1]], weight, &pulls);
            }
            -equations.explained([0.0; 2])
        };
        let mut ranked = Vec::new();
        Sorter::default()
            .rank(&scales.usable.iter().map(weakness).collect::<Vec<_>>(), &mut ranked);
        let mut chosen = vec![false; ranked.len()];
        ranked[..most].iter().for_each(|entry| chosen[entry.row as usize] = true);
        scales
            .usable
            .iter()
            .zip(chosen)
            .filter_map(|(&feature, chosen)| chosen.then_some(feature))
            .collect()
    }
}

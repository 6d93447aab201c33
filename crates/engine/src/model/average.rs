//! The mean of several trees' predictions.

use crate::Tree;
use crate::tree::Rows;

#[derive(Clone, Debug)]
pub(crate) struct Average {
    width: usize,
    /// A power of two that keeps sums of the largest floats finite.
    scale: f64,
    /// Numbers are summed as distances from the first tree's, so trees that agree average to
    /// exactly what they agree on, and a large offset costs no precision. Shares need none.
    origins: Vec<f64>,
    sums: Vec<f64>,
}

impl Average {
    /// Prepares to average up to `most` trees, on the same rows each time.
    pub fn new(first: &Tree, most: usize, rows: Rows<'_>) -> Self {
        let width = first.width;
        let scale = 0.5 / most.next_power_of_two() as f64;
        let mut origins = Vec::new();
        if width == 1 {
            first.predict_each(rows, &rows.all(), |_, value| origins.push(scale * value[0]));
        }
        Self { width, scale, origins, sums: vec![0.0; rows.len() * width] }
    }

    /// Counts a tree's predictions for the picked rows.
    pub fn add(&mut self, tree: &Tree, rows: Rows<'_>, picked: &[u32]) {
        let Self { scale, origins, sums, .. } = self;
        tree.predict_each(rows, picked, |row, value| match value {
            [number] => sums[row] += *scale * number - origins[row],
            shares => {
                let sums = &mut sums[row * shares.len()..][..shares.len()];
                sums.iter_mut().zip(shares).for_each(|(sum, share)| *sum += share);
            }
        });
    }

    /// The means, given how many trees were added for each row.
    pub fn finish(mut self, trees_of: impl Fn(usize) -> usize) -> Vec<f64> {
        for (row, sums) in self.sums.chunks_mut(self.width).enumerate() {
            let trees = trees_of(row).max(1) as f64;
            sums.iter_mut().for_each(|sum| *sum /= trees);
            if let [mean] = sums {
                *mean = ((self.origins[row] + *mean) / self.scale).clamp(f64::MIN, f64::MAX);
            }
        }
        self.sums
    }
}

//! Paints trees leaf by leaf instead of pixel by pixel. Each rectangle marks only its corners in
//! an array of differences, and one running sum then fills in all the trees at once.

use coppice::{Node, Rule, Tree};

use super::Field;
use crate::view::Bounds;

/// Whole numbers add up exactly, so a region of one value comes out perfectly flat.
const STEPS: f64 = (1 << 30) as f64;

impl Field {
    /// The mean over trees of their leaves' `share`. That mean must lie between −1 and 1.
    pub fn of_leaves(
        trees: &[Tree],
        bounds: Bounds,
        size: usize,
        share: impl Fn(Node<'_>) -> f64,
    ) -> Self {
        let mut field = Self { size, bounds, values: Vec::with_capacity(size * size) };
        let stride = size + 1;
        let mut differences = vec![0_i32; stride * stride];
        let mut open = Vec::new();
        for tree in trees {
            open.push((tree.root(), [[0, size]; 2]));
            while let Some((node, spans)) = open.pop() {
                if let Some(&Rule::Threshold { feature, threshold, .. }) = node.rule() {
                    let [start, end] = spans[feature];
                    let cut = field.pixels_up_to(feature, threshold).clamp(start, end);
                    for (child, span) in node.children().zip([[start, cut], [cut, end]]) {
                        let mut spans = spans;
                        spans[feature] = span;
                        open.push((child, spans));
                    }
                    continue;
                }
                let amount = (share(node) * STEPS / trees.len() as f64) as i32;
                let [[left, right], [bottom, top]] = spans;
                for (height, amount) in [(top, amount), (bottom, -amount)] {
                    let row = &mut differences[(size - height) * stride..];
                    row[left] = row[left].wrapping_add(amount);
                    row[right] = row[right].wrapping_sub(amount);
                }
            }
        }
        let mut sums = vec![0_i32; size];
        for row in differences.chunks(stride).take(size) {
            let mut across = 0_i32;
            for (sum, &difference) in sums.iter_mut().zip(row) {
                across = across.wrapping_add(difference);
                *sum = sum.wrapping_add(across);
            }
            field.values.extend(sums.iter().map(|&sum| sum as f32 / STEPS as f32));
        }
        field
    }

    /// The second class's probability under a tree or a forest on two features.
    pub fn of_probability(trees: &[Tree], bounds: Bounds, size: usize) -> Self {
        Self::of_leaves(trees, bounds, size, |leaf| leaf.value()[1])
    }

    /// How many pixels along an axis have their centres at or below a value.
    fn pixels_up_to(&self, axis: usize, value: f64) -> usize {
        let [low, high] = [self.bounds.x, self.bounds.y][axis];
        ((value - low) / (high - low) * self.size as f64 + 0.5) as usize
    }
}

#[cfg(test)]
mod tests {
    use coppice::{ForestOptions, Table};

    use super::*;
    use crate::toy::{SQUARE, Shape, Toy};

    #[test]
    fn painting_leaves_equals_predicting_each_pixel() {
        let data = Toy { shape: Shape::Spiral, noise: 0.3, seed: 5 }.data().unwrap();
        let model = ForestOptions::new().trees(9).fit(&data.train).unwrap();
        let field = Field::of_probability(model.trees(), SQUARE, 50);
        let centres = (0..2500).map(|pixel| field.centre(pixel));
        let predicted = model.predict(&Table::from_rows(centres).unwrap()).unwrap();
        for (painted, shares) in field.values.iter().zip(predicted.values().chunks(2)) {
            assert!((f64::from(*painted) - shares[1]).abs() < 1e-6);
        }
    }
}

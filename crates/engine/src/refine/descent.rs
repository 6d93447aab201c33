//! Gradient descent on a soft tree's gates and leaves, by Adam (Kingma and Ba, 2015).

use rand::seq::SliceRandom;

use super::Training;
use super::smooth::Smooth;
use crate::Tree;
use crate::grow::Grower;
use crate::random::Seed;

const RATE: f64 = 0.07;
const MOMENTUM: f64 = 0.9;
const MEMORY: f64 = 0.99;

/// A step looks at no more rows than this. Larger samples are gone through in turn.
const BATCH: usize = 2048;

impl Training<'_> {
    pub(super) fn descend(&self, grower: &mut Grower<'_>, start: &Tree) -> Tree {
        let (smooth, mut parameters) = Smooth::new(self, start);
        let mut order: Vec<usize> = (0..self.sample.rows.len()).collect();
        let whole = order.len() <= BATCH;
        if !whole {
            order.shuffle(&mut Seed(0).rng());
        }
        let steps = self.growth.switches.refine_steps;
        let (mut gradient, mut moments) = (parameters.clone(), vec![(0.0, 0.0); parameters.len()]);
        let (mut best, mut least, mut faded) = (parameters.clone(), f64::INFINITY, (1.0, 1.0));
        let mut noise = None;
        for (step, batch) in
            order.chunks_exact(order.len().min(BATCH)).cycle().take(steps + 1).enumerate()
        {
            let error = smooth.loss(&parameters, batch, &mut gradient);
            let noise = *noise.get_or_insert(error / order.len() as f64);
            let loss = error + smooth.penalty(&parameters, noise, &mut gradient);
            // Batches differ too much to be compared, so their noise is calmed by a falling rate.
            if loss < least || (!whole && loss.is_finite()) {
                least = loss;
                best.clone_from(&parameters);
            }
            let rate =
                if whole { RATE } else { RATE * (2.0 - 2.0 * step as f64 / steps as f64).min(1.0) };
            faded = (faded.0 * MOMENTUM, faded.1 * MEMORY);
            for ((parameter, pull), (mean, square)) in
                parameters.iter_mut().zip(&gradient).zip(&mut moments)
            {
                *mean += (1.0 - MOMENTUM) * (pull - *mean);
                *square += (1.0 - MEMORY) * (pull * pull - *square);
                let size = (*square / (1.0 - faded.1)).sqrt() + 1e-6;
                *parameter -= rate * *mean / (1.0 - faded.0) / size;
            }
        }
        let Some(mut tree) = smooth.tree_of(&best) else { return start.clone() };
        let learned = tree.values.clone();
        grower.restate(&mut tree, self.weights);
        for leaf in start.nodes().filter(|node| node.is_leaf() && node.linear().is_none()) {
            let place = leaf.index() * tree.width..(leaf.index() + 1) * tree.width;
            tree.values[place.clone()].copy_from_slice(&learned[place]);
        }
        tree
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;
    use crate::linear::Scales;
    use crate::{Dataset, Leaf, Routing, Rules, Split, Table, TreeOptions};

    fn data(classes: u32) -> Dataset {
        let mut rng = Seed(3).rng();
        let mut values: Vec<f64> = (0..240).map(|_| rng.random_range(-3.0..5.0)).collect();
        values[7] = f64::NAN;
        let table = Table::from_values(values, 3).unwrap();
        let signal: Vec<f64> = table.rows().map(|row| (row[0] * row[2]).abs()).collect();
        match classes {
            0 => Dataset::regression(table, signal).unwrap(),
            _ => {
                Dataset::classification(table, signal.iter().map(|&y| y as u32 % classes)).unwrap()
            }
        }
    }

    #[test]
    fn gradients_match_finite_differences() {
        for (case, data) in (0..8).flat_map(|case| [0, 2, 3].map(|classes| (case, data(classes)))) {
            let options = TreeOptions::new()
                .routing(Routing::Soft)
                .split([Split::Axis, Split::Oblique][case & 1])
                .rules([Rules::Independent, Rules::Shared][case >> 1 & 1])
                .leaf([Leaf::Constant, Leaf::Linear][case >> 2])
                .max_depth(2)
                .refine(false);
            let (model, scales) = (options.fit(&data).unwrap(), Scales::of(&data));
            let training =
                Training::new(&data, &scales, options.checked(&data).unwrap(), data.weights());
            let (smooth, mut parameters) = Smooth::new(&training, model.tree().unwrap());
            let rows: Vec<usize> = (0..data.len()).collect();
            let (mut gradient, mut unused) = (parameters.clone(), parameters.clone());
            smooth.loss(&parameters, &rows, &mut gradient);
            for index in 0..parameters.len() {
                let [up, down, _] = [1e-6, -2e-6, 1e-6].map(|nudge| {
                    parameters[index] += nudge;
                    smooth.loss(&parameters, &rows, &mut unused)
                });
                let slope = (up - down) / 2e-6;
                assert!(
                    (slope - gradient[index]).abs() < 1e-5,
                    "case {case}: {slope} against {}",
                    gradient[index]
                );
            }
        }
    }
}

//! What a tree view needs once a tree is soft or has linear leaves.

use coppice::{Dataset, LinearLeaf, Tree};
use serde::Serialize;
use ts_rs::TS;

use super::sum::Sum;
use super::{Plain, TreeView, Wording, extent, printed};

/// Worked out as printed, a formula may miss by this share of its range over the leaf's rows.
const FORMULA_ERROR: f64 = 0.005;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Slope {
    /// The number, or the second class's log-odds, such as "1.2x − 0.4y + 3".
    pub formula: String,
    /// The least and the most that the leaf predicts for its rows: a number, or that class's share.
    pub span: [f64; 2],
}

impl TreeView {
    /// A tree of any architecture, for two classes or for a number.
    pub fn of_any(tree: &Tree, data: &Dataset) -> Self {
        Self::new(tree, data).with_any_leaves(tree, data, &Plain)
    }

    /// Adds what soft and linear leaves need to the view of their tree.
    pub fn with_any_leaves(mut self, tree: &Tree, data: &Dataset, wording: &dyn Wording) -> Self {
        let rows = || data.table().rows();
        let leaves: Vec<usize> = rows().map(|row| tree.leaf(row).index()).collect();
        let mut outputs = tree.root().value().to_vec();
        if self.classes.is_empty() {
            self.range = Some(extent(&mut (0..data.len()).map(|row| data.target_of(row))));
        } else {
            // A soft leaf's value is fitted, so its counts cannot be read from it.
            self.nodes.iter_mut().for_each(|node| node.counts.fill(0.0));
            for (index, row) in rows().enumerate() {
                let class = data.target_of(index) as usize;
                tree.path(row).for_each(|node| self.nodes[node.index()].counts[class] += 1.0);
            }
        }
        for (node, shown) in tree.nodes().zip(&mut self.nodes) {
            let Some(linear) = node.linear().filter(|_| node.is_leaf()) else { continue };
            let own = rows().zip(&leaves).filter(|(_, leaf)| **leaf == node.index());
            let own: Vec<&[f64]> = own.map(|(row, _)| row).collect();
            let span = extent(&mut own.iter().map(|row| {
                node.predict_into(row, &mut outputs);
                outputs[outputs.len() - 1]
            }));
            if span[0] <= span[1] {
                shown.slope = Some(Slope { formula: formula(linear, data, &own, wording), span });
            }
        }
        self
    }
}

fn formula(leaf: &LinearLeaf, data: &Dataset, rows: &[&[f64]], wording: &dyn Wording) -> String {
    let width = leaf.features.len() + 1;
    let coefficient = |at: usize| match leaf.coefficients.get(width + at) {
        Some(second) => second - leaf.coefficients[at],
        None => leaf.coefficients[at],
    };
    let inputs = || leaf.features.iter().copied().zip(leaf.centres.iter().copied());
    let name = |feature: usize| wording.term(&data.table().features()[feature]);
    let (mut terms, mut intercept) = (Vec::new(), coefficient(0));
    for (at, (feature, centre)) in inputs().enumerate() {
        terms.push((name(feature), coefficient(at + 1)));
        intercept -= coefficient(at + 1) * centre;
    }
    terms.push((String::new(), intercept));

    let total = |row: &[f64], of: fn(f64) -> f64| {
        let values = inputs().map(|(at, centre)| if row[at].is_nan() { centre } else { row[at] });
        values.chain([1.0]).zip(&terms).map(|(value, term)| of(term.1 * value)).sum::<f64>()
    };
    let share = wording.sums_are_followed().then(|| {
        let [low, high] = extent(&mut rows.iter().map(|row| total(row, |product| product)));
        let [_, size] = extent(&mut rows.iter().map(|row| total(row, f64::abs)));
        FORMULA_ERROR * if high > low { high - low } else { high.abs() } / size
    });
    let sum = Sum { terms, share };
    let lacking = inputs().filter(|&(at, _)| rows.iter().any(|row| row[at].is_nan()));
    let fills: Vec<_> = lacking
        .map(|(at, centre)| format!("{} = {}", name(at), printed(sum.round(centre))))
        .collect();
    match fills.is_empty() {
        true => sum.print(),
        false => format!("{}; where missing, {}", sum.print(), fills.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::toy::{Shape, Toy};
    use crate::workbench::sheet::Sheet;

    #[test]
    fn a_formula_is_measured_from_the_origin() {
        let data = Toy { shape: Shape::Xor, noise: 0.0, seed: 1 }.data().unwrap().train;
        let (features, centres) = (vec![0, 1], vec![0.5, 1.0]);
        let leaf = LinearLeaf { features, centres, coefficients: vec![1.0, 2.0, -1.0] };
        assert_eq!(formula(&leaf, &data, &[], &Plain), "2x − y + 1");
    }

    #[test]
    fn far_from_the_origin_a_formula_keeps_the_digits_that_count() {
        let data = Toy { shape: Shape::Xor, noise: 0.0, seed: 1 }.data().unwrap().train;
        let (features, centres) = (vec![0], vec![2008.0]);
        let leaf = LinearLeaf { features, centres, coefficients: vec![5.0, 1.0 / 3.0] };
        let rows: [&[f64]; 2] = [&[2007.0, 0.0], &[f64::NAN, 0.0]];
        let wording = Sheet::default().wording();
        assert_eq!(
            formula(&leaf, &data, &rows, &wording),
            "0.3333333 × x − 664.3333; where missing, x = 2008"
        );
    }
}

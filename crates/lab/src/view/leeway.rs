//! How far a rule's numbers can be rounded in print before a row changes sides.

use coppice::{Dataset, Rule, Tree};

#[derive(Clone, Copy, Debug)]
pub struct Leeway {
    /// Of a rule on one feature: the nearest values on either side.
    pub gap: [f64; 2],
    /// Of a weighted sum: by what share of itself each of its numbers may change.
    pub(super) share: f64,
}

impl Leeway {
    /// For each rule, among the rows that reach it.
    pub fn of(tree: &Tree, parts: &[&Dataset]) -> Vec<Self> {
        let boundless = Self { gap: [f64::NEG_INFINITY, f64::INFINITY], share: 1.0 };
        let mut leeways = vec![boundless; tree.rules().len()];
        for row in parts.iter().flat_map(|data| data.table().rows()) {
            for (rule, index) in
                tree.path(row).filter_map(|node| node.rule().zip(node.rule_index()))
            {
                leeways[index].make_room(rule, row);
            }
        }
        leeways
    }

    /// Narrows the leeway so that this row keeps its side too.
    pub fn make_room(&mut self, rule: &Rule, row: &[f64]) {
        if let Some(feature) = rule.feature() {
            let [below, above] = &mut self.gap;
            match rule.branch(row) {
                0 => *below = below.max(row[feature]),
                _ => *above = above.min(row[feature]),
            }
        } else if let (Rule::Oblique { terms, threshold, .. }, Some(margin)) =
            (rule, rule.margin(row))
        {
            let sizes = terms.iter().map(|&(feature, weight)| (weight * row[feature]).abs());
            self.share = self.share.min(margin.abs() / (sizes.sum::<f64>() + threshold.abs()));
        }
    }
}

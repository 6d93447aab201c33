use super::grower::Grower;
use crate::Tree;
use crate::data::rows_with_weight;
use crate::tree::Stats;

impl Grower<'_> {
    /// Counts the rows again, and resets every node's value, after a tree's rules have moved.
    pub fn restate(&mut self, tree: &mut Tree, weights: &[f64]) {
        let (table, width) = (self.data.table(), tree.width);
        let mut rows = vec![Vec::new(); tree.nodes.len()];
        rows[0] = rows_with_weight(weights);
        let mut opened = Vec::new();
        for index in 0..tree.nodes.len() {
            let own = std::mem::take(&mut rows[index]);
            let value = &mut tree.values[index * width..][..width];
            let node = if own.is_empty() {
                crate::score::Opened::EMPTY
            } else {
                self.judge.search.open(&own, value)
            };
            value.iter_mut().for_each(|value| *value += 0.0);
            tree.nodes[index].stats = Stats::of(own.len(), &node);
            opened.push(node);
            for &row in &own {
                if let Some(child) = tree.node(index).next(table.row(row as usize)) {
                    rows[child.index()].push(row);
                }
            }
            // Children start with their parent's value, which an empty one keeps.
            let first = tree.nodes[index].first_child as usize;
            let branches = tree.node(index).children().len();
            for child in first..first + branches {
                tree.values.copy_within(index * width..(index + 1) * width, child * width);
            }
        }
        for index in 0..tree.nodes.len() {
            let (first, branches) =
                (tree.nodes[index].first_child as usize, tree.node(index).children().len());
            if branches > 0 {
                tree.nodes[index].gain = opened[index].gain_over(&opened[first..][..branches]);
            }
        }
    }
}

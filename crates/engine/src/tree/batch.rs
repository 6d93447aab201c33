//! Predicts many rows at once, by the quickest way that a tree's shape allows.

use std::array::from_fn;

use super::flat::{BLOCK, Flat, LANES};
use super::{Node, Predictor, Rows, Rule, Tree};

/// Fewer rows than this do not repay flattening a tree.
const FEW_ROWS: usize = 8;

#[derive(Clone, Debug)]
pub(super) enum Layout {
    Flat(Flat),
    /// With shared rules, a row's answers spell its leaf's place among the last nodes in binary.
    Oblivious,
    Other,
}

impl Layout {
    fn of(tree: &Tree) -> Self {
        let in_level_order = |node: Node<'_>| {
            node.is_leaf()
                || (node.data().first_child as usize, node.children().len())
                    == (2 * node.index() + 1, 2)
        };
        match tree.nodes().all(in_level_order) && tree.is_oblivious() {
            true => Self::Oblivious,
            false => Flat::of(tree).map_or(Self::Other, Self::Flat),
        }
    }
}

impl Tree {
    /// The leaves of up to a block of rows.
    fn find_leaves(&self, rows: Rows<'_>, picked: &[u32], leaves: &mut [u32; BLOCK]) {
        let layout =
            (picked.len() >= FEW_ROWS).then(|| self.layout.get_or_init(|| Layout::of(self)));
        match layout {
            Some(Layout::Flat(flat)) => flat.find_leaves(rows, picked, leaves),
            Some(Layout::Oblivious) => self.spell_leaves(rows, picked, leaves),
            _ => {
                for (leaf, &row) in leaves.iter_mut().zip(picked) {
                    *leaf = self.leaf(rows.row(row as usize)).index() as u32;
                }
            }
        }
    }

    /// No row's question waits for its last answer, and a rule is read once for all the lanes.
    fn spell_leaves(&self, rows: Rows<'_>, picked: &[u32], leaves: &mut [u32; BLOCK]) {
        for (leaves, picked) in
            leaves.as_chunks_mut::<LANES>().0.iter_mut().zip(picked.chunks(LANES))
        {
            let starts: [usize; LANES] =
                from_fn(|lane| picked.get(lane).map_or(0, |&row| row as usize * rows.width));
            let mut bits = [1; LANES];
            for rule in &self.rules {
                let answers: [u32; LANES] = match *rule {
                    Rule::Threshold { feature, threshold, missing } => {
                        let values = &rows.values[feature..];
                        // A missing value fails either comparison.
                        match missing {
                            0 => from_fn(|lane| u32::from(values[starts[lane]] > threshold)),
                            _ => from_fn(|lane| u32::from(values[starts[lane]] <= threshold) ^ 1),
                        }
                    }
                    _ => from_fn(|lane| rule.branch(&rows.values[starts[lane]..]) as u32),
                };
                bits = from_fn(|lane| bits[lane] << 1 | answers[lane]);
            }
            *leaves = bits.map(|bits| bits - 1);
        }
    }

    /// Visits each `picked` row with its prediction.
    #[inline]
    pub(crate) fn predict_each(
        &self,
        rows: Rows<'_>,
        picked: &[u32],
        mut visit: impl FnMut(usize, &[f64]),
    ) {
        if !self.is_piecewise_constant() {
            let mut predictor = Predictor::new(self);
            return picked
                .iter()
                .for_each(|&row| visit(row as usize, predictor.predict(rows.row(row as usize))));
        }
        let (mut leaves, of_row) = ([0; BLOCK], rows.sets.and_then(|sets| sets.leaves(self)));
        for picked in picked.chunks(BLOCK) {
            match &of_row {
                Some(of_row) => leaves
                    .iter_mut()
                    .zip(picked)
                    .for_each(|(leaf, &row)| *leaf = of_row[row as usize]),
                None => self.find_leaves(rows, picked, &mut leaves),
            }
            let visits =
                picked.iter().zip(&leaves).map(|(&row, &leaf)| (row as usize, leaf as usize));
            // With the usual widths known to the compiler, the visitor's loops disappear.
            match self.width {
                1 => visits.for_each(|(row, leaf)| visit(row, &self.values[leaf..][..1])),
                2 => visits.for_each(|(row, leaf)| visit(row, &self.values[2 * leaf..][..2])),
                _ => visits.for_each(|(row, leaf)| visit(row, self.node(leaf).value())),
            }
        }
    }
}

//! The one split that serves all the nodes of a level best, for trees with shared rules.

use super::search::{Parting, Scan};
use crate::rank::Entry;
use crate::score::{Limits, Opened};

/// The best sets of this many nodes are tried on the whole level.
const PROPOSERS: usize = 8;

/// The nodes of a level that have something to gain. A split's loss is minus their summed saving.
pub(crate) struct Level {
    /// By row, its node's place in `nodes`; past the end for other rows.
    node_of: Vec<u32>,
    nodes: Vec<Opened>,
    scale: f64,
    by_node: Vec<Vec<Entry>>,
}

impl Level {
    /// `scale` is the root's, in whose units savings are summed.
    pub fn new(rows: usize, scale: f64) -> Self {
        Self { node_of: vec![u32::MAX; rows], nodes: Vec::new(), scale, by_node: Vec::new() }
    }

    pub fn add(&mut self, rows: &[u32], opened: Opened) {
        rows.iter().for_each(|&row| self.node_of[row as usize] = self.nodes.len() as u32);
        self.nodes.push(opened);
        self.by_node.push(Vec::new());
    }

    fn deal(&mut self, entries: &mut dyn Iterator<Item = Entry>) {
        self.by_node.iter_mut().for_each(Vec::clear);
        for entry in entries {
            if let Some(list) = self.by_node.get_mut(self.node_of[entry.row as usize] as usize) {
                list.push(entry);
            }
        }
    }

    /// A node's saving is a step function of the threshold, so the level's is a sum of steps.
    pub fn numbers(
        &mut self,
        search: &mut dyn Scan,
        entries: &[Entry],
        tolerance: f64,
    ) -> Option<(Parting, f64)> {
        let present = entries.partition_point(|entry| !entry.is_missing());
        let runs = || entries[..present].chunk_by(|a, b| a.rank == b.rank);
        let renumbered =
            runs().zip(0..).flat_map(|(run, rank)| run.iter().map(move |&e| Entry { rank, ..e }));
        self.deal(&mut renumbered.chain(entries[present..].iter().copied()));

        let (mut best, mut bar) = (None, f64::INFINITY);
        for side in [1, 0].into_iter().take(if present < entries.len() { 2 } else { 1 }) {
            let steps = self.steps(search, runs().count(), side);
            let (mut position, mut loss, mut parted) = (0, 0.0, 0);
            for (run, (saving, nodes)) in runs().zip(steps) {
                (position, loss, parted) = (position + run.len(), loss - saving, parted + nodes);
                if parted > 0 && loss < bar && (side == 1 || position < present) {
                    (best, bar) = (Some((position, loss, side)), loss - tolerance);
                }
            }
        }
        best.map(|(position, loss, side)| (Parting::of_numbers(entries, position, side), loss))
    }

    /// For a cut after each rank: how the saving changes, and the number of nodes that it parts.
    fn steps(
        &mut self,
        search: &mut dyn Scan,
        ranks: usize,
        missing_side: usize,
    ) -> Vec<(f64, i32)> {
        let mut steps = vec![(0.0, 0); ranks + 1];
        for (list, node) in self.by_node.iter_mut().zip(&self.nodes) {
            if missing_side == 0 {
                let present = list.partition_point(|entry| !entry.is_missing());
                list.rotate_left(present);
            }
            for cut in search.cuts(list) {
                let saving = node.saving_at_scale(cut.loss, self.scale);
                let (below, above) = (list[cut.position - 1], list[cut.position]);
                let from = if below.is_missing() { 0 } else { below.rank as usize };
                let to = ranks.min(above.rank as usize);
                steps[from] = (steps[from].0 + saving, steps[from].1 + 1);
                steps[to] = (steps[to].0 - saving, steps[to].1 - 1);
            }
        }
        steps
    }

    pub fn categories(
        &mut self,
        search: &mut dyn Scan,
        entries: &[Entry],
        tolerance: f64,
    ) -> Option<(Parting, f64)> {
        self.deal(&mut entries.iter().copied());
        let mut proposals = Vec::new();
        let mut lists: Vec<_> = self.by_node.iter().zip(&self.nodes).collect();
        while proposals.len() < PROPOSERS && !lists.is_empty() {
            let heaviest = crate::float::first_largest(lists.iter().map(|(_, node)| node.weight));
            let (list, node) = lists.swap_remove(heaviest);
            let limits = Limits::new(1, node.tolerance);
            if let Some((Parting::Levels { rows, missing, .. }, _)) =
                search.categories(list, limits, false)
            {
                let branches =
                    rows.iter().map(|&(_, branch)| branch).chain(missing.map(|b| b as u32));
                let levels = list.chunk_by(|a, b| a.rank == b.rank).zip(branches);
                proposals.push(
                    levels
                        .filter(|level| level.1 == 0)
                        .map(|(run, _)| run[0].rank)
                        .collect::<Vec<_>>(),
                );
            }
        }
        let (mut best, mut bar) = (None, f64::INFINITY);
        for left in proposals {
            let branch = |entry: &Entry| u32::from(left.binary_search(&entry.rank).is_err());
            let side = |rank| {
                entries.iter().filter(move |e| branch(e) == rank).map(move |&e| Entry { rank, ..e })
            };
            let sides: Vec<Entry> = side(0).chain(side(1)).collect();
            let (_, loss) = self.numbers(search, &sides, tolerance)?;
            if loss < bar {
                let firsts = entries.chunk_by(|a, b| a.rank == b.rank).map(|run| run[0]);
                let rows =
                    firsts.filter(|e| !e.is_missing()).map(|e| (e.row, branch(&e))).collect();
                let missing = entries.last().filter(|e| e.is_missing()).map(|e| branch(e) as usize);
                (best, bar) = (
                    Some((Parting::Levels { rows, branches: 2, missing }, loss)),
                    loss - tolerance,
                );
            }
        }
        best
    }
}

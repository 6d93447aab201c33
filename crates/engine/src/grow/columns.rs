//! Keeps each node's rows together, and hands them out in any column's order.

use std::ops::Range;

use super::candidate::Candidate;
use super::ranks::Ranks;
use crate::Table;
use crate::partition::{in_many, in_two};
use crate::rank::{Entry, Sorter};
use crate::score::{FEWEST_SIFTED, Limits, Unsifted};
use crate::split::Search;

/// Sorting a node's rows afresh costs about as much as keeping this many columns sorted.
const SORTING_COST: usize = 4;

enum Order {
    /// Every column stays sorted within each node, which pays when most are searched.
    Kept { whole: Vec<Vec<Entry>>, by_node: Vec<Vec<Entry>> },
    /// A column is sorted when it is asked for, which pays when few of many are.
    OnDemand { ranks: Ranks, entries: Vec<Entry> },
}

pub(super) struct Columns {
    /// The tree's rows, of which each node holds a range.
    rows: Vec<u32>,
    order: Order,
    sorter: Sorter,
    branches: Branches,
    sifted: Vec<Entry>,
    spare_rows: Vec<u32>,
    spare_entries: Vec<Entry>,
}

impl Columns {
    /// Ranks the table, for trees that search `searched` of its columns at each node.
    pub fn new(table: &Table, searched: usize) -> Self {
        let width = table.features().len();
        let mut sorter = Sorter::default();
        let mut order = match width <= SORTING_COST * searched {
            true => Order::Kept { whole: Vec::new(), by_node: vec![Vec::new(); width] },
            false => Order::OnDemand { ranks: Ranks::default(), entries: Vec::new() },
        };
        let rows: Vec<u32> = (0..table.len() as u32).collect();
        table.each_column(&rows, &mut |_, values| match &mut order {
            Order::Kept { whole, .. } => {
                let mut entries = Vec::new();
                sorter.rank(values, &mut entries);
                whole.push(entries);
            }
            Order::OnDemand { ranks, entries } => {
                sorter.rank(values, entries);
                ranks.push(entries, width);
            }
        });
        Self {
            rows,
            order,
            sorter,
            branches: Branches { of_two: vec![false; table.len()], of_many: Vec::new() },
            sifted: Vec::new(),
            spare_rows: vec![0; table.len()],
            spare_entries: vec![Entry::default(); table.len()],
        }
    }

    /// Starts a tree on the rows that have weight, and returns its root's range.
    /// The last tree may use up the ranking, which spares a copy of it.
    pub fn start(&mut self, weights: &[f64], last: bool) -> Range<usize> {
        self.branches.of_two.iter_mut().zip(weights).for_each(|(idle, &w)| *idle = w == 0.0);
        self.rows.clear();
        self.rows.extend(0..weights.len() as u32);
        let mut ends = [0; 2];
        self.branches.part(&mut self.rows, &mut self.spare_rows, &mut ends, |row| row);
        match &mut self.order {
            Order::OnDemand { .. } => {}
            Order::Kept { whole, by_node } if last => std::mem::swap(by_node, whole),
            Order::Kept { whole, by_node } => by_node.clone_from(whole),
        }
        if ends[0] < weights.len() {
            self.part_columns(0..weights.len(), &mut ends);
        }
        0..ends[0]
    }

    pub fn rows(&self, node: Range<usize>) -> &[u32] {
        &self.rows[node]
    }

    /// A node's rows in the order of one feature. With a `sifter`, only those that it keeps.
    #[inline]
    pub fn sorted(
        &mut self,
        feature: usize,
        node: Range<usize>,
        sifter: Option<(&mut dyn Search, Limits)>,
    ) -> &[Entry] {
        let (sifter, sifted) = (sifter.filter(|_| node.len() >= FEWEST_SIFTED), &mut self.sifted);
        let sift =
            |column| sifter.is_some_and(|(search, limits)| search.sift(column, limits, sifted));
        match &mut self.order {
            Order::Kept { by_node, .. } => {
                let entries = &by_node[feature][node];
                if sift(Unsifted::Sorted(entries)) { sifted } else { entries }
            }
            Order::OnDemand { ranks, entries } => {
                let distinct = ranks.distinct(feature);
                ranks.gather(feature, &self.rows[node], entries);
                let entries = if sift(Unsifted::Unsorted(entries)) { sifted } else { entries };
                self.sorter.sort(entries, (distinct | 1).ilog2() + 1);
                entries
            }
        }
    }

    /// Groups a node's rows by their branches under a split, and writes where each branch's range
    /// ends. `in_step` says that the split is this node's own, and that the sorted columns have
    /// followed every split so far.
    pub fn part_rows(
        &mut self,
        node: Range<usize>,
        ends: &mut [usize],
        Candidate { rule, last_left, .. }: &Candidate,
        table: &Table,
        in_step: bool,
    ) {
        let (rows, Branches { of_two, of_many }) =
            (&mut self.rows[node.clone()], &mut self.branches);
        let branch = |row: u32| rule.branch(table.row(row as usize));
        // Ranks are far closer to hand than the table's values.
        let mut by_rank = |entries: &[Entry], last_left: u32| {
            let highest =
                entries.iter().find(|entry| entry.row == last_left).map_or(0, |entry| entry.rank);
            // Adding 1 wraps the missing rank around to the least.
            let turn = u32::from(rule.missing() == 0);
            for entry in entries {
                of_two[entry.row as usize] = entry.rank.wrapping_add(turn) > highest + turn;
            }
        };
        match (rule.feature().zip(*last_left), &mut self.order) {
            (Some((feature, row)), Order::OnDemand { ranks, entries }) if in_step => {
                ranks.gather(feature, rows, entries);
                by_rank(entries, row);
            }
            (Some((feature, row)), Order::Kept { by_node, .. }) if in_step => {
                by_rank(&by_node[feature][node.clone()], row);
            }
            _ if ends.len() == 2 => {
                rows.iter().for_each(|&row| of_two[row as usize] = branch(row) == 1)
            }
            _ => {
                of_many.resize(table.len(), 0);
                rows.iter().for_each(|&row| of_many[row as usize] = branch(row) as u32);
            }
        }
        self.branches.part(rows, &mut self.spare_rows, ends, |row| row);
        ends.iter_mut().for_each(|end| *end += node.start);
    }

    /// Makes the sorted columns follow the latest [`part_rows`](Self::part_rows). That is most of
    /// a split's cost, and can be skipped when no child will be searched.
    pub fn part_columns(&mut self, node: Range<usize>, ends: &mut [usize]) {
        if let Order::Kept { by_node, .. } = &mut self.order {
            for entries in by_node {
                let entries = &mut entries[node.clone()];
                self.branches.part(entries, &mut self.spare_entries, ends, |entry| entry.row);
            }
        }
    }
}

/// By row, the branch that it took at its latest split.
struct Branches {
    /// A byte each, so that they stay in the cache even for a large table.
    of_two: Vec<bool>,
    of_many: Vec<u32>,
}

impl Branches {
    #[inline]
    fn part<T: Copy>(
        &self,
        items: &mut [T],
        spare: &mut [T],
        ends: &mut [usize],
        row: impl Fn(T) -> u32,
    ) {
        let (of_two, of_many) = (&self.of_two[..], &self.of_many[..]);
        if let [left_end, right_end] = ends {
            *left_end = in_two(items, spare, |item| usize::from(of_two[row(item) as usize]));
            *right_end = items.len();
        } else {
            in_many(items, spare, ends, |item| of_many[row(item) as usize] as usize);
        }
    }
}

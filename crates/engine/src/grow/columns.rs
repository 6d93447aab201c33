//! Keeps each node's rows together, and hands them out in any column's order.

use std::ops::Range;

use super::candidate::Candidate;
use super::ranks::Ranks;
use crate::Table;
use crate::partition::{in_many, in_two};
use crate::rank::Entry;
use crate::score::{FEWEST_SIFTED, Limits, Unsifted};
use crate::sort::Sorter;
use crate::split::Search;

/// Sorting a node's rows afresh costs about as much as keeping this many columns sorted.
const SORTING_COST: usize = 4;

enum Order {
    /// Every column stays sorted within each node, which pays when most are searched.
    Kept { whole: Vec<Vec<Entry>>, by_node: Vec<Vec<Entry>> },
    /// A column is sorted when it is asked for, which pays when few of many are.
    OnDemand { ranks: Ranks, entries: Vec<Entry> },
}

pub(crate) struct Columns {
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
        let rows: Vec<u32> = (0..table.len() as u32).collect();
        let order = if width <= SORTING_COST * searched {
            let mut whole = vec![Vec::new(); width];
            table.each_column(&rows, &mut |feature, values| {
                sorter.rank(values, &mut whole[feature])
            });
            Order::Kept { whole, by_node: vec![Vec::new(); width] }
        } else {
            Order::OnDemand { ranks: Ranks::of(table, &rows, &mut sorter), entries: Vec::new() }
        };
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
        let (mut sifter, sifted) =
            (sifter.filter(|_| node.len() >= FEWEST_SIFTED), &mut self.sifted);
        let mut sift = |column: Unsifted| {
            sifter.as_mut().is_some_and(|(search, limits)| search.sift(column, *limits, sifted))
        };
        match &mut self.order {
            Order::Kept { by_node, .. } => {
                let entries = &by_node[feature][node];
                if sift(Unsifted::Sorted(entries)) { sifted } else { entries }
            }
            Order::OnDemand { ranks, entries } => {
                let rows = &self.rows[node];
                let is_sifted = ranks.sketched(feature, rows).is_some_and(&mut sift) || {
                    ranks.gather(feature, rows, entries);
                    sift(Unsifted::Unsorted(entries))
                };
                let entries = if is_sifted { sifted } else { entries };
                self.sorter.sort(entries, (ranks.distinct(feature) | 1).ilog2() + 1);
                entries
            }
        }
    }

    /// Groups a node's rows by their branches under a split, and writes where each branch's range
    /// ends. A threshold that is not yet placed needs the sorted columns to have followed every split.
    pub(super) fn part_rows(
        &mut self,
        node: Range<usize>,
        ends: &mut [usize],
        Candidate { rule, between, .. }: &Candidate,
        table: &Table,
    ) {
        let (rows, Branches { of_two, of_many }) =
            (&mut self.rows[node.clone()], &mut self.branches);
        let branch = |row: u32| rule.branch(table.row(row as usize));
        // Adding 1 wraps the missing rank around to the least.
        let turn = u32::from(rule.missing() == 0);
        let goes_right = |rank: u32, highest: u32| rank.wrapping_add(turn) > highest + turn;
        match (rule.feature().zip(*between), &mut self.order) {
            (Some((feature, [below, _])), Order::OnDemand { ranks, .. }) => {
                let lefts = ranks.part(feature, rows, &mut self.spare_rows, below, goes_right);
                return ends.copy_from_slice(&[node.start + lefts, node.end]);
            }
            (Some((feature, [below, _])), Order::Kept { by_node, .. }) => {
                let entries = &by_node[feature][node.clone()];
                let highest =
                    entries.iter().find(|entry| entry.row == below).map_or(0, |entry| entry.rank);
                for entry in entries {
                    of_two[entry.row as usize] = goes_right(entry.rank, highest);
                }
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

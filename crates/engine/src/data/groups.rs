//! Finds the rows that are equal.

use super::Table;
use crate::rank::Entry;
use crate::sort::Sorter;

impl Table {
    /// Numbers the distinct rows from 0, and gives each row its number. Gaps equal each other.
    pub fn distinct_rows(&self) -> Vec<u32> {
        let refine = |groups: Vec<u32>, feature| {
            refine_groups(&groups, &self.column(feature).collect::<Vec<_>>())
        };
        (0..self.features().len()).fold(vec![0; self.len()], refine)
    }
}

/// Splits numbered groups of rows wherever their values differ, and numbers the new groups.
pub(crate) fn refine_groups(groups: &[u32], values: &[f64]) -> Vec<u32> {
    let mut entries: Vec<Entry> = Vec::new();
    Sorter::default().rank(values, &mut entries);
    // For each old group: the rank at which it was last seen, and the new group that began there.
    let mut latest: Vec<Option<(u32, u32)>> = vec![None; groups.len()];
    let (mut refined, mut count) = (vec![0; groups.len()], 0);
    for Entry { rank, row } in entries {
        let latest = &mut latest[groups[row as usize] as usize];
        let group = latest.filter(|seen| seen.0 == rank).map_or(count, |seen| seen.1);
        count += u32::from(group == count);
        (*latest, refined[row as usize]) = (Some((rank, group)), group);
    }
    refined
}

//! Puts a column before whichever search the architecture calls for.

use super::level::Level;
use super::search::{Parting, Search};
use crate::rank::Entry;
use crate::score::Limits;

/// The cuts that a first, rough pass tries.
const ROUGH_CUTS: usize = 32;

pub(crate) struct Judge<'a> {
    pub search: Box<dyn Search + 'a>,
    /// While this is set, splits are judged over a whole level and not one node.
    pub level: Option<Level>,
    /// Whether scoring a cut costs so much more than adding a row that most should be skipped.
    pub costly_cuts: bool,
}

impl Judge<'_> {
    #[inline]
    pub fn numbers(&mut self, entries: &[Entry], limits: Limits) -> Option<(Parting, f64)> {
        match self.costly_cuts && entries.len() > 4 * ROUGH_CUTS {
            true => self.rough_then_fine(entries, limits),
            false => self.every_cut(entries, limits),
        }
    }

    pub fn categories(
        &mut self,
        entries: &[Entry],
        limits: Limits,
        multiway: bool,
    ) -> Option<(Parting, f64)> {
        match &mut self.level {
            Some(level) => level.categories(&mut *self.search, entries, limits.tolerance),
            None => self.search.categories(entries, limits, multiway),
        }
    }

    #[inline]
    fn every_cut(&mut self, entries: &[Entry], limits: Limits) -> Option<(Parting, f64)> {
        match &mut self.level {
            Some(level) => level.numbers(&mut *self.search, entries, limits.tolerance),
            None => self.search.numbers(entries, limits),
        }
    }

    fn rough_then_fine(&mut self, entries: &[Entry], limits: Limits) -> Option<(Parting, f64)> {
        let step = entries.len() / ROUGH_CUTS;
        let mut since = 0;
        let rough = only_cuts(entries, &mut |position| {
            let due = position >= since + step;
            since = if due { position } else { since };
            due
        });
        let above = match self.every_cut(&rough, limits) {
            Some((Parting::Between { above, .. }, _)) => above,
            None => return self.every_cut(entries, limits),
            found => return found,
        };
        let near = entries.iter().position(|entry| entry.row == above)?;
        self.every_cut(&only_cuts(entries, &mut |position| position.abs_diff(near) < step), limits)
    }
}

/// The same rows, with ranks merged so that only the wanted cuts are left.
fn only_cuts(entries: &[Entry], wanted: &mut dyn FnMut(usize) -> bool) -> Vec<Entry> {
    let (mut merged, mut rank) = (entries.to_vec(), 0);
    for position in (0..entries.len()).take_while(|&position| !entries[position].is_missing()) {
        let is_cut = position > 0 && entries[position - 1].rank != entries[position].rank;
        rank += u32::from(is_cut && wanted(position));
        merged[position].rank = rank;
    }
    merged
}

//! The best split of one node on one column, under any criterion.

use super::categories::{self, Level};
use super::scan::{Bucket, Cut, Scanner};
use crate::Rule;
use crate::rank::Entry;
use crate::score::{Criterion, Limits, Opened, Score, Unsifted};

/// A way to part a column's values, which are named by rows that hold them.
#[derive(Clone, Debug)]
pub(crate) enum Parting {
    /// A cut between two neighbouring values.
    Between { below: u32, above: u32, missing: Option<usize> },
    /// The rows that have a value against those that do not.
    Present,
    /// A branch for each level, in rising order of levels.
    Levels { rows: Vec<(u32, u32)>, branches: usize, missing: Option<usize> },
}

impl Parting {
    /// The cut of sorted numbers that has `position` present values on its left.
    pub(super) fn of_numbers(entries: &[Entry], position: usize, missing_side: usize) -> Self {
        let (below, above) = (entries[position - 1], entries[position]);
        let missing = entries[entries.len() - 1].is_missing().then_some(missing_side);
        match above.is_missing() {
            true => Self::Present,
            false => Self::Between { below: below.row, above: above.row, missing },
        }
    }

    /// The rule, and whether it has met a missing value. `level` gives the category that a name
    /// stands for, and `threshold` the cut between two names.
    pub fn into_rule(
        self,
        feature: usize,
        level: &impl Fn(u32) -> f64,
        threshold: impl FnOnce([u32; 2]) -> f64,
    ) -> (Rule, bool) {
        match self {
            Self::Between { below, above, missing } => {
                let threshold = threshold([below, above]);
                (
                    Rule::Threshold { feature, threshold, missing: missing.unwrap_or(1) },
                    missing.is_some(),
                )
            }
            Self::Present => (Rule::Present { feature }, true),
            Self::Levels { rows: mut levels, branches, missing } => {
                levels.iter_mut().for_each(|(name, _)| *name = level(*name) as u32);
                (
                    Rule::Levels { feature, levels, branches, missing: missing.unwrap_or(1) },
                    missing.is_some(),
                )
            }
        }
    }
}

/// Hides the score's type, so that the grower is compiled once and only the scan many times.
pub(crate) trait Scan {
    /// The best split of sorted numbers, with its loss.
    fn numbers(&mut self, entries: &[Entry], limits: Limits) -> Option<(Parting, f64)>;

    /// Every cut of sorted numbers that leaves a row on each side.
    fn cuts(&mut self, entries: &[Entry]) -> Vec<Cut>;

    /// The best split of sorted categories, with its loss: in two sets, or into a branch for each.
    fn categories(
        &mut self,
        entries: &[Entry],
        limits: Limits,
        multiway: bool,
    ) -> Option<(Parting, f64)>;
}

/// The same for a whole [`Criterion`].
pub(crate) trait Search: Scan {
    fn reweight(&mut self, weights: &[f64]);

    fn open(&mut self, rows: &[u32], value: &mut [f64]) -> Opened;

    fn sift(&mut self, column: Unsifted, limits: Limits, kept: &mut Vec<Entry>) -> bool;
}

impl<S: Score> Bucket<S> for Entry {
    #[inline]
    fn add_to(&self, score: &S, sums: &mut S::Sums) {
        score.add_row(sums, self.row);
    }

    #[inline]
    fn differs_from(&self, next: &Self) -> bool {
        self.rank != next.rank
    }
}

pub(crate) struct Searcher<S: Score> {
    pub score: S,
    pub scanner: Scanner<S>,
    missing_first: Vec<Entry>,
}

impl<S: Score> Searcher<S> {
    pub fn new(score: S) -> Self {
        Self { score, scanner: Scanner::new(), missing_first: Vec::new() }
    }
}

impl<C: Criterion> Search for Searcher<C> {
    fn reweight(&mut self, weights: &[f64]) {
        self.score.reweight(weights);
    }

    fn open(&mut self, rows: &[u32], value: &mut [f64]) -> Opened {
        self.score.open(rows, value)
    }

    fn sift(&mut self, column: Unsifted, limits: Limits, kept: &mut Vec<Entry>) -> bool {
        self.score.sift(column, limits, kept)
    }
}

impl<S: Score> Scan for Searcher<S> {
    fn cuts(&mut self, entries: &[Entry]) -> Vec<Cut> {
        let mut cuts = Vec::new();
        self.scanner.each_cut(&self.score, entries, 1..entries.len(), |cut| cuts.push(cut));
        cuts
    }

    fn numbers(&mut self, entries: &[Entry], limits: Limits) -> Option<(Parting, f64)> {
        let Limits { min_rows, tolerance, .. } = limits;
        let gaps = entries.iter().rev().take_while(|entry| entry.is_missing()).count();
        let present = entries.len() - gaps;
        let end = (entries.len() + 1).saturating_sub(min_rows);
        let mut scan = |entries: &[Entry], first| {
            let cut = self.scanner.best_cut(&self.score, entries, first..end, tolerance)?;
            Some((cut.position, cut.loss))
        };
        // Each candidate is the number of present values on the left, the loss, and the gaps' side.
        let mut best = scan(entries, min_rows).map(|(position, loss)| (position, loss, 1));
        if gaps > 0 {
            self.missing_first.clear();
            self.missing_first.extend(entries[present..].iter().chain(&entries[..present]));
            if let Some((position, loss)) = scan(&self.missing_first, min_rows.max(gaps + 1)) {
                let position = position - gaps;
                let wins = |(rival_position, rival_loss, _)| match position < rival_position {
                    true => loss <= rival_loss + tolerance,
                    false => loss < rival_loss - tolerance,
                };
                if best.is_none_or(wins) {
                    best = Some((position, loss, 0));
                }
            }
        }
        let (position, loss, side) = best?;
        Some((Parting::of_numbers(entries, position, side), loss))
    }

    fn categories(
        &mut self,
        entries: &[Entry],
        limits: Limits,
        multiway: bool,
    ) -> Option<(Parting, f64)> {
        let score = &self.score;
        let level = |run: &[Entry]| {
            let mut sums = S::Sums::default();
            score.clear(&mut sums);
            run.iter().for_each(|entry| score.add_row(&mut sums, entry.row));
            Level { name: run[0].row, missing: run[0].is_missing(), rows: run.len(), sums }
        };
        let levels: Vec<_> = entries.chunk_by(|a, b| a.rank == b.rank).map(level).collect();
        match multiway {
            true => categories::one_branch_each(score, &levels, limits),
            false => categories::two_sets(score, &mut self.scanner, &levels, limits),
        }
    }
}

//! Splits of a categorical column. The missing value is searched as one more level.

use std::ops::Range;

use super::scan::{Bucket, Cut, Scanner};
use super::search::Parting;
use crate::rank::Entry;
use crate::score::{Limits, Score};
use crate::sort::Sorter;

/// Up to this many levels, every way of making two sets can be tried.
const FEW_LEVELS: usize = 10;

/// A node's rows that share one level. A list of them is in rising order, with missing last.
pub(crate) struct Level<S: Score> {
    /// What the level is called in the resulting [`Parting`].
    pub name: u32,
    pub missing: bool,
    pub rows: usize,
    pub sums: S::Sums,
}

impl<S: Score> Bucket<S> for &Level<S> {
    fn add_to(&self, score: &S, sums: &mut S::Sums) {
        score.merge(sums, &self.sums);
    }
}

/// A level without its sums.
struct Head {
    name: u32,
    missing: bool,
    rows: usize,
}

/// Hides the score's type, so that the searches are compiled once and only the sums many times.
trait Levels {
    fn heads(&self) -> Vec<Head>;

    fn orderings(&self) -> usize;

    fn order_keys(&self, ordering: usize) -> Vec<f64>;

    /// The loss of the levels at these places, as one node.
    fn loss_of(&self, places: &[usize]) -> f64;

    /// The loss of each set, whose index has a bit for each level; infinite with too few rows.
    fn losses_of_all_sets(&self, min_rows: usize) -> Vec<f64>;
}

struct Scored<'a, S: Score> {
    score: &'a S,
    levels: &'a [Level<S>],
}

impl<S: Score> Levels for Scored<'_, S> {
    fn heads(&self) -> Vec<Head> {
        self.levels
            .iter()
            .map(|&Level { name, missing, rows, .. }| Head { name, missing, rows })
            .collect()
    }

    fn orderings(&self) -> usize {
        self.score.orderings()
    }

    fn order_keys(&self, ordering: usize) -> Vec<f64> {
        self.levels.iter().map(|level| self.score.order_key(&level.sums, ordering)).collect()
    }

    fn loss_of(&self, places: &[usize]) -> f64 {
        let mut sums = S::Sums::default();
        self.score.clear(&mut sums);
        places.iter().for_each(|&at| self.score.merge(&mut sums, &self.levels[at].sums));
        self.score.loss(&sums)
    }

    fn losses_of_all_sets(&self, min_rows: usize) -> Vec<f64> {
        let Self { score, levels } = *self;
        // The sets are counted out in binary, so each is one of `partial` and one more level.
        let mut empty = S::Sums::default();
        score.clear(&mut empty);
        let mut partial = vec![(empty, 0); levels.len() + 1];
        let mut losses = vec![f64::INFINITY; 1 << levels.len()];
        for (set, loss) in losses.iter_mut().enumerate().skip(1) {
            let (smaller, larger) = partial.split_at_mut(set.count_ones() as usize);
            let (level, (sums, rows)) = (&levels[set.trailing_zeros() as usize], &mut larger[0]);
            let (earlier_sums, earlier_rows) = &smaller[smaller.len() - 1];
            score.clear(sums);
            score.merge(sums, earlier_sums);
            score.merge(sums, &level.sums);
            *rows = earlier_rows + level.rows;
            if *rows >= min_rows {
                *loss = score.loss(sums);
            }
        }
        losses
    }
}

/// The best split into two sets. The first level goes left.
pub(crate) fn two_sets<S: Score>(
    score: &S,
    scanner: &mut Scanner<S>,
    levels: &[Level<S>],
    limits: Limits,
) -> Option<(Parting, f64)> {
    let mut ordered = Vec::new();
    let mut best_cut = |order: &[Entry], positions| {
        ordered.clear();
        ordered.extend(order.iter().map(|at| &levels[at.row as usize]));
        scanner.best_cut(score, &ordered, positions, limits.tolerance)
    };
    best_two_sets(&Scored { score, levels }, &mut best_cut, limits)
}

/// A branch for each level, with missing values in the one that suits them; or else, if it is
/// better, present against missing.
pub(crate) fn one_branch_each<S: Score>(
    score: &S,
    levels: &[Level<S>],
    limits: Limits,
) -> Option<(Parting, f64)> {
    best_branches(&Scored { score, levels }, limits)
}

/// Scans the levels in the order of the entries' rows for the best cut among some positions.
type BestCut<'a> = dyn FnMut(&[Entry], Range<usize>) -> Option<Cut> + 'a;

#[inline(never)]
fn best_two_sets(
    levels: &dyn Levels,
    best_cut: &mut BestCut,
    limits: Limits,
) -> Option<(Parting, f64)> {
    let heads = levels.heads();
    let few = heads.iter().filter(|head| !head.missing).count() <= FEW_LEVELS;
    // A least leaf size can rule out every good cut of an ordering, even an exact one.
    let (goes_right, loss) = match few && (levels.orderings() > 1 || limits.min_rows > 1) {
        true => best_of_all_sets(levels, heads.len(), limits)?,
        false => best_of_orderings(levels, &heads, best_cut, limits)?,
    };
    Some((parting(&heads, 2, &|place| usize::from(goes_right[place] != goes_right[0])), loss))
}

fn best_of_orderings(
    levels: &dyn Levels,
    heads: &[Head],
    best_cut: &mut BestCut,
    Limits { min_rows, tolerance, .. }: Limits,
) -> Option<(Vec<bool>, f64)> {
    let mut best: Option<(Vec<bool>, f64)> = None;
    // Where no set gains anything, the keys differ only by rounding: let the given order win then.
    let mut order: Vec<_> = (0..heads.len() as u32).map(|row| Entry { rank: row, row }).collect();
    let mut sorter = Sorter::default();
    for ordering in std::iter::once(None).chain((0..levels.orderings()).map(Some)) {
        if let Some(ordering) = ordering {
            sorter.rank(&levels.order_keys(ordering), &mut order);
        }
        // Always run from the end with the earlier level, so that a target's sign settles no tie.
        if order.first()?.row > order.last()?.row {
            order.reverse();
        }
        let rows = order.iter().map(|at| heads[at.row as usize].rows);
        let first = levels_holding(min_rows, rows.clone())?;
        let end = heads.len() + 1 - levels_holding(min_rows, rows.rev())?;
        if let Some(cut) = best_cut(&order, first..end)
            && best.as_ref().is_none_or(|(_, loss)| cut.loss < loss - tolerance)
        {
            let mut goes_right = vec![false; heads.len()];
            order[cut.position..].iter().for_each(|at| goes_right[at.row as usize] = true);
            best = Some((goes_right, cut.loss));
        }
    }
    best
}

/// How many levels it takes, from one end, to hold `wanted` rows.
fn levels_holding(wanted: usize, rows: impl Iterator<Item = usize>) -> Option<usize> {
    let mut held = 0;
    rows.zip(1..).find_map(|(rows, count)| {
        held += rows;
        (held >= wanted).then_some(count)
    })
}

fn best_of_all_sets(
    levels: &dyn Levels,
    count: usize,
    Limits { min_rows, tolerance, .. }: Limits,
) -> Option<(Vec<bool>, f64)> {
    let losses = levels.losses_of_all_sets(min_rows);
    let everything = losses.len() - 1;
    let (mut best, mut bar) = (None, f64::INFINITY);
    for right in (2..everything).step_by(2) {
        let loss = losses[right] + losses[everything ^ right];
        if loss < bar {
            (best, bar) = (Some((right, loss)), loss - tolerance);
        }
    }
    best.map(|(right, loss)| ((0..count).map(|at| right >> at & 1 == 1).collect(), loss))
}

#[inline(never)]
fn best_branches(
    levels: &dyn Levels,
    Limits { min_rows, tolerance, .. }: Limits,
) -> Option<(Parting, f64)> {
    let heads = &levels.heads();
    let gaps = heads.last().filter(|head| head.missing);
    let present = &heads[..heads.len() - usize::from(gaps.is_some())];
    let branches = present.len();
    let apart: f64 = (0..branches).map(|at| levels.loss_of(&[at])).sum();
    let too_small = present.iter().filter(|head| head.rows < min_rows).count();
    let Some(gaps) = gaps else {
        return (branches > 1 && too_small == 0)
            .then(|| (parting(heads, branches, &|at| at), apart));
    };

    let (mut best, mut bar) = (None, f64::INFINITY);
    for (host, head) in present.iter().enumerate() {
        let loss = apart - levels.loss_of(&[host]) + levels.loss_of(&[host, branches]);
        let fits =
            too_small == usize::from(head.rows < min_rows) && head.rows + gaps.rows >= min_rows;
        if branches > 1 && fits && loss < bar {
            (best, bar) = (Some((host, loss)), loss - tolerance);
        }
    }
    let present_rows: usize = present.iter().map(|head| head.rows).sum();
    let loss = levels.loss_of(&Vec::from_iter(0..branches)) + levels.loss_of(&[branches]);
    if present_rows.min(gaps.rows) >= min_rows && loss < bar {
        return Some((parting(heads, 2, &|at| usize::from(at == branches)), loss));
    }
    let (host, loss) = best?;
    Some((parting(heads, branches, &|at| if at == branches { host } else { at }), loss))
}

fn parting(heads: &[Head], branches: usize, branch_at: &dyn Fn(usize) -> usize) -> Parting {
    let present = heads.iter().enumerate().filter(|(_, head)| !head.missing);
    let rows = present.map(|(at, head)| (head.name, branch_at(at) as u32)).collect();
    let missing = heads.iter().position(|head| head.missing).map(branch_at);
    Parting::Levels { rows, branches, missing }
}

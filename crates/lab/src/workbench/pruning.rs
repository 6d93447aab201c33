//! Sizing the first tree by cross-validation.

use coppice::{Dataset, Holdout, Model, PruningCurve, Tree};
use serde::Serialize;
use ts_rs::TS;

use crate::Result;

const FOLDS: usize = 5;
/// A small tree is sized as well on this many values as on more.
const MOST_VALUES: usize = 2_000_000;
const FEWEST_ROWS: usize = 5_000;
/// The share of the best tree's gain over a lone leaf that simplicity may cost.
const MOST_GIVEN_UP: f64 = 0.2;

#[derive(Clone, Copy, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Pruned {
    pub grown_leaves: usize,
    /// The rows in all the folds together.
    pub rows: usize,
}

/// Folds of the rows, or of a random part of a big table's. With too few rows there are none.
pub(super) fn folds(data: &Dataset, seed: u64) -> Result<Vec<Holdout>> {
    if data.len() < 2 * FOLDS {
        return Ok(Vec::new());
    }
    let enough = (MOST_VALUES / data.table().features().len()).max(FEWEST_ROWS);
    if data.len() <= enough {
        return Ok(Holdout::folds(data, FOLDS, seed)?);
    }
    let part = Holdout::random(data, enough as f64 / data.len() as f64, seed)?.test;
    let mut folds = Holdout::folds(&data.select(&part)?, FOLDS, seed)?;
    for fold in &mut folds {
        fold.train.iter_mut().chain(&mut fold.test).for_each(|row| *row = part[*row]);
    }
    Ok(folds)
}

/// The smallest tree about as good as the best, from the whole tree and then each fold's.
pub(super) fn simplest(
    data: &Dataset,
    folds: &[Holdout],
    mut trees: Vec<Tree>,
) -> Result<(Model, Pruned)> {
    let whole = trees.remove(0);
    let rows = folds.iter().map(|fold| fold.test.len()).sum();
    let pruned = Pruned { grown_leaves: whole.leaves(), rows };
    let curve = PruningCurve::new(data, whole, folds, &mut trees.into_iter().map(Ok))?;
    // On a noisy target, one standard error can be all that any tree gains.
    let (best, root) = (curve.best(), curve.steps[curve.steps.len() - 1]);
    let worst = best.error + MOST_GIVEN_UP * (root.error - best.error);
    let fewest = curve.simplest().step.leaves;
    let chosen = curve.steps.iter().rfind(|at| at.step.leaves >= fewest && at.error <= worst);
    let alpha = chosen.unwrap_or(&best).step.alpha;
    Ok((curve.model.with_tree(curve.model.tree()?.pruned(alpha)), pruned))
}

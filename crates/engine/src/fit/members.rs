//! Trains trees of any architecture: greedy growth, then whatever passes the switches call for.

use crate::grow::{Columns, Grower, Growth};
use crate::linear::Scales;
use crate::options::Switches;
use crate::random::Seed;
use crate::refine::Training;
use crate::{Dataset, Plan, Result, Tree};

/// Trains `count` trees, each on the weights and with the seed that `draw` gives for it.
/// `kept` holds the ranked columns from one call to the next.
pub(super) fn train(
    data: &Dataset,
    growth: Growth,
    plan: Option<&Plan>,
    mut kept: Option<&mut Option<Columns>>,
    count: usize,
    draw: &dyn Fn(usize) -> (Vec<f64>, Seed),
) -> Result<Vec<Tree>> {
    let scales = (growth.switches != Switches::default()).then(|| Scales::of(data));
    let ranked = kept.as_deref_mut().and_then(Option::take);
    let mut grower = Grower::new(data, growth, scales.as_ref(), plan, ranked);
    let mut trees = Vec::new();
    for member in 0..count {
        let (weights, seed) = draw(member);
        let last = member + 1 == count && growth.switches.refine_steps == 0 && kept.is_none();
        let mut tree = grower.grow(&weights, seed, last)?;
        if let Some(scales) = &scales {
            tree = Training::new(data, scales, growth, &weights).finish(&mut grower, tree, seed)?;
        }
        tree.check_room(count)?;
        tree.make_room(count - member - 1);
        trees.push(tree);
    }
    if let Some(kept) = kept {
        *kept = Some(grower.into_columns());
    }
    Ok(trees)
}

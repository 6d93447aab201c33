//! Run for long enough, a booster of depth d becomes the GLM with interactions up to order d.

use coppice::CountOptions;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::study::{Link, booster};
use super::world::{World, grid};
use crate::random::{generator, normal};
use crate::view::Floats;
use crate::{Lab, Result, count_within};

const FEATURES: usize = 4;
const MOST_ROUNDS: usize = 1000;

#[derive(Deserialize, TS)]
pub struct SaturationQuery {
    pub depth: usize,
    pub rounds: usize,
    pub seed: u32,
}

#[derive(Serialize, TS)]
pub struct SaturationView {
    /// Each cell's features, and the two models' predictions for it.
    pub cells: Vec<Floats>,
    pub booster: Floats,
    pub glm: Floats,
    /// The largest difference between their logarithms.
    pub gap: f64,
    /// For the GLM of each order from 1, that gap after each round from 1.
    pub gaps: Vec<Floats>,
    pub sizes: Vec<ModelSizes>,
}

/// The number of parameters in each readable model, on some number of binary features.
#[derive(Serialize, TS)]
pub struct ModelSizes {
    pub features: usize,
    pub glm: usize,
    pub multiresp: usize,
    pub mixture: usize,
}

/// Predictions for every cell: the GLM's by order, and the booster's by round.
struct Fits {
    cells: Vec<Floats>,
    glms: Vec<Vec<f64>>,
    staged: Vec<Vec<f64>>,
    gaps: Vec<Floats>,
}

impl SaturationQuery {
    pub fn run(&self, lab: &mut Lab) -> Result<SaturationView> {
        let depth = count_within("depth", self.depth, 1..=FEATURES)?;
        let rounds = count_within("rounds", self.rounds, 1..=MOST_ROUNDS)?;
        let fits = lab.remember((depth, self.seed), |_| Fits::new(depth, self.seed))?;
        Ok(SaturationView {
            cells: fits.cells.clone(),
            booster: Floats(fits.staged[rounds].clone()),
            glm: Floats(fits.glms[depth - 1].clone()),
            gap: fits.gaps[depth - 1][rounds - 1],
            gaps: fits.gaps.clone(),
            sizes: [FEATURES, 10, 30, 100].map(|features| ModelSizes::on(features, depth)).into(),
        })
    }
}

impl Fits {
    fn new(depth: usize, seed: u32) -> Result<Self> {
        let mut rng = generator(seed);
        let mut world = World::new(grid(&[0.0, 1.0], FEATURES)?, &|_| 0.0);
        world.means.fill_with(|| libm::exp(1.5 + 0.5 * normal(&mut rng)));
        let data = world.counts(3000, &mut rng).collapsed(&world.cells)?;

        let glm = |order| world.predict(&CountOptions::glm().order(order).fit(&data)?);
        let glms: Vec<_> = (1..=FEATURES).map(glm).collect::<Result<_>>()?;
        // Any penalty or threshold would stop the booster short of the GLM.
        let free = booster(Link::Log, depth).lambda(0.0).min_child_weight(0.0).min_gain(0.0);
        let staged: Vec<_> = free.rounds(MOST_ROUNDS).fit(&data)?.staged(&world.cells)?.collect();
        let gaps_to = |glm: &Vec<f64>| staged[1..].iter().map(|round| gap(round, glm)).collect();
        let gaps = glms.iter().map(gaps_to).collect();
        let cells = world.cells.rows().map(|cell| Floats(cell.to_vec())).collect();
        Ok(Self { cells, glms, staged, gaps })
    }
}

fn gap(ours: &[f64], theirs: &[f64]) -> f64 {
    let ratios =
        ours.iter().zip(theirs).map(|(ours, theirs)| ours.max(*theirs) / ours.min(*theirs));
    libm::log(ratios.fold(1.0, f64::max))
}

impl ModelSizes {
    fn on(features: usize, order: usize) -> Self {
        let choose = |size| (0..size).fold(1, |ways, done| ways * (features - done) / (done + 1));
        let (glm, line) = ((0..=order).map(choose).sum(), features + 1);
        Self { features, glm, multiresp: 3 * line, mixture: 2 * line + 1 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_booster_reaches_the_glm_of_its_own_order_and_no_other() {
        for (depth, terms) in [(1, 5), (2, 11), (3, 15), (4, 16)] {
            let query = SaturationQuery { depth, rounds: MOST_ROUNDS, seed: 1 };
            let view = query.run(&mut Lab::default()).unwrap();
            for (order, gaps) in (1..).zip(&view.gaps) {
                assert_eq!(gaps[MOST_ROUNDS - 1] < 1e-4, order == depth, "{depth} and {order}");
            }
            assert_eq!(view.sizes[0].glm, terms);
        }
    }
}

//! How much a forest's prediction changes when the forest is grown again.

use coppice::{Dataset, ForestOptions, MaxFeatures};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::toy::{TRAIN_POINTS, Toy, dataset};
use crate::view::Floats;
use crate::{Lab, Result, count_within};

const SIZES: [usize; 7] = [1, 2, 5, 10, 20, 50, TREES];
const TREES: usize = 100;
const REPEATS: usize = 8;
const PLACES: usize = 100;
const DEEPEST: usize = 10;

#[derive(Deserialize, TS)]
pub struct VarianceQuery {
    pub data: Toy,
    pub depth: usize,
}

#[derive(Serialize, TS)]
pub struct VarianceView {
    pub sizes: Floats,
    /// Every forest resamples the same training points.
    pub fixed: Spread,
    /// Every forest gets training points of its own.
    pub fresh: Spread,
    /// One tree's variance on fixed data, divided by each size.
    pub ideal: Floats,
    /// The test point at which single trees, and whole forests on fresh data, differ most.
    pub place: [f64; 2],
}

#[derive(Clone, Serialize, TS)]
pub struct Spread {
    /// For each size, the variance of the predicted probability, averaged over test points.
    pub variances: Floats,
    /// For each repeat, the probability at the one `place`, by size.
    pub answers: Vec<Floats>,
}

type Answers = [f32; PLACES];

/// For each depth, the running totals of a forest's trees' answers, starting from zero.
type Totals = [Vec<Answers>; DEEPEST + 1];

struct Repeats(Vec<Totals>);

impl VarianceQuery {
    pub fn run(&self, lab: &mut Lab) -> Result<VarianceView> {
        let depth = count_within("depth", self.depth, 0..=DEEPEST)?;
        let toy = lab.toy(self.data)?;
        let places: Vec<&[f64]> = toy.test.table().rows().take(PLACES).collect();
        let study = lab.remember(self.data, |_| {
            // Draws 0 and 1 are the toy's own training and test points.
            let fresh = |repeat| dataset(&self.data.points(2 + repeat, TRAIN_POINTS)?);
            let fixed = Repeats::grow(|_| Ok(toy.train.clone()), &places)?;
            Ok(Study::of(&fixed, &Repeats::grow(fresh, &places)?))
        })?;
        let (place, [fixed, fresh]) = study.0[depth].clone();
        Ok(VarianceView {
            sizes: SIZES.iter().map(|&size| size as f64).collect(),
            ideal: SIZES.iter().map(|&size| fixed.variances[0] / size as f64).collect(),
            place: [places[place][0], places[place][1]],
            fixed,
            fresh,
        })
    }
}

/// For each depth, the most disputed place and the spreads on fixed and on fresh data.
struct Study(Vec<(usize, [Spread; 2])>);

impl Study {
    fn of(fixed: &Repeats, fresh: &Repeats) -> Self {
        let at_depth = |depth| {
            let (trees, forests) = (fixed.variances(depth, 1), fresh.variances(depth, TREES));
            let dispute = |place: usize| trees[place] * forests[place];
            let place = (0..PLACES).max_by(|&a, &b| dispute(a).total_cmp(&dispute(b))).unwrap_or(0);
            (place, [fixed.spread(depth, place), fresh.spread(depth, place)])
        };
        Self((0..=DEEPEST).map(at_depth).collect())
    }
}

impl Repeats {
    /// A shallow tree is the top of a deep one, so one walk answers for every depth.
    fn grow(data: impl Fn(u32) -> Result<Dataset>, places: &[&[f64]]) -> Result<Self> {
        let options = ForestOptions::new().max_depth(DEEPEST).max_features(MaxFeatures::All);
        let grow = |repeat: u32| {
            let trees =
                options.clone().seed(repeat.into()).grow_members(&data(repeat)?, 0..TREES)?;
            let mut totals: Totals = std::array::from_fn(|_| vec![[0.0; PLACES]; TREES + 1]);
            for (member, tree) in trees.iter().enumerate() {
                for (place, row) in places.iter().enumerate() {
                    let mut node = tree.root();
                    for totals in &mut totals {
                        totals[member + 1][place] = totals[member][place] + node.value()[1] as f32;
                        node = node.next(row).unwrap_or(node);
                    }
                }
            }
            Ok(totals)
        };
        (0..REPEATS as u32).map(grow).collect::<Result<_>>().map(Self)
    }

    /// What the forest of `size` trees from `first` on says in one repeat.
    fn answers(&self, repeat: usize, depth: usize, first: usize, size: usize) -> Answers {
        let totals = &self.0[repeat][depth];
        let (before, after) = (&totals[first], &totals[first + size]);
        std::array::from_fn(|place| (after[place] - before[place]) / size as f32)
    }

    /// The variance between repeats at each place, averaged over the forests that the trees make.
    fn variances(&self, depth: usize, size: usize) -> Answers {
        let mut squares = [0.0; PLACES];
        for first in (0..TREES).step_by(size) {
            let answers: [Answers; REPEATS] =
                std::array::from_fn(|repeat| self.answers(repeat, depth, first, size));
            for (place, squares) in squares.iter_mut().enumerate() {
                let here = answers.iter().map(|answers| answers[place]);
                let mean = here.clone().sum::<f32>() / REPEATS as f32;
                *squares += here.map(|answer| (answer - mean) * (answer - mean)).sum::<f32>();
            }
        }
        squares.map(|sum| sum / ((REPEATS - 1) * TREES / size) as f32)
    }

    fn spread(&self, depth: usize, place: usize) -> Spread {
        let mean =
            |size| f64::from(self.variances(depth, size).iter().sum::<f32>()) / PLACES as f64;
        let answers = |repeat| {
            SIZES
                .iter()
                .map(|&size| f64::from(self.answers(repeat, depth, 0, size)[place]))
                .collect()
        };
        Spread {
            variances: SIZES.into_iter().map(mean).collect(),
            answers: (0..REPEATS).map(answers).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::toy::Shape;
    use crate::view::extent;

    #[test]
    fn variance_falls_as_one_over_b_on_fixed_data_and_levels_off_on_fresh() {
        let mut lab = Lab::default();
        for (shape, depth) in [(Shape::Spiral, 4), (Shape::Spiral, 10), (Shape::Moons, 7)] {
            let data = Toy { shape, noise: 0.5, seed: 1 };
            let view = VarianceQuery { data, depth }.run(&mut lab).unwrap();
            for (measured, ideal) in view.fixed.variances.iter().zip(view.ideal.iter()) {
                assert!((0.6..1.6).contains(&(measured / ideal)), "{measured} against {ideal}");
            }
            let fresh = &view.fresh.variances;
            assert!(fresh[6] > 8.0 * view.fixed.variances[6]);
            assert!(fresh[6] > 0.85 * fresh[5] && fresh[6] < 0.6 * fresh[0]);
        }
    }

    #[test]
    fn at_the_chosen_place_forests_of_fresh_points_end_further_apart() {
        let width = |spread: &Spread| {
            let [low, high] = extent(&mut spread.answers.iter().map(|answers| answers[6]));
            high - low
        };
        for seed in 9..=12 {
            let data = Toy { shape: Shape::Spiral, noise: 0.4, seed };
            let view = VarianceQuery { data, depth: 7 }.run(&mut Lab::default()).unwrap();
            assert!(width(&view.fresh) > 2.0 * width(&view.fixed), "seed {seed}");
        }
    }
}

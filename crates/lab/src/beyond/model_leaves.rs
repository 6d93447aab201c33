//! Constant leaves against linear ones, on a curve made of two straight regimes.

use coppice::{Dataset, Leaf, Rule, Table, Tree, TreeOptions};
use rand::Rng;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::random::{generator, normal};
use crate::toy::TEST_POINTS;
use crate::view::{Floats, targets};
use crate::{Lab, Result, count_within, within};

const SAMPLED: [f64; 2] = [0.0, 10.0];
const SHOWN: [f64; 2] = [-2.0, 13.0];
const KINK: f64 = 4.0;

#[derive(Deserialize, TS)]
pub struct ModelLeavesQuery {
    pub depth: usize,
    pub points: usize,
    /// The standard deviation of the noise in `y`.
    pub noise: f64,
    pub seed: u32,
}

#[derive(Serialize, TS)]
pub struct ModelLeavesView {
    pub x: Floats,
    pub y: Floats,
    /// The range that the points are drawn from, and the wider one that the lines span.
    pub sampled: [f64; 2],
    pub shown: [f64; 2],
    pub truth: Vec<Stretch>,
    pub constant: LeafFit,
    pub linear: LeafFit,
}

#[derive(Serialize, TS)]
pub struct LeafFit {
    /// One for each leaf.
    pub stretches: Vec<Stretch>,
    /// On fresh points from the sampled range.
    pub rmse: f64,
}

/// A straight piece of a curve, by its two ends.
#[derive(Serialize, TS)]
pub struct Stretch {
    pub x: [f64; 2],
    pub y: [f64; 2],
    pub slope: f64,
}

impl Stretch {
    fn new(x: [f64; 2], height: &dyn Fn(f64) -> f64) -> Self {
        let y = x.map(height);
        Self { x, y, slope: (y[1] - y[0]) / (x[1] - x[0]) }
    }
}

fn truth(x: f64) -> f64 {
    9.0 + (x - KINK) * if x <= KINK { 2.0 } else { -0.75 }
}

fn stretches(tree: &Tree) -> Vec<Stretch> {
    let mut found = Vec::new();
    let mut waiting = vec![(tree.root(), SHOWN)];
    while let Some((node, [from, to])) = waiting.pop() {
        if let Some(&Rule::Threshold { threshold, .. }) = node.rule() {
            waiting.extend(node.children().zip([[from, threshold], [threshold, to]]).rev());
            continue;
        }
        found.push(Stretch::new([from, to], &|x| {
            let mut height = [0.0];
            node.predict_into(&[x], &mut height);
            height[0]
        }));
    }
    found
}

/// A longer draw extends a shorter one.
fn draw(seed: u64, count: usize, noise: f64) -> Result<Dataset> {
    let mut rng = generator(seed);
    let (mut x, mut y) = (Vec::new(), Vec::new());
    for _ in 0..count {
        let place = rng.random_range(SAMPLED[0]..SAMPLED[1]);
        x.push(place);
        y.push(truth(place) + noise * normal(&mut rng));
    }
    Ok(Dataset::regression(Table::from_values(x, 1)?, y)?)
}

impl ModelLeavesQuery {
    pub fn run(&self, _: &mut Lab) -> Result<ModelLeavesView> {
        let depth = count_within("depth", self.depth, 0..=6)?;
        let noise = within("noise", self.noise, 0.0..=2.0)?;
        let seed = u64::from(self.seed);
        let train = draw(seed, count_within("points", self.points, 4..=400)?, noise)?;
        let test = draw(!seed, TEST_POINTS, noise)?;
        let fit = |leaf| -> Result<LeafFit> {
            // Two rows are the fewest that fix a line, which leaves it free to chase their noise.
            let options = TreeOptions::new().max_depth(depth).min_samples_leaf(2);
            let model = options.leaf(leaf).fit(&train)?;
            let rmse = model.evaluate(&test)?.rmse()?;
            Ok(LeafFit { stretches: stretches(model.tree()?), rmse })
        };
        Ok(ModelLeavesView {
            x: train.table().column(0).collect(),
            y: targets(&train),
            sampled: SAMPLED,
            shown: SHOWN,
            truth: [[SHOWN[0], KINK], [KINK, SHOWN[1]]].map(|x| Stretch::new(x, &truth)).into(),
            constant: fit(Leaf::Constant)?,
            linear: fit(Leaf::Linear)?,
        })
    }
}

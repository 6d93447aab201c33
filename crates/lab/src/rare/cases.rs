//! Two overlapping clouds, of which the second can be thinned out.

use coppice::Dataset;

use crate::random::{generator, normal_pair, stream};
use crate::toy::dataset;
use crate::view::Points;
use crate::{Lab, Result};

const TRAIN_POINTS: usize = 2000;
/// The rare class has test points to spare, so that its scores are not noise.
const TEST_POINTS: [usize; 2] = [10_000, 2000];
/// What the test points weigh in all. Counts and costs are for this many cases.
pub const CASES: f64 = 10_000.0;
/// Each class's centre and standard deviation.
const CLOUDS: [([f64; 2], f64); 2] = [([-0.15, -0.12], 0.36), ([0.36, 0.32], 0.21)];

pub struct Cases {
    /// The training points, with the rare ones last, so that they are drawn on top.
    pub points: Points,
    pub train: Dataset,
    /// The same points at every share, weighted to it.
    pub test: Dataset,
}

impl Cases {
    pub fn new(lab: &mut Lab, share: f64, seed: u32) -> Result<Self> {
        let rare = (share * TRAIN_POINTS as f64).round() as usize;
        let points = clouds(seed, 0, [TRAIN_POINTS - rare, rare]);
        let test = lab.remember((TEST_POINTS, seed), |_| dataset(&clouds(seed, 1, TEST_POINTS)))?;
        let mut weights = vec![CASES * (1.0 - share) / TEST_POINTS[0] as f64; TEST_POINTS[0]];
        weights.resize(test.len(), CASES * share / TEST_POINTS[1] as f64);
        Ok(Self { train: dataset(&points)?, test: (*test).clone().with_weights(weights)?, points })
    }
}

/// Each class has its own stream, so thinning one out moves none of the points that stay.
fn clouds(seed: u32, draw: u8, counts: [usize; 2]) -> Points {
    let mut points = Points::default();
    for (label, (([x, y], spread), count)) in (0..).zip(CLOUDS.into_iter().zip(counts)) {
        let mut rng = generator(stream(seed, (2 * draw + label).into()));
        let end = points.len() + count;
        while points.len() < end {
            let [dx, dy] = normal_pair(&mut rng, spread);
            if (x + dx).abs() < 1.0 && (y + dy).abs() < 1.0 {
                points.push(x + dx, y + dy, label);
            }
        }
    }
    points
}

//! The five problems on which the sixteen architectures compete.

use std::rc::Rc;

use coppice::{Dataset, Model, Task};
use rand::Rng;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::random::{generator, normal};
use crate::toy::{Shape, TEST_POINTS, TRAIN_POINTS, Toy, ToyData};
use crate::view::{Floats, Points, targets};
use crate::{Lab, Result};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Problem {
    Diagonal,
    Xor,
    Spiral,
    Steps,
    Regimes,
}

/// A problem's training points.
#[derive(Serialize, TS)]
pub struct Cloud {
    pub points: Points,
    /// Each point's class index or number.
    pub targets: Floats,
}

const NOISE: f64 = 0.4;

impl Problem {
    pub fn run(self, lab: &mut Lab) -> Result<Cloud> {
        self.cloud(lab, 1)
    }

    pub(super) fn cloud(self, lab: &mut Lab, seed: u32) -> Result<Cloud> {
        let data = self.data(lab, seed)?;
        Ok(Cloud { points: data.points.clone(), targets: targets(&data.train) })
    }

    pub(super) fn data(self, lab: &mut Lab, seed: u32) -> Result<Rc<ToyData>> {
        let classes = |shape| Toy { shape, noise: 0.2, seed };
        lab.remember((self, seed), |_| match self {
            Self::Diagonal => classes(Shape::Diagonal).data(),
            Self::Xor => classes(Shape::Xor).data(),
            Self::Spiral => classes(Shape::Spiral).data(),
            Self::Steps => landscape(terraces, seed),
            Self::Regimes => landscape(two_slopes, seed),
        })
    }
}

fn terraces(x: f64, y: f64) -> f64 {
    match x < -0.15 {
        true => [1.0, 4.0][usize::from(y > 0.4)],
        false => [9.0, 6.0][usize::from(y > -0.35)],
    }
}

fn two_slopes(x: f64, y: f64) -> f64 {
    if x < 0.5 * y { 3.0 + 2.5 * y } else { 5.0 + 3.0 * x - 1.5 * y }
}

/// Noisy readings of a height, at even chances anywhere on the square.
fn landscape(height: fn(f64, f64) -> f64, seed: u32) -> Result<ToyData> {
    let mut rng = generator(seed);
    let mut survey = |count| -> Result<(Points, Dataset)> {
        let (mut points, mut heights) = (Points::default(), Vec::new());
        for _ in 0..count {
            let (x, y) = (rng.random_range(-1.0..1.0), rng.random_range(-1.0..1.0));
            points.push(x, y, 0);
            heights.push(height(x, y) + NOISE * normal(&mut rng));
        }
        let data = Dataset::regression(points.table()?, heights)?;
        Ok((points, data))
    };
    let (points, train) = survey(TRAIN_POINTS)?;
    Ok(ToyData { points, train, test: survey(TEST_POINTS)?.1 })
}

/// Accuracy for classes, and the root mean squared error for a number.
pub(super) fn score(model: &Model, data: &Dataset) -> Result<f64> {
    let evaluation = model.evaluate(data)?;
    Ok(match data.task() {
        Task::Classification => evaluation.accuracy()?,
        Task::Regression => evaluation.rmse()?,
    })
}

//! Seeded two-class point clouds on the square from −1 to 1.

use std::f64::consts::{PI, TAU};

use coppice::{Dataset, Label};
use rand::Rng;
use rand_pcg::Pcg32;
use serde::Deserialize;
use ts_rs::TS;

use crate::random::{generator, normal_pair, numbered};
use crate::view::{Bounds, Points};
use crate::{Lab, Result, within};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Shape {
    Blobs,
    Moons,
    Circles,
    Diagonal,
    Xor,
    Checkerboard,
    Spiral,
}

/// A source of points.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, TS)]
pub struct Toy {
    pub shape: Shape,
    /// From 0 to 1: how far points stray from where their class belongs.
    pub noise: f64,
    pub seed: u32,
}

/// The standard deviation of a point's stray at full noise.
const WIDEST_STRAY: f64 = 0.25;

pub const SQUARE: Bounds = Bounds { x: [-1.0, 1.0], y: [-1.0, 1.0] };
pub const TRAIN_POINTS: usize = 400;
pub const TEST_POINTS: usize = 1000;

/// A toy's draws 0 and 1: the points to learn from, and fresh ones to be scored on.
pub struct ToyData {
    pub points: Points,
    pub train: Dataset,
    pub test: Dataset,
}

/// Points of the two toy classes as a data set, with the features `x` and `y`.
pub fn dataset(points: &Points) -> Result<Dataset> {
    let classes = [Label::from("blue"), Label::from("orange")];
    let labels = points.label.iter().map(|&label| label.into()).collect();
    Ok(Dataset::from_class_indexes(points.table()?, &classes, labels)?)
}

impl Toy {
    pub fn data(&self) -> Result<ToyData> {
        let points = self.points(0, TRAIN_POINTS)?;
        let test = dataset(&self.points(1, TEST_POINTS)?)?;
        Ok(ToyData { train: dataset(&points)?, test, points })
    }

    /// Independent draws have different `draw` numbers; a longer draw extends a shorter one.
    pub fn points(&self, draw: u32, count: usize) -> Result<Points> {
        let stray = WIDEST_STRAY * within("noise", self.noise, 0.0..=1.0)?;
        let mut rng = generator(numbered(self.seed, draw));
        let mut points = Points::default();
        while points.len() < count {
            let ([x, y], label) = self.shape.place(points.len() % 2 == 1, &mut rng);
            let [dx, dy] = normal_pair(&mut rng, stray);
            if (x + dx).abs() < 1.0 && (y + dy).abs() < 1.0 {
                points.push(x + dx, y + dy, u8::from(label));
            }
        }
        Ok(points)
    }
}

impl Shape {
    /// A noiseless point and its class. Shapes that tile the square ignore the class asked for.
    fn place(self, class: bool, rng: &mut Pcg32) -> ([f64; 2], bool) {
        let sign = if class { 1.0 } else { -1.0 };
        let anywhere: [f64; 2] = [rng.random_range(-1.0..1.0), rng.random_range(-1.0..1.0)];
        let [x, y] = anywhere;
        let along: f64 = rng.random();
        let square = |value: f64| libm::floor(2.0 * value) as i32;
        match self {
            Shape::Blobs => {
                let [dx, dy] = normal_pair(rng, 0.24);
                ([0.36 * sign + dx, 0.3 * sign + dy], class)
            }
            Shape::Moons => {
                let [dx, dy] = polar(0.54, PI * along);
                ([sign * (0.27 + dx), sign * (0.16 - 1.25 * dy)], class)
            }
            Shape::Circles => {
                let radius = if class { 0.42 * x.abs().sqrt() } else { 0.72 + 0.12 * x };
                (polar(radius, TAU * along), class)
            }
            Shape::Spiral => {
                let radius = 0.05 + 0.87 * along;
                (polar(sign * radius, 3.0 * PI * radius), class)
            }
            Shape::Diagonal => (anywhere, y > x),
            Shape::Xor => (anywhere, (x > 0.0) != (y > 0.0)),
            Shape::Checkerboard => (anywhere, (square(x) + square(y)) % 2 != 0),
        }
    }
}

fn polar(radius: f64, angle: f64) -> [f64; 2] {
    [radius * libm::cos(angle), radius * libm::sin(angle)]
}

/// The points alone, for the little pictures that a data set is picked from.
#[derive(Deserialize, TS)]
pub struct SampleQuery {
    pub data: Toy,
}

impl SampleQuery {
    pub fn run(&self, _: &mut Lab) -> Result<Points> {
        self.data.points(0, TRAIN_POINTS)
    }
}

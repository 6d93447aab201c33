//! One tree, a forest and a booster on the same points.

use std::cell::RefCell;

use coppice::{Dataset, ForestOptions, Model, Node, Tree, TreeOptions, sigmoid};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Stride, checked_rounds};
use crate::paint::Field;
use crate::toy::{SQUARE, Toy};
use crate::view::{Contour, Points, Surface};
use crate::{Lab, Result};

const PIXELS: usize = 288;
const THUMBNAIL_PIXELS: usize = 72;
const THUMBNAILS: usize = 4;
const FOREST_TREES: usize = 60;
/// Painting needs a mean of at most 1, so log-odds are painted in units of this many.
const LOG_ODDS_UNIT: f64 = 256.0;

#[derive(Deserialize, TS)]
pub struct BoostSurfaceQuery {
    pub data: Toy,
    pub rounds: usize,
    pub stride: Stride,
}

#[derive(Serialize, TS)]
pub struct BoostSurfaceView {
    pub points: Points,
    pub tree: ScoredSurface,
    pub forest: ScoredSurface,
    pub boost: ScoredSurface,
}

#[derive(Clone, Serialize, TS)]
pub struct ScoredSurface {
    pub surface: Surface,
    pub border: Contour,
    pub accuracy: f64,
    /// Its first few trees.
    pub members: Vec<Surface>,
}

impl ScoredSurface {
    fn new(model: &Model, test: &Dataset) -> Result<Self> {
        let trees = model.trees();
        let (field, member): (Field, fn(&[Tree]) -> Field) = match model.boosted() {
            Ok(boosted) => (boosted_probability(boosted.start[0], trees), push),
            Err(_) => (Field::of_probability(trees, SQUARE, PIXELS), |tree| {
                Field::of_probability(tree, SQUARE, THUMBNAIL_PIXELS)
            }),
        };
        Ok(Self {
            surface: field.surface(),
            border: field.contour(0.5, 2),
            accuracy: model.evaluate(test)?.accuracy()?,
            members: trees.chunks(1).take(THUMBNAILS).map(|tree| member(tree).surface()).collect(),
        })
    }
}

fn boosted_probability(start: f64, trees: &[Tree]) -> Field {
    let scale = trees.len() as f64 / LOG_ODDS_UNIT;
    let mut field = Field::of_leaves(trees, SQUARE, PIXELS, |leaf| scale * leaf.value()[0]);
    // Neighbouring pixels mostly lie in the same leaves.
    for run in field.values.chunk_by_mut(|a, b| a == b) {
        run.fill(sigmoid(start + LOG_ODDS_UNIT * f64::from(run[0])) as f32);
    }
    field
}

/// Which way a lone boosted tree pushes: 0 and 1 are its strongest push towards either class.
fn push(tree: &[Tree]) -> Field {
    let strength = |node: Node<'_>| node.value()[0].abs();
    let strongest = tree[0].nodes().filter(Node::is_leaf).map(strength).fold(1e-12, f64::max);
    Field::of_leaves(tree, SQUARE, THUMBNAIL_PIXELS, |leaf| 0.5 + 0.5 * leaf.value()[0] / strongest)
}

impl BoostSurfaceQuery {
    pub fn run(&self, lab: &mut Lab) -> Result<BoostSurfaceView> {
        let rounds = checked_rounds(self.rounds)?;
        let toy = lab.toy(self.data)?;
        let rivals = lab.remember(self.data, |_| {
            let forest = ForestOptions::new().trees(FOREST_TREES);
            let tree = ScoredSurface::new(&TreeOptions::new().fit(&toy.train)?, &toy.test)?;
            Ok((tree, ScoredSurface::new(&forest.fit(&toy.train)?, &toy.test)?))
        })?;
        let booster = lab.remember((self.data, self.stride), |_| {
            Ok(RefCell::new(self.stride.options()?.booster(&toy.train)?))
        })?;
        let mut booster = booster.borrow_mut();
        while booster.model().trees().len() < rounds {
            booster.step()?;
        }
        let boost = ScoredSurface::new(&booster.model().first_rounds(rounds)?, &toy.test)?;
        let (tree, forest) = (*rivals).clone();
        Ok(BoostSurfaceView { points: toy.points.clone(), tree, forest, boost })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::toy::Shape;

    #[test]
    fn painting_a_boosters_leaves_equals_predicting_each_pixel() {
        let data = Toy { shape: Shape::Xor, noise: 0.3, seed: 5 }.data().unwrap().train;
        let options = Stride { rate: 1.0, depth: 4 }.options().unwrap();
        for rounds in [0, 300] {
            let model = options.clone().rounds(rounds).fit(&data).unwrap();
            let field = boosted_probability(model.boosted().unwrap().start[0], model.trees());
            for pixel in (0..PIXELS * PIXELS).step_by(97) {
                let predicted = model.predict_encoded(&field.centre(pixel)).unwrap().values()[1];
                assert!((f64::from(field.values[pixel]) - predicted).abs() < 1e-4);
            }
        }
    }
}

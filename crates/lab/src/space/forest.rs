//! A forest's surface, some of its members, and its score as it grows.

use coppice::{Dataset, Evaluation, ForestOptions, MaxFeatures, Model, Vote};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::paint::Field;
use crate::toy::{SQUARE, Toy};
use crate::view::{Contour, Floats, Points, Surface};
use crate::{Lab, Result, count_within};

const PIXELS: usize = 384;
const THUMBNAIL_PIXELS: usize = 96;
const THUMBNAILS: usize = 8;

/// Which features a split may choose from.
#[derive(Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Features {
    All,
    Random,
}

#[derive(Deserialize, TS)]
pub struct ForestQuery {
    pub data: Toy,
    pub trees: usize,
    pub depth: usize,
    pub features: Features,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ForestView {
    pub points: Points,
    pub surface: Surface,
    pub contours: Vec<Contour>,
    /// The first few trees, and the newest.
    pub members: Vec<Member>,
    /// Forest sizes up to this one's, and the test accuracy at each.
    pub sizes: Floats,
    pub accuracies: Floats,
    pub test_accuracy: f64,
    pub oob_accuracy: Option<f64>,
}

#[derive(Serialize, TS)]
pub struct Member {
    /// Its place in the forest, from 1.
    pub number: usize,
    pub surface: Surface,
}

impl ForestQuery {
    pub fn run(&self, lab: &mut Lab) -> Result<ForestView> {
        let trees = count_within("trees", self.trees, 1..=150)?;
        let toy = lab.toy(self.data)?;
        let options = ForestOptions::new()
            .max_depth(count_within("depth", self.depth, 0..=12)?)
            .max_features(match self.features {
                Features::All => MaxFeatures::All,
                Features::Random => MaxFeatures::Sqrt,
            })
            .seed(self.data.seed.into());
        let model = lab.forest(self.data, &toy.train, &options, trees)?;
        let field = Field::of_probability(model.trees(), SQUARE, PIXELS);
        let member = |number: usize| {
            let tree = &model.trees()[number - 1..number];
            let surface = Field::of_probability(tree, SQUARE, THUMBNAIL_PIXELS).surface();
            Member { number, surface }
        };
        let (sizes, accuracies) = learning_curve(&model, &toy.test)?;
        Ok(ForestView {
            points: toy.points.clone(),
            surface: field.surface(),
            contours: [0.25, 0.75, 0.5].map(|level| field.contour(level, 3)).into(),
            members: (1..trees.min(THUMBNAILS)).chain([trees]).map(member).collect(),
            test_accuracy: accuracies[accuracies.len() - 1],
            oob_accuracy: model.oob_score(),
            sizes,
            accuracies,
        })
    }
}

/// The accuracy of ever longer starts of a forest, from one pass over its trees.
fn learning_curve(forest: &Model, test: &Dataset) -> Result<(Floats, Floats)> {
    let (mut sizes, mut accuracies) = (Floats::default(), Floats::default());
    let mut vote = Vote::default();
    for (size, tree) in (1..).zip(forest.trees()) {
        vote.add(tree, test.table());
        // On a log axis, later sizes lie too close together to need a point each.
        if size <= 10 || size % (size / 20 * 5).clamp(2, 10) == 0 || size == forest.trees().len() {
            sizes.push(size as f64);
            accuracies.push(Evaluation::new(test, vote.mean())?.accuracy()?);
        }
    }
    Ok((sizes, accuracies))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::toy::Shape;

    const DATA: Toy = Toy { shape: Shape::Spiral, noise: 0.2, seed: 3 };

    fn run(lab: &mut Lab, trees: usize) -> ForestView {
        ForestQuery { data: DATA, trees, depth: 7, features: Features::All }.run(lab).unwrap()
    }

    #[test]
    fn adding_trees_leaves_the_others_as_they_were() {
        let (few, many) = (run(&mut Lab::default(), 5), run(&mut Lab::default(), 40));
        assert_eq!(few.members.len(), 5);
        for (before, after) in few.members.iter().zip(&many.members) {
            assert_eq!(before.surface.shades, after.surface.shades);
        }
        assert_eq!(few.accuracies[..], many.accuracies[..5]);
        assert_eq!(many.members[THUMBNAILS - 1].number, 40);
    }

    #[test]
    fn the_curve_ends_at_the_whole_forests_score_well_above_one_trees() {
        let view = run(&mut Lab::default(), 61);
        let toy = DATA.data().unwrap();
        let options = ForestOptions::new().max_depth(7).max_features(MaxFeatures::All).seed(3);
        let forest = options.trees(61).fit(&toy.train).unwrap();
        assert_eq!(view.test_accuracy, forest.evaluate(&toy.test).unwrap().accuracy().unwrap());
        assert!(view.test_accuracy > view.accuracies[0] + 0.05);
        assert!((view.oob_accuracy.unwrap() - view.test_accuracy).abs() < 0.07);
    }
}

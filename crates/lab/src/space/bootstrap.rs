//! Four trees, each grown on its own resample of the same points.

use coppice::{ForestOptions, MaxFeatures, Node};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::paint::Field;
use crate::random::numbered;
use crate::toy::{SQUARE, Toy};
use crate::view::{Bytes, Points, Surface};
use crate::{Lab, Result, count_within};

const TREES: usize = 4;
const PIXELS: usize = 256;

#[derive(Deserialize, TS)]
pub struct BootstrapQuery {
    pub data: Toy,
    pub depth: usize,
    /// Each number gives four other resamples.
    pub draw: u32,
}

#[derive(Serialize, TS)]
pub struct BootstrapView {
    pub points: Points,
    pub resamples: Vec<Resample>,
    /// 0 where all four agree, a half where one dissents, and 1 where they split evenly.
    pub dissent: Surface,
    /// The share of the plane on which they do not all agree.
    pub disagreement: f64,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Resample {
    /// How often each point was drawn.
    pub drawn: Bytes,
    pub left_out: usize,
    /// The class that its tree answers.
    pub answers: Surface,
}

impl BootstrapQuery {
    pub fn run(&self, lab: &mut Lab) -> Result<BootstrapView> {
        let toy = lab.toy(self.data)?;
        let options = ForestOptions::new()
            .max_depth(count_within("depth", self.depth, 0..=12)?)
            .max_features(MaxFeatures::All)
            .seed(numbered(self.data.seed, self.draw));
        let trees = options.grow_members(&toy.train, 0..TREES)?;
        let vote = |leaf: Node<'_>| leaf.class() as f64;
        let resamples = trees.chunks(1).enumerate().map(|(member, tree)| {
            let bag = options.bag(&toy.train, member);
            Resample {
                left_out: bag.iter().filter(|&&times| times == 0).count(),
                drawn: bag.into_iter().map(|times| times as u8).collect(),
                answers: Field::of_leaves(tree, SQUARE, PIXELS, vote).surface(),
            }
        });
        let mut dissent = Field::of_leaves(&trees, SQUARE, 2 * PIXELS, vote);
        dissent.values.iter_mut().for_each(|share| *share = 2.0 * share.min(1.0 - *share));
        let disputed = dissent.values.iter().filter(|&&minority| minority > 0.25).count();
        Ok(BootstrapView {
            points: toy.points.clone(),
            resamples: resamples.collect(),
            disagreement: disputed as f64 / dissent.values.len() as f64,
            dissent: dissent.surface(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::toy::Shape;

    fn run(draw: u32) -> BootstrapView {
        let data = Toy { shape: Shape::Spiral, noise: 0.3, seed: 1 };
        BootstrapQuery { data, depth: 6, draw }.run(&mut Lab::default()).unwrap()
    }

    #[test]
    fn a_resample_keeps_its_size_and_leaves_out_about_one_in_e() {
        let resamples: Vec<_> = (0..5).flat_map(|draw| run(draw).resamples).collect();
        for resample in &resamples {
            assert_eq!(resample.drawn.iter().map(|&times| usize::from(times)).sum::<usize>(), 400);
        }
        let left_out: usize = resamples.iter().map(|resample| resample.left_out).sum();
        assert!((left_out as f64 / 8000.0 - (-1.0_f64).exp()).abs() < 0.015);
    }

    #[test]
    fn disagreement_is_the_share_of_places_where_the_four_pictures_differ() {
        let view = run(0);
        let answer = |member: usize, at: usize| view.resamples[member].answers.shades[at];
        let differ = |&at: &usize| (1..TREES).any(|member| answer(member, at) != answer(0, at));
        let share = (0..PIXELS * PIXELS).filter(differ).count() as f64 / (PIXELS * PIXELS) as f64;
        assert!(share > 0.1 && (view.disagreement - share).abs() < 0.01);
    }
}

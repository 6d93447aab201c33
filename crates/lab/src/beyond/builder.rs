//! Any of the sixteen architectures, trained and set against another.

use std::rc::Rc;

use coppice::{Model, Tree};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::architecture::{Architecture, Measures};
use super::problem::{Cloud, Problem};
use crate::paint::Field;
use crate::toy::SQUARE;
use crate::view::{Picture, Surface};
use crate::{Lab, Result};

#[derive(Deserialize, TS)]
pub struct BuilderQuery {
    pub problem: Problem,
    pub architecture: Architecture,
    /// What to compare it with, under the same settings.
    pub rival: Architecture,
    pub depth: usize,
    pub temperature: f64,
    pub refine: bool,
    pub seed: u32,
}

#[derive(Serialize, TS)]
pub struct BuilderView {
    pub cloud: Cloud,
    pub picture: Picture,
    /// In a soft tree, for each node, the share that it gets of a row at each place.
    pub reach: Vec<Surface>,
    pub measures: Measures,
    pub rival: Measures,
    pub refined: bool,
}

impl BuilderQuery {
    pub fn run(&self, lab: &mut Lab) -> Result<BuilderView> {
        let data = self.problem.data(lab, self.seed)?;
        let mut train = |architecture: Architecture| -> Result<Rc<(Model, Measures)>> {
            let options = architecture.options(self.depth, self.temperature, self.refine)?;
            lab.remember((self.problem, self.seed, options.clone()), |_| {
                let model = options.fit(&data.train)?;
                let measures = Measures::of(&model, &data.test)?;
                Ok((model, measures))
            })
        };
        let (trained, rival) = (train(self.architecture)?, train(self.rival)?);
        let tree = trained.0.tree()?;
        Ok(BuilderView {
            cloud: self.problem.cloud(lab, self.seed)?,
            picture: Picture::new(tree, &data.train, SQUARE, 64),
            reach: if tree.is_soft() { reach(tree) } else { Vec::new() },
            measures: trained.1,
            rival: rival.1,
            refined: self.refine,
        })
    }
}

fn reach(tree: &Tree) -> Vec<Surface> {
    const SIZE: usize = 40;
    let blank = Field { size: SIZE, bounds: SQUARE, values: Vec::new() };
    let mut fields = vec![blank.clone(); tree.nodes().len()];
    for pixel in 0..SIZE * SIZE {
        let shares = tree.reach(&blank.centre(pixel));
        fields.iter_mut().zip(shares).for_each(|(field, share)| field.values.push(share as f32));
    }
    fields.iter().map(Field::surface).collect()
}

use std::ops::Range;

use super::members::train;
use super::sampling::Sampling;
use crate::error::Result;
use crate::grow::Columns;
use crate::model::{Average, Body};
use crate::random::Seed;
use crate::tree::Rows;
use crate::{Dataset, Evaluation, ForestOptions, Metric, Model, Task, Tree};

impl ForestOptions {
    /// Checks the options against the data, and grows the forest.
    pub fn fit(&self, data: &Dataset) -> Result<Model> {
        Ok(self.assemble(data, self.grow_members(data, 0..self.trees)?))
    }

    /// Some of the forest's trees. Each depends on its number alone, so a forest can be grown
    /// in parts, on several threads or a few trees at a time, and then [assembled](Self::assemble).
    pub fn grow_members(&self, data: &Dataset, members: Range<usize>) -> Result<Vec<Tree>> {
        self.grow_on(data, members, None)
    }

    pub(super) fn grow_on(
        &self,
        data: &Dataset,
        members: Range<usize>,
        kept: Option<&mut Option<Columns>>,
    ) -> Result<Vec<Tree>> {
        let (growth, sampling) = (self.checked(data)?, self.sampling(data));
        train(data, growth, None, kept, members.len(), &|place| {
            let seed = self.member_seed(members.start + place);
            (sampling.weights_in(&sampling.bag(seed)), seed.part(0))
        })
    }

    /// The forest of the first trees that [`grow_members`](Self::grow_members) gave for this data.
    pub fn assemble(&self, data: &Dataset, trees: Vec<Tree>) -> Model {
        let oob_score = self.out_of_bag_score(data, &trees);
        Model::new(data, Body::Forest { trees, oob_score })
    }

    /// The same without an out-of-bag score, which takes a prediction by every tree.
    pub fn assemble_unscored(&self, data: &Dataset, trees: Vec<Tree>) -> Model {
        Model::new(data, Body::Forest { trees, oob_score: None })
    }

    /// The number of trees, once the options have been checked against the data.
    pub fn members(&self, data: &Dataset) -> Result<usize> {
        self.checked(data).map(|_| self.trees)
    }

    /// How often each row was drawn for one of the trees.
    pub fn bag(&self, data: &Dataset, member: usize) -> Vec<u32> {
        self.sampling(data).bag(self.member_seed(member))
    }

    fn sampling(&self, data: &Dataset) -> Sampling {
        Sampling::new(data, self.tree.balance, Seed(self.tree.seed))
    }

    fn member_seed(&self, member: usize) -> Seed {
        Seed(self.tree.seed).part(member)
    }

    /// Scores each row by the trees that did not draw it.
    fn out_of_bag_score(&self, data: &Dataset, trees: &[Tree]) -> Option<f64> {
        let sampling = self.sampling(data);
        let rows = Rows::new(data.table().values(), data.table().features().len());
        let (mut average, mut voters) =
            (Average::new(trees.first()?, trees.len(), rows), vec![0; data.len()]);
        let mut left_out = vec![0; data.len()];
        for (member, tree) in trees.iter().enumerate() {
            let mut count = 0;
            for (row, drawn) in sampling.bag(self.member_seed(member)).into_iter().enumerate() {
                left_out[count] = row as u32;
                count += usize::from(drawn == 0);
                voters[row] += usize::from(drawn == 0);
            }
            average.add(tree, rows, &left_out[..count]);
        }
        let mut weights = data.tame_weights();
        weights
            .iter_mut()
            .zip(&voters)
            .for_each(|(weight, &voters)| *weight *= f64::from(voters > 0));
        let predicted = average.finish(|row| voters[row]);
        let metric = match data.task() {
            Task::Classification => Metric::Accuracy,
            Task::Regression => Metric::R2,
        };
        Evaluation::weighted(data, predicted, weights)
            .score(metric)
            .ok()?
            .filter(|score| score.is_finite())
    }
}

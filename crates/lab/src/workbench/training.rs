//! Fitting in steps. A forest and a cross-validation are both numbered trees, which any worker
//! can grow, so the model is the same however the work is shared.

use std::ops::Range;
use std::rc::Rc;

use coppice::{
    Booster, Dataset, ForestOptions, Forester, Holdout, Options, PackedTree, Tree, TreeOptions,
    Vote,
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Fitted, Setup, Split, pruning};
use crate::view::Bytes;
use crate::{Error, Lab, Result, count_within};

enum Work {
    Forest(ForestOptions, Box<Forester<Rc<Dataset>>>),
    /// The tree on all the rows, then one for each fold.
    Pruning(TreeOptions, Vec<Holdout>),
    Boost(Box<Booster>, usize),
    AtOnce(Options),
}

pub(super) struct Training {
    pub setup: Setup,
    split: Rc<Split>,
    work: Work,
    trees: Vec<Option<Tree>>,
    /// A forest is scored as its trees arrive, so that no worker waits for that at the end.
    vote: Vote,
}

impl Training {
    pub fn new(setup: &Setup, split: Rc<Split>) -> Result<Self> {
        let data = &split.train;
        let (trees, work) = match setup.model_options()? {
            Options::Forest(options) => {
                let forester = Forester::new(options.clone(), Rc::clone(data));
                (options.members(data)?, Work::Forest(options, Box::new(forester)))
            }
            Options::Boost(options) => (0, Work::Boost(Box::new(options.booster(data)?), 0)),
            Options::Tree(options) if setup.prune => {
                match pruning::folds(data, setup.question.seed.into())? {
                    folds if folds.is_empty() => (0, Work::AtOnce(options.into())),
                    folds => (folds.len() + 1, Work::Pruning(options, folds)),
                }
            }
            options => (0, Work::AtOnce(options)),
        };
        Ok(Self {
            setup: setup.clone(),
            split,
            work,
            trees: vec![None; trees],
            vote: Vote::default(),
        })
    }

    fn grow(&mut self, numbers: Range<usize>) -> Result<Vec<Tree>> {
        count_within("the number of trees", numbers.end, numbers.start..=self.trees.len())?;
        let data = &self.split.train;
        match &mut self.work {
            Work::Forest(_, forester) => Ok(forester.grow(numbers)?),
            Work::Pruning(options, folds) => {
                let grow = |number: usize| {
                    let fold = number.checked_sub(1).map(|fold| data.select(&folds[fold].train));
                    Ok(options.fit(fold.transpose()?.as_ref().unwrap_or(data))?.tree()?.clone())
                };
                numbers.map(grow).collect()
            }
            _ => Ok(Vec::new()),
        }
    }

    fn take(&mut self, first: usize, trees: Vec<Tree>) -> Result<()> {
        let count = self.trees.len();
        for (place, tree) in self.trees.iter_mut().skip(first).zip(trees) {
            tree.check_room(count)?;
            tree.make_room(count - first);
            *place = Some(tree);
        }
        if let Work::Forest(..) = self.work {
            for tree in self.trees[self.vote.trees()..].iter().map_while(Option::as_ref) {
                self.vote.add(tree, self.split.test.table());
            }
        }
        Ok(())
    }

    /// The number of the first tree that is still to be grown.
    fn first_missing(&self) -> usize {
        self.trees.iter().take_while(|tree| tree.is_some()).count()
    }

    fn boost(&mut self, rounds: usize) -> Result<()> {
        if let Work::Boost(booster, done) = &mut self.work {
            for _ in 0..rounds.min(booster.planned_rounds() - *done) {
                booster.step()?;
                *done += 1;
            }
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Fitted> {
        let first = self.first_missing();
        if first < self.trees.len() {
            let trees = self.grow(first..self.trees.len())?;
            self.take(first, trees)?;
        }
        self.boost(usize::MAX)?;
        let (data, trees) = (&self.split.train, self.trees.into_iter().flatten().collect());
        let (model, pruned) = match self.work {
            Work::Forest(options, _) => (options.assemble_unscored(data, trees), None),
            Work::Pruning(_, folds) => {
                pruning::simplest(data, &folds, trees).map(|(model, how)| (model, Some(how)))?
            }
            Work::Boost(booster, _) => (booster.into_model(), None),
            Work::AtOnce(options) => (options.fit(data)?, None),
        };
        let fitted = Fitted::new(self.setup, self.split, model, pruned);
        if self.vote.trees() > 0 { fitted.with_answers(self.vote.mean()) } else { Ok(fitted) }
    }
}

/// Boosts for some more rounds, and finishes the model if nothing else is left to do.
#[derive(Deserialize, TS)]
pub struct AdvanceQuery {
    pub setup: Setup,
    pub rounds: usize,
}

#[derive(Debug, PartialEq, Serialize, TS)]
#[serde(tag = "left", rename_all = "kebab-case")]
pub enum Progress {
    Nothing,
    Trees { done: usize, total: usize },
    Rounds { done: usize, total: usize },
}

impl AdvanceQuery {
    pub fn run(&self, lab: &mut Lab) -> Result<Progress> {
        let setup = self.setup.unedited();
        if lab.bench().known(&setup).is_none() {
            let training = lab.training(&setup)?;
            training.boost(self.rounds)?;
            if let Work::Boost(ref booster, done) = training.work
                && done < booster.planned_rounds()
            {
                return Ok(Progress::Rounds { done, total: booster.planned_rounds() });
            }
            let (done, total) = (training.first_missing(), training.trees.len());
            if done < total {
                return Ok(Progress::Trees { done, total });
            }
        }
        lab.fitted(&self.setup).map(|_| Progress::Nothing)
    }
}

/// Grows some of the numbered trees: to `keep`, or as bytes for the worker that keeps them.
#[derive(Deserialize, TS)]
pub struct GrowTreesQuery {
    pub setup: Setup,
    pub first: usize,
    pub count: usize,
    pub keep: bool,
}

impl GrowTreesQuery {
    pub fn run(&self, lab: &mut Lab) -> Result<Bytes> {
        let training = lab.training(&self.setup.unedited())?;
        let trees = training.grow(self.first..self.first.saturating_add(self.count))?;
        if self.keep {
            return training.take(self.first, trees).map(|()| Bytes::default());
        }
        let packed: Vec<PackedTree> = trees.into_iter().map(Into::into).collect();
        postcard::to_allocvec(&packed).map(Bytes).map_err(lost)
    }
}

#[derive(Deserialize, TS)]
pub struct TakeTreesQuery {
    pub setup: Setup,
    pub first: usize,
    #[serde(with = "serde_bytes")]
    #[ts(type = "Uint8Array")]
    pub trees: Vec<u8>,
}

impl TakeTreesQuery {
    pub fn run(&self, lab: &mut Lab) -> Result<()> {
        let packed: Vec<PackedTree> = postcard::from_bytes(&self.trees).map_err(lost)?;
        let trees = packed.into_iter().map(Into::into).collect();
        lab.training(&self.setup.unedited())?.take(self.first, trees)
    }
}

fn lost(error: postcard::Error) -> Error {
    Error::Refused(format!("trees were lost between workers ({error})"))
}

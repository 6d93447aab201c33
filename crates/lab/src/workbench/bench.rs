//! What a worker keeps between queries: a table, one split of it, and a few models.

use std::cell::OnceCell;
use std::collections::VecDeque;
use std::rc::Rc;

use coppice::{Evaluation, Model};

use super::pruning::Pruned;
use super::sheet::Sheet;
use super::training::Training;
use super::{Question, Setup, Split};
use crate::{Error, Lab, Result, count_within};

const MOST_EDITS: usize = 100;
const MOST_MODELS: usize = 12;
/// About 400 MB. The two newest models stay whatever their size.
const MOST_NODES: usize = 4_000_000;

/// A model, with the rows that it learned from and those that it has not seen.
#[derive(Debug)]
pub struct Fitted {
    pub setup: Setup,
    pub split: Rc<Split>,
    pub model: Model,
    /// How cross-validation sized a single tree.
    pub pruned: Option<Pruned>,
    evaluation: OnceCell<Evaluation>,
}

impl Fitted {
    pub(super) fn new(
        setup: Setup,
        split: Rc<Split>,
        model: Model,
        pruned: Option<Pruned>,
    ) -> Self {
        Self { setup, split, model, pruned, evaluation: OnceCell::new() }
    }

    /// Takes the model's answers for the test rows as already worked out.
    pub(super) fn with_answers(self, answers: Vec<f64>) -> Result<Self> {
        Ok(Self { evaluation: self.model.judge(&self.split.test, answers)?.into(), ..self })
    }

    pub fn nodes(&self) -> usize {
        self.model.trees().iter().map(|tree| tree.nodes().len()).sum()
    }

    /// The model's answers for the test rows, which are worked out once.
    pub fn evaluation(&self) -> Result<&Evaluation> {
        if let Some(known) = self.evaluation.get() {
            return Ok(known);
        }
        let evaluation = self.model.evaluate(&self.split.test)?;
        Ok(self.evaluation.get_or_init(|| evaluation))
    }
}

#[derive(Default)]
pub(super) struct Bench {
    sheet: Sheet,
    split: Option<Rc<Split>>,
    /// The newest comes first. All share the split.
    models: VecDeque<Rc<Fitted>>,
    training: Option<Training>,
}

impl Bench {
    pub fn sheet_to_fill(&mut self, id: u32) -> &mut Sheet {
        if self.sheet.id != id {
            self.forget_split();
            self.sheet = Sheet { id, ..Sheet::default() };
        }
        &mut self.sheet
    }

    fn forget_split(&mut self) {
        (self.split, self.training) = (None, None);
        self.models.clear();
    }

    pub fn known(&mut self, setup: &Setup) -> Option<Rc<Fitted>> {
        let place = self.models.iter().position(|fitted| fitted.setup == *setup)?;
        let fitted = self.models.remove(place)?;
        Some(self.keep(fitted))
    }

    fn keep(&mut self, fitted: Rc<Fitted>) -> Rc<Fitted> {
        self.models.push_front(fitted.clone());
        let mut nodes = 0;
        let within_budget = self.models.iter().take(MOST_MODELS).take_while(|kept| {
            nodes += kept.nodes();
            nodes <= MOST_NODES
        });
        self.models.truncate(within_budget.count().max(2));
        fitted
    }
}

impl Lab {
    pub(super) fn bench(&mut self) -> &mut Bench {
        let bench = self.bench.get_or_insert_with(|| Box::new(Bench::default()));
        bench.downcast_mut().expect("nothing else is kept there")
    }

    /// A table that the page has handed over.
    pub fn sheet(&mut self, id: u32) -> Result<&Sheet> {
        let sheet = Some(&self.bench().sheet).filter(|sheet| sheet.id == id);
        sheet.ok_or_else(|| Error::Refused("the table has not been handed over".into()))
    }

    /// The training and test rows. Asking another question forgets the last one's, and its models.
    pub fn split(&mut self, question: &Question) -> Result<Rc<Split>> {
        if let Some(split) = self.bench().split.as_ref().filter(|old| old.question == *question) {
            return Ok(split.clone());
        }
        self.bench().forget_split();
        let split = Rc::new(Split::new(self.sheet(question.table)?, question)?);
        Ok(self.bench().split.insert(split).clone())
    }

    /// The training under way for this setup, begun if need be.
    pub(super) fn training(&mut self, setup: &Setup) -> Result<&mut Training> {
        let training = self.take_training(setup)?;
        Ok(self.bench().training.insert(training))
    }

    fn take_training(&mut self, setup: &Setup) -> Result<Training> {
        match self.bench().training.take().filter(|training| training.setup == *setup) {
            Some(training) => Ok(training),
            None => Training::new(setup, self.split(&setup.question)?),
        }
    }

    /// The setup's model. Whatever training the page has not had done in steps is done at once.
    pub fn fitted(&mut self, setup: &Setup) -> Result<Rc<Fitted>> {
        if let Some(fitted) = self.bench().known(setup) {
            return Ok(fitted);
        }
        count_within("the number of changes by hand", setup.edits.len(), 0..=MOST_EDITS)?;
        let mut earlier = setup.clone();
        let fitted = match earlier.edits.pop() {
            None => self.take_training(setup)?.finish()?,
            Some(edit) => {
                let earlier = self.fitted(&earlier)?;
                Fitted::new(setup.clone(), earlier.split.clone(), edit.apply(&earlier)?, None)
            }
        };
        Ok(self.bench().keep(Rc::new(fitted)))
    }
}

//! Work that the next query can reuse.

use std::any::Any;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use coppice::{Dataset, ForestOptions, Model};

use crate::Result;
use crate::toy::{Toy, ToyData};

/// Enough for the figures on one screen; the results used longest ago are forgotten.
const CAPACITY: usize = 24;

/// Answers queries. Timings aside, a finished answer depends on its query alone; memory only saves
/// time, and lets a long run carry on from where it was.
#[derive(Default)]
pub struct Lab {
    remembered: VecDeque<(Box<dyn Any>, Rc<dyn Any>)>,
    pub(crate) samples: Vec<(String, Rc<Dataset>)>,
    /// Boxed as `Any`, so that only the workbench's module holds its code.
    pub(crate) bench: Option<Box<dyn Any>>,
    pub(crate) clock: Option<fn() -> f64>,
}

impl Lab {
    /// The result of `make`, which runs only if no result of that type is kept under this key.
    /// The key must hold everything that the result depends on.
    pub fn remember<K: PartialEq + 'static, V: 'static>(
        &mut self,
        key: K,
        make: impl FnOnce(&mut Self) -> Result<V>,
    ) -> Result<Rc<V>> {
        let known =
            self.take(&|known, value| known.downcast_ref() == Some(&key) && value.is::<V>());
        let value = match known.and_then(|value| value.downcast().ok()) {
            Some(value) => value,
            None => Rc::new(make(self)?),
        };
        self.keep(Box::new(key), value.clone());
        Ok(value)
    }

    fn take(&mut self, matches: &dyn Fn(&dyn Any, &dyn Any) -> bool) -> Option<Rc<dyn Any>> {
        let place = self.remembered.iter().position(|(key, value)| matches(&**key, &**value))?;
        self.remembered.remove(place).map(|(_, value)| value)
    }

    fn keep(&mut self, key: Box<dyn Any>, value: Rc<dyn Any>) {
        self.remembered.truncate(CAPACITY - 1);
        self.remembered.push_front((key, value));
    }

    /// The first `count` results of the series that `key` names. Only those not yet known are run.
    pub fn first_runs<K: PartialEq + 'static, V: Clone + 'static>(
        &mut self,
        key: K,
        count: usize,
        run: &dyn Fn(usize) -> Result<V>,
    ) -> Result<Vec<V>> {
        let known = self.remember(key, |_| Ok(RefCell::new(Vec::new())))?;
        let mut known = known.borrow_mut();
        for step in known.len()..count {
            known.push(run(step)?);
        }
        Ok(known[..count].to_vec())
    }

    /// A toy's training and test points.
    pub fn toy(&mut self, toy: Toy) -> Result<Rc<ToyData>> {
        self.remember(toy, |_| toy.data())
    }

    /// A forest of `trees` trees on the data that `key` names. Only trees that are not yet known
    /// are grown, since a smaller forest is the start of a larger one.
    pub fn forest<K: PartialEq + 'static>(
        &mut self,
        key: K,
        data: &Dataset,
        options: &ForestOptions,
        trees: usize,
    ) -> Result<Model> {
        let grown = self.remember((key, options.clone()), |_| Ok(RefCell::new(Vec::new())))?;
        let mut grown = grown.borrow_mut();
        if grown.len() < trees {
            let more = options.grow_members(data, grown.len()..trees)?;
            grown.extend(more);
        }
        Ok(options.assemble(data, grown[..trees].to_vec()))
    }
}

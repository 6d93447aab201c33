use super::members::train;
use super::sampling::Sampling;
use crate::error::{Error, Result};
use crate::model::Body;
use crate::random::Seed;
use crate::{Balance, Dataset, Model, Plan, Rules, TreeOptions};

impl TreeOptions {
    /// Checks the options against the data, and grows the tree.
    pub fn fit(&self, data: &Dataset) -> Result<Model> {
        self.fit_planned(data, &Plan::new())
    }

    /// Grows a tree that follows a plan where there is one, and these options elsewhere.
    /// A tree with any choice in its plan is not refined, since that would move the choice.
    pub fn fit_planned(&self, data: &Dataset, plan: &Plan) -> Result<Model> {
        plan.choices().try_for_each(|choice| choice.check(data))?;
        let mut growth = self.checked(data)?;
        if plan.choices().next().is_some() {
            if self.rules == Rules::Shared {
                return Err(Error::meaningless(
                    "rules \"shared\"",
                    "a tree with splits chosen by hand",
                ));
            }
            growth.switches.refine_steps = 0;
        }
        if self.balance == Balance::BalancedBagging {
            return Err(Error::meaningless("balance \"balanced-bagging\"", "a single tree"));
        }
        let seed = Seed(self.seed);
        let weights = Sampling::new(data, self.balance, seed).weights;
        let mut trees =
            train(data, growth, Some(plan), None, 1, &|_| (weights.clone(), seed.part(0)))?;
        Ok(Model::new(data, Body::Tree(trees.swap_remove(0))))
    }
}

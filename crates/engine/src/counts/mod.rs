//! The Poisson GLM, and the two repairs of Panton, Leech and Aitchison (arXiv 2302.04081) that
//! are built on its Newton step.

mod cells;
mod climb;
mod membership;
mod mixture;
mod multiresp;
mod terms;

use crate::error::Result;
use crate::model::Body;
use crate::random::Seed;
use crate::{CountOptions, Dataset, Family, LogLinear, Model, Part};
use cells::Cells;
use terms::Terms;

const ASCENT_STEPS: usize = 2000;
const ASCENT_RATE: f64 = 0.1;

impl CountOptions {
    /// Checks the options against the data, and fits the model.
    pub fn fit(&self, data: &Dataset) -> Result<Model> {
        self.check()?;
        data.check_counts()?;
        let terms = Terms::new(data, self.order)?;
        let cells = Cells::new(data, &terms)?;
        let (method, mut rng) = (self.method.unwrap_or_default(), Seed(self.seed).rng());
        let whole = |coefficients| Part { share: 1.0, coefficients };
        let mut parts = match self.family {
            Family::Glm => vec![whole(cells.glm())],
            Family::Multiresp => multiresp::fit(&cells, self.parts.unwrap_or(3), method, &mut rng)
                .into_iter()
                .map(whole)
                .collect(),
            Family::Mixture => mixture::fit(&cells, method, self.share, &mut rng),
        };
        for part in &mut parts {
            part.coefficients[0] += cells.log_unit;
            terms.to_own_units(&mut part.coefficients);
        }
        Ok(Model::new(
            data,
            Body::LogLinear(LogLinear { family: self.family, terms: terms.factors(), parts }),
        ))
    }
}

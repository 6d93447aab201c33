//! What a linear model of counts has in place of a tree.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::view::Floats;
use crate::workbench::Setup;
use crate::{Lab, Result};

#[derive(Deserialize, TS)]
pub struct CoefficientsQuery {
    pub setup: Setup,
}

#[derive(Debug, Serialize, TS)]
pub struct CoefficientsView {
    pub terms: Vec<String>,
    pub parts: Vec<CoefficientsPart>,
}

#[derive(Debug, Serialize, TS)]
pub struct CoefficientsPart {
    pub share: f64,
    pub coefficients: Floats,
    /// What one unit more of each term multiplies the part's count by.
    pub factors: Floats,
}

impl CoefficientsQuery {
    pub fn run(&self, lab: &mut Lab) -> Result<CoefficientsView> {
        let model = &lab.fitted(&self.setup)?.model;
        let linear = model.log_linear()?;
        let parts = linear.parts.iter().map(|part| CoefficientsPart {
            share: part.share,
            coefficients: Floats(part.coefficients.clone()),
            factors: part.coefficients.iter().map(|&one| libm::exp(one)).collect(),
        });
        Ok(CoefficientsView { terms: linear.term_names(model.features()), parts: parts.collect() })
    }
}

//! A model as a file, from which scoring and every export start.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Setup;
use crate::{Error, Lab, Result};

/// The JSON of more could pass the longest string that a browser holds.
const MOST_NODES: usize = 3_000_000;

#[derive(Deserialize, TS)]
pub struct ModelSizeQuery {
    pub setup: Setup,
}

#[derive(Debug, Serialize, TS)]
pub struct ModelSize {
    pub nodes: usize,
}

impl ModelSizeQuery {
    pub fn run(&self, lab: &mut Lab) -> Result<ModelSize> {
        Ok(ModelSize { nodes: lab.fitted(&self.setup)?.nodes() })
    }
}

#[derive(Deserialize, TS)]
pub struct ModelJsonQuery {
    pub setup: Setup,
}

impl ModelJsonQuery {
    pub fn run(&self, lab: &mut Lab) -> Result<String> {
        let fitted = lab.fitted(&self.setup)?;
        if fitted.nodes() > MOST_NODES {
            let limit = MOST_NODES / 1_000_000;
            return Err(Error::Refused(format!(
                "the model is past the limit of {limit} million nodes; use fewer or shallower trees"
            )));
        }
        Ok(fitted.model.to_json())
    }
}

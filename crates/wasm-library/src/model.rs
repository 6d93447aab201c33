use coppice::{Boosted, Feature, Label, Model, Task, Tree};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::data::{RawData, RawTable};
use crate::scores::{Curves, Scores};
use crate::{Result, nodes, to_js};

#[wasm_bindgen]
pub struct RawModel(pub(crate) Model);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct About<'a> {
    kind: &'a str,
    task: Task,
    features: &'a [Feature],
    classes: &'a [Label],
    trees: usize,
    oob_score: Option<f64>,
    rounds: Option<usize>,
    start: Option<&'a [f64]>,
}

impl RawModel {
    pub(crate) fn member(&self, index: usize) -> Result<&Tree> {
        self.0.trees().get(index).ok_or_else(|| JsError::new("the model has no such tree"))
    }
}

#[wasm_bindgen]
impl RawModel {
    pub fn load(json: &str) -> Result<Self> {
        Ok(Self(Model::from_json(json)?))
    }

    pub fn save(&self) -> String {
        self.0.to_json()
    }

    pub fn about(&self) -> Result<JsValue> {
        let Self(model) = self;
        to_js(&About {
            kind: model.kind(),
            task: model.task(),
            features: model.features(),
            classes: model.classes(),
            trees: model.trees().len(),
            oob_score: model.oob_score(),
            rounds: model.boosted().ok().map(Boosted::rounds),
            start: model.boosted().ok().map(|boosted| &boosted.start[..]),
        })
    }

    /// A table's rows as the model was trained on them.
    pub fn encode(&self, table: RawTable) -> Result<Vec<f64>> {
        Ok(self.0.encode(&table.0)?.into_owned())
    }

    /// Each encoded row's number or probabilities, or else its class's index.
    pub fn predict(&self, rows: &[f64], as_classes: bool) -> Result<Vec<f64>> {
        let found = self.0.predict_encoded(rows)?;
        Ok(match as_classes {
            true => found.class_indexes().map(|class| class as f64).collect(),
            false => found.into_values(),
        })
    }

    pub fn evaluate(&self, data: &RawData) -> Result<JsValue> {
        to_js(&Scores::of(&self.0.evaluate(&data.0)?)?)
    }

    pub fn curves(&self, data: &RawData, class: usize) -> Result<JsValue> {
        let evaluation = self.0.evaluate(&data.0)?;
        let wanted = self.0.classes().get(class);
        let class = evaluation.classes().iter().take_while(|&known| Some(known) != wanted).count();
        to_js(&Curves::of(&evaluation.curve(class)?))
    }

    pub fn nodes(&self, tree: usize) -> Result<JsValue> {
        to_js(&nodes::of(&self.0, self.member(tree)?))
    }

    pub fn path(&self, row: &[f64], tree: usize) -> Result<Vec<u32>> {
        Ok(self.member(tree)?.path(row).map(|node| node.index() as u32).collect())
    }

    #[wasm_bindgen(js_name = pruningPath)]
    pub fn pruning_path(&self) -> Result<JsValue> {
        to_js(&self.0.tree()?.pruning_path())
    }

    #[wasm_bindgen(js_name = firstRounds)]
    pub fn first_rounds(&self, rounds: f64) -> Result<Self> {
        Ok(Self(self.0.first_rounds(rounds as usize)?))
    }

    pub fn pruned(&self, alpha: f64) -> Result<Self> {
        Ok(Self(self.0.with_tree(self.0.tree()?.pruned(alpha))))
    }
}

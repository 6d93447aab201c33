use coppice::{Dataset, Holdout, Label, Options, Setting, Table, Task};
use serde_wasm_bindgen::from_value;
use wasm_bindgen::prelude::*;

use crate::model::RawModel;
use crate::scores::CrossScores;
use crate::{Result, to_js};

#[wasm_bindgen]
pub struct RawTable(pub(crate) Table);

#[wasm_bindgen]
impl RawTable {
    #[wasm_bindgen(constructor)]
    pub fn new(values: Vec<f64>, features: JsValue, named: bool) -> Result<Self> {
        let table = Table::new(from_value(features)?, values)?;
        Ok(Self(if named { table } else { table.unnamed() }))
    }

    pub fn classification(self, classes: JsValue, of_row: Vec<u32>) -> Result<RawData> {
        let classes: Vec<Label> = from_value(classes)?;
        Ok(RawData(Dataset::from_class_indexes(self.0, &classes, of_row)?))
    }

    pub fn regression(self, targets: Vec<f64>) -> Result<RawData> {
        Ok(RawData(Dataset::regression(self.0, targets)?))
    }
}

#[wasm_bindgen]
pub struct RawData(pub(crate) Dataset);

#[derive(serde::Serialize)]
struct About<'a> {
    task: Task,
    names: Vec<&'a str>,
    classes: &'a [Label],
}

#[wasm_bindgen]
impl RawData {
    pub fn weighted(self, weights: Vec<f64>) -> Result<Self> {
        Ok(Self(self.0.with_weights(weights)?))
    }

    pub fn about(&self) -> Result<JsValue> {
        let names = self.0.table().features().iter().map(|feature| feature.name.as_str()).collect();
        to_js(&About { task: self.0.task(), names, classes: self.0.classes() })
    }

    pub fn fit(&self, settings: JsValue) -> Result<RawModel> {
        Ok(RawModel(options(settings)?.fit(&self.0)?))
    }

    #[wasm_bindgen(js_name = fitValidated)]
    pub fn fit_validated(&self, settings: JsValue, validation: &RawData) -> Result<RawModel> {
        Ok(RawModel(options(settings)?.fit_validated(&self.0, &validation.0)?))
    }

    pub fn holdout(&self, test_share: f64, seed: f64) -> Result<JsValue> {
        to_js(&Holdout::random(&self.0, test_share, seed as u64)?)
    }

    pub fn folds(&self, folds: f64, seed: f64) -> Result<JsValue> {
        to_js(&Holdout::folds(&self.0, folds as usize, seed as u64)?)
    }

    #[wasm_bindgen(js_name = crossValidate)]
    pub fn cross_validate(&self, settings: JsValue, folds: f64, seed: f64) -> Result<JsValue> {
        let folds = Holdout::folds(&self.0, folds as usize, seed as u64)?;
        to_js(&CrossScores::of(&options(settings)?.cross_validate(&self.0, &folds)?)?)
    }
}

/// Reads a list of `[name, value]` pairs.
fn options(settings: JsValue) -> Result<Options> {
    let settings: Vec<(String, Setting)> = from_value(settings)?;
    let named = settings.iter().map(|(name, setting)| (name.as_str(), setting.clone()));
    Ok(Options::from_named(&named.collect::<Vec<_>>())?)
}

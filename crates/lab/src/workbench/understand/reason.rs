//! Why one row gets its prediction.

use coppice::{Loss, Model, Table};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::conditions::{Phrases, walk};
use super::{class_names, feature_of, key_of, largest};
use crate::view::Floats;
use crate::workbench::Setup;
use crate::{Lab, Result, count_within};

const MOST_PATHS: usize = 3;

#[derive(Deserialize, TS)]
pub struct ReasonQuery {
    pub setup: Setup,
    /// A place in the table: by default the first test row's.
    pub row: Option<usize>,
    /// Features, each with a value or a gap to put in place of the row's own.
    pub typed: Vec<(usize, Option<f64>)>,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ReasonView {
    pub row: usize,
    pub trained_on: bool,
    pub values: Floats,
    pub classes: Vec<String>,
    /// The likeliest class and its probability; or 0 and the predicted number.
    pub class: usize,
    pub output: f64,
    /// The heaviest paths through the first tree. Only a soft tree has more than one.
    pub paths: Vec<ReasonPath>,
    pub shap: ReasonShap,
}

#[derive(Debug, Serialize, TS)]
pub struct ReasonPath {
    pub key: String,
    pub weight: f64,
    pub conditions: Vec<String>,
    pub rows: usize,
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "scale", rename_all = "kebab-case")]
pub enum ReasonShap {
    None {
        cause: String,
    },
    Number(Contributions),
    Probability(Contributions),
    LogOdds(Contributions),
    /// A booster's score for one of many classes.
    Score(Contributions),
    LogCount(Contributions),
}

/// What each feature adds on the way from the average row's output to this row's.
#[derive(Debug, Serialize, TS)]
pub struct Contributions {
    pub base: f64,
    pub values: Floats,
}

fn shap_for(model: &Model, row: &[f64], class: usize) -> Result<ReasonShap> {
    if let Err(cause) = model.check_boxes("SHAP") {
        return Ok(ReasonShap::None { cause: cause.to_string() });
    }
    let shap = model.shap(&Table::new(model.features().to_vec(), row.to_vec())?)?;
    let outputs = shap.base.len();
    let of = |output: usize, sign: f64| Contributions {
        base: sign * shap.base[output],
        values: shap.values.chunks(outputs).map(|feature| sign * feature[output]).collect(),
    };
    Ok(match (model.boosted().ok().map(|boosted| boosted.loss), model.classes().len()) {
        (Some(Loss::Poisson), _) => ReasonShap::LogCount(of(0, 1.0)),
        (_, 0) => ReasonShap::Number(of(0, 1.0)),
        (None, _) => ReasonShap::Probability(of(class, 1.0)),
        // Between two classes, a booster's one score is the log-odds of the second.
        _ if outputs == 1 => ReasonShap::LogOdds(of(0, if class == 0 { -1.0 } else { 1.0 })),
        _ => ReasonShap::Score(of(class, 1.0)),
    })
}

impl ReasonQuery {
    pub fn run(&self, lab: &mut Lab) -> Result<ReasonView> {
        let (fitted, question) = (lab.fitted(&self.setup)?, &self.setup.question);
        let (model, sheet) = (&fitted.model, lab.sheet(question.table)?);
        let row = self.row.or(fitted.split.rows.test.first().copied()).unwrap_or(0);
        count_within(
            "the row",
            row.saturating_add(1),
            1..=sheet.column(question.target)?.values.len(),
        )?;
        let mut values = model.encode(&sheet.table(&question.features, &[row])?)?.into_owned();
        for &(feature, value) in &self.typed {
            values[feature_of(model, feature)?] = value.unwrap_or(f64::NAN);
        }
        let outputs = model.predict_encoded(&values)?.into_values();
        let class = largest(&outputs);

        let mut paths = Vec::new();
        if let Some(phrases) = Phrases::of(&fitted, lab)? {
            for path in phrases.tree.explain(model.features(), &values).iter().take(MOST_PATHS) {
                walk(phrases.tree, &mut |lineage| {
                    let Some(leaf) = lineage.last().filter(|node| node.index() == path.leaf) else {
                        return true;
                    };
                    let conditions = phrases.conditions(lineage, Some(&values));
                    let (key, weight) = (key_of(lineage), path.weight);
                    paths.push(ReasonPath { key, weight, conditions, rows: leaf.rows() });
                    false
                });
            }
        }
        Ok(ReasonView {
            row,
            trained_on: fitted.split.rows.train.contains(&row),
            classes: class_names(model),
            class,
            output: outputs[class],
            paths,
            shap: shap_for(model, &values, class)?,
            values: Floats(values),
        })
    }
}

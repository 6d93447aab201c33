//! Adds a saved model's predictions to a file.

mod reading;

use coppice::{Column, Feature, Model, Rule, Table};
use serde::{Deserialize, Serialize};

use crate::read::{
    AddedCell, AddedColumn, Ambiguity, ReadColumn, ReadError, ReadOptions, ReadTable, quote_all,
    write_csv,
};

/// With more classes, only the predicted one's probability is written.
const MOST_PROBABILITIES: usize = 20;
const PREVIEW_ROWS: usize = 5;

#[derive(Debug, thiserror::Error)]
pub enum ScoreError {
    #[error("it lacks {absent}, which the model needs; its own headings are {found}")]
    Absent { absent: String, found: String },
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Model(#[from] coppice::Error),
}

type Result<T> = std::result::Result<T, ScoreError>;

/// What the workbench writes beside a model about the file that it learned from.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Origin {
    pub target: Option<String>,
    /// The features that are dates. `None` where the model does not say.
    pub dates: Option<Vec<String>>,
    /// Its `decimal`, `dateOrder` and `missing` carry over to another file.
    pub reading: ReadOptions,
}

#[derive(Debug)]
pub struct ModelFile {
    pub model: Model,
    pub origin: Origin,
}

#[derive(Debug, Serialize)]
pub struct Scored {
    #[serde(skip)]
    pub csv: Vec<u8>,
    pub rows: usize,
    /// The added columns, with their first few values.
    pub preview: Vec<AddedColumn>,
    pub notes: Vec<String>,
    /// What the file leaves open in the columns that the model reads.
    pub ambiguities: Vec<Ambiguity>,
    pub sheets: Vec<String>,
    pub sheet: Option<String>,
}

impl ModelFile {
    /// Opens a model that the workbench or the library saved.
    pub fn from_json(json: &str) -> coppice::Result<Self> {
        #[derive(Deserialize)]
        struct Beside {
            #[serde(default)]
            origin: Origin,
        }
        let model = Model::from_json(json)?;
        let Beside { origin } = serde_json::from_str(json.trim_start_matches('\u{feff}'))
            .map_err(|error| coppice::Error::DamagedModel(error.to_string()))?;
        Ok(Self { model, origin })
    }

    /// The features that a prediction can depend on.
    pub fn needs(&self) -> Vec<&Feature> {
        let (features, trees) = (self.model.features(), self.model.trees());
        let all = trees.is_empty() || trees.iter().any(|tree| !tree.is_piecewise_constant());
        let mut needed = vec![all; features.len()];
        for rule in trees.iter().flat_map(|tree| tree.nodes()).filter_map(|node| node.rule()) {
            match rule {
                Rule::Oblique { terms, .. } => terms.iter().for_each(|term| needed[term.0] = true),
                _ => rule.feature().into_iter().for_each(|feature| needed[feature] = true),
            }
        }
        features.iter().zip(needed).filter_map(|(feature, used)| used.then_some(feature)).collect()
    }

    /// The file as CSV, with predictions to the right of its own columns.
    pub fn score(&self, bytes: &[u8], options: &ReadOptions) -> Result<Scored> {
        let (needs, mut options) = (self.needs(), options.clone());
        let (table, ambiguities) = self.read_as_trained(bytes, &needs, &mut options)?;
        let ReadTable { rows, mut columns, mut notes, report } = table;
        let inputs = self.model.features().iter().map(|feature| {
            let place = columns.iter().position(|column| column.name == feature.name);
            match place.filter(|_| needs.iter().any(|needed| needed.name == feature.name)) {
                Some(place) => input(columns.swap_remove(place), feature, &mut notes),
                None => Column { feature: feature.clone(), values: vec![f64::NAN; rows] },
            }
        });
        let mut added = self.predict(&Table::from_columns(inputs)?)?;
        let csv = write_csv(bytes, &options, &added)?;
        added.iter_mut().for_each(|column| column.values.truncate(PREVIEW_ROWS));
        let (sheets, sheet) = (report.sheets, report.sheet);
        Ok(Scored { csv, rows, preview: added, notes, ambiguities, sheets, sheet })
    }

    fn predict(&self, table: &Table) -> Result<Vec<AddedColumn>> {
        let (found, classes) = (self.model.predict(table)?, self.model.classes());
        let column = |name: String, cells: &mut dyn Iterator<Item = AddedCell>| AddedColumn {
            name,
            values: cells.map(Some).collect(),
        };
        let name = match &self.origin.target {
            Some(target) => format!("predicted {target}"),
            None => "prediction".into(),
        };
        if classes.is_empty() {
            return Ok(vec![column(
                name,
                &mut found.values().iter().copied().map(AddedCell::Number),
            )]);
        }
        let labels =
            &mut found.labels().into_iter().map(|label| AddedCell::Text(label.to_string()));
        let mut added = vec![column(name, labels)];
        let shares = || found.values().chunks(classes.len());
        if classes.len() > MOST_PROBABILITIES {
            let best = shares().zip(found.class_indexes()).map(|(row, class)| row[class]);
            added.push(column("probability".into(), &mut best.map(AddedCell::Number)));
        } else {
            added.extend(classes.iter().enumerate().map(|(class, label)| {
                let cells = &mut shares().map(|row| AddedCell::Number(row[class]));
                column(format!("probability of {label}"), cells)
            }));
        }
        Ok(added)
    }
}

/// A column for the model, with a note of the categories that it never met.
fn input(column: ReadColumn, trained: &Feature, notes: &mut Vec<String>) -> Column {
    let ReadColumn { name, levels, values, .. } = column;
    if let Some(known) = &trained.levels {
        let known: rustc_hash::FxHashSet<_> = known.iter().collect();
        let unseen: Vec<_> = levels.iter().filter(|level| !known.contains(level)).collect();
        if !unseen.is_empty() {
            let unseen = quote_all(&unseen);
            notes.insert(
                0,
                format!("In “{name}”, what the model never met counts as missing: {unseen}."),
            );
        }
    }
    Column { feature: Feature { name, levels: trained.levels.is_some().then_some(levels) }, values }
}

#[cfg(test)]
mod tests;

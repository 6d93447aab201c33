//! Reads a new file in the way that the model's training file was read.

use coppice::Feature;

use super::{ModelFile, Result, ScoreError};
use crate::read::{Ambiguity, Kind, ReadOptions, ReadTable, Topic, quote_all, read_table};

impl ModelFile {
    /// Gives each needed column the kind that it had in training, and settles a doubtful date order
    /// or decimal mark as the training file did. A file that proves its own is believed.
    pub(super) fn read_as_trained(
        &self,
        bytes: &[u8],
        needs: &[&Feature],
        options: &mut ReadOptions,
    ) -> Result<(ReadTable, Vec<Ambiguity>)> {
        let trained = &self.origin.reading;
        for (text, &missing) in &trained.missing {
            options.missing.entry(text.clone()).or_insert(missing);
        }
        let mut table = read_table(bytes, options)?;
        let mut absent = Vec::new();
        for &feature in needs {
            let Some(column) = table.columns.iter().find(|column| column.name == feature.name)
            else {
                absent.push(&feature.name);
                continue;
            };
            let kind = self.kind_of(feature, column.kind);
            if kind != column.kind {
                options.kinds.insert(feature.name.clone(), kind);
            }
        }
        if !absent.is_empty() {
            let found: Vec<_> = table.columns.iter().map(|column| &column.name).collect();
            return Err(ScoreError::Absent {
                absent: quote_all(&absent),
                found: quote_all(&found),
            });
        }
        if !options.kinds.is_empty() {
            table = read_table(bytes, options)?;
        }

        let mut doubts = std::mem::take(&mut table.report.ambiguities);
        let is_needed = |name: &String| needs.iter().any(|feature| feature.name == *name);
        doubts.retain(|doubt| doubt.columns.is_empty() || doubt.columns.iter().any(is_needed));
        let guessed = options.clone();
        for doubt in &mut doubts {
            let other = &doubt.choices[1].options;
            match doubt.topic {
                Topic::Decimal if other.decimal == trained.decimal => {
                    options.decimal = other.decimal
                }
                Topic::DateOrder if other.date_order == trained.date_order => {
                    options.date_order = other.date_order;
                }
                _ => continue,
            }
            doubt.choices.reverse();
        }
        if *options != guessed {
            table = read_table(bytes, options)?;
        }
        Ok((table, doubts))
    }

    fn kind_of(&self, feature: &Feature, found: Kind) -> Kind {
        match (&feature.levels, &self.origin.dates) {
            (Some(_), _) => Kind::Categorical,
            (None, Some(dates)) if dates.contains(&feature.name) => Kind::Date,
            (None, None) if found == Kind::Date => Kind::Date,
            (None, _) => Kind::Numeric,
        }
    }
}

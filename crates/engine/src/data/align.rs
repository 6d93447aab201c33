//! Reads a new table as the one that a model was trained on.

use std::borrow::Cow;

use super::table::places;
use super::{Feature, Table};
use crate::error::{Error, Result};

impl Table {
    /// The values in row order, with the columns and level numbers of `trained`.
    pub(crate) fn aligned(&self, trained: &[Feature]) -> Result<Cow<'_, [f64]>> {
        let same = |(ours, theirs): (&Feature, &Feature)| {
            (!self.named || ours.name == theirs.name) && ours.levels == theirs.levels
        };
        if self.features.len() == trained.len() && self.features.iter().zip(trained).all(same) {
            return Ok(Cow::Borrowed(&self.values));
        }
        let sources = self.sources(trained)?;
        let recodings =
            sources.iter().zip(trained).map(|(&at, feature)| self.recoding(at, feature));
        let recodings: Vec<_> = recodings.collect::<Result<_>>()?;
        let mut values = Vec::with_capacity(self.len() * trained.len());
        for row in self.rows() {
            values.extend(sources.iter().zip(&recodings).map(|(&at, recoding)| match recoding {
                Some(codes) if !row[at].is_nan() => codes[row[at] as usize],
                _ => row[at],
            }));
        }
        Ok(Cow::Owned(values))
    }

    fn sources(&self, trained: &[Feature]) -> Result<Vec<usize>> {
        let (found, expected) = (self.features.len(), trained.len());
        if self.named {
            let places = places(&mut self.features.iter().map(|feature| feature.name.as_str()));
            let find = |name: &String| {
                places.get(name.as_str()).copied().ok_or_else(|| Error::ColumnAbsent(name.clone()))
            };
            trained.iter().map(|feature| find(&feature.name)).collect()
        } else if found == expected {
            Ok((0..found).collect())
        } else {
            Err(Error::ColumnCount { found, expected })
        }
    }

    /// What each of a column's levels was numbered in training; an unseen one becomes missing.
    fn recoding(&self, column: usize, trained: &Feature) -> Result<Option<Vec<f64>>> {
        let mismatch = |was, found| {
            Err(Error::ColumnKind { column: trained.name.clone(), trained: was, found })
        };
        match (&self.features[column].levels, &trained.levels) {
            (Some(ours), Some(theirs)) => {
                // Levels are usually sorted, and then a few rows need no index of them all.
                let mut index = None;
                let mut place = |level: &String| {
                    let among_all = || {
                        index
                            .get_or_insert_with(|| places(&mut theirs.iter().map(String::as_str)))
                            .get(level.as_str())
                            .copied()
                    };
                    theirs.binary_search(level).ok().or_else(among_all)
                };
                Ok(Some(
                    ours.iter()
                        .map(|level| place(level).map_or(f64::NAN, |at| at as f64))
                        .collect(),
                ))
            }
            (None, None) => Ok(None),
            (None, Some(theirs)) if theirs.is_empty() => Ok(None),
            // A column of nothing but gaps has no kind to disagree with.
            _ if self.column(column).all(f64::is_nan) => Ok(None),
            (Some(_), None) => mismatch("numbers", "categories"),
            (None, Some(_)) => mismatch("categories", "numbers"),
        }
    }
}

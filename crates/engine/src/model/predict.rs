use std::borrow::Cow;

use super::{Average, Body, Model};
use crate::error::{Error, Result};
use crate::float::{ROUNDING, first_largest};
use crate::tree::{RowSets, Rows};
use crate::{Label, Table};

/// Rows pass through the trees in blocks. A small block stays in the cache from tree to tree, but
/// a large tree needs many rows to repay fetching it.
const BLOCK_ROWS: [usize; 2] = [1024, 32_768];
const ROWS_PER_NODE: usize = 8;

/// A model's answers for the rows of a table.
#[derive(Clone, Debug, PartialEq)]
pub struct Predictions<'a> {
    classes: &'a [Label],
    values: Vec<f64>,
}

impl<'a> Predictions<'a> {
    /// In regression, a number for each row. Otherwise each row's probability for each class.
    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// The same as [`values`](Self::values), without a copy.
    pub fn into_values(self) -> Vec<f64> {
        self.values
    }

    /// Each row's likeliest class, as an index; of tied classes, the first. Empty in regression.
    pub fn class_indexes(&self) -> impl Iterator<Item = usize> {
        let shares = if self.classes.is_empty() { &[] } else { self.values() };
        shares.chunks(self.classes.len().max(1)).map(|row| match *row {
            // The same answer for two classes, without a jump to mispredict.
            [first, second] => usize::from(second > first + first * ROUNDING),
            _ => first_largest(row.iter().copied()),
        })
    }

    /// Each row's likeliest class. Empty in regression.
    pub fn labels(&self) -> Vec<&'a Label> {
        self.class_indexes().map(|class| &self.classes[class]).collect()
    }
}

impl Model {
    /// Predicts every row. Named columns are matched by name, and others by position.
    pub fn predict(&self, table: &Table) -> Result<Predictions<'_>> {
        self.predict_encoded(&self.encode(table)?)
    }

    /// A table's values in row order, with the columns and level numbers of training: the form
    /// in which a [`Tree`](crate::Tree) takes its rows.
    pub fn encode<'a>(&self, table: &'a Table) -> Result<Cow<'a, [f64]>> {
        table.aligned(&self.features)
    }

    /// Predicts rows that are already [encoded](Self::encode), as plain numbers in the training
    /// order are. For a single row that is much quicker than building a table.
    pub fn predict_encoded(&self, rows: &[f64]) -> Result<Predictions<'_>> {
        let (columns, width) = (self.features.len(), self.width());
        let (count, found) = (rows.len() / columns, rows.len() % columns);
        if found != 0 {
            return Err(Error::RaggedRow { row: count, found, expected: columns });
        }
        let mut values = Vec::with_capacity(count * width);
        let nodes = self.trees().get(1).map_or(0, |tree| tree.nodes().len());
        let block_rows = (ROWS_PER_NODE * nodes).clamp(BLOCK_ROWS[0], BLOCK_ROWS[1]);
        for block in rows.chunks(block_rows * columns) {
            let rows =
                if self.trees().len() > 1 { Rows::new } else { Rows::unexamined }(block, columns);
            let sets = RowSets::of(rows, self.trees().len());
            self.body.predict(rows.with_sets(sets.as_ref()), width, &mut values);
        }
        Ok(Predictions { classes: &self.classes, values })
    }
}

impl Body {
    fn predict(&self, rows: Rows<'_>, width: usize, values: &mut Vec<f64>) {
        let all = rows.all();
        match self {
            Self::Tree(tree) => {
                let first = values.len();
                values.resize(first + rows.len() * width, 0.0);
                let values = &mut values[first..];
                tree.predict_each(rows, &all, |row, value| {
                    values[row * value.len()..][..value.len()].copy_from_slice(value)
                });
            }
            Self::Boost(boosted) => {
                let mut sums = vec![0.0; rows.len() * boosted.start.len()];
                boosted.add(&boosted.trees, rows, &mut sums);
                boosted.finish(&sums, width, values);
            }
            Self::LogLinear(model) => {
                values.extend(all.iter().map(|&row| model.predict(rows.row(row as usize))))
            }
            Self::Forest { trees, .. } => {
                let mut average = Average::new(&trees[0], trees.len(), rows);
                trees.iter().for_each(|tree| average.add(tree, rows, &all));
                values.extend(average.finish(|_| trees.len()));
            }
        }
    }
}

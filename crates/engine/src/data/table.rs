use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, check_length};

/// What a column is called and what it holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Feature {
    /// The column's name.
    pub name: String,
    /// The categories of a categorical column, whose values are indexes into this list.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub levels: Option<Vec<String>>,
}

impl Feature {
    /// A column of numbers.
    pub fn numeric(name: impl Into<String>) -> Self {
        Self { name: name.into(), levels: None }
    }

    /// Refuses a list in which a name or a level would be ambiguous.
    pub(crate) fn check_all(features: &[Self]) -> Result<()> {
        if features.is_empty() {
            return Err(Error::NoFeatures);
        }
        if let Some(name) = repeated(&mut features.iter().map(|feature| &feature.name)) {
            return Err(Error::RepeatedColumn(name));
        }
        for feature in features {
            if let Some(level) = repeated(&mut feature.levels.iter().flatten()) {
                return Err(Error::RepeatedLevel { column: feature.name.clone(), level });
            }
        }
        Ok(())
    }
}

fn repeated(names: &mut dyn Iterator<Item = &String>) -> Option<String> {
    let names: Vec<&str> = names.map(String::as_str).collect();
    let places = places(&mut names.iter().copied());
    names.iter().enumerate().find(|&(at, name)| places[name] != at).map(|(_, &name)| name.into())
}

/// Where each name first occurs. Every lookup by name uses this one type, to keep the wasm small.
pub(super) fn places<'a>(names: &mut dyn Iterator<Item = &'a str>) -> BTreeMap<&'a str, usize> {
    let mut places = BTreeMap::new();
    for (place, name) in names.enumerate() {
        places.entry(name).or_insert(place);
    }
    places
}

/// One named column, from which a [`Table`] is built.
#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    /// Its name and kind.
    pub feature: Feature,
    /// Numbers or indexes of levels, with NaN for missing.
    pub values: Vec<f64>,
}

impl Column {
    /// A column of numbers, in which `None` or NaN is missing.
    pub fn numeric<V: Into<Option<f64>>>(name: &str, values: impl IntoIterator<Item = V>) -> Self {
        let values = values.into_iter().map(|value| value.into().unwrap_or(f64::NAN)).collect();
        Self { feature: Feature::numeric(name), values }
    }

    /// A column of categories, in which `None` is missing. Its levels are sorted.
    pub fn categorical<'a, V: Into<Option<&'a str>>>(
        name: &str,
        values: impl IntoIterator<Item = V>,
    ) -> Self {
        let cells: Vec<Option<&str>> = values.into_iter().map(Into::into).collect();
        let mut codes = places(&mut cells.iter().flatten().copied());
        codes.values_mut().enumerate().for_each(|(index, code)| *code = index);
        let levels = Some(codes.keys().map(|&level| level.into()).collect());
        let values =
            cells.iter().map(|cell| cell.map_or(f64::NAN, |level| codes[level] as f64)).collect();
        Self { feature: Feature { name: name.into(), levels }, values }
    }
}

/// Rows of numbers and categories, any of which may be missing.
///
/// ```
/// use coppice::{Column, Table};
///
/// let table = Table::from_columns([
///     Column::numeric("mass", [Some(3750.0), None, Some(5200.0)]),
///     Column::categorical("island", ["Dream", "Dream", "Biscoe"]),
/// ])?;
/// assert_eq!(table.row(2), [5200.0, 0.0]);
/// # Ok::<(), coppice::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Table {
    pub(super) features: Vec<Feature>,
    pub(super) values: Vec<f64>,
    /// A model finds named columns by name, and unnamed ones by position.
    pub(super) named: bool,
}

impl Table {
    /// A table of `values` in row order: numbers or indexes of levels, with NaN for missing.
    pub fn new(features: Vec<Feature>, values: Vec<f64>) -> Result<Self> {
        Feature::check_all(&features)?;
        let (width, found) = (features.len(), values.len() % features.len());
        if found != 0 {
            return Err(Error::RaggedRow { row: values.len() / width, found, expected: width });
        }
        let table = Self { features, values, named: true };
        table.check_levels()?;
        Ok(table)
    }

    /// A table of numbers in row order, with unnamed columns called `x0`, `x1`, and so on.
    pub fn from_values(values: Vec<f64>, columns: usize) -> Result<Self> {
        let features = (0..columns).map(|index| Feature::numeric(format!("x{index}"))).collect();
        Ok(Self::new(features, values)?.unnamed())
    }

    /// A table of rows of numbers, with unnamed columns.
    pub fn from_rows<R: AsRef<[f64]>>(rows: impl IntoIterator<Item = R>) -> Result<Self> {
        let (mut values, mut columns) = (Vec::new(), None);
        for (row, cells) in rows.into_iter().enumerate() {
            let found = cells.as_ref().len();
            let expected = *columns.get_or_insert(found);
            if found != expected {
                return Err(Error::RaggedRow { row, found, expected });
            }
            values.extend_from_slice(cells.as_ref());
        }
        Self::from_values(values, columns.ok_or(Error::NoRows)?)
    }

    /// A table of named columns of equal length.
    pub fn from_columns(columns: impl IntoIterator<Item = Column>) -> Result<Self> {
        let columns: Vec<Column> = columns.into_iter().collect();
        let rows = columns.first().ok_or(Error::NoFeatures)?.values.len();
        for Column { feature, values } in &columns {
            check_length(&format!("column {:?}", feature.name), values.len(), rows)?;
        }
        let mut values = Vec::with_capacity(rows * columns.len());
        for row in 0..rows {
            values.extend(columns.iter().map(|column| column.values[row]));
        }
        Self::new(columns.into_iter().map(|column| column.feature).collect(), values)
    }

    /// The same table, whose columns a model will find by position.
    pub fn unnamed(self) -> Self {
        Self { named: false, ..self }
    }

    /// The columns' names and kinds.
    pub fn features(&self) -> &[Feature] {
        &self.features
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.values.len() / self.features.len()
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    /// Every value, in row order.
    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// One row. Like a slice, it panics past the end.
    #[inline]
    pub fn row(&self, row: usize) -> &[f64] {
        let width = self.features.len();
        &self.values[row * width..][..width]
    }

    /// The rows in order.
    pub fn rows(&self) -> std::slice::ChunksExact<'_, f64> {
        self.values.chunks_exact(self.features.len())
    }

    /// One column's values. Like a slice, it panics past the end.
    pub fn column(&self, feature: usize) -> impl ExactSizeIterator<Item = f64> + Clone {
        self.rows().map(move |row| row[feature])
    }

    /// Visits each feature's index with its values in the given rows.
    pub(crate) fn each_column(&self, rows: &[u32], visit: &mut dyn FnMut(usize, &[f64])) {
        /// Columns gathered in one pass over the table, since they share its cache lines.
        const TOGETHER: usize = 5;
        let width = self.features.len();
        let mut columns = vec![vec![0.0; rows.len()]; TOGETHER.min(width)];
        for first in (0..width).step_by(TOGETHER) {
            columns.truncate(width - first);
            for (place, &row) in rows.iter().enumerate() {
                let values = &self.row(row as usize)[first..];
                columns.iter_mut().zip(values).for_each(|(column, &value)| column[place] = value);
            }
            columns.iter().zip(first..).for_each(|(values, feature)| visit(feature, values));
        }
    }

    /// A table of the given rows. Like a slice, it panics past the end.
    pub fn select(&self, rows: &[usize]) -> Self {
        let mut values = Vec::with_capacity(rows.len() * self.features.len());
        rows.iter().for_each(|&row| values.extend_from_slice(self.row(row)));
        Self { features: self.features.clone(), values, named: self.named }
    }

    fn check_levels(&self) -> Result<()> {
        for (index, Feature { name, levels }) in self.features.iter().enumerate() {
            let Some(levels) = levels else { continue };
            for (row, value) in self.column(index).enumerate() {
                let is_level = value as usize as f64 == value && (value as usize) < levels.len();
                if !is_level && !value.is_nan() {
                    return Err(Error::NotALevel { row, column: name.clone(), value });
                }
            }
        }
        Ok(())
    }
}

use crate::error::{Result, check};
use crate::{Model, Table};

impl Model {
    /// Partial dependence: the mean prediction over a table's rows, with one feature set to each
    /// value of `grid` in turn. A category's values are the indexes of the model's levels.
    /// Each result is a number, or a probability for each class.
    ///
    /// ```
    /// use coppice::{Dataset, Table, TreeOptions};
    ///
    /// let table = Table::from_rows([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]])?;
    /// let data = Dataset::regression(table, [0.0, 0.0, 0.0, 8.0])?;
    /// let model = TreeOptions::new().fit(&data)?;
    /// assert_eq!(model.partial_dependence(data.table(), 0, &[0.0, 1.0])?, [[0.0], [4.0]]);
    /// # Ok::<(), coppice::Error>(())
    /// ```
    pub fn partial_dependence(
        &self,
        table: &Table,
        feature: usize,
        grid: &[f64],
    ) -> Result<Vec<Vec<f64>>> {
        let (columns, width) = (self.features().len(), self.classes().len().max(1));
        check("feature", feature, 0..columns, "the index of a feature")?;
        if table.is_empty() {
            return Err(crate::Error::NoRows);
        }
        let mut rows = self.encode(table)?.into_owned();
        let mean_at = |&value: &f64| {
            rows.chunks_mut(columns).for_each(|row| row[feature] = value);
            let predicted = self.predict_encoded(&rows)?;
            Ok((0..width)
                .map(|output| mean(predicted.values()[output..].iter().step_by(width)))
                .collect())
        };
        grid.iter().map(mean_at).collect()
    }
}

/// Dividing first keeps the sum finite, and the clamp keeps its rounding within the values' range.
fn mean<'a>(values: impl ExactSizeIterator<Item = &'a f64>) -> f64 {
    let count = values.len() as f64;
    let (mut sum, mut low, mut high) = (0.0, f64::INFINITY, f64::NEG_INFINITY);
    for &value in values {
        (sum, low, high) = (sum + value / count, low.min(value), high.max(value));
    }
    sum.max(low).min(high)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_mean_of_certainties_is_a_certainty() {
        for count in 1..200 {
            assert_eq!(super::mean(vec![1.0; count].iter()), 1.0);
        }
    }
}

use super::Average;
use crate::tree::{RowSets, Rows};
use crate::{Table, Tree};

/// A forest's predictions for one table, gathered while its trees arrive.
///
/// ```
/// use coppice::{Dataset, ForestOptions, Table, Vote};
///
/// let data = Dataset::regression(Table::from_rows([[1.0], [2.0], [3.0]])?, [0.1, 0.2, 0.7])?;
/// let forest = ForestOptions::new().trees(9).fit(&data)?;
/// let mut vote = Vote::default();
/// forest.trees().iter().for_each(|tree| vote.add(tree, data.table()));
/// assert_eq!(vote.mean(), forest.predict(data.table())?.values());
/// # Ok::<(), coppice::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Vote {
    average: Option<Average>,
    sets: Option<RowSets>,
    trees: usize,
}

impl Vote {
    /// Counts the next tree. The table must be the same each time, with the columns and level
    /// numbers of training; like [`Tree`]'s own methods, this may panic otherwise.
    pub fn add(&mut self, tree: &Tree, table: &Table) {
        const MOST_TREES: usize = 1 << 20;
        let rows = Rows::unexamined(table.values(), table.features().len());
        if self.trees == 0 {
            self.sets = RowSets::of(rows, MOST_TREES);
        }
        let average = self.average.get_or_insert_with(|| Average::new(tree, MOST_TREES, rows));
        average.add(tree, rows.with_sets(self.sets.as_ref()), &rows.all());
        self.trees += 1;
    }

    /// The number of trees so far.
    pub fn trees(&self) -> usize {
        self.trees
    }

    /// What a forest of those trees predicts, as in [`Predictions::values`](crate::Predictions::values).
    pub fn mean(&self) -> Vec<f64> {
        self.average.clone().map_or_else(Vec::new, |average| average.finish(|_| self.trees))
    }
}

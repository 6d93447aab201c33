use std::ops::{Deref, Range};

use crate::error::Result;
use crate::grow::Columns;
use crate::{Dataset, ForestOptions, Tree};

/// Grows a forest a few trees at a time, and ranks its data only once. `D` is a reference to the
/// data, or an `Rc` or `Arc` of it.
///
/// ```
/// use coppice::{Dataset, ForestOptions, Forester, Table};
///
/// let data = Dataset::regression(Table::from_rows([[1.0], [2.0], [3.0]])?, [0.1, 0.2, 0.7])?;
/// let options = ForestOptions::new().trees(9);
/// let mut forester = Forester::new(options.clone(), &data);
/// let trees = [forester.grow(0..4)?, forester.grow(4..9)?].concat();
/// assert_eq!(trees, options.fit(&data)?.trees());
/// # Ok::<(), coppice::Error>(())
/// ```
pub struct Forester<D> {
    options: ForestOptions,
    data: D,
    columns: Option<Columns>,
}

impl<D: Deref<Target = Dataset>> Forester<D> {
    /// The options are checked when trees are grown.
    pub fn new(options: ForestOptions, data: D) -> Self {
        Self { options, data, columns: None }
    }

    /// The trees that [`ForestOptions::grow_members`] gives.
    pub fn grow(&mut self, members: Range<usize>) -> Result<Vec<Tree>> {
        self.options.grow_on(&self.data, members, Some(&mut self.columns))
    }
}

use crate::split::Parting;
use crate::{Rule, Table};

/// The best split found for a node.
pub(super) struct Candidate {
    pub rule: Rule,
    /// If not, the side for missing values is still to be settled by the children's weights.
    pub saw_missing: bool,
    pub loss: f64,
    /// For a threshold, a row that has the greatest value on its left.
    pub last_left: Option<u32>,
}

impl Candidate {
    pub fn new(table: &Table, feature: usize, parting: Parting, loss: f64) -> Self {
        let value = |row: u32| table.row(row as usize)[feature];
        let last_left =
            if let Parting::Between { below, .. } = parting { Some(below) } else { None };
        let (rule, saw_missing) = parting.into_rule(feature, &|row| [value(row); 2]);
        Self { rule, saw_missing, loss, last_left }
    }
}

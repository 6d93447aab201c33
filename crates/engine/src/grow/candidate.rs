use crate::float::threshold_between;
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
        let (rule, missing) = match parting {
            Parting::Between { below, above, missing } => {
                let threshold = threshold_between(value(below), value(above));
                (Rule::Threshold { feature, threshold, missing: missing.unwrap_or(1) }, missing)
            }
            Parting::Present => (Rule::Present { feature }, Some(1)),
            Parting::Levels { rows: mut levels, branches, missing } => {
                levels.iter_mut().for_each(|(name, _)| *name = value(*name) as u32);
                (Rule::Levels { feature, levels, branches, missing: missing.unwrap_or(1) }, missing)
            }
        };
        Self { rule, saw_missing: missing.is_some(), loss, last_left }
    }
}

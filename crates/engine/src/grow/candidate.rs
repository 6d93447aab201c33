use crate::float::threshold_between;
use crate::split::Parting;
use crate::{Rule, Table};

/// The best split found for a node.
pub(super) struct Candidate {
    pub rule: Rule,
    /// If not, the side for missing values is still to be settled by the children's weights.
    pub saw_missing: bool,
    pub loss: f64,
    /// While a threshold is still to be placed: two of the node's rows, with the values beside it.
    pub between: Option<[u32; 2]>,
}

impl Candidate {
    pub fn new(table: &Table, feature: usize, parting: Parting, loss: f64) -> Self {
        let between = match parting {
            Parting::Between { below, above, .. } => Some([below, above]),
            _ => None,
        };
        let level = |row: u32| table.row(row as usize)[feature];
        let (rule, saw_missing) = parting.into_rule(feature, &level, |_| f64::NAN);
        Self { rule, saw_missing, loss, between }
    }
}

/// Places each rule's threshold between its two rows, if it has them. Growth needs only ranks, so
/// a tree's thresholds can wait for one another, and their waits for memory then overlap.
pub(super) fn place_thresholds(table: &Table, rules: &mut [Rule], between: &[Option<[u32; 2]>]) {
    let values_beside = |(rule, rows): (&Rule, &Option<[u32; 2]>)| {
        let (feature, rows) = rule.feature().zip(*rows)?;
        Some(rows.map(|row| table.row(row as usize)[feature]))
    };
    let values: Vec<_> = rules.iter().zip(between).map(values_beside).collect();
    for (rule, values) in rules.iter_mut().zip(values) {
        if let (Rule::Threshold { threshold, .. }, Some([below, above])) = (rule, values) {
            *threshold = threshold_between(below, above);
        }
    }
}

//! What the search for a split sees, for those who want to watch it.

use crate::error::Result;
use crate::grow::Grower;
use crate::{Choice, Dataset, TreeOptions};

/// One place at which a numeric feature could be cut.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CandidateCut {
    /// Halfway between two neighbouring values.
    pub threshold: f64,
    /// The impurity of all the rows, less the weighted mean of the two sides'.
    pub gain: f64,
}

impl TreeOptions {
    /// Every cut of a numeric feature that the root could make, by rising threshold.
    /// Missing values stay on the right.
    pub fn candidate_cuts(&self, data: &Dataset, feature: usize) -> Result<Vec<CandidateCut>> {
        Choice::Threshold(feature, 0.0).check(data)?;
        let cuts = Grower::new(data, self.checked(data)?, None, None, None)
            .root_cuts(&data.tame_weights(), feature);
        Ok(cuts.into_iter().map(|(threshold, gain)| CandidateCut { threshold, gain }).collect())
    }
}

//! A booster, asked about times that it has not seen.

use serde::Deserialize;
use ts_rs::TS;

use super::{Stride, checked_rounds};
use crate::forecast::{Forecast, ForecastView};
use crate::{Lab, Result};

#[derive(Deserialize, TS)]
pub struct BoostExtrapolationQuery {
    pub forecast: Forecast,
    pub rounds: usize,
}

impl BoostExtrapolationQuery {
    pub fn run(&self, lab: &mut Lab) -> Result<ForecastView> {
        let options = Stride { rate: 0.1, depth: 2 }.options()?;
        let options = options.rounds(checked_rounds(self.rounds)?);
        self.forecast.run(lab, &|data, fix| {
            options.clone().min_child_weight(fix.steady_leaf(data) as f64).fit(data)
        })
    }
}

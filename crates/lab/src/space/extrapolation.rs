//! A tree or a forest, asked about times that it has not seen.

use coppice::{ForestOptions, TreeOptions};
use serde::Deserialize;
use ts_rs::TS;

use crate::forecast::{Forecast, ForecastView};
use crate::{Lab, Result, count_within};

#[derive(Clone, Copy, Debug, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Forecaster {
    Tree,
    Forest,
}

#[derive(Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ExtrapolationQuery {
    pub forecast: Forecast,
    pub model: Forecaster,
    pub depth: usize,
    /// Gives each leaf of slopes a quarter of the window. An edge leaf's error is added again at
    /// every step outside, so its mean has to rest on many rows.
    pub large_leaves: bool,
}

const FOREST_TREES: usize = 50;

impl ExtrapolationQuery {
    pub fn run(&self, lab: &mut Lab) -> Result<ForecastView> {
        let depth = count_within("depth", self.depth, 0..=12)?;
        self.forecast.run(lab, &|data, fix| {
            let leaf = if self.large_leaves { fix.steady_leaf(data) } else { 1 };
            match self.model {
                Forecaster::Tree => {
                    TreeOptions::new().max_depth(depth).min_samples_leaf(leaf).fit(data)
                }
                Forecaster::Forest => ForestOptions::new()
                    .trees(FOREST_TREES)
                    .max_depth(depth)
                    .min_samples_leaf(leaf)
                    .fit(data),
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::forecast::Fix;
    use crate::series::Series;

    const MODELS: [Forecaster; 2] = [Forecaster::Tree, Forecaster::Forest];

    fn query(series: Series, fix: Fix, seed: u32) -> ExtrapolationQuery {
        let forecast = Forecast { series, seed, window: [0.3, 0.7], fix };
        ExtrapolationQuery { forecast, model: Forecaster::Tree, depth: 4, large_leaves: true }
    }

    fn run(query: ExtrapolationQuery) -> ForecastView {
        query.run(&mut Lab::default()).unwrap()
    }

    #[test]
    fn predictions_are_flat_outside_the_window_at_any_depth() {
        for (model, depth) in MODELS.into_iter().flat_map(|model| [(model, 1), (model, 12)]) {
            let view =
                run(ExtrapolationQuery { model, depth, ..query(Series::Trend, Fix::None, 1) });
            let [start, end] = view.window.map(|edge| view.time.partition_point(|&t| t < edge));
            for side in [&view.prediction[..start], &view.prediction[end..]] {
                assert!(side.len() > 100 && side.iter().all(|&value| value == side[0]));
            }
            assert!(view.outside_rmse > 2.0 * view.inside_rmse);
        }
    }

    #[test]
    fn detrending_repairs_a_trend_but_not_seasons() {
        for (model, seed) in MODELS.into_iter().flat_map(|model| (0..5).map(move |s| (model, s))) {
            let share_left = |series| {
                let view = run(ExtrapolationQuery { model, ..query(series, Fix::Detrend, seed) });
                view.outside_rmse / view.unrepaired_rmse
            };
            assert!(share_left(Series::Trend) < 0.4);
            assert!(share_left(Series::Seasonal) > 0.8);
        }
    }

    #[test]
    fn differencing_repairs_a_trend_only_with_large_leaves() {
        let share_left = |large_leaves| {
            let views = (0..20).map(|seed| {
                run(ExtrapolationQuery {
                    large_leaves,
                    ..query(Series::Trend, Fix::Difference, seed)
                })
            });
            views.map(|view| view.outside_rmse / view.unrepaired_rmse).sum::<f64>() / 20.0
        };
        assert!(share_left(true) < 0.6);
        assert!(share_left(false) > 2.0);
    }

    #[test]
    fn the_narrowest_and_widest_windows_work_and_others_are_refused() {
        for fix in [Fix::None, Fix::Detrend, Fix::Difference] {
            let with = |window| {
                let mut query = query(Series::Trend, fix, 1);
                query.forecast.window = window;
                query.run(&mut Lab::default()).map(|view| view.inside_rmse + view.outside_rmse)
            };
            assert!(with([0.45, 0.55]).unwrap().is_finite());
            assert!(with([0.05, 0.95]).unwrap().is_finite());
            assert!(with([0.7, 0.3]).unwrap_err().to_string().contains("window's start"));
        }
    }
}

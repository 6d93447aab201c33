//! The rows, and the model's mean prediction, over two features.

use coppice::Table;
use rand::Rng;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{class_names, feature_of, key_of, largest};
use crate::random::generator;
use crate::view::{Bytes, Floats, extent};
use crate::workbench::Setup;
use crate::workbench::sampling::some_rows;
use crate::{Lab, Result};

const MOST_POINTS: usize = 1500;
/// The other features take their values from this many rows.
const BACKGROUND_ROWS: usize = 24;
/// Pixels along each side, for one tree and for many.
const SIZES: [usize; 2] = [96, 36];
/// Points that share a number spread into the gaps beside it, up to this share of the range.
const WIDEST_GAP: f64 = 0.14;

#[derive(Deserialize, TS)]
pub struct FeatureMapQuery {
    pub setup: Setup,
    pub features: [usize; 2],
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct FeatureMapView {
    pub axes: [MapAxis; 2],
    pub classes: Vec<String>,
    /// The training rows, of which some or all are points.
    pub rows: usize,
    pub background_rows: usize,
    /// Each point's place in the table, target, and leaf in the first tree.
    pub places: Vec<usize>,
    pub targets: Floats,
    pub keys: Vec<String>,
    /// The least and greatest number predicted. A long tail of targets would leave the map pale.
    pub range: [f64; 2],
    pub size: usize,
    /// For each pixel, row by row from the top: the likeliest class.
    pub winners: Floats,
    /// Its lead over the next, or the predicted number's place in `range`, times 255.
    pub strengths: Bytes,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct MapAxis {
    pub domain: [f64; 2],
    /// Where missing values are drawn, if there are any: in a strip from the start to this place.
    pub gaps_end: Option<f64>,
    /// The points' places. Those that share a value, or lack one, are scattered around it.
    pub at: Floats,
    #[serde(skip)]
    categorical: bool,
}

/// The gap from a shared value to the next on one side, or at an end to that on the other.
/// A cut lies midway across a gap, so a point that moves less far stays on its side.
fn room(values: &[f64], value: f64, side: f64) -> f64 {
    let (mut sharers, mut gaps) = (0, [f64::INFINITY; 2]);
    for &other in values {
        let gap = &mut gaps[usize::from((other > value) != (side > 0.0))];
        if other == value {
            sharers += 1;
        } else if (other - value).abs() < *gap {
            *gap = (other - value).abs();
        }
    }
    // No cut lies beyond an end, so a crowd there may take all the room that it needs.
    if 10 * sharers > values.len().max(10) {
        return gaps[0];
    }
    gaps.into_iter().find(|gap| sharers > 1 && gap.is_finite()).unwrap_or(0.0)
}

impl MapAxis {
    fn new(table: &Table, feature: usize, rng: &mut Pcg32) -> Self {
        let categorical = table.features()[feature].levels.is_some();
        let [low, high] = Some(extent(&mut table.column(feature)))
            .filter(|[low, high]| low <= high)
            .unwrap_or_default();
        let margin = if categorical || low == high { 0.5 } else { 0.4 * WIDEST_GAP * (high - low) };
        let (start, end) = (low - margin, high + margin);
        let gaps_end = table.column(feature).any(f64::is_nan).then_some(start);
        let strip = gaps_end.map_or(0.0, |_| 0.12 * (end - start));
        let values: Vec<f64> = table.column(feature).collect();
        let place = |&value: &f64| match 0.7 * (rng.random::<f64>() - 0.5) {
            scatter if value.is_nan() => start + strip * (scatter - 0.5),
            scatter if categorical => value + scatter,
            scatter => {
                value + scatter * room(&values, value, scatter).min(WIDEST_GAP * (high - low))
            }
        };
        let at = values.iter().map(place).collect();
        Self { domain: [start - strip, end], gaps_end, at, categorical }
    }

    /// The feature's value in the middle of a pixel.
    fn value(&self, pixel: usize, size: usize) -> f64 {
        let [start, end] = self.domain;
        match start + (end - start) * (pixel as f64 + 0.5) / size as f64 {
            place if self.gaps_end.is_some_and(|edge| place < edge) => f64::NAN,
            place if self.categorical => (place + 0.5).floor(),
            place => place,
        }
    }
}

impl FeatureMapQuery {
    pub fn run(&self, lab: &mut Lab) -> Result<FeatureMapView> {
        let fitted = lab.fitted(&self.setup)?;
        let (model, train) = (&fitted.model, &fitted.split.train);
        let [x, y] = [feature_of(model, self.features[0])?, feature_of(model, self.features[1])?];
        let picked = some_rows(train.len(), MOST_POINTS);
        let (points, mut rng) = (train.table().select(&picked), generator(0_u32));
        let axes = [MapAxis::new(&points, x, &mut rng), MapAxis::new(&points, y, &mut rng)];
        let targets: Floats = picked.iter().map(|&row| train.target_of(row)).collect();

        let columns = model.features().len();
        let others =
            some_rows(train.len(), if columns > 2 || x == y { BACKGROUND_ROWS } else { 1 });
        let mut background = train.table().select(&others).values().to_vec();
        let size = SIZES[usize::from(model.trees().len() != 1)];
        let (mut winners, mut levels) = (Floats::default(), Vec::new());
        for pixel in 0..size * size {
            for row in background.chunks_mut(columns) {
                row[y] = axes[1].value(size - 1 - pixel / size, size);
                row[x] = axes[0].value(pixel % size, size);
            }
            let mut means = vec![0.0; model.classes().len().max(1)];
            for outputs in model.predict_encoded(&background)?.values().chunks(means.len()) {
                means
                    .iter_mut()
                    .zip(outputs)
                    .for_each(|(mean, one)| *mean += one / others.len() as f64);
            }
            let winner = largest(&means);
            let level = match std::mem::take(&mut means[winner]) {
                number if model.classes().is_empty() => number,
                share => share - means[largest(&means)],
            };
            winners.push(winner as f64);
            levels.push(level);
        }
        let range @ [low, high] = match extent(&mut levels.iter().copied()) {
            _ if !model.classes().is_empty() => [0.0, 1.0],
            [low, high] if low < high => [low, high],
            _ => extent(&mut targets.iter().copied()),
        };
        let strengths =
            levels.iter().map(|level| (255.0 * (level - low) / (high - low)) as u8).collect();

        let key = |row| {
            let path = model.trees().first().map(|tree| tree.path(row).collect::<Vec<_>>());
            key_of(&path.unwrap_or_default())
        };
        Ok(FeatureMapView {
            axes,
            classes: class_names(model),
            rows: train.len(),
            background_rows: others.len(),
            places: picked.iter().map(|&row| fitted.split.rows.train[row]).collect(),
            targets,
            keys: points.rows().map(key).collect(),
            range,
            size,
            winners,
            strengths,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_that_share_a_value_part_but_stay_nearest_to_it() {
        let mut values = [0.0, 4.5, 4.6].repeat(30);
        values.push(2.0);
        let table = Table::from_values(values.clone(), 1).unwrap();
        let MapAxis { at, domain, .. } = MapAxis::new(&table, 0, &mut generator(0_u32));
        assert_eq!(at[90], 2.0);
        for (row, (&place, value)) in at.iter().zip(&values).enumerate() {
            assert!(!at[..row].contains(&place) && domain[0] < place && place < domain[1]);
            assert!(values.iter().all(|other| (place - value).abs() <= (place - other).abs()));
        }
    }
}

//! Squared error. Each node centres and scales its own targets, so that neither a large offset
//! nor a huge or tiny unit costs any precision.

use super::pairs::Number;
use super::{Opened, Pair, PairLoss};
use crate::float::{ROUNDING, unit_scale};

/// A row's pair is its weight, and its weight times its distance from its node's mean.
pub(crate) struct SquaredError<'a> {
    pub targets: &'a [f64],
}

impl PairLoss for SquaredError<'_> {
    const SIGNED: bool = true;

    #[inline]
    fn loss<T: Number>(weight: T, distance: T) -> T {
        -distance * (distance / weight)
    }

    fn order_key([weight, distance]: Pair) -> f64 {
        distance / weight
    }

    fn reweight(&self, weights: &[f64], pairs: &mut Vec<Pair>) {
        pairs.extend(weights.iter().map(|&weight| [weight, 0.0]));
    }

    fn open(&self, rows: &[u32], pairs: &mut [Pair], value: &mut [f64]) -> Opened {
        let rows = rows.iter().map(|&row| row as usize);
        let (mut low, mut high) = (f64::INFINITY, f64::NEG_INFINITY);
        for target in rows.clone().map(|row| self.targets[row]) {
            low = if target < low { target } else { low };
            high = if target > high { target } else { high };
        }
        let scale = unit_scale(high.max(-low));

        let (mut weight, mut total) = (0.0, 0.0);
        for row in rows.clone() {
            weight += pairs[row][0];
            total += pairs[row][0] * (self.targets[row] * scale);
        }
        let centre = total / weight;

        let (mut leftover, mut squares) = (0.0, 0.0);
        for row in rows {
            let distance = self.targets[row] * scale - centre;
            let [weight, weighted] = &mut pairs[row];
            *weighted = *weight * distance;
            leftover += *weighted;
            squares += *weighted * distance;
        }
        // What is left over is the rounding error of the first mean, unless it is itself noise.
        let correction = leftover / weight;
        let noise = 4.0 * f64::EPSILON * (high * scale - low * scale);
        let mean = if correction.abs() > noise { centre + correction } else { centre };
        value[0] = (mean / scale).clamp(low, high);

        let loss = Self::loss(weight, leftover);
        let pure = low == high;
        let variance = if pure { 0.0 } else { (squares + loss) / weight / scale / scale };
        let impurity = variance.clamp(0.0, f64::MAX);
        Opened { weight, impurity, pure, loss, tolerance: squares * ROUNDING, scale }
    }
}

//! A count that is the sum of several unseen counts, each log-linear.

use rand_pcg::Pcg32;

use super::ASCENT_STEPS;
use super::cells::{Cells, jittered};
use crate::Method;

const EM_ITERATIONS: usize = 300;

/// Each part's coefficients.
pub(super) fn fit(cells: &Cells, count: usize, method: Method, rng: &mut Pcg32) -> Vec<Vec<f64>> {
    let (base, iterations) = match method {
        Method::Em => (cells.glm(), EM_ITERATIONS),
        Method::Ascent => (vec![0.0; cells.width], ASCENT_STEPS),
    };
    let start = |part: usize| {
        let (mut coefficients, share) = match method {
            Method::Em => (jittered(&base, rng), 1.0 / count as f64),
            // Parts that start equal stay equal, so ascent starts them in the ratio 1 : 2 : 3.
            Method::Ascent => (base.clone(), 2.0 * part as f64 / (count * (count + 1)) as f64),
        };
        coefficients[0] += libm::log(share);
        coefficients
    };
    let mut parts: Vec<Vec<f64>> = (1..=count).map(start).collect();
    for _ in 0..iterations {
        let rates: Vec<Vec<f64>> = parts.iter().map(|part| cells.rates(part)).collect();
        // A cell's observed total is shared among the parts in proportion to their rates.
        let per_rate = |(cell, total): (usize, &f64)| {
            total / rates.iter().map(|rates| rates[cell]).sum::<f64>()
        };
        let per_rate: Vec<f64> = cells.totals.iter().enumerate().map(per_rate).collect();
        for (part, rates) in parts.iter_mut().zip(&rates) {
            let factors = cells.weights.iter().zip(&per_rate);
            let totals = &mut rates
                .iter()
                .zip(factors)
                .map(|(rate, (weight, observed))| (rate * weight, rate * observed));
            match method {
                Method::Em => _ = cells.newton(part, totals, None),
                Method::Ascent => cells.ascend(part, totals),
            }
        }
    }
    parts
}

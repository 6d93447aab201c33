//! Two hidden populations, each with its own Poisson regression.

use rand_pcg::Pcg32;

use super::ASCENT_STEPS;
use super::cells::{Cells, Tally, jittered};
use crate::float::{first_largest, sigmoid};
use crate::{Method, Part};

/// A single start of EM fails about one time in eight, so several compete briefly.
const STARTS: usize = 4;
/// In one more start, the populations lie this far below and above the GLM, in logs.
const LEVEL_GAP: f64 = 0.5;
const TRIAL_ITERATIONS: usize = 15;
const FINAL_ITERATIONS: usize = 40;
const ASCENT_SHARES: [f64; 5] = [0.05, 0.15, 0.25, 0.35, 0.45];

struct Mixture {
    coefficients: [Vec<f64>; 2],
    /// The first population's.
    share: f64,
}

pub(super) fn fit(cells: &Cells, method: Method, share: Option<f64>, rng: &mut Pcg32) -> Vec<Part> {
    let (mut trials, iterations): (Vec<Mixture>, _) = match method {
        Method::Em => {
            let glm = cells.glm();
            let start =
                |_| Mixture { coefficients: [(); 2].map(|()| jittered(&glm, rng)), share: 0.5 };
            // Noise alone may never part the populations by their level, as real counts often are.
            let levels = [-LEVEL_GAP, LEVEL_GAP].map(|gap| [&[glm[0] + gap], &glm[1..]].concat());
            let parted = Mixture { coefficients: levels, share: 0.5 };
            ((0..STARTS).map(start).chain([parted]).collect(), TRIAL_ITERATIONS)
        }
        Method::Ascent => {
            let start =
                |&share| Mixture { coefficients: [(); 2].map(|()| vec![0.0; cells.width]), share };
            let shares = share.as_ref().map_or(&ASCENT_SHARES[..], std::slice::from_ref);
            (shares.iter().map(start).collect(), ASCENT_STEPS)
        }
    };
    trials.iter_mut().for_each(|trial| trial.improve(cells, method, iterations));
    let mut best =
        trials.swap_remove(first_largest(trials.iter().map(|trial| trial.log_likelihood(cells))));
    if method == Method::Em {
        best.improve(cells, method, FINAL_ITERATIONS);
    }
    let shares = [best.share, 1.0 - best.share];
    let mut parts: Vec<Part> = shares
        .into_iter()
        .zip(best.coefficients)
        .map(|(share, coefficients)| Part { share, coefficients })
        .collect();
    if best.share < 0.5 {
        parts.reverse();
    }
    parts
}

/// One population's rates, in units of the mean count.
struct Population {
    log_share: f64,
    log_rates: Vec<f64>,
    rates: Vec<f64>,
}

impl Population {
    /// The log of the chance of belonging here and having this count, up to a shared term.
    #[inline]
    fn evidence(&self, tally: &Tally, unit: f64) -> f64 {
        self.log_share + unit * (tally.count * self.log_rates[tally.cell] - self.rates[tally.cell])
    }
}

impl Mixture {
    fn populations(&self, cells: &Cells) -> [Population; 2] {
        [(0, self.share), (1, 1.0 - self.share)].map(|(index, share)| {
            let log_rates: Vec<f64> = cells.log_rates(&self.coefficients[index]).collect();
            Population {
                log_share: libm::log(share),
                rates: log_rates.iter().map(|&log| libm::exp(log)).collect(),
                log_rates,
            }
        })
    }

    fn improve(&mut self, cells: &Cells, method: Method, iterations: usize) {
        let unit = libm::exp(cells.log_unit).min(1e100);
        for _ in 0..iterations {
            let populations = self.populations(cells);
            // By cell: the weight and the total count that the first population accounts for.
            let mut first = vec![(0.0, 0.0); cells.weights.len()];
            for tally in &cells.tallies {
                let [own, other] =
                    populations.each_ref().map(|population| population.evidence(tally, unit));
                let weight = tally.weight * sigmoid(own - other);
                let sums = &mut first[tally.cell];
                *sums = (sums.0 + weight, sums.1 + weight * tally.count);
            }
            for (index, (coefficients, population)) in
                self.coefficients.iter_mut().zip(&populations).enumerate()
            {
                let totals = &mut first.iter().zip(&population.rates).enumerate().map(
                    |(cell, (&(weight, total), rate))| match index {
                        0 => (rate * weight, total),
                        _ => (
                            rate * (cells.weights[cell] - weight).max(0.0),
                            (cells.totals[cell] - total).max(0.0),
                        ),
                    },
                );
                match method {
                    Method::Em => _ = cells.newton(coefficients, totals),
                    Method::Ascent => cells.ascend(coefficients, totals),
                }
            }
            let share =
                first.iter().map(|sums| sums.0).sum::<f64>() / cells.weights.iter().sum::<f64>();
            if method == Method::Em && share.is_finite() {
                self.share = share.clamp(1e-12, 1.0 - 1e-12);
            }
        }
    }

    fn log_likelihood(&self, cells: &Cells) -> f64 {
        let (populations, unit) = (self.populations(cells), libm::exp(cells.log_unit).min(1e100));
        let of_tally = |tally: &Tally| {
            let [first, second] =
                populations.each_ref().map(|population| population.evidence(tally, unit));
            tally.weight * (first.max(second) + libm::log1p(libm::exp(-(first - second).abs())))
        };
        cells.tallies.iter().map(of_tally).sum()
    }
}

//! Rows with equal features, collapsed. A fit on these cells is the fit on the rows.

use rand::Rng;
use rand_pcg::Pcg32;

use super::terms::Terms;
use crate::Dataset;
use crate::data::refine_groups;
use crate::error::{Error, Result};
use crate::float::{dot, largest_magnitude};
use crate::linear::{Equations, per_row};

const MAX_DESIGN_VALUES: usize = 100_000_000;
const RIDGE: f64 = 1e-6;
const MOST_GLM_STEPS: usize = 100;

/// Beyond these, a rate and its sums would leave the range of a float.
const LOG_RATES: [f64; 2] = [-300.0, 300.0];

/// The rows of one cell that have one count.
#[derive(Clone, Copy)]
pub(super) struct Tally {
    pub cell: usize,
    pub count: f64,
    pub weight: f64,
}

/// A cell's expected and observed total count.
pub(super) type Totals = (f64, f64);

pub(super) struct Cells {
    pub width: usize,
    design: Vec<f64>,
    pub weights: Vec<f64>,
    /// Each cell's weight times its mean count.
    pub totals: Vec<f64>,
    pub tallies: Vec<Tally>,
    /// Counts are in units of the mean count, whose logarithm this is.
    pub log_unit: f64,
    /// The rows that a weight of 1 stands for. The data's weights count as rows, or on average as one.
    pub rows_per_weight: f64,
}

impl Cells {
    pub fn new(data: &Dataset, terms: &Terms) -> Result<Self> {
        let cell_of = data.table().distinct_rows();
        let targets: Vec<f64> = (0..data.len()).map(|row| data.target_of(row)).collect();
        let tally_of = refine_groups(&cell_of, &targets);
        let tame = data.tame_weights();
        let weights = per_row(&tame);
        let total_weight: f64 = weights.iter().sum();
        let rows_per_weight = (tame.iter().sum::<f64>() / total_weight).max(1.0);
        let shares = targets.iter().zip(&weights).filter(|row| *row.1 > 0.0);
        let unit = shares
            .map(|(count, weight)| count * (weight / total_weight))
            .sum::<f64>()
            .clamp(1e-300, f64::MAX);

        let (design, totals, tallies) = Default::default();
        let mut cells = Self {
            width: terms.len(),
            design,
            weights: Vec::new(),
            totals,
            tallies,
            log_unit: libm::log(unit),
            rows_per_weight,
        };
        let (mut cell_places, mut tally_places) = (vec![None; data.len()], vec![None; data.len()]);
        for (row, &weight) in weights.iter().enumerate().filter(|row| *row.1 > 0.0) {
            let cell = *cell_places[cell_of[row] as usize].get_or_insert(cells.weights.len());
            if cell == cells.weights.len() {
                if cells.design.len() > MAX_DESIGN_VALUES {
                    let needed = "at most 100 million distinct rows times terms";
                    return Err(Error::Unsupported {
                        what: "a linear model of counts".into(),
                        needed,
                    });
                }
                cells.design.extend(terms.of(data.table().row(row)));
                cells.weights.push(0.0);
                cells.totals.push(0.0);
            }
            let (tally, count) = (
                *tally_places[tally_of[row] as usize].get_or_insert(cells.tallies.len()),
                targets[row] / unit,
            );
            if tally == cells.tallies.len() {
                cells.tallies.push(Tally { cell, count, weight: 0.0 });
            }
            cells.tallies[tally].weight += weight;
            cells.weights[cell] += weight;
            cells.totals[cell] += weight * count;
        }
        Ok(cells)
    }

    pub fn unit(&self) -> f64 {
        libm::exp(self.log_unit).min(1e100)
    }

    pub fn log_rates(&self, coefficients: &[f64]) -> impl Iterator<Item = f64> {
        self.design
            .chunks_exact(self.width)
            .map(|z| dot(z, coefficients).clamp(LOG_RATES[0], LOG_RATES[1]))
    }

    pub fn rates(&self, coefficients: &[f64]) -> Vec<f64> {
        self.log_rates(coefficients).map(libm::exp).collect()
    }

    /// One damped Newton step of a Poisson regression, in which each cell has the given expected
    /// and observed total. A `prior` holds the means of unit normal priors on the coefficients.
    /// Returns the size of the full step.
    pub fn newton(
        &self,
        coefficients: &mut [f64],
        totals: &mut dyn Iterator<Item = Totals>,
        prior: Option<&[f64]>,
    ) -> f64 {
        let mut equations = Equations::default();
        equations.clear(self.width, 1);
        for (z, (expected, observed)) in self.design.chunks_exact(self.width).zip(totals) {
            equations.add(z, expected, &[observed - expected]);
        }
        let strength = prior.map_or(0.0, |_| 1.0 / (self.rows_per_weight * self.unit()));
        let centres = prior.unwrap_or_default();
        for ((pull, own), centre) in
            equations.side_mut().iter_mut().zip(&*coefficients).zip(centres)
        {
            *pull += strength * (centre - own);
        }
        let step = equations.solve([RIDGE + strength; 2]);
        let size = largest_magnitude(step.iter().copied());
        if step.iter().all(|part| part.is_finite()) {
            coefficients.iter_mut().zip(step).for_each(|(own, step)| *own += step / size.max(1.0));
        }
        size
    }

    /// One step up the mean log-likelihood's gradient, taken as if counts were in their own units.
    pub fn ascend(&self, coefficients: &mut [f64], totals: &mut dyn Iterator<Item = Totals>) {
        let rate = super::ASCENT_RATE * libm::exp(self.log_unit) / self.weights.iter().sum::<f64>();
        let mut step = vec![0.0; self.width];
        for (z, (expected, observed)) in self.design.chunks_exact(self.width).zip(totals) {
            step.iter_mut().zip(z).for_each(|(sum, z)| *sum += rate * (observed - expected) * z);
        }
        // At a fixed rate, large counts would throw the coefficients out of range.
        let size = largest_magnitude(step.iter().copied()).max(1.0);
        if step.iter().all(|part| part.is_finite()) {
            coefficients.iter_mut().zip(step).for_each(|(own, step)| *own += step / size);
        }
    }

    pub fn glm(&self) -> Vec<f64> {
        let mut coefficients = vec![0.0; self.width];
        for _ in 0..MOST_GLM_STEPS {
            let expected = self
                .rates(&coefficients)
                .into_iter()
                .zip(&self.weights)
                .map(|(rate, weight)| rate * weight);
            if self.newton(&mut coefficients, &mut expected.zip(self.totals.iter().copied()), None)
                < 1e-10
            {
                break;
            }
        }
        coefficients
    }
}

/// The coefficients with normal noise of standard deviation 0.1, which breaks EM's symmetry.
pub(super) fn jittered(coefficients: &[f64], rng: &mut Pcg32) -> Vec<f64> {
    coefficients
        .iter()
        .map(|size| size + 0.1 * rng.sample::<f64, _>(rand_distr::StandardNormal))
        .collect()
}

//! The rows shared between a mixture's two populations, each by its chance of belonging there.

use super::cells::{Cells, Tally, Totals};
use crate::float::sigmoid;

pub(super) struct Membership<'a> {
    cells: &'a Cells,
    /// Each population's, by cell, in units of the mean count.
    rates: [Vec<f64>; 2],
    /// By cell: the weight and the total count that the first population accounts for.
    first: Vec<(f64, f64)>,
    /// By tally: for each population, the log of the chance of being in it with this count.
    evidence: Vec<[f64; 2]>,
}

impl<'a> Membership<'a> {
    pub fn of(cells: &'a Cells, mixture: &[f64]) -> Self {
        let (width, unit) = (cells.width, cells.unit());
        let log_odds = mixture[2 * width];
        let log_shares = [log_odds, -log_odds].map(|odds| libm::log(sigmoid(odds)));
        let log_rates: [Vec<f64>; 2] =
            [0, width].map(|start| cells.log_rates(&mixture[start..][..width]).collect());
        let rates: [Vec<f64>; 2] =
            log_rates.each_ref().map(|logs| logs.iter().copied().map(libm::exp).collect());
        let weigh = |tally: &Tally| {
            [0, 1].map(|index| {
                let fit = tally.count * log_rates[index][tally.cell] - rates[index][tally.cell];
                log_shares[index] + unit * fit
            })
        };
        let evidence: Vec<_> = cells.tallies.iter().map(weigh).collect();
        let mut first = vec![(0.0, 0.0); cells.weights.len()];
        for (tally, [own, other]) in cells.tallies.iter().zip(&evidence) {
            let (weight, sums) = (tally.weight * sigmoid(own - other), &mut first[tally.cell]);
            *sums = (sums.0 + weight, sums.1 + weight * tally.count);
        }
        Self { cells, rates, first, evidence }
    }

    /// Of all the rows, up to a constant.
    pub fn log_likelihood(&self) -> f64 {
        let tallies = self.cells.tallies.iter().zip(&self.evidence);
        let terms = tallies.map(|(tally, &[own, other])| {
            tally.weight * (own.max(other) + libm::log1p(libm::exp(-(own - other).abs())))
        });
        self.cells.rows_per_weight * terms.sum::<f64>()
    }

    pub fn totals(&self, population: usize) -> impl Iterator<Item = Totals> {
        let sums = self.first.iter().zip(&self.rates[population]).enumerate();
        sums.map(move |(cell, (&(weight, total), rate))| match population {
            0 => (rate * weight, total),
            _ => (
                rate * (self.cells.weights[cell] - weight).max(0.0),
                (self.cells.totals[cell] - total).max(0.0),
            ),
        })
    }

    /// That a row belongs to the first population.
    pub fn log_odds(&self) -> f64 {
        let first: f64 = self.first.iter().map(|sums| sums.0).sum();
        libm::log(first / (self.cells.weights.iter().sum::<f64>() - first).max(0.0))
    }
}

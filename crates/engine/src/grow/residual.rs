//! The squared error that is left after a linear fit. Judged by their means instead, children
//! would miss the place where a slope changes.

use std::cell::RefCell;

use crate::Dataset;
use crate::float::{ROUNDING, dot};
use crate::linear::{Design, Equations, LEAST_SQUARES_RIDGE, Responses, Sample, Scales, per_row};
use crate::score::{Criterion, Opened, Score, sums_of};
use crate::split::Search;

pub(crate) struct Residual<'a> {
    data: &'a Dataset,
    scales: &'a Scales,
    /// Describes the nodes as a tree with constant leaves would.
    plain: Box<dyn Search + 'a>,
    features: Vec<usize>,
    outputs: usize,
    weights: Vec<f64>,
    /// The weight of an average row.
    unit: f64,
    /// For each row, as its node sees it: its design, then its weighted responses.
    rows: Vec<f64>,
    spare: RefCell<Equations>,
}

impl<'a> Residual<'a> {
    /// The most features that the fits in a scan use.
    pub const MOST_FEATURES: usize = 24;

    pub fn new(data: &'a Dataset, scales: &'a Scales, plain: Box<dyn Search + 'a>) -> Self {
        let sample = Sample::of(&data.rows_by_class().concat(), &per_row(&data.tame_weights()));
        let responses = Responses::new(data, &sample);
        let features = responses.strongest(data, scales, &sample, Self::MOST_FEATURES);
        let rows = vec![0.0; data.len() * (features.len() + 1 + responses.width)];
        let (weights, spare) = Default::default();
        Self {
            data,
            scales,
            plain,
            features,
            outputs: responses.width,
            weights,
            unit: 1.0,
            rows,
            spare,
        }
    }

    fn stride(&self) -> usize {
        self.features.len() + 1 + self.outputs
    }
}

impl Score for Residual<'_> {
    type Sums = Equations;

    fn clear(&self, sums: &mut Equations) {
        sums.clear(self.features.len() + 1, self.outputs);
    }

    #[inline]
    fn add_row(&self, sums: &mut Equations, row: u32) {
        let values = &self.rows[row as usize * self.stride()..][..self.stride()];
        let (z, pulls) = values.split_at(self.features.len() + 1);
        sums.add(z, self.weights[row as usize], pulls);
    }

    fn merge(&self, sums: &mut Equations, other: &Equations) {
        sums.merge(other);
    }

    fn loss(&self, sums: &Equations) -> f64 {
        let mut spare = self.spare.borrow_mut();
        spare.clone_from(sums);
        // Gini counts a miss on each of two classes, and only one is fitted.
        let copies = if self.data.classes().len() == 2 { 2.0 } else { 1.0 };
        -copies * self.unit * spare.explained(LEAST_SQUARES_RIDGE)
    }

    fn orderings(&self) -> usize {
        self.outputs
    }

    fn order_key(&self, sums: &Equations, ordering: usize) -> f64 {
        sums.mean(ordering)
    }
}

impl Criterion for Residual<'_> {
    fn reweight(&mut self, weights: &[f64]) {
        self.plain.reweight(weights);
        self.weights = per_row(weights);
        self.unit = weights.iter().sum::<f64>() / self.weights.iter().sum::<f64>();
    }

    fn open(&mut self, rows: &[u32], value: &mut [f64]) -> Opened {
        let sample = Sample::of(rows, &self.weights);
        let design = Design::new(self.data, self.scales, &sample, self.features.clone());
        let responses = Responses::new(self.data, &sample);
        let (stride, mut squares) = (self.stride(), 0.0);
        for (((row, weight), z), response) in sample.iter().zip(design.rows()).zip(responses.rows())
        {
            let values = z.iter().copied().chain(response.iter().map(|response| weight * response));
            self.rows[row * stride..].iter_mut().zip(values).for_each(|(to, value)| *to = value);
            squares += weight * dot(response, response);
        }
        let (loss, tolerance) =
            (self.loss(&sums_of(self, rows)), 100.0 * ROUNDING * squares * self.unit);
        Opened { loss, tolerance, scale: responses.scale, ..self.plain.open(rows, value) }
    }
}

//! Entropy, in bits.

use std::f64::consts::LOG2_E;

use super::{ClassRows, Criterion, Opened, Score, add_each, class_orderings, sums_of};
use crate::float::ROUNDING;

pub(crate) struct Entropy<'a> {
    classes: &'a [u32],
    class_count: usize,
    rows: ClassRows,
    /// `n · log₂ n` for small whole numbers, which spares the scan its logarithms.
    table: Vec<f64>,
    /// Whether every sum of the present weights is in the table.
    tabulated: bool,
}

impl<'a> Entropy<'a> {
    pub fn new(classes: &'a [u32], class_count: usize) -> Self {
        Self {
            classes,
            class_count,
            rows: ClassRows::new(&[], &[]),
            table: vec![0.0],
            tabulated: false,
        }
    }

    fn loss_of_any_weights(counts: &[f64]) -> f64 {
        let (mut largest, mut others) = (0.0_f64, 0.0);
        for &count in counts {
            others += count.min(largest);
            largest = largest.max(count);
        }
        let weight = largest + others;
        let term = |count: f64| {
            // Subtracting the largest class from the whole would round small classes away.
            let rest = if count == largest { others } else { weight - count };
            count * libm::log1p(rest / count)
        };
        LOG2_E * counts.iter().filter(|&&count| count > 0.0).map(|&count| term(count)).sum::<f64>()
    }
}

impl Score for Entropy<'_> {
    type Sums = Vec<f64>;

    fn clear(&self, counts: &mut Vec<f64>) {
        counts.clear();
        counts.resize(self.class_count, 0.0);
    }

    #[inline]
    fn add_row(&self, counts: &mut Vec<f64>, row: u32) {
        let (class, weight) = self.rows.get(row);
        counts[class as usize] += weight;
    }

    fn merge(&self, counts: &mut Vec<f64>, other: &Vec<f64>) {
        add_each(counts, other);
    }

    #[inline]
    fn loss(&self, counts: &Vec<f64>) -> f64 {
        if !self.tabulated {
            return Self::loss_of_any_weights(counts);
        }
        let (weight, terms) = counts.iter().fold((0, 0.0), |(weight, terms), &count| {
            (weight + count as usize, terms + self.table[count as usize])
        });
        self.table[weight] - terms
    }

    fn orderings(&self) -> usize {
        class_orderings(self.class_count)
    }

    fn order_key(&self, counts: &Vec<f64>, class: usize) -> f64 {
        counts[class] / counts.iter().sum::<f64>()
    }
}

impl Criterion for Entropy<'_> {
    fn reweight(&mut self, weights: &[f64]) {
        self.rows = ClassRows::new(self.classes, weights);
        let total: f64 = weights.iter().sum();
        self.tabulated = total <= 4.0 * weights.len() as f64
            && weights.iter().all(|&weight| weight as usize as f64 == weight);
        if self.tabulated {
            let untabulated = (self.table.len()..=total as usize).map(|count| count as f64);
            self.table.extend(untabulated.map(|count| count * libm::log2(count)));
        }
    }

    fn open(&mut self, rows: &[u32], value: &mut [f64]) -> Opened {
        let counts = sums_of(self, rows);
        value.copy_from_slice(&counts);
        let loss = self.loss(&counts);
        let largest_term = match self.tabulated {
            true => self.table[counts.iter().sum::<f64>() as usize],
            false => 0.0,
        };
        Opened::of_classes(value, loss, loss * ROUNDING + 8.0 * f64::EPSILON * largest_term)
    }
}

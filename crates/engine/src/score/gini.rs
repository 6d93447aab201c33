//! Gini impurity, as the weight of pairs of rows that disagree. Unlike one minus a sum of
//! squares, that stays accurate when one class far outweighs the rest.

use super::pairs::Number;
use super::{ClassRows, Criterion, Opened, Pair, PairLoss, Score, class_orderings, plus, sums_of};
use crate::float::ROUNDING;

/// A row's pair is its weight in each class.
pub(crate) struct TwoClassGini<'a> {
    pub classes: &'a [u32],
}

impl PairLoss for TwoClassGini<'_> {
    const SIGNED: bool = false;

    #[inline]
    fn loss<T: Number>(first: T, second: T) -> T {
        (first + first) * (second / (first + second))
    }

    fn order_key([first, second]: Pair) -> f64 {
        second / (first + second)
    }

    fn reweight(&self, weights: &[f64], pairs: &mut Vec<Pair>) {
        pairs.extend(self.classes.iter().zip(weights).map(|(&class, &weight)| {
            let second = weight * f64::from(class);
            [weight - second, second]
        }));
    }

    fn open(&self, rows: &[u32], pairs: &mut [Pair], value: &mut [f64]) -> Opened {
        let sums = rows.iter().map(|&row| pairs[row as usize]).fold([0.0; 2], plus);
        value.copy_from_slice(&sums);
        let loss = Self::loss(sums[0], sums[1]);
        Opened::of_classes(value, loss, loss * ROUNDING)
    }
}

pub(crate) struct Gini<'a> {
    classes: &'a [u32],
    class_count: usize,
    rows: ClassRows,
}

#[derive(Clone, Default)]
pub(crate) struct GiniSums {
    counts: Vec<f64>,
    weight: f64,
    disagreeing_pairs: f64,
}

impl<'a> Gini<'a> {
    pub fn new(classes: &'a [u32], class_count: usize) -> Self {
        Self { classes, class_count, rows: ClassRows::new(&[], &[]) }
    }
}

impl GiniSums {
    #[inline]
    fn add(&mut self, class: usize, weight: f64) {
        let count = &mut self.counts[class];
        self.disagreeing_pairs += weight * (self.weight - *count);
        *count += weight;
        self.weight += weight;
    }
}

impl Score for Gini<'_> {
    type Sums = GiniSums;

    fn clear(&self, sums: &mut GiniSums) {
        sums.counts.clear();
        sums.counts.resize(self.class_count, 0.0);
        (sums.weight, sums.disagreeing_pairs) = (0.0, 0.0);
    }

    #[inline]
    fn add_row(&self, sums: &mut GiniSums, row: u32) {
        let (class, weight) = self.rows.get(row);
        sums.add(class as usize, weight);
    }

    fn merge(&self, sums: &mut GiniSums, other: &GiniSums) {
        other.counts.iter().enumerate().for_each(|(class, &count)| sums.add(class, count));
    }

    #[inline]
    fn loss(&self, sums: &GiniSums) -> f64 {
        2.0 * sums.disagreeing_pairs / sums.weight
    }

    fn orderings(&self) -> usize {
        class_orderings(self.class_count)
    }

    fn order_key(&self, sums: &GiniSums, class: usize) -> f64 {
        sums.counts[class] / sums.weight
    }
}

impl Criterion for Gini<'_> {
    fn reweight(&mut self, weights: &[f64]) {
        self.rows = ClassRows::new(self.classes, weights);
    }

    fn open(&mut self, rows: &[u32], value: &mut [f64]) -> Opened {
        let sums = sums_of(self, rows);
        value.copy_from_slice(&sums.counts);
        let loss = self.loss(&sums);
        Opened::of_classes(value, loss, loss * ROUNDING)
    }
}

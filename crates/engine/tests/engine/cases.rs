//! Seeded random data sets, small enough that ties, gaps and lone rows are common.

use std::ops::Range;

use coppice::{Criterion, Dataset, Feature, Model, Table, TreeOptions};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Default::default()
    }
}

#[derive(Clone, Debug)]
pub struct Case {
    pub features: Vec<Feature>,
    pub rows: Vec<Vec<f64>>,
    pub targets: Vec<f64>,
    pub weights: Vec<f64>,
    pub criterion: Criterion,
}

impl Case {
    pub fn new(seed: u64) -> Self {
        Self::sized(seed, 1..60, 1..5)
    }

    pub fn sized(seed: u64, rows: Range<usize>, columns: Range<usize>) -> Self {
        let mut rng = Pcg32::seed_from_u64(seed);
        let count = rng.random_range(rows);
        let (mut features, mut rows) = (Vec::new(), vec![Vec::new(); count]);
        for column in 0..rng.random_range(columns) {
            let categorical = rng.random_bool(0.3);
            let distinct = if categorical {
                rng.random_range(1..7)
            } else {
                [2, 6, 1000][rng.random_range(0..3)]
            };
            let levels =
                categorical.then(|| (0..distinct).map(|level| format!("l{level}")).collect());
            features.push(Feature { name: format!("f{column}"), levels });
            let gaps = [0.0, 0.0, 0.3][rng.random_range(0..3)];
            for row in &mut rows {
                let value = f64::from(rng.random_range(0..distinct));
                row.push(if rng.random_bool(gaps) { f64::NAN } else { value });
            }
        }
        let criterion =
            [Criterion::Gini, Criterion::Entropy, Criterion::SquaredError][rng.random_range(0..3)];
        let distinct =
            if criterion == Criterion::SquaredError { 20 } else { rng.random_range(2..5) };
        let targets = (0..count).map(|_| f64::from(rng.random_range(0..distinct))).collect();
        let weighted = rng.random_bool(0.5);
        let weight = |_| if weighted { f64::from(rng.random_range(1..30)) / 10.0 } else { 1.0 };
        let weights = (0..count).map(weight).collect();
        Self { features, rows, targets, weights, criterion }
    }

    pub fn table(&self) -> Table {
        Table::new(self.features.clone(), self.rows.concat()).unwrap()
    }

    pub fn data(&self) -> Dataset {
        let data = match self.criterion {
            Criterion::SquaredError => Dataset::regression(self.table(), self.targets.clone()),
            _ => Dataset::classification(self.table(), self.targets.clone()),
        };
        data.unwrap().with_weights(self.weights.clone()).unwrap()
    }

    pub fn options(&self) -> TreeOptions {
        TreeOptions::new().criterion(self.criterion)
    }

    pub fn fit(&self) -> Model {
        self.options().fit(&self.data()).unwrap()
    }

    /// The given rows, in that order.
    pub fn select(&self, rows: impl Iterator<Item = usize> + Clone) -> Self {
        Self {
            rows: rows.clone().map(|row| self.rows[row].clone()).collect(),
            targets: rows.clone().map(|row| self.targets[row]).collect(),
            weights: rows.map(|row| self.weights[row]).collect(),
            ..self.clone()
        }
    }

    /// For each row, the first row that shares its leaf.
    pub fn grouping(&self, model: &Model) -> Vec<usize> {
        let leaves: Vec<_> =
            self.rows.iter().map(|row| model.trees()[0].leaf(row).index()).collect();
        leaves.iter().map(|leaf| leaves.iter().position(|other| other == leaf).unwrap()).collect()
    }
}

pub fn case() -> impl Strategy<Value = Case> {
    any::<u64>().prop_map(Case::new)
}

/// Noisy classes that depend on the first two of `columns` features.
pub fn ring(rows: usize, columns: usize, seed: u64) -> Dataset {
    let mut rng = Pcg32::seed_from_u64(seed);
    let values = (0..rows * columns).map(|_| rng.random_range(-1.0..1.0)).collect();
    let table = Table::from_values(values, columns).unwrap();
    let inside = |row: &[f64]| row[0].hypot(row[1]) + rng.random_range(-0.15..0.15) < 0.8;
    let labels: Vec<bool> = table.rows().map(inside).collect();
    Dataset::classification(table, labels).unwrap()
}

#[track_caller]
pub fn assert_close(ours: &[f64], theirs: &[f64], tolerance: f64) {
    assert_eq!(ours.len(), theirs.len());
    for (index, (a, b)) in ours.iter().zip(theirs).enumerate() {
        assert!((a - b).abs() <= tolerance, "at {index}: {a} is not within {tolerance} of {b}");
    }
}

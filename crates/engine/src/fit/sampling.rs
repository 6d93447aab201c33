//! Which rows a tree sees, and how much each counts.

use rand::seq::SliceRandom;

use crate::data::rows_with_weight;
use crate::random::{Seed, below};
use crate::{Balance, Dataset};

pub(super) struct Sampling {
    /// Each row's weight once the classes are balanced.
    pub weights: Vec<f64>,
    /// A bootstrap sample draws `draws` rows from each group.
    groups: Vec<Vec<u32>>,
    draws: usize,
}

impl Sampling {
    pub fn new(data: &Dataset, balance: Balance, seed: Seed) -> Self {
        let mut weights = data.tame_weights();
        let mut classes = data.rows_by_class();
        let rarest = classes.iter().map(Vec::len).min().unwrap_or(0);
        match balance {
            Balance::None => {}
            Balance::Weights => {
                let fair_share = weights.iter().sum::<f64>() / classes.len() as f64;
                for rows in &classes {
                    let total: f64 = rows.iter().map(|&row| weights[row as usize]).sum();
                    for &row in rows {
                        weights[row as usize] = weights[row as usize] / total * fair_share;
                    }
                }
            }
            Balance::Undersample => {
                let mut rng = seed.rng();
                for rows in &mut classes {
                    rows.shuffle(&mut rng);
                    rows[rarest..].iter().for_each(|&row| weights[row as usize] = 0.0);
                }
            }
            Balance::BalancedBagging => return Self { weights, groups: classes, draws: rarest },
        }
        let kept = rows_with_weight(&weights);
        Self { weights, draws: kept.len(), groups: vec![kept] }
    }

    /// How often each row is drawn into one bootstrap sample.
    pub fn bag(&self, seed: Seed) -> Vec<u32> {
        let (mut counts, mut rng) = (vec![0; self.weights.len()], seed.rng());
        for rows in &self.groups {
            // Counted by place in the group, a draw waits for memory once and not twice.
            let mut drawn = vec![0; rows.len()];
            (0..self.draws).for_each(|_| drawn[below(rows.len(), &mut rng)] += 1);
            rows.iter().zip(drawn).for_each(|(&row, count)| counts[row as usize] = count);
        }
        counts
    }

    pub fn weights_in(&self, bag: &[u32]) -> Vec<f64> {
        self.weights.iter().zip(bag).map(|(weight, &count)| weight * f64::from(count)).collect()
    }
}

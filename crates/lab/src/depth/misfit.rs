//! Five ways to get a model wrong: the world of each, the boosters that suffer, and the repair.

use coppice::{BoostOptions, CountOptions, Method};
use rand::Rng;
use rand_pcg::Pcg32;
use serde::Deserialize;
use ts_rs::TS;

use super::study::{Link, SIGNS, booster, coins, three_causes};
use super::world::{Draw, World, count, grid};
use crate::{Result, count_within, within};

pub const ALL_COLUMNS: usize = 6;
/// How often a column of the last scenario agrees with the hidden bit.
const AGREEMENT: f64 = 0.9;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Pricing {
    Product,
    Sum,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Misfit {
    /// Without a start, boosting begins at the mean.
    Undertrained {
        rate: f64,
        rounds: usize,
        start: Option<f64>,
    },
    WrongLink {
        truth: Pricing,
        link: Link,
    },
    Composite {
        parts: usize,
    },
    /// `share` is the rarer population's. Ascent cannot learn it, and is handed the true one.
    Mixture {
        share: f64,
        #[ts(type = "\"em\" | \"ascent\"")]
        method: Method,
    },
    MissingFeatures {
        columns: usize,
    },
}

pub enum Repair {
    /// Stumps, once the settings are put right.
    Stumps(Misfit),
    Linear(CountOptions),
}

impl Misfit {
    pub fn check(self) -> Result<()> {
        match self {
            Self::Undertrained { rounds, .. } => count_within("rounds", rounds, 1..=500).map(drop),
            Self::WrongLink { .. } => Ok(()),
            Self::Composite { parts } => count_within("parts", parts, 1..=5).map(drop),
            Self::Mixture { share, .. } => within("share", share, 0.05..=0.5).map(drop),
            Self::MissingFeatures { columns } => {
                count_within("columns", columns, 3..=ALL_COLUMNS).map(drop)
            }
        }
    }

    /// The same for all settings that differ only in their repair.
    pub fn without_repair(self) -> Self {
        match self {
            Self::Composite { .. } => Self::Composite { parts: 1 },
            Self::Mixture { share, .. } => Self::Mixture { share, method: Method::Em },
            other => other,
        }
    }

    /// The cells that a model can tell apart.
    pub fn world(self) -> Result<World> {
        match self {
            Self::Undertrained { .. } => coins(),
            Self::WrongLink { truth, .. } => {
                Ok(World::new(grid(&[0.0, 1.0, 2.0, 3.0], 2)?, &|gem| match truth {
                    Pricing::Product => 5.0 * libm::pow(1.5, gem[0]) * libm::exp2(gem[1]),
                    Pricing::Sum => 5.0 + 20.0 * gem[0] + 30.0 * gem[1],
                }))
            }
            Self::Composite { .. } => three_causes(4),
            Self::Mixture { share, .. } => Ok(World::new(grid(&[0.0, 1.0], 8)?, &|cat| {
                (1.0 - share) * species_rate(cat, false) + share * species_rate(cat, true)
            })),
            Self::MissingFeatures { columns } => echoes(columns),
        }
    }

    pub fn draw(self, world: &World, rows: usize, rng: &mut Pcg32) -> Result<Draw> {
        Ok(match self {
            Self::Undertrained { .. } => world.measurements(rows, rng),
            Self::WrongLink { .. } | Self::Composite { .. } => world.counts(rows, rng),
            Self::Mixture { share, .. } => {
                let rates = |cat| [false, true].map(|rare| species_rate(cat, rare));
                let rates: Vec<[f64; 2]> = world.cells.rows().map(rates).collect();
                world.draw(rows, rng, &|cell, rng| {
                    count(rates[cell][usize::from(rng.random::<f64>() < share)], rng)
                })
            }
            Self::MissingFeatures { columns } => {
                // The rows are the same however many of their columns are seen.
                let mut draw = echoes(ALL_COLUMNS)?.counts(rows, rng);
                draw.0.iter_mut().for_each(|(cell, _)| *cell >>= ALL_COLUMNS - columns);
                draw
            }
        })
    }

    pub fn link(self) -> Link {
        match self {
            Self::Undertrained { .. } => Link::Identity,
            Self::WrongLink { link, .. } => link,
            _ => Link::Log,
        }
    }

    pub fn booster(self, depth: usize) -> BoostOptions {
        let usual = booster(self.link(), depth);
        match self {
            Self::Undertrained { rate, rounds, start } => start
                .into_iter()
                .fold(usual.learning_rate(rate).rounds(rounds), BoostOptions::start),
            Self::WrongLink { .. } | Self::Mixture { .. } => usual.rounds(200),
            _ => usual,
        }
    }

    pub fn repair(self) -> Repair {
        match self {
            Self::Undertrained { start, .. } => {
                Repair::Stumps(Self::Undertrained { rate: 0.3, rounds: 100, start })
            }
            Self::WrongLink { truth, .. } => {
                let link = if truth == Pricing::Product { Link::Log } else { Link::Identity };
                Repair::Stumps(Self::WrongLink { truth, link })
            }
            Self::Composite { parts } => Repair::Linear(CountOptions::multiresp().parts(parts)),
            Self::Mixture { method: Method::Em, .. } => Repair::Linear(CountOptions::mixture()),
            Self::Mixture { share, method } => {
                Repair::Linear(CountOptions::mixture().method(method).share(share))
            }
            Self::MissingFeatures { .. } => {
                Repair::Stumps(Self::MissingFeatures { columns: ALL_COLUMNS })
            }
        }
    }

    /// The scenario's headline measure.
    pub fn error(self, world: &World, test: &Draw, predicted: &[f64]) -> f64 {
        match self {
            Self::Undertrained { .. } => test.mae(predicted),
            Self::WrongLink { .. } => world.true_rmse(predicted),
            _ => world.excess(predicted),
        }
    }

    /// The least excess of depth 1, 2 and so on, where excess is the measure.
    pub fn floors(self) -> Result<Vec<f64>> {
        let depths = match self {
            Self::Undertrained { .. } | Self::WrongLink { .. } => 0,
            _ => 3,
        };
        let world = self.world()?;
        (1..=depths).map(|depth| world.floor(depth)).collect()
    }
}

fn species_rate(cat: &[f64], rare: bool) -> f64 {
    let signs = SIGNS[usize::from(rare)];
    libm::exp2(cat.iter().enumerate().map(|(feature, x)| x * signs[feature / 2]).sum())
}

/// Six noisy copies of a hidden bit, each of which doubles the count, as seen through the first few.
fn echoes(columns: usize) -> Result<World> {
    let cells = grid(&[0.0, 1.0], columns)?;
    let (mut means, mut chances) = (vec![0.0; cells.len()], vec![0.0; cells.len()]);
    for full in 0..1_usize << ALL_COLUMNS {
        let agreeing = |copies: f64| {
            libm::pow(AGREEMENT, copies) * libm::pow(1.0 - AGREEMENT, ALL_COLUMNS as f64 - copies)
        };
        let ones = f64::from(full.count_ones());
        let chance = (agreeing(ones) + agreeing(ALL_COLUMNS as f64 - ones)) / 2.0;
        let seen = full >> (ALL_COLUMNS - columns);
        chances[seen] += chance;
        means[seen] += chance * libm::exp2(ones);
    }
    means.iter_mut().zip(&chances).for_each(|(mean, chance)| *mean /= chance);
    Ok(World { cells, means, chances })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floors_are_those_that_numpy_finds() {
        let cases: [(Misfit, &[f64]); 3] = [
            (Misfit::Composite { parts: 3 }, &[784.83, 72.771, 0.0]),
            (Misfit::Mixture { share: 0.25, method: Method::Em }, &[66.395, 2.7062, 0.0760]),
            (Misfit::MissingFeatures { columns: 3 }, &[521.76, 199.30, 0.0]),
        ];
        for (misfit, expected) in cases {
            let floors = misfit.floors().unwrap();
            assert_eq!(floors.len(), expected.len());
            for (floor, expected) in floors.iter().zip(expected) {
                assert!((floor - expected).abs() < 0.006, "{misfit:?}: {floor}");
            }
        }
    }
}

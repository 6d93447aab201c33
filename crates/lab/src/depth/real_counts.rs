//! The repairs and the boosters on doctor visits from the RAND Health Insurance Experiment.

use coppice::{CountOptions, Dataset};
use rand::Rng;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::contest::score_next;
use super::study::{Link, booster};
use super::world::Draw;
use crate::random::generator;
use crate::{Lab, Result};

const TRAINING_SHARE: f64 = 0.7;
const SHOWN_ROWS: usize = 120;
const BOOSTED_DEPTHS: [usize; 4] = [1, 2, 3, 6];

/// What is dealt at random to training or to testing. A cell is all the rows with equal features.
#[derive(Clone, Copy, PartialEq, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum HeldOut {
    Cell,
    Row,
}

/// Each asking fits one more model.
#[derive(Clone, Copy, PartialEq, Deserialize, TS)]
pub struct RealCountsQuery {
    pub holdout: HeldOut,
    pub seed: u32,
}

#[derive(Serialize, TS)]
pub struct RealCountsView {
    /// On the held-out rows: the GLM, multiresp, the mixed GLM, then depths 1, 2, 3 and 6.
    pub deviances: Vec<Option<f64>>,
    /// The file's first rows, in runs with equal features.
    pub runs: Vec<Vec<Visits>>,
    /// The share of all held-out rows whose features occur in training.
    pub leaked: f64,
    pub done: bool,
}

#[derive(Serialize, TS)]
pub struct Visits {
    pub count: f64,
    pub fate: Fate,
}

#[derive(Clone, Copy, PartialEq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Fate {
    Training,
    Unseen,
    Leaked,
}

/// For each row, the first row with its features.
struct Twins(Vec<usize>);

struct Split {
    fates: Vec<Fate>,
    collapsed: Dataset,
    tallied: Dataset,
    test: Dataset,
}

impl RealCountsQuery {
    pub fn run(&self, lab: &mut Lab) -> Result<RealCountsView> {
        let data = lab.sample("randhie")?;
        let twins = lab.remember((), |_| Ok(Twins::of(&data)))?;
        let split = lab.remember(*self, |_| self.split(&data, &twins.0))?;
        let deviance = |model| split.deviance(model, self.seed.into());
        // The quick fits come first.
        let deviances = score_next(lab, *self, &[0, 3, 4, 5, 6, 2, 1], &deviance)?;

        let rows: Vec<usize> = (0..SHOWN_ROWS).collect();
        let visits = |&row: &usize| Visits { count: data.target_of(row), fate: split.fates[row] };
        let runs = rows.chunk_by(|&a, &b| twins.0[a] == twins.0[b]);
        let leaked = split.fates.iter().filter(|&&fate| fate == Fate::Leaked).count();
        Ok(RealCountsView {
            runs: runs.map(|run| run.iter().map(visits).collect()).collect(),
            leaked: leaked as f64 / split.test.len() as f64,
            done: !deviances.contains(&None),
            deviances,
        })
    }

    fn split(&self, data: &Dataset, twins: &[usize]) -> Result<Split> {
        let mut rng = generator(self.seed);
        let lots: Vec<bool> = twins.iter().map(|_| rng.random_bool(TRAINING_SHARE)).collect();
        let trains =
            |row: usize| lots[if self.holdout == HeldOut::Cell { twins[row] } else { row }];
        let (train, test): (Vec<usize>, Vec<usize>) = (0..data.len()).partition(|&row| trains(row));
        let mut seen = vec![false; data.len()];
        train.iter().for_each(|&row| seen[twins[row]] = true);
        let fate = |row| match (trains(row), seen[twins[row]]) {
            (true, _) => Fate::Training,
            (false, true) => Fate::Leaked,
            (false, false) => Fate::Unseen,
        };
        let draw = Draw(train.iter().map(|&row| (twins[row], data.target_of(row))).collect());
        Ok(Split {
            fates: (0..data.len()).map(fate).collect(),
            collapsed: draw.collapsed(data.table())?,
            tallied: draw.tallied(data.table())?,
            test: data.select(&test)?,
        })
    }
}

impl Twins {
    fn of(data: &Dataset) -> Self {
        let mut firsts = vec![None; data.len()];
        let cells = data.table().distinct_rows().into_iter().enumerate();
        Self(cells.map(|(row, cell)| *firsts[cell as usize].get_or_insert(row)).collect())
    }
}

impl Split {
    fn deviance(&self, model: usize, seed: u64) -> Result<f64> {
        let model = match model {
            0 => CountOptions::glm().fit(&self.collapsed),
            1 => CountOptions::multiresp().parts(2).seed(seed).fit(&self.collapsed),
            2 => CountOptions::mixture().seed(seed).fit(&self.tallied),
            _ => booster(Link::Log, BOOSTED_DEPTHS[model - 3]).fit(&self.collapsed),
        }?;
        Ok(model.evaluate(&self.test)?.poisson_deviance()?.unwrap_or(f64::INFINITY))
    }
}

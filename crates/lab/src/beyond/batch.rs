//! Four cases on their way through a symmetric tree, and both kinds of tree against the clock.

use std::hint::black_box;

use coppice::{Dataset, Feature, Node, Rule, Rules, Table, TreeOptions};
use rand::Rng;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::random::generator;
use crate::{Lab, Result};

const FEATURES: [&str; 3] = ["income", "age", "tenure"];
const CASES: [[f64; 3]; 4] =
    [[72.0, 29.0, 5.0], [38.0, 52.0, 1.0], [64.0, 47.0, 2.0], [27.0, 31.0, 6.0]];

const RACE_DEPTH: usize = 6;
const RACE_ROWS: usize = 4000;
const HEATS: usize = 5;

#[derive(Deserialize, TS)]
pub struct BatchQuery;

#[derive(Serialize, TS)]
pub struct BatchView {
    pub levels: Vec<BatchLevel>,
    pub cases: Vec<BatchCase>,
    pub race: Race,
}

#[derive(Serialize, TS)]
pub struct BatchLevel {
    pub feature: String,
    pub threshold: f64,
}

#[derive(Serialize, TS)]
pub struct BatchCase {
    /// By level: the value that is asked about, and 1 if it is over the threshold.
    pub values: Vec<f64>,
    pub bits: Vec<usize>,
    /// The nodes that it visits, numbered level by level.
    pub path: Vec<usize>,
    /// Its leaf's place from the left.
    pub leaf: usize,
}

/// The nanoseconds that a batch prediction takes for each row, in the best of a few heats.
#[derive(Clone, Copy, Serialize, TS)]
pub struct Race {
    pub depth: usize,
    pub rows: usize,
    pub independent: f64,
    pub shared: f64,
}

/// Eight customers, low or high on each feature. An earlier feature matters more.
fn customers() -> Result<Dataset> {
    let levels = [[40.0, 60.0], [30.0, 40.0], [2.0, 4.0]];
    let values = (0..24).map(|cell| levels[cell % 3][(cell / 3) >> (2 - cell % 3) & 1]).collect();
    let table = Table::new(FEATURES.map(Feature::numeric).into(), values)?;
    Ok(Dataset::regression(table, (0..8).map(f64::from).collect::<Vec<_>>())?)
}

fn race(lab: &mut Lab) -> Result<Race> {
    let mut rng = generator(1_u32);
    let table = Table::from_values((0..3 * RACE_ROWS).map(|_| rng.random()).collect(), 3)?;
    let sums: Vec<f64> = table.rows().map(|row| row.iter().sum()).collect();
    let data = Dataset::regression(table, sums)?;
    let mut best = [f64::NAN; 2];
    let fit = |rules| TreeOptions::new().rules(rules).max_depth(RACE_DEPTH).fit(&data);
    let models = [fit(Rules::Independent)?, fit(Rules::Shared)?];
    // Taking turns gives both the same share of warming up and of whatever else the device does.
    for _ in 0..HEATS {
        for (model, best) in models.iter().zip(&mut best) {
            let milliseconds = lab.time(&mut || {
                black_box(model.predict(data.table())?);
                Ok(())
            })?;
            *best = best.min(1e6 * milliseconds / RACE_ROWS as f64);
        }
    }
    Ok(Race { depth: RACE_DEPTH, rows: RACE_ROWS, independent: best[0], shared: best[1] })
}

impl BatchQuery {
    pub fn run(&self, lab: &mut Lab) -> Result<BatchView> {
        let model = TreeOptions::new().rules(Rules::Shared).max_depth(3).fit(&customers()?)?;
        let tree = model.tree()?;
        let level = |rule: &Rule| match *rule {
            Rule::Threshold { feature, threshold, .. } => {
                Some(BatchLevel { feature: FEATURES[feature].into(), threshold })
            }
            _ => None,
        };
        let case = |row: &[f64; 3]| BatchCase {
            values: tree.rules().iter().filter_map(|rule| Some(row[rule.feature()?])).collect(),
            bits: tree.rules().iter().map(|rule| rule.branch(row)).collect(),
            path: tree.path(row).map(|node| node.index()).collect(),
            leaf: tree.nodes().take(tree.leaf(row).index()).filter(Node::is_leaf).count(),
        };
        Ok(BatchView {
            levels: tree.rules().iter().filter_map(level).collect(),
            cases: CASES.iter().map(case).collect(),
            race: *lab.remember((), race)?,
        })
    }
}

//! How mixed a jar of two classes is.

use coppice::{Criterion, TreeOptions};
use rand::Rng;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::random::generator;
use crate::view::{Bytes, Floats, Points};
use crate::{Lab, Result, toy, within};

const JAR: usize = 100;
/// Entropy rises steeply at both ends, and looks kinked with fewer.
const CURVE_STEPS: u32 = 200;

#[derive(Deserialize, TS)]
pub struct ImpurityQuery {
    /// The second class's share of the jar.
    pub share: f64,
}

#[derive(Serialize, TS)]
pub struct ImpurityView {
    /// The class of each point.
    pub jar: Bytes,
    pub gini: f64,
    pub entropy: f64,
    pub curves: ImpurityCurves,
}

#[derive(Clone, Serialize, TS)]
pub struct ImpurityCurves {
    pub shares: Floats,
    pub gini: Floats,
    pub entropy: Floats,
}

impl ImpurityQuery {
    pub fn run(&self, lab: &mut Lab) -> Result<ImpurityView> {
        let share = within("share", self.share, 0.0..=1.0)?;
        let curves = lab.remember((), |_| ImpurityCurves::new())?;
        Ok(ImpurityView {
            jar: jar(share),
            gini: impurity(Criterion::Gini, share)?,
            entropy: impurity(Criterion::Entropy, share)?,
            curves: ImpurityCurves::clone(&curves),
        })
    }
}

impl ImpurityCurves {
    fn new() -> Result<Self> {
        let shares: Floats =
            (0..=CURVE_STEPS).map(|step| f64::from(step) / f64::from(CURVE_STEPS)).collect();
        let curve = |criterion| -> Result<Floats> {
            shares.iter().map(|&share| impurity(criterion, share)).collect()
        };
        Ok(Self { gini: curve(Criterion::Gini)?, entropy: curve(Criterion::Entropy)?, shares })
    }
}

/// The impurity of a root that holds one weighted row of each class.
fn impurity(criterion: Criterion, share: f64) -> Result<f64> {
    let mut pair = Points::default();
    pair.push(0.0, 0.0, 0);
    pair.push(0.0, 0.0, 1);
    let data = toy::dataset(&pair)?.with_weights(vec![1.0 - share, share])?;
    Ok(TreeOptions::new().criterion(criterion).fit(&data)?.tree()?.root().impurity())
}

/// Points change class in one shuffled order, so a small step of the share changes few.
fn jar(share: f64) -> Bytes {
    let mut rng = generator(1_u32);
    let mut turns = Vec::new();
    for turn in 0..JAR {
        turns.insert((rng.random::<f64>() * (turn + 1) as f64) as usize, turn);
    }
    turns.iter().map(|&turn| u8::from(turn as f64 + 0.5 < share * JAR as f64)).collect()
}

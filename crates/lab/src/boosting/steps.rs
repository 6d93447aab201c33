//! A curve that is built up a tree at a time.

use coppice::{Dataset, Evaluation, Model, Table};
use rand::Rng;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{MOST_ROUNDS, Stride, checked_rounds};
use crate::random::{generator, normal, stream};
use crate::view::{Floats, first_least, targets};
use crate::{Lab, Result};

const TRAIN_POINTS: u32 = 70;
const TEST_POINTS: u32 = 500;
const GRID_STEPS: u32 = 400;
const WIDTH: f64 = 10.0;
const NOISE: f64 = 0.6;

#[derive(Deserialize, TS)]
pub struct BoostStepsQuery {
    pub rounds: usize,
    pub stride: Stride,
    pub seed: u32,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct BoostStepsView {
    /// The training points, the sum's prediction for each, and what that leaves over.
    pub x: Floats,
    pub y: Floats,
    pub fitted: Floats,
    pub residuals: Floats,
    /// Even steps of x, and four curves along them.
    pub grid: Floats,
    pub truth: Floats,
    pub sum: Floats,
    /// The next round's tree, and the part of it that will be added.
    pub next_tree: Floats,
    pub next_step: Floats,
    /// The errors after 0, 1, 2, … rounds.
    pub train_rmses: Floats,
    pub test_rmses: Floats,
    /// The test errors of trees as deep, at a learning rate of 1.
    pub full_step_rmses: Floats,
    /// The first round with the lowest test error.
    pub best_round: usize,
}

fn truth(x: f64) -> f64 {
    1.6 * libm::sin(0.9 * x) + 0.25 * (x - WIDTH / 2.0)
}

/// One point from each of `count` equal strips, so that no stretch of the curve goes unseen.
fn draw(seed: u32, count: u32) -> Result<Dataset> {
    let mut rng = generator(stream(seed, count));
    let point = |strip| {
        let x = WIDTH * (f64::from(strip) + rng.random::<f64>()) / f64::from(count);
        (x, truth(x) + NOISE * normal(&mut rng))
    };
    let (x, y): (Vec<f64>, Vec<f64>) = (0..count).map(point).unzip();
    Ok(Dataset::regression(Table::from_values(x, 1)?, y)?)
}

/// Every round that the figure can show, and one more to be the last one's next tree.
struct Run {
    train: Dataset,
    model: Model,
    train_rmses: Floats,
    test_rmses: Floats,
}

impl Run {
    fn new(stride: Stride, seed: u32) -> Result<Self> {
        let train = draw(seed, TRAIN_POINTS)?;
        // Without a penalty, a leaf is exactly the mean of its residuals.
        let model = stride.options()?.lambda(0.0).rounds(MOST_ROUNDS + 1).fit(&train)?;
        let rmses = |data: &Dataset| -> Result<Floats> {
            let stages = model.staged(data.table())?.take(MOST_ROUNDS + 1);
            stages.map(|predicted| Ok(Evaluation::new(data, predicted)?.rmse()?)).collect()
        };
        let (train_rmses, test_rmses) = (rmses(&train)?, rmses(&draw(seed, TEST_POINTS)?)?);
        Ok(Self { train, model, train_rmses, test_rmses })
    }
}

impl BoostStepsQuery {
    pub fn run(&self, lab: &mut Lab) -> Result<BoostStepsView> {
        let rounds = checked_rounds(self.rounds)?;
        let mut run_of =
            |stride| lab.remember((stride, self.seed), |_| Run::new(stride, self.seed));
        let (run, full_steps) =
            (run_of(self.stride)?, run_of(Stride { rate: 1.0, ..self.stride })?);
        let so_far = run.model.first_rounds(rounds)?;
        let predict = |x: &[f64]| so_far.predict_encoded(x).map(|sum| Floats(sum.into_values()));

        let x: Floats = run.train.table().column(0).collect();
        let y = targets(&run.train);
        let fitted = predict(&x)?;
        let grid: Floats =
            (0..=GRID_STEPS).map(|at| WIDTH * f64::from(at) / f64::from(GRID_STEPS)).collect();
        let next = &run.model.trees()[rounds];
        let next_step: Floats = grid.iter().map(|&x| next.leaf(&[x]).value()[0]).collect();
        Ok(BoostStepsView {
            residuals: y.iter().zip(fitted.iter()).map(|(y, fitted)| y - fitted).collect(),
            truth: grid.iter().copied().map(truth).collect(),
            sum: predict(&grid)?,
            next_tree: next_step.iter().map(|step| step / self.stride.rate).collect(),
            train_rmses: run.train_rmses.clone(),
            test_rmses: run.test_rmses.clone(),
            full_step_rmses: full_steps.test_rmses.clone(),
            best_round: first_least(&run.test_rmses),
            x,
            y,
            fitted,
            grid,
            next_step,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(rounds: usize, rate: f64) -> BoostStepsView {
        let stride = Stride { rate, depth: 2 };
        BoostStepsQuery { rounds, stride, seed: 1 }.run(&mut Lab::default()).unwrap()
    }

    #[test]
    fn the_step_shown_is_what_the_next_round_adds() {
        let (before, after) = (run(7, 0.3), run(8, 0.3));
        for at in 0..before.grid.len() {
            assert!((before.sum[at] + before.next_step[at] - after.sum[at]).abs() < 1e-12);
        }
    }

    #[test]
    fn small_steps_reach_their_best_later() {
        let [slow, middling, fast] = [0.03, 0.2, 1.0].map(|rate| run(0, rate).best_round);
        assert!(slow > middling && middling > fast);
    }
}

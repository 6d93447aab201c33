//! Made-up worlds with so few distinct rows, or cells, that a model can be scored on every one.

use coppice::{CountOptions, Dataset, Model, Table};
use rand::Rng;
use rand_distr::Poisson;
use rand_pcg::Pcg32;

use crate::Result;
use crate::random::normal;

/// Every combination of levels, with the last feature changing fastest.
pub fn grid(levels: &[f64], features: usize) -> Result<Table> {
    let place = |feature: usize| levels.len().pow((features - 1 - feature) as u32);
    let mut values = Vec::new();
    for cell in 0..levels.len().pow(features as u32) {
        values.extend((0..features).map(|feature| levels[cell / place(feature) % levels.len()]));
    }
    Ok(Table::from_values(values, features)?)
}

/// A Poisson count. Its mean must be positive.
pub fn count(mean: f64, rng: &mut Pcg32) -> f64 {
    Poisson::new(mean).map_or(f64::NAN, |counts| rng.sample(counts))
}

pub struct World {
    pub cells: Table,
    /// Each cell's true mean response.
    pub means: Vec<f64>,
    /// Each cell's probability.
    pub chances: Vec<f64>,
}

/// Rows drawn from a world: each one's cell and response.
pub struct Draw(pub Vec<(usize, f64)>);

impl World {
    /// A world of equally likely cells.
    pub fn new(cells: Table, mean: &dyn Fn(&[f64]) -> f64) -> Self {
        let chances = vec![1.0 / cells.len() as f64; cells.len()];
        Self { means: cells.rows().map(mean).collect(), chances, cells }
    }

    /// Draws rows whose response `respond` gives from their cell.
    pub fn draw(
        &self,
        rows: usize,
        rng: &mut Pcg32,
        respond: &dyn Fn(usize, &mut Pcg32) -> f64,
    ) -> Draw {
        let mut ends = self.chances.clone();
        (1..ends.len()).for_each(|cell| ends[cell] += ends[cell - 1]);
        ends.pop();
        let row = |_| {
            let place: f64 = rng.random();
            let cell = ends.partition_point(|&end| end <= place);
            (cell, respond(cell, rng))
        };
        Draw((0..rows).map(row).collect())
    }

    /// Rows with Poisson responses.
    pub fn counts(&self, rows: usize, rng: &mut Pcg32) -> Draw {
        self.draw(rows, rng, &|cell, rng| count(self.means[cell], rng))
    }

    /// Rows with standard normal noise.
    pub fn measurements(&self, rows: usize, rng: &mut Pcg32) -> Draw {
        self.draw(rows, rng, &|cell, rng| self.means[cell] + normal(rng))
    }

    /// A model's prediction for each cell, as the scores below take it.
    pub fn predict(&self, model: &Model) -> Result<Vec<f64>> {
        Ok(model.predict_encoded(self.cells.values())?.into_values())
    }

    /// A thousand times the expected Poisson deviance above that of the truth.
    pub fn excess(&self, predicted: &[f64]) -> f64 {
        2000.0 * self.expect(predicted, |mean, guess| mean * libm::log(mean / guess) - mean + guess)
    }

    /// The root mean squared distance from the true means.
    pub fn true_rmse(&self, predicted: &[f64]) -> f64 {
        self.expect(predicted, |mean, guess| (mean - guess) * (mean - guess)).sqrt()
    }

    /// The least excess that a log-link booster of this depth can reach, on endless data.
    pub fn floor(&self, depth: usize) -> Result<f64> {
        let weights: Vec<f64> = self.chances.iter().map(|chance| 1e6 * chance).collect();
        let truth = Dataset::regression(self.cells.clone(), self.means.clone())?;
        let best = CountOptions::glm().order(depth).fit(&truth.with_weights(weights)?)?;
        Ok(self.excess(&self.predict(&best)?).max(0.0))
    }

    fn expect(&self, predicted: &[f64], loss: fn(f64, f64) -> f64) -> f64 {
        let cells = self.means.iter().zip(predicted).zip(&self.chances);
        cells.map(|((&mean, &guess), chance)| chance * loss(mean, guess)).sum()
    }
}

impl Draw {
    /// One weighted row for each cell that occurs, with its mean response. Boosting, the GLM and
    /// multiresp fit these as they would the rows.
    pub fn collapsed(&self, cells: &Table) -> Result<Dataset> {
        let mut sums = vec![(0.0, 0.0); cells.len()];
        for &(cell, response) in &self.0 {
            sums[cell] = (sums[cell].0 + 1.0, sums[cell].1 + response);
        }
        let occupied = sums.iter().enumerate().filter(|(_, sums)| sums.0 > 0.0);
        weighted(cells, &mut occupied.map(|(cell, &(rows, total))| (cell, total / rows, rows)))
    }

    /// One weighted row for each pair of a cell and a count, which is what a mixture needs.
    pub fn tallied(&self, cells: &Table) -> Result<Dataset> {
        let mut tallies = vec![Vec::new(); cells.len()];
        for &(cell, count) in &self.0 {
            let (tally, count) = (&mut tallies[cell], count as usize);
            tally.resize(tally.len().max(count + 1), 0.0);
            tally[count] += 1.0;
        }
        let pairs = tallies.iter().enumerate().flat_map(|(cell, tally)| {
            tally.iter().enumerate().map(move |(count, &rows)| (cell, count as f64, rows))
        });
        weighted(cells, &mut pairs.filter(|pair| pair.2 > 0.0))
    }

    /// The mean absolute error of each cell's prediction on these rows.
    pub fn mae(&self, predicted: &[f64]) -> f64 {
        let misses = self.0.iter().map(|&(cell, response)| (predicted[cell] - response).abs());
        misses.sum::<f64>() / self.0.len() as f64
    }
}

fn weighted(cells: &Table, rows: &mut dyn Iterator<Item = (usize, f64, f64)>) -> Result<Dataset> {
    let (chosen, responses, weights): (Vec<usize>, Vec<f64>, Vec<f64>) = rows.collect();
    Ok(Dataset::regression(cells.select(&chosen), responses)?.with_weights(weights)?)
}

//! Oblique splits: each is a cut of the rows projected onto a direction.

use std::f64::consts::PI;

use rand::Rng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg32;

use super::candidate::Candidate;
use super::grower::{Bud, Grower};
use crate::Rule;
use crate::float::threshold_between;
use crate::linear::{Design, Responses, Sample, Scales, least_squares};
use crate::rank::Entry;
use crate::score::Limits;
use crate::sort::Sorter;
use crate::split::Parting;
use crate::tree::project;

/// Angles in the sweep over two features. A forest takes fewer, from a random start.
const TREE_ANGLES: usize = 24;
const FOREST_ANGLES: usize = 6;
/// How often a single tree halves the step around its best angle.
const HALVINGS: usize = 4;
pub(crate) const MOST_TERMS: usize = 32;
const MOST_RIDGE_DIRECTIONS: usize = 8;
const MOST_SPARSE_DIRECTIONS: usize = 24;

struct Trial<'g, 'a> {
    grower: &'g mut Grower<'a>,
    scales: &'a Scales,
    sample: Sample,
    limits: Limits,
    best: Option<Candidate>,
    sorter: Sorter,
    entries: Vec<Entry>,
}

impl Grower<'_> {
    /// The best split along some slanted directions, or `best` if none is better.
    pub(super) fn best_oblique(
        &mut self,
        bud: &Bud,
        limits: Limits,
        best: Option<Candidate>,
        rng: &mut Pcg32,
    ) -> Option<Candidate> {
        let Some(scales) = self.scales.filter(|scales| scales.usable.len() > 1) else {
            return best;
        };
        let sample = Sample::of(self.columns.rows(bud.rows.clone()), &self.row_weights);
        let (sorter, entries) = Default::default();
        let mut trial = Trial { grower: self, scales, sample, limits, best, sorter, entries };
        if scales.usable.len() == 2 {
            trial.sweep(rng);
        } else {
            trial.ridge(rng);
            trial.sparse(rng);
        }
        trial.best
    }
}

impl Trial<'_, '_> {
    fn sweep(&mut self, rng: &mut Pcg32) {
        let in_forest = self.grower.growth.drawn_features.is_some();
        let (angles, start) =
            if in_forest { (FOREST_ANGLES, rng.random()) } else { (TREE_ANGLES, 0.5) };
        let (mut step, mut best) = (PI / angles as f64, (0.0, f64::INFINITY));
        let mut turn_to = |angle: f64, best: &mut (f64, f64)| {
            let loss = self.consider(&self.scales.usable, &[libm::cos(angle), libm::sin(angle)]);
            if let Some(loss) = loss.filter(|&loss| loss < best.1 - self.limits.tolerance) {
                *best = (angle, loss);
            }
        };
        (0..angles).for_each(|turn| turn_to(step * (turn as f64 + start), &mut best));
        for _ in 0..if in_forest { 0 } else { HALVINGS } {
            step /= 2.0;
            for angle in [best.0 - step, best.0 + step] {
                turn_to(angle, &mut best);
            }
        }
    }

    /// The directions in which a linear fit says that the target changes.
    fn ridge(&mut self, rng: &mut Pcg32) {
        let (data, scales) = (self.grower.data, self.scales);
        let responses = Responses::new(data, &self.sample);
        let features = match self.grower.growth.drawn_features {
            Some(drawn) => self.draw((2 * drawn).clamp(3, MOST_TERMS), rng),
            None => responses.strongest(data, scales, &self.sample, MOST_TERMS),
        };
        let design = Design::new(data, scales, &self.sample, features);
        let coefficients = least_squares(&design, &responses, &self.sample.weights);
        let mut lines: Vec<&[f64]> = coefficients.chunks(design.width()).collect();
        lines.retain(|line| line[1..].iter().any(|&slope| slope != 0.0));
        lines.shuffle(rng);
        for line in lines.into_iter().take(MOST_RIDGE_DIRECTIONS) {
            self.consider(&design.features, &line[1..]);
        }
    }

    /// Sums and differences of two or three features.
    fn sparse(&mut self, rng: &mut Pcg32) {
        let wanted = self.grower.growth.drawn_features.unwrap_or(2 * self.scales.usable.len());
        for turn in 0..wanted.clamp(2, MOST_SPARSE_DIRECTIONS) {
            let features = self.draw(2 + turn % 2, rng);
            self.consider(
                &features,
                &[(); 3].map(|()| if rng.random() { 1.0 } else { -1.0 })[..features.len()],
            );
        }
    }

    fn draw(&self, count: usize, rng: &mut Pcg32) -> Vec<usize> {
        let usable = &self.scales.usable;
        let mut drawn = Vec::new();
        while drawn.len() < count.min(usable.len()) {
            let feature = usable[crate::random::below(usable.len(), rng)];
            if let Err(place) = drawn.binary_search(&feature) {
                drawn.insert(place, feature);
            }
        }
        drawn
    }

    /// The least loss along a direction, whose split is kept if it is the best so far.
    fn consider(&mut self, features: &[usize], direction: &[f64]) -> Option<f64> {
        let terms = self.scales.terms(features, direction)?;
        let place_of = |row: u32| project(&terms, self.grower.data.table().row(row as usize));
        let places: Vec<f64> = self.sample.rows.iter().copied().map(place_of).collect();
        self.sorter.rank(&places, &mut self.entries);
        self.entries.iter_mut().for_each(|entry| entry.row = self.sample.rows[entry.row as usize]);
        let (Parting::Between { below, above, missing }, loss) =
            self.grower.judge.numbers(&self.entries, self.limits)?
        else {
            return None;
        };
        let [below, above] =
            [below, above].map(|row| project(&terms, self.grower.data.table().row(row as usize)));
        let is_best =
            self.best.as_ref().is_none_or(|best| loss < best.loss - self.limits.tolerance);
        // Rows that lie on one line differ here by rounding alone, which no rule should rely on.
        if is_best && above - below > 1e-9 && (above - below).is_finite() {
            let threshold = threshold_between(below, above);
            let rule = Rule::Oblique { terms, threshold, missing: missing.unwrap_or(1) };
            self.best =
                Some(Candidate { rule, saw_missing: missing.is_some(), loss, between: None });
        }
        Some(loss)
    }
}

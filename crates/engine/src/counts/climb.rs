//! Runs EM to its summit. Plain EM can crawl for hundreds of steps, so every two are followed by a
//! leap along their path: SQUAREM, of Varadhan and Roland (2008).

use crate::float::dot;

/// A cycle that gains less height than this is the last.
const LEAST_GAIN: f64 = 1e-4;
/// The longest leap allowed grows by this factor when it succeeds, and shrinks when it fails.
const REACH_FACTOR: f64 = 4.0;

/// One step of EM, in place. It returns the height of the place that it left: its log-likelihood,
/// with any prior.
pub(super) type Step<'a> = &'a dyn Fn(&mut [f64]) -> f64;

pub(super) struct Climb {
    pub place: Vec<f64>,
    /// That of the step before `place`.
    pub height: f64,
    reach: f64,
}

impl Climb {
    pub fn from(place: Vec<f64>) -> Self {
        Self { place, height: f64::NEG_INFINITY, reach: REACH_FACTOR }
    }

    /// Stops early once the fit has settled.
    pub fn run(&mut self, step: Step, most_cycles: usize) {
        for _ in 0..most_cycles {
            let before = self.height;
            self.cycle(step);
            if (self.height - before).abs() < LEAST_GAIN {
                break;
            }
        }
    }

    fn cycle(&mut self, step: Step) {
        let start = self.place.clone();
        step(&mut self.place);
        let middle = self.place.clone();
        self.height = step(&mut self.place);
        let stride = difference(&middle, &start);
        let bend = difference(&difference(&self.place, &middle), &stride);
        let length = (dot(&stride, &stride) / dot(&bend, &bend)).sqrt().min(self.reach).max(1.0);
        let along = |at: usize| start[at] + length * (2.0 * stride[at] + length * bend[at]);
        let mut leap: Vec<f64> = (0..start.len()).map(along).collect();
        let height = step(&mut leap);
        if height >= self.height {
            (self.place, self.height) = (leap, height);
            if length == self.reach {
                self.reach *= REACH_FACTOR;
            }
        } else {
            self.reach = (length / REACH_FACTOR).max(1.0);
        }
    }
}

fn difference(to: &[f64], from: &[f64]) -> Vec<f64> {
    to.iter().zip(from).map(|(to, from)| to - from).collect()
}

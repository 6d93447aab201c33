//! Two hidden populations, each with its own Poisson regression.

use rand_pcg::Pcg32;

use super::ASCENT_STEPS;
use super::cells::{Cells, jittered};
use super::climb::Climb;
use super::membership::Membership;
use crate::float::{first_largest, sigmoid};
use crate::{Method, Part};

/// Up to two starts in five lead EM to a poor fit, so several compete briefly.
const STARTS: usize = 8;
/// In one more start, the populations lie this far below and above the GLM, in logs.
const LEVEL_GAP: f64 = 0.5;
const TRIAL_CYCLES: usize = 3;
const MOST_CYCLES: usize = 100;
/// Neither population's share falls under about 10⁻¹².
const MOST_LOG_ODDS: f64 = 28.0;
const ASCENT_SHARES: [f64; 5] = [0.05, 0.15, 0.25, 0.35, 0.45];

/// Both populations' coefficients in turn, and last the log-odds of belonging to the first.
type Mixture = Vec<f64>;

pub(super) fn fit(cells: &Cells, method: Method, share: Option<f64>, rng: &mut Pcg32) -> Vec<Part> {
    let (mixture, share) = match method {
        Method::Em => {
            let mixture = by_em(cells, rng);
            let share = sigmoid(mixture[2 * cells.width]);
            (mixture, share)
        }
        Method::Ascent => {
            by_ascent(cells, share.as_ref().map_or(&ASCENT_SHARES[..], std::slice::from_ref))
        }
    };
    let part = |(share, own): (f64, &[f64])| Part { share, coefficients: own.to_vec() };
    let mut parts: Vec<Part> =
        [share, 1.0 - share].into_iter().zip(mixture.chunks(cells.width)).map(part).collect();
    if share < 0.5 {
        parts.reverse();
    }
    parts
}

fn by_em(cells: &Cells, rng: &mut Pcg32) -> Mixture {
    let glm = cells.glm();
    let step = |mixture: &mut [f64]| {
        let membership = Membership::of(cells, mixture);
        let (populations, log_odds) = mixture.split_at_mut(2 * cells.width);
        let mut penalty = 0.0;
        for (index, own) in populations.chunks_mut(cells.width).enumerate() {
            // Left free, a population of a few rows takes extreme coefficients to fit them exactly.
            penalty +=
                own.iter().zip(&glm).map(|(own, glm)| (own - glm).powi(2) / 2.0).sum::<f64>();
            cells.newton(own, &mut membership.totals(index), Some(&glm));
        }
        log_odds[0] = membership.log_odds().clamp(-MOST_LOG_ODDS, MOST_LOG_ODDS);
        membership.log_likelihood() - penalty
    };

    // Noise alone may never part the populations by their level, as real counts often are.
    let levels = [-LEVEL_GAP, LEVEL_GAP].map(|gap| [&[glm[0] + gap], &glm[1..]].concat());
    let starts = (0..STARTS).map(|_| [(); 2].map(|()| jittered(&glm, rng))).chain([levels]);
    let mut trials: Vec<Climb> =
        starts.map(|[first, second]| Climb::from([first, second, vec![0.0]].concat())).collect();
    trials.iter_mut().for_each(|trial| trial.run(&step, TRIAL_CYCLES));
    let mut best = trials.swap_remove(first_largest(trials.iter().map(|trial| trial.height)));
    best.run(&step, MOST_CYCLES);
    best.place
}

/// The likeliest of the fits at each of these shares, and its share.
fn by_ascent(cells: &Cells, shares: &[f64]) -> (Mixture, f64) {
    let ascend = |&share: &f64| {
        let mut mixture = vec![0.0; 2 * cells.width];
        mixture.push(libm::log(share / (1.0 - share)));
        for _ in 0..ASCENT_STEPS {
            let membership = Membership::of(cells, &mixture);
            for (index, own) in mixture.chunks_mut(cells.width).take(2).enumerate() {
                cells.ascend(own, &mut membership.totals(index));
            }
        }
        (mixture, share)
    };
    let mut trials: Vec<(Mixture, f64)> = shares.iter().map(ascend).collect();
    let likelihoods = trials.iter().map(|trial| Membership::of(cells, &trial.0).log_likelihood());
    trials.swap_remove(first_largest(likelihoods))
}

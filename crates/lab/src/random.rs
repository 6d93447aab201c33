//! The seeded random numbers behind all made-up data.

use rand::{Rng, SeedableRng};
use rand_distr::StandardNormal;
use rand_pcg::Pcg32;

pub fn generator(seed: impl Into<u64>) -> Pcg32 {
    Pcg32::seed_from_u64(seed.into())
}

/// A seed for one of the numbered draws under another seed.
pub fn numbered(seed: u32, draw: u32) -> u64 {
    u64::from(seed) << 32 | u64::from(draw)
}

/// The same for a figure that makes its own data. The reader's first seed, 1, leaves `draw` as it is.
pub fn stream(seed: u32, draw: u32) -> u64 {
    numbered(seed ^ 1, draw)
}

/// A draw from the standard normal distribution.
pub fn normal(rng: &mut Pcg32) -> f64 {
    rng.sample(StandardNormal)
}

pub fn normal_pair(rng: &mut Pcg32, deviation: f64) -> [f64; 2] {
    [(); 2].map(|()| deviation * normal(rng))
}

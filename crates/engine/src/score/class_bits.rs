//! A shorter way to hold the pairs of two classes.

use super::Pair;
use crate::rank::Entry;

/// Two classes have just two pairs, unless rows have weights of their own. A bit a row then stays
/// in the cache where the pairs would not, and a sum is a count.
pub(super) struct ClassBits {
    /// The weight of a row in each class.
    weights: Pair,
    words: Vec<u32>,
}

impl ClassBits {
    /// From each row's weight in each class. Rows without weight are in no node.
    pub fn of(pairs: &[Pair]) -> Option<Self> {
        let weight =
            |class: usize| pairs.iter().map(|pair| pair[class]).find(|&weight| weight > 0.0);
        let weights = [weight(0)?, weight(1)?];
        let is_usual =
            |pair: &Pair, class: usize| (pair[class] == 0.0) | (pair[class] == weights[class]);
        let word = |pairs: &[Pair]| {
            pairs.iter().rfold(0, |bits, pair| bits << 1 | u32::from(pair[1] > 0.0))
        };
        let is_even = pairs.iter().all(|pair| is_usual(pair, 0) & is_usual(pair, 1));
        is_even.then(|| Self { weights, words: pairs.chunks(32).map(word).collect() })
    }

    #[inline]
    pub fn sums(&self, entries: &[Entry]) -> Pair {
        let words = &self.words[..];
        let class = |entry: &Entry| words[entry.row as usize / 32] >> (entry.row % 32) & 1;
        let (fours, rest) = entries.as_chunks::<4>();
        let seconds = fours
            .iter()
            .map(|four| four.iter().map(class).sum())
            .chain(rest.iter().map(class))
            .sum::<u32>();
        let firsts = entries.len() as u32 - seconds;
        [self.weights[0] * f64::from(firsts), self.weights[1] * f64::from(seconds)]
    }
}

//! A shorter way to hold the pairs of two classes.

use super::Pair;
use super::class_rows::weight_of_each_class;
use crate::rank::Entry;

/// Two classes have just two pairs, unless rows have weights of their own. A bit a row then stays
/// in the cache where the pairs would not, and a sum is a count.
pub(super) struct ClassBits {
    /// The weight of a row in each class.
    weights: Pair,
    words: Vec<u32>,
}

impl ClassBits {
    /// From each row's weight in each class.
    pub fn of(pairs: &[Pair]) -> Option<Self> {
        let class = |pair: &Pair| u32::from(pair[1] > 0.0);
        let weights =
            weight_of_each_class(pairs.iter().map(|pair| (class(pair), pair[0] + pair[1])))?;
        let word = |pairs: &[Pair]| pairs.iter().rfold(0, |bits, pair| bits << 1 | class(pair));
        Some(Self { weights, words: pairs.chunks(32).map(word).collect() })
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

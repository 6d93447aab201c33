//! Stable sorts of entries by rank.

use crate::rank::Entry;

const INSERTION_SORT_LIMIT: usize = 24;

/// More entries than this outgrow the cache, and are first dealt into piles that do not.
const CACHED_ENTRIES: usize = 1 << 18;
const PILE_BITS: u32 = 10;

const MOST_DIGIT_BITS: u32 = 11;

#[derive(Default)]
pub(crate) struct Sorter {
    spare: Vec<Entry>,
    ends: Vec<u32>,
}

impl Sorter {
    /// Sorts ranks that are missing or else below `2^bits − 1`.
    pub fn sort(&mut self, entries: &mut Vec<Entry>, bits: u32) {
        if entries.len() <= INSERTION_SORT_LIMIT {
            return insertion_sort(entries);
        }
        self.spare.resize(entries.len(), Entry::default());
        if entries.len() > CACHED_ENTRIES && bits > 2 * MOST_DIGIT_BITS {
            self.sort_in_piles(entries, bits);
        } else if radix_sort(entries, &mut self.spare, &mut self.ends, bits) {
            std::mem::swap(entries, &mut self.spare);
        }
    }

    #[inline(never)]
    fn sort_in_piles(&mut self, entries: &mut [Entry], bits: u32) {
        let (mut start, mut pile_ends) = (0, Vec::new());
        deal(entries, &mut self.spare, &mut pile_ends, bits - PILE_BITS, PILE_BITS);
        for end in pile_ends.into_iter().map(|end| end as usize) {
            let (pile, home) = (&mut self.spare[start..end], &mut entries[start..end]);
            if pile.len() < 2 || !radix_sort(pile, home, &mut self.ends, bits - PILE_BITS) {
                home.copy_from_slice(pile);
            }
            start = end;
        }
    }
}

/// Sorts on the last `bits` of each rank, and says whether the result lies in `spare`.
fn radix_sort<'a>(
    mut entries: &'a mut [Entry],
    mut spare: &'a mut [Entry],
    ends: &mut Vec<u32>,
    bits: u32,
) -> bool {
    let passes = bits.div_ceil(entries.len().ilog2().clamp(6, MOST_DIGIT_BITS));
    let digit_bits = bits.div_ceil(passes);
    for pass in 0..passes {
        deal(entries, spare, ends, pass * digit_bits, digit_bits);
        std::mem::swap(&mut entries, &mut spare);
    }
    passes % 2 == 1
}

/// Copies entries in the order of one digit of their ranks, and writes where each pile ends.
#[inline(always)]
fn deal(from: &[Entry], to: &mut [Entry], ends: &mut Vec<u32>, shift: u32, digit_bits: u32) {
    let mask = (1 << digit_bits) - 1;
    let digit = |entry: &Entry| (entry.rank >> shift) as usize & mask;
    ends.clear();
    ends.resize(mask + 1, 0);
    let ends = &mut ends[..=mask];
    from.iter().for_each(|entry| ends[digit(entry)] += 1);
    ends.iter_mut().fold(0, |sum, end| sum + std::mem::replace(end, sum));
    for entry in from {
        let end = &mut ends[digit(entry)];
        to[*end as usize] = *entry;
        *end += 1;
    }
}

fn insertion_sort(entries: &mut [Entry]) {
    for sorted in 1..entries.len() {
        let (entry, mut place) = (entries[sorted], sorted);
        while place > 0 && entries[place - 1].rank > entry.rank {
            entries[place] = entries[place - 1];
            place -= 1;
        }
        entries[place] = entry;
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;
    use crate::random::Seed;

    #[test]
    fn piles_of_every_size_sort_as_the_standard_library_sorts_them() {
        let mut rng = Seed(1).rng();
        for bits in [23, 32] {
            let mut rank = || match rng.random_range(0..bits) {
                0 => Entry::MISSING,
                1 if rng.random_bool(0.9) => 7,
                shift => rng.random::<u32>() >> (32 - bits + shift),
            };
            let rows = 0..=CACHED_ENTRIES as u32;
            let mut entries: Vec<_> = rows.map(|row| Entry { rank: rank(), row }).collect();
            let mut expected = entries.clone();
            expected.sort_by_key(|entry| entry.rank);
            Sorter::default().sort(&mut entries, bits);
            assert!(
                entries.iter().zip(expected).all(|(entry, expected)| entry.row == expected.row)
            );
        }
    }
}

use rand::Rng;

use crate::random::generator;

/// All the rows, or one at random from each of `most` equal stretches of them.
pub(super) fn some_rows(rows: usize, most: usize) -> Vec<usize> {
    let (count, mut rng) = (rows.min(most), generator(0_u32));
    let start = |stretch: usize| (stretch as u64 * rows as u64 / count as u64) as u32;
    (0..count).map(|at| rng.random_range(start(at)..start(at + 1)) as usize).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn some_rows_are_distinct_and_span_the_table() {
        assert_eq!(some_rows(4, 10), [0, 1, 2, 3]);
        let rows = some_rows(20_000_000, 5000);
        assert!(rows.len() == 5000 && rows.windows(2).all(|pair| pair[0] < pair[1]));
        assert!((19_996_000..20_000_000).contains(&rows[4999]));
    }
}

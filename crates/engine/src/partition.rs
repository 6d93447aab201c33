//! Groups items by branch, keeping their order within each.

/// Moves branch 0 before branch 1, and returns the size of branch 0.
#[inline]
pub(crate) fn in_two<T: Copy>(
    items: &mut [T],
    spare: &mut [T],
    branch: impl Fn(T) -> usize,
) -> usize {
    let mut rights = 0;
    for index in 0..items.len() {
        // Writing to both sides and advancing one leaves no branch to mispredict.
        let item = items[index];
        items[index - rights] = item;
        spare[rights] = item;
        rights += branch(item);
    }
    let lefts = items.len() - rights;
    items[lefts..].copy_from_slice(&spare[..rights]);
    lefts
}

/// Puts any number of branches in order, and writes where each ends.
pub(crate) fn in_many<T: Copy>(
    items: &mut [T],
    spare: &mut [T],
    ends: &mut [usize],
    branch: impl Fn(T) -> usize,
) {
    ends.fill(0);
    items.iter().for_each(|&item| ends[branch(item)] += 1);
    ends.iter_mut().fold(0, |sum, end| sum + std::mem::replace(end, sum));
    for &item in items.iter() {
        spare[ends[branch(item)]] = item;
        ends[branch(item)] += 1;
    }
    items.copy_from_slice(&spare[..items.len()]);
}

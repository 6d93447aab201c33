//! Each row's class and weight, held so that one look at memory finds both.

/// As many as a byte can number.
const FEW_CLASSES: usize = 256;

/// From each row's class and weight, if the one follows from the other. Rows without weight are in
/// no node, and do not count.
pub(super) fn weight_of_each_class<const CLASSES: usize>(
    rows: impl Iterator<Item = (u32, f64)>,
) -> Option<[f64; CLASSES]> {
    let mut usual = [0.0; CLASSES];
    for (class, weight) in rows.filter(|row| row.1 > 0.0) {
        let earlier = std::mem::replace(usual.get_mut(class as usize)?, weight);
        if earlier != weight && earlier != 0.0 {
            return None;
        }
    }
    Some(usual)
}

pub(super) struct ClassRows {
    /// If a row's weight follows from its class, a byte a row, which stays in the cache.
    bytes: Vec<u8>,
    weight_of_class: Box<[f64; FEW_CLASSES]>,
    /// Otherwise these.
    pairs: Vec<(u32, f64)>,
}

impl ClassRows {
    pub fn new(classes: &[u32], weights: &[f64]) -> Self {
        let rows = classes.iter().copied().zip(weights.iter().copied());
        let usual = weight_of_each_class(rows.clone());
        let (bytes, pairs) = match usual {
            Some(_) => (classes.iter().map(|&class| class as u8).collect(), Vec::new()),
            None => (Vec::new(), rows.collect()),
        };
        let weight_of_class = Box::new(usual.unwrap_or([0.0; FEW_CLASSES]));
        Self { bytes, weight_of_class, pairs }
    }

    #[inline]
    pub fn get(&self, row: u32) -> (u32, f64) {
        match self.bytes.get(row as usize) {
            Some(&class) => (class.into(), self.weight_of_class[usize::from(class)]),
            None => self.pairs[row as usize],
        }
    }
}

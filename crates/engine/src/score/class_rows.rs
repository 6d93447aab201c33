//! Each row's class and weight, held so that one look at memory finds both.

/// As many as a byte can number.
const FEW_CLASSES: usize = 256;

pub(super) struct ClassRows {
    /// If a row's weight follows from its class, a byte a row, which stays in the cache.
    bytes: Vec<u8>,
    weight_of_class: Box<[f64; FEW_CLASSES]>,
    /// Otherwise these.
    pairs: Vec<(u32, f64)>,
}

impl ClassRows {
    /// Rows without weight are in no node, and are never asked for.
    pub fn new(classes: &[u32], weights: &[f64]) -> Self {
        let mut weight_of_class = Box::new([0.0; FEW_CLASSES]);
        let rows = classes.iter().copied().zip(weights.iter().copied());
        let is_even = rows.clone().filter(|row| row.1 > 0.0).all(|(class, weight)| {
            let usual = weight_of_class.get_mut(class as usize);
            usual.is_some_and(|usual| [0.0, weight].contains(&std::mem::replace(usual, weight)))
        });
        let (bytes, pairs) = match is_even {
            true => (classes.iter().map(|&class| class as u8).collect(), Vec::new()),
            false => (Vec::new(), rows.collect()),
        };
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

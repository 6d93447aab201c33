//! A tree's two-way rules on categories, as tables of bits that need no search.

use super::{Rule, Tree};

/// The tables may take this many bits for each node and each level that the rules list.
const ROOM: usize = 256;

#[derive(Clone, Debug)]
pub(super) struct LevelSets {
    /// For each node: its table's first bit, and the place in it that serves all later levels.
    /// Any other kind of node has a table of one zero.
    tables: Vec<[u32; 2]>,
    goes_right: Vec<u32>,
}

impl LevelSets {
    /// `None` if a rule has more branches, or if the rules list too few of too many levels.
    pub fn of(tree: &Tree) -> Option<Self> {
        let listed =
            |rule: &Rule| if let Rule::Levels { levels, .. } = rule { levels.len() } else { 0 };
        let room =
            ROOM.saturating_mul(tree.nodes.len() + tree.rules.iter().map(listed).sum::<usize>());
        let mut sets = Self { tables: vec![[0; 2]; tree.nodes.len()], goes_right: vec![0] };
        for node in tree.nodes() {
            let Some(&Rule::Levels { ref levels, branches, missing, .. }) = node.rule() else {
                continue;
            };
            let (first, beyond) = (sets.goes_right.len(), levels.last()?.0 + 1);
            let end = first + beyond as usize / 32 + 1;
            if branches > 2 || end > room.min(i32::MAX as usize) / 32 {
                return None;
            }
            sets.tables[node.index()] = [32 * first as u32, beyond];
            sets.goes_right.resize(end, u32::MAX * missing as u32);
            for &(level, branch) in levels {
                sets.goes_right[first + level as usize / 32] ^=
                    (branch ^ missing as u32) << (level % 32);
            }
        }
        Some(sets)
    }

    /// 1 if a node's rule is on categories and sends this value right.
    #[inline(always)]
    pub fn branch(&self, node: usize, value: f64) -> u32 {
        let [first, beyond] = self.tables[node];
        // Adding 2⁵² leaves a whole number in the low bits. A cast would compile to jumps.
        let bits = (value + (1_u64 << 52) as f64).to_bits() as u32;
        let bit = first + (bits | u32::from(value.is_nan()).wrapping_neg()).min(beyond);
        self.goes_right[bit as usize / 32] >> (bit % 32) & 1
    }
}

//! A tree flattened so that a block of rows walks it in step and without branching. The processor
//! then overlaps their waits for memory, and has nothing to mispredict.

use std::array::from_fn;

use super::level_sets::LevelSets;
use super::rows::VALUES_A_LINE;
use super::{Node, Rows, Rule, Tree};

/// As many rows as a byte can number.
pub(super) const BLOCK: usize = 256;

/// Rows that step together.
pub(super) const LANES: usize = 8;

/// No more values than this can be expected to stay in the cache from tree to tree.
const CACHED_VALUES: usize = 1 << 20;

/// A node, reduced to one comparison. A leaf leads to itself.
#[derive(Clone, Copy, Debug)]
struct Step {
    threshold: f64,
    /// Twice the feature's index, plus the branch that a missing value takes.
    feature_and_missing: u32,
    first_child: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Flat {
    steps: Vec<Step>,
    /// Only a tree with rules on categories has them.
    sets: Option<LevelSets>,
    depth: usize,
    /// The depth by which most training rows had arrived.
    usual_depth: usize,
}

impl Step {
    fn of(node: Node<'_>) -> Option<Self> {
        let child = node.data().first_child;
        let (feature, threshold, missing, first_child) = match node.rule() {
            None => (0, f64::INFINITY, 0, node.index() as u32),
            Some(&Rule::Threshold { feature, threshold, missing }) => {
                (feature, threshold, missing, child)
            }
            Some(&Rule::Present { feature }) => (feature, f64::INFINITY, 1, child),
            // Such a step always goes left, and its set adds the branch.
            Some(&Rule::Levels { feature, .. }) => (feature, f64::INFINITY, 0, child),
            Some(Rule::Oblique { .. }) => return None,
        };
        Some(Self { threshold, feature_and_missing: (2 * feature + missing) as u32, first_child })
    }

    #[inline(always)]
    fn value(&self, values: &[f64], row_start: usize) -> f64 {
        values[row_start + (self.feature_and_missing >> 1) as usize]
    }

    #[inline(always)]
    fn next<const GAPS: bool>(&self, values: &[f64], row_start: usize) -> u32 {
        let value = self.value(values, row_start);
        // Asking `is_nan` would compile to a jump, which gaps make unpredictable.
        let gap =
            (u32::from(value <= self.threshold) ^ 1) & self.feature_and_missing & u32::from(GAPS);
        self.first_child + (u32::from(value > self.threshold) | gap)
    }
}

impl Flat {
    pub fn of(tree: &Tree) -> Option<Self> {
        let steps = tree.nodes().map(Step::of).collect::<Option<_>>()?;
        let has_sets = tree.rules.iter().any(|rule| matches!(rule, Rule::Levels { .. }));
        let sets = if has_sets { Some(LevelSets::of(tree)?) } else { None };
        let (depth, depths) = (tree.depth(), tree.depths());
        let mut arrivals = vec![0; depth + 1];
        tree.nodes()
            .filter(Node::is_leaf)
            .for_each(|leaf| arrivals[depths[leaf.index()]] += leaf.rows());
        let mut walking = tree.root().rows();
        let under_way = |&&arrived: &&usize| {
            walking = walking.saturating_sub(arrived);
            2 * walking > tree.root().rows()
        };
        Some(Self {
            steps,
            sets,
            depth,
            usual_depth: arrivals.iter().take_while(under_way).count(),
        })
    }

    pub fn find_leaves(&self, rows: Rows<'_>, picked: &[u32], leaves: &mut [u32; BLOCK]) {
        let (steps, values) = (&self.steps[..], rows.values);
        if values.len() > CACHED_VALUES && rows.width <= VALUES_A_LINE * self.usual_depth / 2 {
            rows.fetch(picked);
        }
        match &self.sets {
            Some(sets) => self.walk(rows.width, picked, leaves, |at, start| {
                steps[at].next::<true>(values, start)
                    + sets.branch(at, steps[at].value(values, start))
            }),
            None if rows.has_gaps => self.walk(rows.width, picked, leaves, |at, start| {
                steps[at].next::<true>(values, start)
            }),
            None => self.walk(rows.width, picked, leaves, |at, start| {
                steps[at].next::<false>(values, start)
            }),
        }
    }

    /// Takes up to a block of rows to their leaves, a level at a time. `next` is given a node and
    /// where a row starts.
    #[inline(always)]
    fn walk(
        &self,
        width: usize,
        picked: &[u32],
        leaves: &mut [u32; BLOCK],
        next: impl Fn(usize, usize) -> u32,
    ) {
        let count = picked.len().min(BLOCK);
        let mut starts = [0; BLOCK];
        for ((start, at), &row) in starts.iter_mut().zip(&mut *leaves).zip(picked) {
            *start = row as usize * width;
            *at = next(0, *start);
        }
        let (depth, walkers) = (self.usual_depth.max(1), count.next_multiple_of(LANES));
        leaves[count..walkers].fill(0);
        // While most rows are under way, it is cheaper to let the others step on the spot.
        let groups = leaves[..walkers].as_chunks_mut::<LANES>().0.iter_mut();
        for (group, starts) in groups.zip(starts.as_chunks::<LANES>().0) {
            let mut at = *group;
            for _ in 1..depth {
                for lane in 0..LANES {
                    at[lane] = next(at[lane] as usize, starts[lane]);
                }
            }
            *group = at;
        }
        let mut walking = if depth < self.depth { count } else { 0 };
        let mut places: [u8; BLOCK] = from_fn(|place| place as u8);
        while walking > 0 {
            let mut moved = [false; BLOCK];
            for (&place, moved) in places[..walking].iter().zip(&mut moved) {
                let place = usize::from(place);
                let node = next(leaves[place] as usize, starts[place]);
                (*moved, leaves[place]) = (node != leaves[place], node);
            }
            // Dropping the arrivals in a pass of its own keeps one row's step from waiting on another's.
            let mut still = 0;
            for turn in 0..walking {
                places[still % BLOCK] = places[turn];
                still += usize::from(moved[turn]);
            }
            walking = still;
        }
    }
}

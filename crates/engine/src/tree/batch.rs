//! Predicts many rows at once. A block of rows walks in step and without branching, so that the
//! processor overlaps their waits for memory and has nothing to mispredict.

use std::array::from_fn;

use super::level_sets::LevelSets;
use super::{Node, Predictor, RowSets, Rule, Tree};

/// As many rows as a byte can number.
const BLOCK: usize = 256;

/// Rows that step together.
const LANES: usize = 8;

/// Fewer rows than this do not repay flattening a tree.
const FEW_ROWS: usize = 8;

/// No more values than this can be expected to stay in the cache from tree to tree.
const CACHED_VALUES: usize = 1 << 20;

/// The values in a cache line.
const VALUES_A_LINE: usize = 8;

/// A node, reduced to one comparison. A leaf leads to itself.
#[derive(Clone, Copy, Debug)]
struct Step {
    threshold: f64,
    /// Twice the feature's index, plus the branch that a missing value takes.
    feature_and_missing: u32,
    first_child: u32,
}

#[derive(Clone, Debug)]
pub(super) enum Layout {
    Flat(Flat),
    /// With shared rules, a row's answers spell its leaf's place among the last nodes in binary.
    Oblivious,
    Other,
}

impl Layout {
    fn of(tree: &Tree) -> Self {
        let in_level_order = |node: Node<'_>| {
            node.is_leaf()
                || (node.data().first_child as usize, node.children().len())
                    == (2 * node.index() + 1, 2)
        };
        match tree.nodes().all(in_level_order) && tree.is_oblivious() {
            true => Self::Oblivious,
            false => Flat::of(tree).map_or(Self::Other, Self::Flat),
        }
    }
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
    fn of(tree: &Tree) -> Option<Self> {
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

    fn find_leaves(&self, rows: Rows<'_>, picked: &[u32], leaves: &mut [u32; BLOCK]) {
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

/// Rows laid end to end, with what every tree of an ensemble needs to know about them.
#[derive(Clone, Copy)]
pub(crate) struct Rows<'a> {
    values: &'a [f64],
    width: usize,
    has_gaps: bool,
    sets: Option<&'a RowSets>,
}

impl<'a> Rows<'a> {
    pub fn new(values: &'a [f64], width: usize) -> Self {
        Self {
            values,
            width,
            has_gaps: values.iter().fold(false, |any, v| any | v.is_nan()),
            sets: None,
        }
    }

    /// For one tree, searching for gaps costs more than allowing for them.
    pub fn unexamined(values: &'a [f64], width: usize) -> Self {
        Self { values, width, has_gaps: true, sets: None }
    }

    /// The same rows with their own sets.
    pub fn with_sets(self, sets: Option<&'a RowSets>) -> Self {
        Self { sets, ..self }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn len(&self) -> usize {
        self.values.len() / self.width
    }

    /// The numbers of all the rows.
    pub fn all(&self) -> Vec<u32> {
        (0..self.len() as u32).collect()
    }

    /// Brings some rows into the cache all at once. A walk would wait for each line in turn.
    #[inline(never)]
    fn fetch(&self, picked: &[u32]) {
        let mut seen = 0;
        for row in picked.iter().map(|&row| self.row(row as usize)) {
            let ends = row.chunks(VALUES_A_LINE).map(|line| line[line.len() - 1]);
            seen ^= ends.fold(row[0].to_bits(), |seen, value| seen ^ value.to_bits());
        }
        std::hint::black_box(seen);
    }

    pub fn row(&self, row: usize) -> &'a [f64] {
        &self.values[row * self.width..][..self.width]
    }
}

impl Tree {
    /// The leaves of up to a block of rows.
    fn find_leaves(&self, rows: Rows<'_>, picked: &[u32], leaves: &mut [u32; BLOCK]) {
        let layout =
            (picked.len() >= FEW_ROWS).then(|| self.layout.get_or_init(|| Layout::of(self)));
        match layout {
            Some(Layout::Flat(flat)) => flat.find_leaves(rows, picked, leaves),
            Some(Layout::Oblivious) => self.spell_leaves(rows, picked, leaves),
            _ => {
                for (leaf, &row) in leaves.iter_mut().zip(picked) {
                    *leaf = self.leaf(rows.row(row as usize)).index() as u32;
                }
            }
        }
    }

    /// No row's question waits for its last answer, and a rule is read once for all the lanes.
    fn spell_leaves(&self, rows: Rows<'_>, picked: &[u32], leaves: &mut [u32; BLOCK]) {
        for (leaves, picked) in
            leaves.as_chunks_mut::<LANES>().0.iter_mut().zip(picked.chunks(LANES))
        {
            let starts: [usize; LANES] =
                from_fn(|lane| picked.get(lane).map_or(0, |&row| row as usize * rows.width));
            let mut bits = [1; LANES];
            for rule in &self.rules {
                let answers: [u32; LANES] = match *rule {
                    Rule::Threshold { feature, threshold, missing } => {
                        let values = &rows.values[feature..];
                        // A missing value fails either comparison.
                        match missing {
                            0 => from_fn(|lane| u32::from(values[starts[lane]] > threshold)),
                            _ => from_fn(|lane| u32::from(values[starts[lane]] <= threshold) ^ 1),
                        }
                    }
                    _ => from_fn(|lane| rule.branch(&rows.values[starts[lane]..]) as u32),
                };
                bits = from_fn(|lane| bits[lane] << 1 | answers[lane]);
            }
            *leaves = bits.map(|bits| bits - 1);
        }
    }

    /// Visits each `picked` row with its prediction.
    #[inline]
    pub(crate) fn predict_each(
        &self,
        rows: Rows<'_>,
        picked: &[u32],
        mut visit: impl FnMut(usize, &[f64]),
    ) {
        if !self.is_piecewise_constant() {
            let mut predictor = Predictor::new(self);
            return picked
                .iter()
                .for_each(|&row| visit(row as usize, predictor.predict(rows.row(row as usize))));
        }
        let (mut leaves, of_row) = ([0; BLOCK], rows.sets.and_then(|sets| sets.leaves(self)));
        for picked in picked.chunks(BLOCK) {
            match &of_row {
                Some(of_row) => leaves
                    .iter_mut()
                    .zip(picked)
                    .for_each(|(leaf, &row)| *leaf = of_row[row as usize]),
                None => self.find_leaves(rows, picked, &mut leaves),
            }
            let visits =
                picked.iter().zip(&leaves).map(|(&row, &leaf)| (row as usize, leaf as usize));
            // With the usual widths known to the compiler, the visitor's loops disappear.
            match self.width {
                1 => visits.for_each(|(row, leaf)| visit(row, &self.values[leaf..][..1])),
                2 => visits.for_each(|(row, leaf)| visit(row, &self.values[2 * leaf..][..2])),
                _ => visits.for_each(|(row, leaf)| visit(row, self.node(leaf).value())),
            }
        }
    }
}

//! Each column reduced to a byte a row.

use super::histogram::{Histogram, sums_by_branch};
use crate::float::threshold_between;
use crate::rank::Entry;
use crate::score::Pair;
use crate::sort::Sorter;
use crate::split::Parting;
use crate::{Rule, Table};

pub(super) const BINS: usize = 256;

/// Features whose bins are stored side by side. Their histograms fit the fastest cache together.
pub(super) const GROUP: usize = 4;

/// The most groups in a strip.
pub(super) const STRIP: usize = 8;

/// What the bins of one feature hold. If there is a bin for missing values, it follows these.
pub(super) struct FeatureBins {
    /// Each bin's least and greatest value. For a category both are its level.
    spans: Vec<[f64; 2]>,
    pub categorical: bool,
    has_gaps: bool,
}

pub(super) struct Binned {
    pub features: Vec<FeatureBins>,
    /// Each feature's bins, by row.
    pub columns: Vec<Vec<u8>>,
    /// The same bins, laid out for summing histograms.
    pub strips: Vec<Strip>,
}

/// Some features' bins, row after row, so that one look at memory finds all of a row's.
pub(super) struct Strip {
    /// Padded, so that [`STRIP`] groups can be read at any row.
    pub bins: Vec<[u8; GROUP]>,
    pub groups: usize,
}

/// A rule, and the branch that it gives each bin of its feature.
pub(super) struct BinRule {
    pub rule: Rule,
    pub feature: usize,
    pub branches: [u8; BINS],
    saw_missing: bool,
}

impl Binned {
    /// Bins the given rows, which from here on are numbered by their places in that list.
    pub fn new(table: &Table, rows: &[u32], weights: &[f64]) -> Self {
        let (mut sorter, mut entries) = (Sorter::default(), Vec::new());
        let (mut features, mut columns) = (Vec::new(), Vec::new());
        table.each_column(rows, &mut |feature, values| {
            sorter.rank(values, &mut entries);
            let mut bins = vec![0; rows.len()];
            features.push(match table.features()[feature].levels {
                Some(_) => FeatureBins::of_levels(&entries, values, weights, &mut bins),
                None => FeatureBins::of_numbers(&entries, values, weights, &mut bins),
            });
            columns.push(bins);
        });
        Self { features, strips: columns.chunks(STRIP * GROUP).map(Strip::of).collect(), columns }
    }

    /// The rule for a parting whose rows are named `… * BINS + bin`.
    pub fn rule(&self, feature: usize, parting: Parting) -> BinRule {
        let bins = &self.features[feature];
        let span = |name: u32| bins.spans[name as usize % BINS];
        let threshold =
            |[below, above]: [u32; 2]| threshold_between(span(below)[1], span(above)[0]);
        let (rule, saw_missing) = parting.into_rule(feature, &|name| span(name)[0], threshold);
        BinRule { branches: bins.branches(&rule), rule, feature, saw_missing }
    }

    /// What a rule sends to each side of a node.
    pub fn sides(&self, split: &BinRule, node: Option<&Histogram>) -> [Pair; 2] {
        let count = self.features[split.feature].len();
        sums_by_branch(node.map_or(&[], |node| &node.of(split.feature)[..count]), &split.branches)
    }

    /// Sends missing values to the heavier side of these nodes, if the rule has met none.
    pub fn settle(&self, split: &mut BinRule, sides: &[[Pair; 2]]) {
        let before = split.rule.missing();
        if !split.saw_missing {
            split
                .rule
                .send_missing_to_heaviest(sides.iter().flatten().map(|[hessian, _]| *hessian));
        }
        if split.rule.missing() != before {
            split.branches = self.features[split.feature].branches(&split.rule);
        }
    }
}

impl Strip {
    fn of(columns: &[Vec<u8>]) -> Self {
        let groups = columns.len().div_ceil(GROUP);
        // Spare lanes cycle through the bins, since additions to one would wait on each other.
        let mut bins = vec![[0; GROUP]; columns[0].len() * groups + STRIP];
        for (row, bins) in bins.chunks_exact_mut(groups).take(columns[0].len()).enumerate() {
            bins[groups - 1] = [row as u8; GROUP];
            let lanes = bins.as_flattened_mut().iter_mut();
            lanes.zip(columns).for_each(|(bin, column)| *bin = column[row]);
        }
        Self { bins, groups }
    }
}

impl FeatureBins {
    pub fn len(&self) -> usize {
        self.spans.len() + usize::from(self.has_gaps)
    }

    /// The number of bins that hold values.
    pub fn values(&self) -> usize {
        self.spans.len()
    }

    /// A bin's place in the order of a scan.
    #[inline]
    pub fn rank(&self, bin: usize) -> u32 {
        if bin == self.spans.len() { Entry::MISSING } else { bin as u32 }
    }

    /// The branch that a rule gives each bin.
    fn branches(&self, rule: &Rule) -> [u8; BINS] {
        let mut branches = [rule.missing() as u8; BINS];
        let present = &mut branches[..self.spans.len()];
        if let Rule::Threshold { threshold, .. } = *rule {
            let (left, right) =
                present.split_at_mut(self.spans.partition_point(|span| span[0] <= threshold));
            left.fill(0);
            right.fill(1);
        } else {
            present
                .iter_mut()
                .zip(&self.spans)
                .for_each(|(to, span)| *to = rule.branch_of_value(span[0]) as u8);
        }
        branches
    }

    /// A bin for each value if there is room, and otherwise bins of about equal weight.
    fn of_numbers(entries: &[Entry], values: &[f64], weights: &[f64], bins: &mut [u8]) -> Self {
        let (present, gaps) =
            entries.split_at(entries.partition_point(|entry| !entry.is_missing()));
        let room = BINS - usize::from(!gaps.is_empty());
        let distinct = present.last().map_or(0, |entry| entry.rank as usize + 1);
        // Fetched in a loop of their own, the weights' waits for memory overlap.
        let weights: Vec<f64> = match weights.iter().all(|&weight| weight == weights[0]) {
            true => weights[..present.len()].to_vec(),
            false => present.iter().map(|entry| weights[entry.row as usize]).collect(),
        };
        let (mut unseen, mut weight_left) = (weights.iter(), weights.iter().sum::<f64>());
        let (mut spans, mut held, mut quota) = (Vec::<[u32; 2]>::new(), 0.0, 0.0);
        for run in present.chunk_by(|a, b| a.rank == b.rank) {
            let (row, weight) = (run[0].row, unseen.by_ref().take(run.len()).sum::<f64>());
            let bins_left = room - spans.len();
            let is_full =
                held + weight / 2.0 > quota || distinct - run[0].rank as usize <= bins_left;
            match spans.last_mut() {
                Some(span) if bins_left == 0 || !is_full => span[1] = row,
                _ => {
                    spans.push([row; 2]);
                    // The margin keeps rounding in the weights from moving an edge.
                    (held, quota) = (0.0, weight_left / bins_left as f64 * (1.0 + 1e-9));
                }
            }
            (held, weight_left) = (held + weight, weight_left - weight);
            put(run, spans.len() - 1, bins);
        }
        put(gaps, spans.len(), bins);
        let spans = spans.iter().map(|ends| ends.map(|row| values[row as usize])).collect();
        Self { spans, categorical: false, has_gaps: !gaps.is_empty() }
    }

    /// A bin for each of the heaviest levels. Any others are binned, and later routed, as missing.
    fn of_levels(entries: &[Entry], values: &[f64], weights: &[f64], bins: &mut [u8]) -> Self {
        let runs: Vec<&[Entry]> = entries.chunk_by(|a, b| a.rank == b.rank).collect();
        let lightness =
            |run: &&[Entry]| if run[0].is_missing() { f64::NAN } else { -weight_of(run, weights) };
        let mut heaviest = Vec::new();
        Sorter::default().rank(&runs.iter().map(lightness).collect::<Vec<_>>(), &mut heaviest);
        heaviest.retain(|entry| !entry.is_missing());
        heaviest.truncate(if runs.len() <= BINS { BINS } else { BINS - 1 });
        let mut kept = vec![false; runs.len()];
        heaviest.iter().for_each(|entry| kept[entry.row as usize] = true);
        let mut spans = Vec::new();
        for (run, kept) in runs.iter().zip(kept) {
            let bin = if kept { spans.len() } else { heaviest.len() };
            spans.extend(kept.then(|| [values[run[0].row as usize]; 2]));
            put(run, bin, bins);
        }
        Self { has_gaps: spans.len() < runs.len(), spans, categorical: true }
    }
}

#[inline]
fn weight_of(entries: &[Entry], weights: &[f64]) -> f64 {
    entries.iter().map(|entry| weights[entry.row as usize]).sum()
}

#[inline]
fn put(entries: &[Entry], bin: usize, bins: &mut [u8]) {
    entries.iter().for_each(|entry| bins[entry.row as usize] = bin as u8);
}

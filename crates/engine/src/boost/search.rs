//! The best split of histograms. Their bins go through the same search as a tree's rows do.

use super::bins::{BINS, BinRule, Binned, FeatureBins};
use super::histogram::Histogram;
use crate::float::ROUNDING;
use crate::rank::Entry;
use crate::score::{Limits, Opened, Pair, Score, plus};
use crate::split::{Bucket, Level, Parting, Scan, Searcher};

/// The second-order estimate of what one leaf can do to the loss.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Newton {
    pub lambda: f64,
    pub min_hessian: f64,
    /// No leaf moves a score further than this.
    pub longest_step: f64,
}

impl Newton {
    #[inline]
    pub fn step(&self, [hessian, gradient]: Pair) -> f64 {
        let step = -gradient / (hessian + self.lambda);
        let longest = self.longest_step;
        if step.abs() > longest { longest.copysign(step) } else { step }
    }

    #[inline]
    fn loss(&self, pair @ [hessian, gradient]: Pair) -> f64 {
        let step = self.step(pair);
        step * (2.0 * gradient + (hessian + self.lambda) * step)
    }

    /// A node with these sums, whose rows' own losses add up to about `magnitude`.
    pub fn open(&self, sums: Pair, magnitude: f64) -> Opened {
        let loss = self.loss(sums);
        let tolerance = ROUNDING * (loss.abs() + 0.01 * magnitude);
        Opened { weight: sums[0], impurity: 0.0, pure: false, loss, tolerance, scale: 1.0 }
    }
}

/// The score whose rows are one feature's bins, named `node * BINS + bin`.
pub(super) struct Bins {
    newton: Newton,
    pairs: Vec<Pair>,
}

impl Score for Bins {
    type Sums = Pair;

    #[inline]
    fn clear(&self, sums: &mut Pair) {
        *sums = [0.0; 2];
    }

    #[inline]
    fn add_row(&self, sums: &mut Pair, bin: u32) {
        self.merge(sums, &self.pairs[bin as usize]);
    }

    #[inline]
    fn merge(&self, sums: &mut Pair, other: &Pair) {
        *sums = plus(*sums, *other);
    }

    #[inline]
    fn loss(&self, &sums: &Pair) -> f64 {
        if sums[0] < self.newton.min_hessian { f64::INFINITY } else { self.newton.loss(sums) }
    }

    fn order_key(&self, &[hessian, gradient]: &Pair, _: usize) -> f64 {
        gradient / (hessian + self.newton.lambda)
    }
}

/// A bin can be scanned where it lies. The cut after an empty one ties with the cut before it, and so
/// never wins.
impl Bucket<Bins> for Pair {
    #[inline]
    fn add_to(&self, score: &Bins, sums: &mut Pair) {
        score.merge(sums, self);
    }
}

#[inline]
fn is_filled(&[hessian, _]: &Pair) -> bool {
    hessian > 0.0
}

/// What a split is for: one node with these sums, or a level.
enum Scope<'a> {
    Node(Pair),
    Level(&'a mut Level),
}

pub(super) struct HistogramSearch {
    searcher: Searcher<Bins>,
    entries: Vec<Entry>,
}

impl HistogramSearch {
    pub fn new(newton: Newton) -> Self {
        Self { searcher: Searcher::new(Bins { newton, pairs: Vec::new() }), entries: Vec::new() }
    }

    /// The best split of one node with these sums, and its loss.
    pub fn of_node(
        &mut self,
        binned: &Binned,
        histogram: &Histogram,
        sums: Pair,
        tolerance: f64,
    ) -> Option<(BinRule, f64)> {
        self.best(binned, &[histogram], Scope::Node(sums), tolerance)
    }

    /// The best split for all these nodes together, and their summed gain.
    pub fn of_level(
        &mut self,
        binned: &Binned,
        nodes: &[(&Histogram, Opened)],
    ) -> Option<(BinRule, f64)> {
        let mut level = Level::new(nodes.len() * BINS, 1.0);
        for (&(_, opened), first) in nodes.iter().zip((0..).step_by(BINS)) {
            level.add(&std::array::from_fn::<_, BINS, _>(|bin| (first + bin) as u32), opened);
        }
        let histograms: Vec<_> = nodes.iter().map(|node| node.0).collect();
        let tolerance = nodes.iter().map(|node| node.1.tolerance).sum();
        self.best(binned, &histograms, Scope::Level(&mut level), tolerance)
            .map(|(rule, loss)| (rule, -loss))
    }

    /// Whether any cut of a feature might have a loss below `bar`. This bound ignores the limits
    /// on a leaf and needs no division, and it spares most features the exact search.
    fn may_reach(&self, pairs: &[Pair; BINS], bins: &FeatureBins, total: Pair, bar: f64) -> bool {
        if bins.categorical || bar >= 0.0 {
            return true;
        }
        let (lambda, wanted) = (self.searcher.score.newton.lambda, -bar * (1.0 - 1e-9));
        let (present, gaps) = pairs[..bins.len()].split_at(bins.values());
        let reaches = |start: &Pair| {
            let mut hessians = [start[0] + lambda, total[0] - start[0] + lambda];
            let mut gradients = [start[1], total[1] - start[1]];
            present.iter().any(|&[hessian, gradient]| {
                hessians = [hessians[0] + hessian, hessians[1] - hessian];
                gradients = [gradients[0] + gradient, gradients[1] - gradient];
                let ([left, right], [on_left, on_right]) = (hessians, gradients);
                on_left * on_left * right + on_right * on_right * left > wanted * left * right
            })
        };
        reaches(&[0.0; 2]) || gaps.iter().any(|gaps| gaps[0] > 0.0 && reaches(gaps))
    }

    /// The best cut of one node's bins of numbers, where no value is missing.
    #[inline(never)]
    fn of_plain_numbers(&mut self, bins: &[Pair], tolerance: f64) -> Option<(Parting, f64)> {
        let (first, last) = (bins.iter().position(is_filled)?, bins.iter().rposition(is_filled)?);
        let (bins, Searcher { score, scanner, .. }) = (&bins[first..=last], &mut self.searcher);
        let cut = scanner.best_cut(score, bins, 1..bins.len(), tolerance)?;
        let next = cut.position + bins[cut.position..].iter().position(is_filled)?;
        let [below, above] = [cut.position - 1, next].map(|place| (first + place) as u32);
        Some((Parting::Between { below, above, missing: None }, cut.loss))
    }

    /// The best split of any feature, for which its filled bins are listed as rows.
    fn of_listed(
        &mut self,
        bins: &FeatureBins,
        feature: usize,
        histograms: &[&Histogram],
        level: Option<&mut Level>,
        tolerance: f64,
    ) -> Option<(Parting, f64)> {
        self.searcher.score.pairs.resize(histograms.len() * BINS, [0.0; 2]);
        self.entries.resize(histograms.len() * BINS, Entry::default());
        let (pairs, entries, mut filled) =
            (&mut self.searcher.score.pairs[..], &mut self.entries[..], 0);
        for bin in 0..bins.len() {
            for (node, histogram) in histograms.iter().enumerate() {
                let (name, pair) = (node * BINS + bin, histogram.of(feature)[bin]);
                pairs[name] = pair;
                entries[filled] = Entry { rank: bins.rank(bin), row: name as u32 };
                filled += usize::from(is_filled(&pair));
            }
        }
        let (entries, searcher) = (&self.entries[..filled], &mut self.searcher);
        let limits = Limits::new(1, tolerance);
        match (level, bins.categorical) {
            _ if filled < 2 => None,
            (None, false) => searcher.numbers(entries, limits),
            (None, true) => searcher.categories(entries, limits, false),
            (Some(level), false) => level.numbers(searcher, entries, tolerance),
            (Some(level), true) => level.categories(searcher, entries, tolerance),
        }
    }

    #[inline(always)]
    fn best(
        &mut self,
        binned: &Binned,
        histograms: &[&Histogram],
        mut scope: Scope<'_>,
        tolerance: f64,
    ) -> Option<(BinRule, f64)> {
        let (mut best, mut bar) = (None, f64::INFINITY);
        for (feature, bins) in binned.features.iter().enumerate() {
            let found = match &mut scope {
                Scope::Node(total) => {
                    let pairs = histograms[0].of(feature);
                    if !self.may_reach(pairs, bins, *total, bar) {
                        continue;
                    }
                    let (present, gaps) = pairs[..bins.len()].split_at(bins.values());
                    match bins.categorical || gaps.iter().any(is_filled) {
                        true => self.of_listed(bins, feature, histograms, None, tolerance),
                        false => self.of_plain_numbers(present, tolerance),
                    }
                }
                Scope::Level(level) => {
                    self.of_listed(bins, feature, histograms, Some(level), tolerance)
                }
            };
            if let Some((parting, loss)) = found.filter(|found| found.1 < bar) {
                (best, bar) = (Some((feature, parting, loss)), loss - tolerance);
            }
        }
        best.map(|(feature, parting, loss)| (binned.rule(feature, parting), loss))
    }
}

//! Improves one rule, given the side that each of its rows would rather take.

use super::Training;
use crate::float::threshold_between;
use crate::grow::MOST_TERMS;
use crate::linear::{Design, Responses, Sample, logistic, per_row};
use crate::sort::Sorter;
use crate::{Rule, Rules, Split};

/// How far an oblique rule on two features is tried turned, in radians.
const NUDGES: [f64; 4] = [-0.15, -0.03, 0.03, 0.15];

/// A row at a rule.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub row: u32,
    /// The leaf that it would reach by each branch.
    pub leaves: [usize; 2],
    /// How much more it would lose on the left than on the right.
    pub regret: f64,
}

impl Training<'_> {
    pub(super) fn better_rule(&self, rule: &Rule, visits: &[Visit]) -> Option<Rule> {
        let caring: Vec<Visit> =
            visits.iter().copied().filter(|visit| visit.regret != 0.0).collect();
        let branch =
            |rule: &Rule, visit: &Visit| rule.branch(self.data.table().row(visit.row as usize));
        let cost = |rule: &Rule| -> f64 {
            caring.iter().filter(|v| branch(rule, v) == 0).map(|v| v.regret).sum()
        };
        let floor: f64 = caring.iter().map(|visit| visit.regret.min(0.0)).sum();
        let tolerance = 1e-9 * caring.iter().map(|visit| visit.regret.abs()).sum::<f64>();
        let (mut best, mut bar) = (None, cost(rule) - tolerance);
        if bar <= floor {
            return None;
        }
        for mut candidate in self.directions(rule, &caring) {
            if self.place(&mut candidate, &caring).is_some() && cost(&candidate) < bar {
                let leaves =
                    |rule| visits.iter().map(move |visit| visit.leaves[branch(rule, visit)]);
                if self.keeps_leaves_filled(&mut leaves(rule), &mut leaves(&candidate)) {
                    bar = cost(&candidate) - tolerance;
                    best = Some(candidate);
                }
            }
        }
        best
    }

    fn keeps_leaves_filled(
        &self,
        before: &mut dyn Iterator<Item = usize>,
        after: &mut dyn Iterator<Item = usize>,
    ) -> bool {
        if self.growth.switches.rules == Rules::Shared {
            return true;
        }
        let mut counts = Vec::new();
        for leaf in after {
            counts.resize(counts.len().max(leaf + 1), 0);
            counts[leaf] += 1;
        }
        before
            .map(|leaf| counts.get(leaf))
            .all(|count| count.is_some_and(|&count| count >= self.growth.min_rows))
    }

    /// The rule itself and, if it may turn, some turned copies, whose thresholds are yet to be set.
    fn directions(&self, rule: &Rule, caring: &[Visit]) -> Vec<Rule> {
        let mut rules = vec![rule.clone()];
        if self.growth.switches.split == Split::Axis || self.scales.usable.len() < 2 {
            return rules;
        }
        let missing = rule.missing();
        let mut add = |features: &[usize], direction: &[f64]| {
            let terms = self.scales.terms(features, direction);
            rules.extend(terms.map(|terms| Rule::Oblique { terms, threshold: 0.0, missing }));
        };
        let stakes: Vec<f64> = caring.iter().map(|visit| visit.regret.abs()).collect();
        let sample = Sample {
            rows: caring.iter().map(|visit| visit.row).collect(),
            weights: per_row(&stakes),
        };
        let design = Design::new(self.data, self.scales, &sample, self.features_for_rules(&sample));
        let wishes: Vec<usize> =
            caring.iter().map(|visit| usize::from(visit.regret > 0.0)).collect();
        add(
            &design.features,
            &logistic(&design, &wishes, 2, &sample.weights)[design.width() + 1..],
        );
        if let [first, second] = self.scales.usable[..] {
            let [x, y] = [first, second].map(|at| rule.weight_on(at) * self.scales.spreads[at]);
            NUDGES.iter().for_each(|turn| add(&[first, second], &[x - turn * y, y + turn * x]));
        }
        rules
    }

    /// Moves a rule's threshold to where the least regret lies on its left.
    fn place(&self, rule: &mut Rule, caring: &[Visit]) -> Option<()> {
        *rule.threshold_mut()? = 0.0;
        let place = |visit: &Visit| {
            rule.margin(self.data.table().row(visit.row as usize)).unwrap_or(f64::NAN)
        };
        let (places, mut entries) = (caring.iter().map(place).collect::<Vec<f64>>(), Vec::new());
        Sorter::default().rank(&places, &mut entries);
        let (mut best, mut least, mut sum) = (None, f64::INFINITY, 0.0);
        for pair in entries.windows(2).take_while(|pair| !pair[1].is_missing()) {
            sum += caring[pair[0].row as usize].regret;
            if sum < least && pair[0].rank != pair[1].rank {
                (best, least) =
                    (Some([pair[0], pair[1]].map(|entry| places[entry.row as usize])), sum);
            }
        }
        let [below, above] = best.filter(|ends| ends.iter().all(|end| end.is_finite()))?;
        *rule.threshold_mut()? = threshold_between(below, above);
        Some(())
    }

    pub(super) fn features_for_rules(&self, sample: &Sample) -> Vec<usize> {
        match self.scales.usable.len() {
            ..=MOST_TERMS => self.scales.usable.clone(),
            _ => Responses::new(self.data, sample).strongest(
                self.data,
                self.scales,
                sample,
                MOST_TERMS,
            ),
        }
    }
}

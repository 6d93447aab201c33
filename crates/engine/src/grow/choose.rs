//! Chooses the split of one node.

use super::candidate::Candidate;
use super::grower::{Bud, Grower};
use crate::float::threshold_between;
use crate::random::below;
use crate::rank::Entry;
use crate::score::Limits;
use crate::split::{Parting, Search};
use crate::{Choice, Leaf, Rule, Split};

impl Grower<'_> {
    pub(super) fn may_split(&self, bud: &Bud) -> bool {
        match self.choice(bud) {
            Some(choice) => choice != Choice::Leaf,
            None => {
                !bud.opened.pure
                    && bud.depth < self.growth.max_depth
                    && bud.rows.len() / 2 >= self.growth.min_rows
            }
        }
    }

    pub(super) fn choose(&mut self, bud: &Bud) -> Option<Candidate> {
        let within = |min_rows| Limits::new(min_rows, bud.opened.tolerance);
        match self.choice(bud) {
            _ if !self.may_split(bud) => None,
            _ if self.root_rule.is_some() => Some(Candidate {
                rule: self.root_rule.take()?,
                saw_missing: true,
                loss: bud.opened.loss,
                between: None,
            }),
            Some(Choice::Threshold(feature, threshold)) => self.cut_at(bud, feature, threshold),
            Some(Choice::Feature(feature)) => {
                let (parting, loss) = self.search_feature(bud, feature, within(1))??;
                Some(Candidate::new(self.data.table(), feature, parting, loss))
            }
            Some(_) => self.best_split(bud, within(1)),
            None => self.best_split(bud, within(self.growth.min_rows)),
        }
    }

    fn choice(&self, bud: &Bud) -> Option<Choice> {
        self.plan?.choice(bud.planned?)
    }

    fn best_split(&mut self, bud: &Bud, limits: Limits) -> Option<Candidate> {
        let mut rng = bud.seed.rng();
        let mut best: Option<(usize, Parting, f64)> = None;
        let mut any_varied = false;
        for turn in 0..self.features.len() {
            if let Some(wanted) = self.growth.drawn_features {
                if turn >= wanted && any_varied {
                    break;
                }
                let drawn = turn + below(self.features.len() - turn, &mut rng);
                self.features.swap(turn, drawn);
                self.swaps.push(drawn);
            }
            let feature = self.features[turn];
            let rival = best.as_ref().map_or(f64::INFINITY, |&(.., least)| least);
            let Some(found) = self.search_feature(bud, feature, Limits { rival, ..limits }) else {
                continue;
            };
            any_varied = true;
            if let Some((parting, loss)) = found
                && best.as_ref().is_none_or(|(.., least)| loss < least - limits.tolerance)
            {
                best = Some((feature, parting, loss));
            }
        }
        while let Some(drawn) = self.swaps.pop() {
            self.features.swap(self.swaps.len(), drawn);
        }
        let table = self.data.table();
        let mut best =
            best.map(|(feature, parting, loss)| Candidate::new(table, feature, parting, loss));
        if self.growth.switches.split == Split::Oblique {
            best = self.best_oblique(bud, limits, best, &mut rng);
        }
        // A line can fit an impure node exactly, and then there is nothing left to split for.
        let needs_gain = self.growth.switches.leaf == Leaf::Linear;
        best.filter(|best| !needs_gain || bud.opened.saving(best.loss) > 0.0)
    }

    /// `None` if the feature is constant in the node, or is known to lose to the rival; otherwise its
    /// best split, if one is allowed.
    #[inline]
    fn search_feature(
        &mut self,
        bud: &Bud,
        feature: usize,
        limits: Limits,
    ) -> Option<Option<(Parting, f64)>> {
        let is_numeric = self.data.table().features()[feature].levels.is_none();
        let may_sift = is_numeric && self.judge.level.is_none();
        let sifter = may_sift.then_some((&mut *self.judge.search as &mut dyn Search, limits));
        let entries = self.columns.sorted(feature, bud.rows.clone(), sifter);
        let varies = entries.first()?.rank != entries.last()?.rank;
        varies.then(|| match is_numeric {
            true => self.judge.numbers(entries, limits),
            false => self.judge.categories(entries, limits, self.growth.multiway),
        })
    }

    /// The given cut, with missing values on the side that suits them.
    fn cut_at(&mut self, bud: &Bud, feature: usize, threshold: f64) -> Option<Candidate> {
        let side = |entry: &Entry| match self.data.table().row(entry.row as usize)[feature] {
            value if value.is_nan() => *entry,
            value => Entry { rank: u32::from(value > threshold), ..*entry },
        };
        let sides: Vec<Entry> =
            self.columns.sorted(feature, bud.rows.clone(), None).iter().map(side).collect();
        let present = sides.partition_point(|entry| !entry.is_missing());
        if sides[..present].first()?.rank == sides[present - 1].rank {
            return None;
        }
        let right = self.judge.search.cuts(&sides)[0].loss;
        let left =
            self.judge.search.cuts(&[&sides[present..], &sides[..present]].concat()).last()?.loss;
        let missing = usize::from(right <= left + bud.opened.tolerance);
        let rule = Rule::Threshold { feature, threshold: threshold + 0.0, missing };
        Some(Candidate {
            rule,
            saw_missing: present < sides.len(),
            loss: left.min(right),
            between: None,
        })
    }

    /// Each threshold that the root could set on a feature, with its gain.
    pub fn root_cuts(&mut self, weights: &[f64], feature: usize) -> Vec<(f64, f64)> {
        self.judge.search.reweight(weights);
        let rows = self.columns.start(weights, true);
        let opened = self.judge.search.open(self.columns.rows(rows.clone()), &mut self.value);
        let entries = self.columns.sorted(feature, rows, None);
        let value = |place: usize| self.data.table().row(entries[place].row as usize)[feature];
        let cuts = self
            .judge
            .search
            .cuts(entries)
            .into_iter()
            .filter(|cut| !entries[cut.position].is_missing());
        cuts.map(|cut| {
            (threshold_between(value(cut.position - 1), value(cut.position)), opened.gain(cut.loss))
        })
        .collect()
    }
}

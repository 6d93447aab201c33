//! What leads to a node, in words, with the thresholds that the diagram shows.

use std::rc::Rc;

use coppice::{Condition, Node, Rule, Tree};

use crate::view::{Leeway, Wording, comparison_on, describe, name_of, printed, short_threshold};
use crate::workbench::Fitted;
use crate::{Lab, Result};

/// Longer lists of levels end in a count.
const MOST_LEVELS: usize = 12;

/// Words the conditions of a model's first tree.
pub(super) struct Phrases<'a> {
    pub tree: &'a Tree,
    fitted: &'a Fitted,
    seen: Rc<Seen>,
}

/// What the rows show.
struct Seen {
    /// For each rule.
    leeways: Vec<Leeway>,
    /// For each feature, whether a training row lacks it.
    lacking: Vec<bool>,
}

impl<'a> Phrases<'a> {
    /// Nothing for a model without trees.
    pub fn of(fitted: &'a Fitted, lab: &mut Lab) -> Result<Option<Self>> {
        let Some(tree) = fitted.model.trees().first() else { return Ok(None) };
        let seen = lab.remember(fitted.setup.clone(), |_| {
            let train = &fitted.split.train;
            let mut lacking = vec![false; train.table().features().len()];
            for row in train.table().rows() {
                lacking.iter_mut().zip(row).for_each(|(lacks, value)| *lacks |= value.is_nan());
            }
            Ok(Seen { leeways: fitted.leeways(tree), lacking })
        })?;
        Ok(Some(Self { tree, fitted, seen }))
    }

    /// A threshold's shortest form that moves no row of the table, nor the given one.
    pub fn threshold(&self, node: Node<'_>, row: Option<&[f64]>) -> Option<f64> {
        let &Rule::Threshold { feature, threshold, .. } = node.rule()? else { return None };
        if !self.fitted.split.wording.shortens(&self.fitted.model.features()[feature]) {
            return Some(threshold);
        }
        Some(short_threshold(threshold, self.leeway(node, row)?.gap))
    }

    fn leeway(&self, node: Node<'_>, row: Option<&[f64]>) -> Option<Leeway> {
        let mut leeway = self.seen.leeways[node.rule_index()?];
        if let Some(row) = row {
            leeway.make_room(node.rule()?, row);
        }
        Some(leeway)
    }

    /// The merged conditions of the last of these nodes, which begin at the root.
    pub fn conditions(&self, lineage: &[Node<'_>], row: Option<&[f64]>) -> Vec<String> {
        let (features, wording) = (self.fitted.model.features(), &self.fitted.split.wording);
        let bound = |feature: usize, exact: f64| {
            let sets_it = |node: &&Node<'_>| {
                matches!(node.rule(), Some(&Rule::Threshold { feature: its, threshold, .. })
                    if (its, threshold) == (feature, exact))
            };
            let short = self.threshold(*lineage.iter().find(sets_it)?, row)?;
            Some(wording.print(&features[feature], short).unwrap_or_else(|| printed(short)))
        };
        let may_lack = |feature: usize| {
            self.seen.lacking[feature] || row.is_some_and(|row| row[feature].is_nan())
        };
        let or_missing = |feature: usize, passes: bool| {
            if passes && may_lack(feature) { " (or missing)" } else { "" }
        };
        let word = |condition: Condition| match condition {
            Condition::Range { feature, above, at_most, missing } => {
                let (name, tail) = (name_of(&features[feature]), or_missing(feature, missing));
                match (bound(feature, above), bound(feature, at_most)) {
                    _ if above >= at_most && missing => format!("{name} is missing"),
                    (Some(low), Some(high)) => format!("{low} < {name} ≤ {high}{tail}"),
                    (Some(low), None) => format!("{name} > {low}{tail}"),
                    (None, Some(high)) => format!("{name} ≤ {high}{tail}"),
                    (None, None) => format!("{name} is known"),
                }
            }
            Condition::Levels { feature, levels, missing } => {
                let (name, tail) = (name_of(&features[feature]), or_missing(feature, missing));
                let all = features[feature].levels.as_deref().unwrap_or_default();
                let listed = MOST_LEVELS + usize::from(levels.len() == MOST_LEVELS + 1);
                let mut named: Vec<_> =
                    levels.iter().take(listed).map(|&level| all[level].clone()).collect();
                if levels.len() > listed {
                    named.push(format!("one of {} others", levels.len() - listed));
                }
                match levels[..] {
                    [] => format!("{name} is missing"),
                    _ => format!("{name} is {}{tail}", named.join(" or ")),
                }
            }
            Condition::Oblique { node, branch } => {
                let node = self.tree.node(node);
                let asked = |(rule, leeway)| describe(rule, leeway, features, wording).0;
                let question =
                    node.rule().zip(self.leeway(node, row)).map(asked).unwrap_or_default();
                let tail = match node.rule() {
                    Some(Rule::Oblique { terms, missing, .. })
                        if *missing == branch && terms.iter().any(|term| may_lack(term.0)) =>
                    {
                        " (or any is missing)"
                    }
                    _ => "",
                };
                comparison_on(branch, &question).unwrap_or_default() + tail
            }
        };
        let node = lineage.last().map_or(0, Node::index);
        self.tree.conditions(features, node).into_iter().map(word).collect()
    }
}

/// Visits the nodes from left to right, each with those above it, until `visit` returns false.
pub(super) fn walk<'a>(tree: &'a Tree, visit: &mut dyn FnMut(&[Node<'a>]) -> bool) {
    let (mut lineage, mut waiting) = (Vec::new(), vec![(tree.root(), 0)]);
    while let Some((node, depth)) = waiting.pop() {
        lineage.truncate(depth);
        lineage.push(node);
        if !visit(&lineage) {
            return;
        }
        waiting.extend(node.children().rev().map(|child| (child, depth + 1)));
    }
}

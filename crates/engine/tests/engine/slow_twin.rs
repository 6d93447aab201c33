//! The split search, against one that tries every split and scores it from the definitions.

use std::ops::Range;

use coppice::{Criterion, ForestOptions, MaxFeatures, Rule, Tree};
use proptest::prelude::*;

use crate::cases::{Case, case, seeded};

/// Weight times impurity.
pub fn loss(case: &Case, rows: &[usize]) -> f64 {
    let total = |term: &dyn Fn(f64) -> f64| -> f64 {
        rows.iter().map(|&row| case.weights[row] * term(case.targets[row])).sum()
    };
    let weight = total(&|_| 1.0);
    let shares = [0.0, 1.0, 2.0, 3.0].map(|class| total(&|y| f64::from(y == class)) / weight);
    let (share, mean) = (|class: f64| shares[class as usize], total(&|y| y) / weight);
    match case.criterion {
        Criterion::Gini => total(&|class| 1.0 - share(class)),
        Criterion::Entropy => total(&|class| -share(class).log2()),
        Criterion::SquaredError => total(&|target| (target - mean).powi(2)),
    }
}

/// Every rule for these rows, in the order that settles ties between thresholds.
pub fn every_rule(case: &Case, rows: &[usize]) -> Vec<Rule> {
    let mut rules = Vec::new();
    for (feature, about) in case.features.iter().enumerate() {
        let mut values: Vec<f64> = rows.iter().map(|&row| case.rows[row][feature]).collect();
        values.retain(|value| !value.is_nan());
        values.sort_by(f64::total_cmp);
        values.dedup();
        if about.levels.is_some() {
            for set in 0..2_u32 << values.len() {
                let levels =
                    values.iter().zip(1..).map(|(&level, bit)| (level as u32, set >> bit & 1));
                let (levels, missing) = (levels.collect(), set as usize & 1);
                rules.push(Rule::Levels { feature, levels, branches: 2, missing });
            }
            continue;
        }
        for threshold in values.windows(2).map(|pair| (pair[0] + pair[1]) / 2.0) {
            rules.extend([1, 0].map(|missing| Rule::Threshold { feature, threshold, missing }));
        }
        rules.push(Rule::Present { feature });
    }
    rules
}

pub fn sides(case: &Case, rows: &[usize], rule: &Rule) -> [Vec<usize>; 2] {
    [0, 1].map(|side| {
        rows.iter().copied().filter(|&row| rule.branch(&case.rows[row]) == side).collect()
    })
}

fn best_rule(
    case: &Case,
    rows: &[usize],
    min_rows: usize,
    only: Option<usize>,
) -> Option<(Rule, f64)> {
    let mut best: Option<(Rule, f64)> = None;
    for rule in
        every_rule(case, rows).into_iter().filter(|rule| only.is_none() || rule.feature() == only)
    {
        let sides = sides(case, rows, &rule);
        if sides.iter().all(|side| side.len() >= min_rows) {
            let split_loss = sides.iter().map(|side| loss(case, side)).sum();
            if best.as_ref().is_none_or(|(_, least)| split_loss < least - 1e-9) {
                best = Some((rule, split_loss));
            }
        }
    }
    best
}

/// Where features were `drawn`, a split need only be the best on its own feature.
fn assert_best_splits(case: &Case, tree: &Tree, min_rows: usize, depth: usize, drawn: bool) {
    let rows: Vec<_> = (0..case.rows.len()).filter(|&row| case.weights[row] > 0.0).collect();
    let (mut open, depths) = (vec![(tree.root(), rows)], tree.depths());
    while let Some((node, rows)) = open.pop() {
        let whole = loss(case, &rows);
        assert_eq!(node.rows(), rows.len());
        assert!((node.impurity() * node.weight() - whole).abs() < 1e-9);
        if node.is_leaf() && (depths[node.index()] == depth || drawn) {
            continue;
        }
        let only = node.rule().and_then(Rule::feature).filter(|_| drawn);
        let best = best_rule(case, &rows, min_rows, only).filter(|_| whole > 1e-9);
        assert_eq!(node.is_leaf(), best.is_none());
        let (Some(rule), Some((best, least))) = (node.rule(), best) else { continue };

        assert!((node.gain() * node.weight() - (whole - least)).abs() < 1e-9);
        assert_eq!(rule.feature(), best.feature());
        let ours = sides(case, &rows, rule);
        assert!((ours.iter().map(|side| loss(case, side)).sum::<f64>() - least).abs() < 1e-9);
        if let (Rule::Threshold { threshold, .. }, Rule::Threshold { threshold: slow, .. }) =
            (rule, &best)
        {
            assert_eq!(threshold, slow);
        }
        if !matches!(rule, Rule::Levels { .. }) {
            assert_eq!(&ours, &sides(case, &rows, &best));
        }
        open.extend(node.children().zip(ours));
    }
}

/// A case for the sieve, with a target that is part noise and part a step in one feature.
pub fn stepped_case(seed: u64, rows: Range<usize>) -> Case {
    let mut case = Case::sized(seed, rows, 9..10);
    if case.criterion != Criterion::SquaredError {
        case.criterion = Criterion::Gini;
        case.targets.iter_mut().for_each(|class| *class %= 2.0);
    }
    for (row, target) in case.rows.iter().zip(&mut case.targets).step_by(1 + seed as usize % 9) {
        *target = f64::from(row[4] > 300.0);
    }
    case
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_node_takes_the_split_that_trying_them_all_finds(case in case(), min_rows in 1..4_usize) {
        let model = case.options().min_samples_leaf(min_rows).fit(&case.data()).unwrap();
        assert_best_splits(&case, &model.trees()[0], min_rows, usize::MAX, false);
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn so_does_a_large_node(seed: u64, min_rows in prop::sample::select(&[1, 1, 4, 60])) {
        let case = stepped_case(seed, 260..330);
        let model = case.options().min_samples_leaf(min_rows).max_depth(2).fit(&case.data()).unwrap();
        assert_best_splits(&case, &model.trees()[0], min_rows, 2, false);
    }

    #[test]
    fn so_does_a_large_node_of_a_forest(seed: u64, min_rows in prop::sample::select(&[1, 1, 4, 60])) {
        let case = stepped_case(seed, 260..330);
        let options = ForestOptions::new().trees(4).max_features(MaxFeatures::Count(2)).max_depth(1);
        let (options, data) = (options.min_samples_leaf(min_rows), case.data());
        for (member, tree) in options.fit(&data).unwrap().trees().iter().enumerate() {
            let mut bagged = case.clone();
            bagged.weights.iter_mut().zip(options.bag(&data, member)).for_each(|(w, n)| *w *= f64::from(n));
            assert_best_splits(&bagged, tree, min_rows, 1, true);
        }
    }
}

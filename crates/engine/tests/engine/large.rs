//! Large tables take short cuts of their own, which must lead where the ways of small ones do.

use coppice::{BoostOptions, Criterion, Dataset, ForestOptions, MaxFeatures, Rules, Table};
use proptest::prelude::*;

use crate::cases::{Case, assert_close, seeded};
use crate::slow_twin::{sides, stepped_case};

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn a_forest_cuts_a_feature_where_a_tree_of_that_feature_alone_does(
        seed: u64,
        min_rows in prop::sample::select(&[1, 1, 4, 600]),
    ) {
        let mut case = stepped_case(seed, 9000..9500);
        let options = ForestOptions::new().trees(1).max_features(MaxFeatures::Count(2));
        let (options, data) = (options.max_depth(4).min_samples_leaf(min_rows), case.data());
        let forest = options.fit(&data).unwrap();
        case.weights.iter_mut().zip(options.bag(&data, 0)).for_each(|(w, n)| *w *= f64::from(n));

        let drawn: Vec<_> = (0..case.rows.len()).filter(|&row| case.weights[row] > 0.0).collect();
        let mut open = vec![(forest.trees()[0].root(), drawn)];
        while let Some((node, rows)) = open.pop() {
            prop_assert_eq!(node.rows(), rows.len());
            let Some((rule, feature)) = node.rule().and_then(|rule| Some((rule, rule.feature()?))) else {
                continue;
            };
            let alone = Case {
                features: vec![case.features[feature].clone()],
                rows: rows.iter().map(|&row| vec![case.rows[row][feature]]).collect(),
                targets: rows.iter().map(|&row| case.targets[row]).collect(),
                weights: rows.iter().map(|&row| case.weights[row]).collect(),
                criterion: case.criterion,
            };
            let stump = alone.options().max_depth(1).min_samples_leaf(min_rows).fit(&alone.data()).unwrap();
            prop_assert!((stump.trees()[0].root().gain() - node.gain()).abs() < 1e-12);
            open.extend(node.children().zip(sides(&case, &rows, rule)));
        }
    }
}

#[test]
fn a_booster_learns_from_many_copies_of_its_rows_what_it_learns_from_their_weight() {
    const COPIES: usize = 100;
    let case = Case { criterion: Criterion::SquaredError, ..Case::sized(3, 2700..2701, 5..6) };
    let copied = Table::new(case.features.clone(), case.rows.concat().repeat(COPIES)).unwrap();
    let copied = Dataset::regression(copied, case.targets.repeat(COPIES)).unwrap();
    let weighted = Case { weights: vec![COPIES as f64; case.rows.len()], ..case }.data();
    for rules in [Rules::Independent, Rules::Shared] {
        let options = BoostOptions::new().rounds(2).max_depth(7).rules(rules);
        let [many, few] = [&copied, &weighted].map(|data| {
            options.fit(data).unwrap().predict(weighted.table()).unwrap().values().to_vec()
        });
        assert_close(&many, &few, 1e-9);
    }
}

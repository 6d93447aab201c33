//! What must hold for every tree.

use coppice::{Choice, Criterion, ForestOptions, Model, Plan};
use proptest::prelude::*;

use crate::cases::{Case, assert_close, case, seeded};

fn predictions(model: &Model, case: &Case) -> Vec<f64> {
    model.predict(&case.table()).unwrap().into_values()
}

fn rules(model: &Model) -> &[coppice::Rule] {
    model.trees()[0].rules()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn row_order_does_not_matter(case in case()) {
        let reversed = case.select((0..case.rows.len()).rev());
        let (forwards, backwards) = (case.fit(), reversed.fit());
        prop_assert_eq!(rules(&forwards), rules(&backwards));
    }

    #[test]
    fn a_rising_transform_keeps_the_grouping(case in case(), transform in 0..4_usize) {
        let rise = [|x| x * 1e-310, |x| 1.7e12 + x, |x| (x - 500.0) * 3e305, |x: f64| (x / 2.0).exp()];
        let mut moved = case.clone();
        for row in &mut moved.rows {
            let numbers = row.iter_mut().zip(&case.features).filter(|(_, f)| f.levels.is_none());
            numbers.for_each(|(value, _)| *value = rise[transform](*value));
        }
        prop_assert_eq!(case.grouping(&case.fit()), moved.grouping(&moved.fit()));
    }

    #[test]
    fn a_weight_of_two_equals_a_repeated_row(case in case(), row: prop::sample::Index) {
        let row = row.index(case.rows.len());
        let repeated = case.select((0..case.rows.len()).chain([row])).fit();
        let mut doubled = case.clone();
        doubled.weights[row] *= 2.0;
        let doubled = doubled.fit();
        prop_assert_eq!(rules(&doubled), rules(&repeated));
        assert_close(&predictions(&doubled, &case), &predictions(&repeated, &case), 1e-12);
    }

    #[test]
    fn a_weight_of_zero_equals_leaving_the_row_out(mut case in case()) {
        let fewer = case.select((0..case.rows.len()).step_by(2)).fit();
        case.weights.iter_mut().skip(1).step_by(2).for_each(|weight| *weight = 0.0);
        let zeroed = case.fit();
        prop_assert_eq!(rules(&zeroed), rules(&fewer));
    }

    #[test]
    fn only_the_ratios_of_weights_matter(case in case(), exponent in -300..300) {
        let mut scaled = case.clone();
        scaled.weights.iter_mut().for_each(|weight| *weight *= 10_f64.powi(exponent));
        let (plain, scaled) = (case.fit(), scaled.fit());
        prop_assert_eq!(rules(&plain), rules(&scaled));
    }

    #[test]
    fn shifting_or_rescaling_a_target_keeps_the_splits(mut case in case(), change in 0..5_usize, limit in 2..30_usize) {
        case.criterion = Criterion::SquaredError;
        let change = [|y| y + 1e15, |y| y * 1e-300, |y| (y - 10.0) * 1e307, |y| 0.1 - y * 0.3, |y| y * 5e-324][change];
        let moved = Case { targets: case.targets.iter().copied().map(change).collect(), ..case.clone() };
        let fit = |case: &Case| case.options().max_leaves(limit).fit(&case.data()).unwrap();
        prop_assert_eq!(case.grouping(&fit(&case)), moved.grouping(&fit(&moved)));
    }

    #[test]
    fn a_shallower_tree_is_a_cut_of_the_deeper_one(case in case(), depth in 0..5_usize, multiway: bool) {
        let options = case.options().multiway(multiway);
        let full = options.fit(&case.data()).unwrap();
        let shallow = options.max_depth(depth).fit(&case.data()).unwrap();
        prop_assert_eq!(full.trees()[0].cut_at_depth(depth), shallow.trees()[0].cut_at_depth(depth));
    }

    #[test]
    fn a_cut_chosen_by_hand_gains_what_the_search_saw(case in case()) {
        let (data, options) = (case.data(), case.options().max_depth(0));
        let Ok(cuts) = options.candidate_cuts(&data, 0) else { return Ok(()) };
        let root_gain = |choice| {
            let model = options.fit_planned(&data, &Plan::new().at(&[], choice)).unwrap();
            model.trees()[0].root().gain()
        };
        let has_gaps = data.table().column(0).any(f64::is_nan);
        for cut in &cuts {
            let surplus = root_gain(Choice::Threshold(0, cut.threshold)) - cut.gain;
            prop_assert!(surplus > -1e-9 && (has_gaps || surplus < 1e-9));
            prop_assert!(cut.gain + surplus < root_gain(Choice::Feature(0)) + 1e-9);
        }
        prop_assert!(root_gain(Choice::Feature(0)) < root_gain(Choice::Best) + 1e-9);
        prop_assert_eq!(root_gain(Choice::Threshold(0, -1.0)), 0.0);
    }

    #[test]
    fn a_batch_predicts_as_single_rows_do(case in case()) {
        let model = case.select(0..case.rows.len().div_ceil(2)).fit();
        let singly = case.rows.iter().flat_map(|row| model.trees()[0].leaf(row).value().to_vec());
        prop_assert_eq!(predictions(&model, &case), singly.collect::<Vec<_>>());
    }

    #[test]
    fn so_do_many_small_trees_on_few_columns(seed: u64, depth in 0..6_usize) {
        let mut case = Case::sized(seed, 60..1200, 1..4);
        let seen = case.select(0..50).data();
        let model = ForestOptions::new().trees(32).max_depth(depth).fit(&seen).unwrap();
        // Halves fall on the thresholds themselves.
        if case.features[0].levels.is_none() {
            case.rows.iter_mut().step_by(2).for_each(|row| row[0] += 0.5);
        }
        let singly = case.rows.iter().flat_map(|row| model.predict_encoded(row).unwrap().values().to_vec());
        prop_assert_eq!(predictions(&model, &case), singly.collect::<Vec<_>>());
    }

    #[test]
    fn so_does_a_batch_with_many_levels(mut case in case(), spacing in 1..150_u32, multiway: bool) {
        for (column, feature) in case.features.iter_mut().enumerate() {
            let Some(levels) = &mut feature.levels else { continue };
            *levels = (0..spacing * levels.len() as u32).map(|level| level.to_string()).collect();
            case.rows.iter_mut().for_each(|row| row[column] *= f64::from(spacing));
        }
        let seen = case.select(0..case.rows.len().div_ceil(2)).data();
        let model = case.options().multiway(multiway).fit(&seen).unwrap();
        let singly = case.rows.iter().flat_map(|row| model.trees()[0].leaf(row).value().to_vec());
        prop_assert_eq!(predictions(&model, &case), singly.collect::<Vec<_>>());
    }

    #[test]
    fn leaves_keep_to_their_limits(case in case(), min_rows in 1..5_usize, limit in 1..12_usize, multiway: bool) {
        let options = case.options().min_samples_leaf(min_rows).max_leaves(limit).multiway(multiway);
        let model = options.fit(&case.data()).unwrap();
        let tree = &model.trees()[0];
        prop_assert!(tree.leaves() <= limit);
        prop_assert!(tree.nodes().skip(1).all(|node| node.rows() >= min_rows));
    }

    #[test]
    fn each_step_of_the_pruning_path_is_the_cheapest_tree_at_its_alpha(case in case(), multiway: bool) {
        let model = case.options().multiway(multiway).fit(&case.data()).unwrap();
        let tree = &model.trees()[0];
        for step in tree.pruning_path() {
            prop_assert_eq!(tree.pruned(step.alpha).leaves(), step.leaves);
            let mut cheapest = vec![0.0; tree.nodes().len()];
            for node in tree.nodes().rev() {
                let as_leaf = node.impurity() * node.weight() / tree.root().weight() + step.alpha;
                let split = node.children().map(|child| cheapest[child.index()]).reduce(|a, b| a + b);
                cheapest[node.index()] = split.map_or(as_leaf, |split| as_leaf.min(split));
            }
            assert_close(&[step.impurity + step.alpha * step.leaves as f64], &cheapest[..1], 1e-9);
        }
    }
}

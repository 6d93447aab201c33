use coppice::{Dataset, ForestOptions, Forester, MaxFeatures, Table, TreeOptions};
use proptest::prelude::*;

use crate::cases::{assert_close, case, ring, seeded};

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_forest_grown_in_parts_is_the_same_forest(case in case(), seed: u64) {
        let (data, options) = (case.data(), ForestOptions::new().trees(6).seed(seed));
        let parts = [0..2, 2..6].map(|members| options.grow_members(&data, members).unwrap());
        let mut forester = Forester::new(options.clone(), &data);
        prop_assert_eq!(&parts, &[0..2, 2..6].map(|members| forester.grow(members).unwrap()));
        prop_assert_eq!(options.assemble(&data, parts.concat()), options.fit(&data).unwrap());
    }

    #[test]
    fn a_row_without_weight_changes_no_tree(mut case in case()) {
        let options = ForestOptions::new().trees(4).criterion(case.criterion);
        let fewer = options.fit(&case.select((0..case.rows.len()).step_by(2)).data()).unwrap();
        case.weights.iter_mut().skip(1).step_by(2).for_each(|weight| *weight = 0.0);
        let zeroed = options.fit(&case.data()).unwrap();
        for (zeroed, fewer) in zeroed.trees().iter().zip(fewer.trees()) {
            prop_assert_eq!(zeroed.rules(), fewer.rules());
        }
    }
}

#[test]
fn a_bagged_tree_is_the_tree_of_its_bag() {
    let data = ring(300, 3, 1);
    let options = ForestOptions::new().trees(3).max_depth(2).max_features(MaxFeatures::All);
    for (member, tree) in options.fit(&data).unwrap().trees().iter().enumerate() {
        let bag: Vec<f64> = options.bag(&data, member).into_iter().map(f64::from).collect();
        assert_eq!(bag.iter().sum::<f64>(), 300.0);
        let alone = TreeOptions::new().max_depth(2).fit(&data.clone().with_weights(bag).unwrap());
        assert_eq!(tree, &alone.unwrap().trees()[0]);
    }
}

#[test]
fn a_forest_averages_its_trees() {
    let data = ring(200, 2, 2);
    let forest = ForestOptions::new().trees(7).max_depth(4).fit(&data).unwrap();
    let mean = |row| forest.trees().iter().map(|tree| tree.leaf(row).value()[1]).sum::<f64>() / 7.0;
    let expected: Vec<f64> = data.table().rows().map(mean).flat_map(|p| [1.0 - p, p]).collect();
    assert_close(forest.predict(data.table()).unwrap().values(), &expected, 1e-12);
}

#[test]
fn the_out_of_bag_score_foretells_the_test_score() {
    let forest = ForestOptions::new().trees(60).fit(&ring(2000, 4, 3)).unwrap();
    let tested = forest.evaluate(&ring(4000, 4, 4)).unwrap().accuracy().unwrap();
    assert!(tested > 0.88);
    assert_close(&[forest.oob_score().unwrap()], &[tested], 0.02);
}

/// Many constant columns make the grower sort on demand, and draw on past them.
#[test]
fn one_useful_column_among_constant_ones_gives_the_same_trees() {
    let noisy = ring(500, 2, 5);
    let value = |x: f64| if x > 0.9 { f64::NAN } else { (x * 200.0).round() };
    let with_columns = |columns: usize| {
        let rows =
            noisy.table().column(0).map(|x| [vec![value(x)], vec![1.0; columns - 1]].concat());
        let labels = (0..noisy.len()).map(|row| noisy.target_of(row));
        let data = Dataset::classification(Table::from_rows(rows).unwrap(), labels).unwrap();
        ForestOptions::new().trees(5).max_features(MaxFeatures::Count(1)).fit(&data).unwrap()
    };
    assert_eq!(with_columns(30).trees(), with_columns(1).trees());
}

#[test]
fn a_forest_on_a_large_table_sends_its_rows_where_it_counted_them() {
    let data = ring(27_000, 20, 4);
    let options = ForestOptions::new().trees(1).max_depth(7);
    let (model, bag) = (options.fit(&data).unwrap(), options.bag(&data, 0));
    let tree = &model.trees()[0];
    let mut weights = vec![0.0; tree.nodes().len()];
    for (row, drawn) in data.table().rows().zip(bag) {
        tree.path(row).for_each(|node| weights[node.index()] += f64::from(drawn));
    }
    assert_eq!(weights, tree.nodes().map(|node| node.weight()).collect::<Vec<_>>());
    assert!(tree.leaves() > 30);
}

use coppice::{Holdout, Setting, TreeOptions};

use super::giveaway::GiveawaysQuery;
use super::headline::HeadlineQuery;
use super::outline::OutlineQuery;
use super::setup::{HoldoutRule, TaskName};
use super::sheet::{ColumnKind, Piece};
use super::training::{AdvanceQuery, GrowTreesQuery, Progress, TakeTreesQuery};
use super::understand::ResidualsQuery;
use super::{Question, Setup};
use crate::Lab;

const ROWS: usize = 300;
const DAY: f64 = 86_400_000.0;

type Cell<'a> = &'a dyn Fn(usize) -> f64;

/// A worker that holds a ward, a day from 2024-01-01 on, a dose, whether it is past day 59,
/// and a level with many digits.
fn worker() -> Lab {
    let mut lab = Lab::default();
    let late = |row: usize| if row % 50 == 49 { f64::NAN } else { f64::from(row > 59) };
    let columns: [(_, _, Cell); 5] = [
        ("ward", ColumnKind::Numeric, &|row| (row % 10) as f64),
        ("day", ColumnKind::Date, &|row| (19_723 + row) as f64 * DAY),
        ("dose", ColumnKind::Numeric, &|row| (row * 37 % 101 + row / 3) as f64),
        ("late", ColumnKind::Numeric, &late),
        ("level", ColumnKind::Numeric, &|row| (row as f64).sin()),
    ];
    for (column, (name, kind, value)) in columns.into_iter().enumerate() {
        for rows in [0..100, 100..ROWS] {
            let values = rows.flat_map(|row| value(row).to_le_bytes()).collect();
            let (name, levels) = (name.into(), Vec::new());
            Piece { table: 1, column, name, kind, levels, values }.run(&mut lab).unwrap();
        }
    }
    lab
}

fn setup(features: &[usize], options: &[(&str, Setting)]) -> Setup {
    let question = Question {
        table: 1,
        target: 3,
        features: features.to_vec(),
        task: TaskName::Classification,
        holdout: HoldoutRule::Random,
        test_share: 0.25,
        seed: 1,
    };
    let options = options.iter().map(|(name, value)| (name.to_string(), value.clone())).collect();
    Setup { question, options, prune: false, edits: Vec::new() }
}

/// Has a helper grow the later trees, before the keeper grows the first two.
fn shared(setup: &Setup) -> Lab {
    let (mut keeper, mut helper) = (worker(), worker());
    let advance = AdvanceQuery { setup: setup.clone(), rounds: 0 };
    let Progress::Trees { done: 0, total } = advance.run(&mut keeper).unwrap() else { panic!() };
    let grow = |first, count, keep| GrowTreesQuery { setup: setup.clone(), first, count, keep };
    let trees = grow(2, total - 2, false).run(&mut helper).unwrap().0;
    TakeTreesQuery { setup: setup.clone(), first: 2, trees }.run(&mut keeper).unwrap();
    grow(0, 2, true).run(&mut keeper).unwrap();
    assert_eq!(advance.run(&mut keeper).unwrap(), Progress::Nothing);
    keeper
}

#[test]
fn a_shared_forest_is_the_engines_own() {
    for switch in [("split", "axis"), ("routing", "soft"), ("leaf", "linear")] {
        let options =
            [("model", "forest".into()), ("trees", 5.into()), (switch.0, switch.1.into())];
        let setup = setup(&[0, 2], &options);
        let fitted = shared(&setup).fitted(&setup).unwrap();
        let whole = setup.model_options().unwrap().fit(&fitted.split.train).unwrap();
        assert_eq!(fitted.model.trees(), whole.trees());
        let scored = whole.evaluate(&fitted.split.test).unwrap();
        assert_eq!(fitted.evaluation().unwrap().predicted(), scored.predicted());
    }
}

#[test]
fn a_shared_cross_validation_prunes_as_one_worker_does() {
    let setup = Setup { prune: true, ..setup(&[0, 2], &[]) };
    let fitted = shared(&setup).fitted(&setup).unwrap();
    let train = &fitted.split.train;
    let curve = TreeOptions::new().pruning_curve(train, &Holdout::folds(train, 5, 1).unwrap());
    let leaves = fitted.model.tree().unwrap().leaves();
    let curve = curve.unwrap();
    assert!((curve.simplest().step.leaves..=curve.best().step.leaves).contains(&leaves));
    assert_eq!(fitted.model, worker().fitted(&setup).unwrap().model);
    assert!(1 < leaves && leaves < fitted.pruned.unwrap().grown_leaves);
}

#[test]
fn boosting_in_steps_is_boosting_at_once() {
    let setup = setup(&[0, 2], &[("model", "boost".into()), ("rounds", 5.into())]);
    let (mut lab, step) = (worker(), AdvanceQuery { setup: setup.clone(), rounds: 3 });
    assert_eq!(step.run(&mut lab).unwrap(), Progress::Rounds { done: 3, total: 5 });
    assert_eq!(step.run(&mut lab).unwrap(), Progress::Nothing);
    assert_eq!(lab.fitted(&setup).unwrap().model, worker().fitted(&setup).unwrap().model);
}

#[test]
fn rows_without_a_target_are_dropped() {
    let view = HeadlineQuery { setup: setup(&[2], &[]) }.run(&mut worker()).unwrap();
    assert_eq!(view.train_rows + view.test_rows, 294);
    assert_eq!(view.commonest.as_deref(), Some("1"));
    assert!((view.baseline.value - 235.0 / 294.0).abs() < 0.015);
}

#[test]
fn a_perfect_model_clearly_leads_the_baseline_and_a_lone_leaf_does_not() {
    let mut setup = setup(&[1], &[]);
    let view = HeadlineQuery { setup: setup.clone() }.run(&mut worker()).unwrap();
    assert!((view.lead.value - (view.score.value - view.baseline.value)).abs() < 1e-12);
    assert!(view.lead.interval[0] > 0.0);
    setup.options.insert("maxDepth".into(), 0.into());
    let [low, high] = HeadlineQuery { setup }.run(&mut worker()).unwrap().lead.interval;
    assert!(low < 0.0 && low == -high);
}

#[test]
fn the_residuals_fill_their_histogram_from_end_to_end() {
    let mut setup = setup(&[1], &[]);
    (setup.question.target, setup.question.task) = (2, TaskName::Regression);
    // Doses rise with time, so the latest are all but always higher than predicted.
    setup.question.holdout = HoldoutRule::Time(1);
    setup.options.insert("maxDepth".into(), 0.into());
    let view = ResidualsQuery { setup }.run(&mut worker()).unwrap();
    assert_eq!(view.counts.iter().sum::<f64>(), view.rows as f64);
    assert!(view.centres.contains(&0.0) && view.counts[view.counts.len() - 1] > 0.0);
    assert!(view.centres[0] > -view.centres[view.centres.len() - 1] / 2.0);
}

#[test]
fn groups_stay_together_and_the_latest_rows_are_tested() {
    let question = |holdout| Question { holdout, ..setup(&[2], &[]).question };
    let rows = &worker().split(&question(HoldoutRule::Group(0))).unwrap().rows;
    assert!(rows.test.iter().all(|test| rows.train.iter().all(|train| train % 10 != test % 10)));
    let rows = &worker().split(&question(HoldoutRule::Time(1))).unwrap().rows;
    assert!(rows.train.iter().max() < rows.test.iter().min());
}

#[test]
fn a_threshold_on_dates_is_a_date() {
    let mut setup = setup(&[1], &[]);
    setup.question.holdout = HoldoutRule::Time(1);
    let tree = OutlineQuery { setup }.run(&mut worker()).unwrap().tree;
    assert_eq!(tree.nodes[0].question.as_deref(), Some("day ≤ 2024-02-29?"));
}

#[test]
fn a_printed_threshold_sends_test_rows_where_the_model_does() {
    let fitted = worker().fitted(&setup(&[4], &[])).unwrap();
    let tree = fitted.model.tree().unwrap();
    let view = fitted.tree_view(tree).unwrap();
    assert!(tree.leaves() > 20);
    for row in fitted.split.test.table().rows() {
        for (node, rule) in tree.path(row).filter_map(|node| Some((node, node.rule()?))) {
            let question = view.nodes[node.index()].question.as_ref().unwrap().replace('−', "-");
            let printed: f64 = question["level ≤ ".len()..question.len() - 1].parse().unwrap();
            assert_eq!(row[0] <= printed, rule.branch(row) == 0, "{question}");
        }
    }
}

#[test]
fn only_the_column_that_decides_the_target_gives_it_away() {
    let question = setup(&[0, 2, 1], &[]).question;
    let mut lab = worker();
    assert_eq!(GiveawaysQuery { question }.run(&mut lab).unwrap(), [1]);
}

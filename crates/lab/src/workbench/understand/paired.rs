//! Two models compared row for row, since hard rows are hard for both.

use coppice::{Dataset, Evaluation};

use super::largest;
use crate::Result;
use crate::workbench::headline::HeldOutScore;

/// The normal quantile of a 95% interval.
const Z: f64 = 1.96;

/// The accuracy lost, or the RMSE added, by not taking the rival. Its interval is from the rows'
/// own differences, and so is narrower than the two scores' suggest.
pub fn shortfall(test: &Dataset, own: &Evaluation, rival: &Evaluation) -> Result<HeldOutScore> {
    let (score, rival_score) = (HeldOutScore::of(own)?, HeldOutScore::of(rival)?);
    let width = test.classes().len();
    // How far a row moves a score: by the delta method for the root of a mean square.
    let pull = |evaluation: &Evaluation, rmse: f64, row: usize| {
        let (predicted, truth) = (evaluation.predicted(), test.target_of(row));
        match width {
            0 if rmse == 0.0 => 0.0,
            0 => (truth - predicted[row]) / rmse * (truth - predicted[row]) / 2.0,
            _ => f64::from(largest(&predicted[row * width..][..width]) as f64 != truth),
        }
    };
    let difference = |row| pull(own, score.value, row) - pull(rival, rival_score.value, row);
    let (sum, squares) = (0..test.len())
        .map(difference)
        .fold((0.0, 0.0), |(sum, squares), one| (sum + one, squares + one * one));
    let rows = test.len() as f64;
    Ok(match width {
        0 => {
            let value = score.value - rival_score.value;
            HeldOutScore { value, interval: around(value, sum, squares, rows) }
        }
        // Agresti and Min (2005) add half a row to each of the four ways to agree or differ,
        // so that two models which agree on a few rows are not called exactly equal.
        _ => HeldOutScore {
            value: sum / rows,
            interval: around(sum / (rows + 2.0), sum, squares + 1.0, rows + 2.0),
        },
    })
}

/// A normal interval as wide as that of the mean of some numbers, from their sums.
fn around(centre: f64, sum: f64, squares: f64, count: f64) -> [f64; 2] {
    let reach = Z * (squares - sum * sum / count).max(0.0).sqrt() / count;
    [centre - reach, centre + reach]
}

#[cfg(test)]
mod tests {
    use coppice::Table;

    use super::*;
    use crate::random::{generator, normal};

    fn shortfall(test: &Dataset, own: Vec<f64>, rival: Vec<f64>) -> HeldOutScore {
        let [own, rival] = [own, rival].map(|answers| Evaluation::new(test, answers).unwrap());
        super::shortfall(test, &own, &rival).unwrap()
    }

    fn blank(rows: usize) -> Table {
        Table::from_values(vec![0.0; rows], 1).unwrap()
    }

    #[test]
    fn only_rows_on_which_models_differ_widen_the_interval() {
        let test = Dataset::classification(blank(98), (0..98).map(|row| row == 97)).unwrap();
        let wrong_on = |rows: std::ops::Range<usize>| {
            (0..98)
                .flat_map(|row| if rows.contains(&row) { [0.0, 1.0] } else { [1.0, 0.0] })
                .collect()
        };
        // 12 rows against 2: 10/100 ± 1.96 √(15 − 10²/100) / 100.
        let HeldOutScore { value, interval } = shortfall(&test, wrong_on(0..30), wrong_on(12..32));
        assert_eq!(value, 10.0 / 98.0);
        assert!((interval[0] - 0.026_66).abs() < 1e-5 && (interval[1] - 0.173_34).abs() < 1e-5);
    }

    #[test]
    fn the_interval_for_added_rmse_holds_the_truth_19_times_in_20() {
        let mut rng = generator(1_u32);
        let test = Dataset::regression(blank(300), vec![0.0; 300]).unwrap();
        let holds = |_: &usize| {
            let mut noise = || normal(&mut rng);
            let rival: Vec<f64> = (0..300).map(|_| 4.0 * noise()).collect();
            let own = rival.iter().map(|miss| miss + 3.0 * noise()).collect();
            let [low, high] = shortfall(&test, own, rival).interval;
            (low..high).contains(&1.0)
        };
        assert!((930..=970).contains(&(0..1000).filter(holds).count()));
    }
}

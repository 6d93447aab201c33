//! A rule as a question, and its branches as answers.

use coppice::{Feature, Rule};

use super::leeway::{Leeway, within_share};

/// How a figure words its thresholds, for instance with units.
pub trait Wording {
    /// The question whose "yes" is `feature <= threshold`. The threshold is already shortened.
    fn at_most(&self, feature: &Feature, threshold: f64) -> String;

    /// Whether dropping digits makes this feature's thresholds easier to read.
    fn shortens(&self, _: &Feature) -> bool {
        true
    }

    /// Whether a reader may work a weighted sum out, rather than see its line drawn.
    fn sums_are_followed(&self) -> bool {
        false
    }
}

/// "width ≤ 1.75?"
pub struct Plain;

impl Wording for Plain {
    fn at_most(&self, feature: &Feature, threshold: f64) -> String {
        format!("{} ≤ {}?", feature.name, printed(threshold))
    }
}

/// A number with all its digits.
pub fn printed(number: f64) -> String {
    let digits = match number.abs() {
        0.0 | 1e-5..1e15 => format!("{number}"),
        _ => format!("{number:e}"),
    };
    digits.replace('-', "−")
}

/// The threshold with as few digits as still part `below` from `above`. A short one stays whole.
pub fn short_threshold(threshold: f64, [below, above]: [f64; 2]) -> f64 {
    let with_digits = |digits| coppice::round_to_digits(threshold, digits);
    if with_digits(5) == threshold {
        return threshold;
    }
    (2..17).map(with_digits).find(|&short| below <= short && short < above).unwrap_or(threshold)
}

/// Whether the names are letters, as on a toy plane, whose labels have little room.
fn are_letters(terms: &[(&str, f64)]) -> bool {
    terms.iter().all(|(name, _)| name.chars().nth(1).is_none())
}

/// A number in a formula. Columns come in any units, so a small weight may count for much.
pub(super) fn rounded(value: f64, terms: &[(&str, f64)]) -> f64 {
    let (digits, hundredths_from) = if are_letters(terms) { (1, 0.01) } else { (4, 10.0) };
    if value == 0.0 || value.abs() >= hundredths_from {
        return (value * 100.0).round_ties_even() / 100.0 + 0.0;
    }
    coppice::round_to_digits(value, digits)
}

/// "x − 0.5y + 2" or "age − 0.0125 × mass". A term without a name is a constant.
pub(super) fn weighted_sum(terms: &[(&str, f64)], round: &dyn Fn(f64) -> f64) -> String {
    let mut sum = String::new();
    for &(name, weight) in terms {
        let signs = if sum.is_empty() { ["", "−"] } else { [" + ", " − "] };
        let size = printed(round(weight.abs()));
        let factor = match name {
            "" => size,
            _ if size == "1" => String::new(),
            _ if are_letters(terms) && !size.contains('e') => size,
            _ => size + " × ",
        };
        sum += &format!("{}{factor}{name}", signs[usize::from(weight < 0.0)]);
    }
    sum
}

/// A rule's question and its branches' answers.
pub fn describe(
    rule: &Rule,
    leeway: Leeway,
    features: &[Feature],
    wording: &dyn Wording,
) -> (String, Vec<String>) {
    let yes_no = || vec!["yes".into(), "no".into()];
    match *rule {
        Rule::Threshold { feature, threshold, .. } => {
            let feature = &features[feature];
            let short = wording.shortens(feature).then(|| short_threshold(threshold, leeway.gap));
            (wording.at_most(feature, short.unwrap_or(threshold)), yes_no())
        }
        Rule::Oblique { ref terms, threshold, .. } => {
            let largest = terms.iter().fold(0.0, |largest: f64, term| largest.max(term.1.abs()));
            let named = |&(at, weight): &(usize, f64)| (&*features[at].name, weight / largest);
            let terms: Vec<_> = terms.iter().map(named).collect();
            let round = |number| match wording.sums_are_followed() {
                true => within_share(number, leeway.share),
                false => rounded(number, &terms),
            };
            let sum = Feature::numeric(weighted_sum(&terms, &round));
            (Plain.at_most(&sum, round(threshold / largest)), yes_no())
        }
        Rule::Present { feature } => (format!("{} known?", features[feature].name), yes_no()),
        Rule::Levels { feature, .. } => {
            let answer = |names: Vec<&str>| {
                if names.is_empty() { "missing".into() } else { names.join(", ") }
            };
            let answers = rule.level_names(features).into_iter().map(answer).collect();
            (format!("{}?", features[feature].name), answers)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_weight_keeps_its_digits() {
        let weighted_sum = |terms: &[_]| weighted_sum(terms, &|number| rounded(number, terms));
        let sum = weighted_sum(&[("bill", 1.0), ("mass", -0.001_234_56), ("", 1234.567)]);
        assert_eq!(sum, "bill − 0.001235 × mass + 1234.57");
        assert_eq!(weighted_sum(&[("x", -0.534), ("y", 0.0032), ("", 1.0)]), "−0.53x + 0.003y + 1");
        assert_eq!(weighted_sum(&[("x", 0.999), ("y", 2e-9)]), "x + 2e−9 × y");
    }

    #[test]
    fn a_threshold_shortens_only_as_far_as_keeps_rows_on_their_sides() {
        assert_eq!(short_threshold(0.312_345_6, [0.2, 0.4]), 0.31);
        assert_eq!(short_threshold(0.312_345_6, [0.3122, 0.3124]), 0.3123);
        assert_eq!(short_threshold(2.45, [1.9, 3.0]), 2.45);
    }
}

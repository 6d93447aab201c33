//! A rule as a question, and its branches as answers.

use coppice::{Feature, Rule};

use super::Leeway;
use super::sum::Sum;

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

    /// A feature's name in a weighted sum.
    fn term(&self, feature: &Feature) -> String {
        name_of(feature)
    }
}

/// "width ≤ 1.75?"
pub struct Plain;

impl Wording for Plain {
    fn at_most(&self, feature: &Feature, threshold: f64) -> String {
        format!("{} ≤ {}?", name_of(feature), printed(threshold))
    }
}

/// A feature's name in a rule. A heading such as 2024 is quoted, or it would pass for a number.
pub fn name_of(Feature { name, .. }: &Feature) -> String {
    let is_number = name.bytes().all(|byte| byte.is_ascii_digit() || b".,-".contains(&byte));
    if is_number { format!("“{name}”") } else { name.clone() }
}

/// What a question such as "width ≤ 1.75?" compares, and with what limit.
pub fn compared(question: &str) -> Option<(&str, &str)> {
    question.strip_suffix('?')?.rsplit_once(" ≤ ")
}

/// What holds on one branch of such a question.
pub fn comparison_on(branch: usize, question: &str) -> Option<String> {
    compared(question).map(|(subject, limit)| format!("{subject} {} {limit}", ["≤", ">"][branch]))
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
            let term =
                |&(at, weight): &(usize, f64)| (wording.term(&features[at]), weight / largest);
            let share = wording.sums_are_followed().then_some(leeway.share);
            let sum = Sum { terms: terms.iter().map(term).collect(), share };
            (format!("{} ≤ {}?", sum.print(), printed(sum.round(threshold / largest))), yes_no())
        }
        Rule::Present { feature } => (format!("{} known?", name_of(&features[feature])), yes_no()),
        Rule::Levels { feature, .. } => {
            let answer = |names: Vec<&str>| {
                if names.is_empty() { "missing".into() } else { names.join(", ") }
            };
            let answers = rule.level_names(features).into_iter().map(answer).collect();
            (format!("{}?", name_of(&features[feature])), answers)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_threshold_shortens_only_as_far_as_keeps_rows_on_their_sides() {
        assert_eq!(short_threshold(0.312_345_6, [0.2, 0.4]), 0.31);
        assert_eq!(short_threshold(0.312_345_6, [0.3122, 0.3124]), 0.3123);
        assert_eq!(short_threshold(2.45, [1.9, 3.0]), 2.45);
    }
}

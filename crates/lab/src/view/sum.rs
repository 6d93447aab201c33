//! A weighted sum in print: an oblique rule's, or a linear leaf's.

use coppice::round_to_digits;

use super::printed;

/// With fewer, a weight would hardly be worth printing.
const FEWEST_DIGITS: u8 = 3;
/// A float holds no more.
const MOST_DIGITS: u8 = 15;

pub(super) struct Sum {
    /// Names and weights. A term without a name is a constant.
    pub terms: Vec<(String, f64)>,
    /// By what share of itself a number may change in print. Without it the sum only labels a line
    /// on a toy plane, where there is little room.
    pub share: Option<f64>,
}

impl Sum {
    pub fn round(&self, number: f64) -> f64 {
        match self.share {
            Some(share) => {
                let is_enough = |&digits: &u8| 5.0 * libm::exp10(-f64::from(digits)) < share;
                let digits = (FEWEST_DIGITS..=MOST_DIGITS).find(is_enough);
                digits.map_or(number, |digits| round_to_digits(number, digits))
            }
            None if number != 0.0 && number.abs() < 0.01 => round_to_digits(number, 1),
            None => (number * 100.0).round_ties_even() / 100.0 + 0.0,
        }
    }

    /// "age − 0.0125 × mass", or as a label "x − 0.5y + 2".
    pub fn print(&self) -> String {
        let mut sum = String::new();
        for (name, weight) in &self.terms {
            let signs = if sum.is_empty() { ["", "−"] } else { [" + ", " − "] };
            let size = printed(self.round(weight.abs()));
            let factor = match name.as_str() {
                "" => size,
                _ if size == "1" => String::new(),
                _ if self.share.is_none() && !size.contains('e') => size,
                _ => size + " × ",
            };
            sum += &format!("{}{factor}{name}", signs[usize::from(*weight < 0.0)]);
        }
        sum
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn print(terms: &[(&str, f64)], share: Option<f64>) -> String {
        Sum { terms: terms.iter().map(|&(name, weight)| (name.into(), weight)).collect(), share }
            .print()
    }

    #[test]
    fn a_small_weight_keeps_its_digits() {
        let terms = [("bill", 1.0), ("e", -0.001_234_56), ("", 1234.567)];
        assert_eq!(print(&terms, Some(0.001)), "bill − 0.001235 × e + 1235");
        assert_eq!(print(&[("x", -0.534), ("y", 0.0032), ("", 1.0)], None), "−0.53x + 0.003y + 1");
        assert_eq!(print(&[("x", 0.999), ("y", 2e-9)], None), "x + 2e−9 × y");
    }
}

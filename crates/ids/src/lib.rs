//! Guesses whether a column only names its rows. The file reader and the workbench both ask, and
//! are in different wasm modules.

/// In fewer rows, values differ by chance.
const FEWEST_IDS: usize = 12;
/// So many different numbers under an ID's heading are IDs, however often each repeats.
const PLENTY: usize = 1000;
const ID_WORDS: [&str; 5] = ["id", "uuid", "guid", "mrn", "identifier"];
/// After other words, these as often name a measurement.
const LONE_ID_WORDS: [&str; 4] = ["key", "index", "row", "serial"];

/// For a column in which `present` rows hold `distinct` categories.
pub fn categories_are_ids(heading: &str, distinct: usize, present: usize) -> bool {
    let tenths = if is_named_as_id(heading) { 1 } else { 9 };
    distinct >= FEWEST_IDS && 10 * distinct >= tenths * present
}

/// For a column of numbers, with NaN for missing.
pub fn numbers_are_ids(heading: &str, values: &[f64]) -> bool {
    let known = || values.iter().copied().filter(|value| !value.is_nan());
    let (mut present, mut low, mut high) = (0, f64::INFINITY, f64::NEG_INFINITY);
    for value in known() {
        if value != value.floor() {
            return false;
        }
        (present, low, high) = (present + 1, low.min(value), high.max(value));
    }
    let named = is_named_as_id(heading);
    let years = low >= 1800.0 && high <= 2200.0;
    let may_number_rows = (present as f64 - 1.0..1.25 * present as f64).contains(&(high - low))
        && (named || present >= FEWEST_IDS)
        && !years;
    if !named && !may_number_rows {
        return false;
    }
    let mut sorted: Vec<f64> = known().collect();
    sorted.sort_unstable_by(f64::total_cmp);
    sorted.dedup();
    let distinct = sorted.len();
    may_number_rows && distinct == present
        || named && distinct >= present.div_ceil(10).clamp(FEWEST_IDS, PLENTY)
}

/// Whether a heading ends in a word such as "id": "patient_id" and "PatientID", but not "lipid".
fn is_named_as_id(heading: &str) -> bool {
    let mut words = heading.rsplit(|letter: char| !letter.is_alphanumeric());
    let last = words.find(|word| !word.is_empty()).unwrap_or_default();
    let before_suffix = last.strip_suffix("Id").or(last.strip_suffix("ID"));
    before_suffix.is_some_and(|stem| stem.ends_with(char::is_lowercase))
        || ID_WORDS.iter().any(|word| word.eq_ignore_ascii_case(last))
        || LONE_ID_WORDS.iter().any(|word| word.eq_ignore_ascii_case(heading))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn are_ids(heading: &str, value: fn(u32) -> u32) -> bool {
        numbers_are_ids(heading, &(0..200).map(|row| f64::from(value(row))).collect::<Vec<_>>())
    }

    #[test]
    fn ids_are_told_from_measurements() {
        assert!(are_ids("n", |row| 1001 + row * 7 % 200));
        assert!(are_ids("PatientID", |row| row / 3 * 977));
        assert!(are_ids("patient id", |row| row * 977));
        assert!(!are_ids("ward_id", |row| row % 15));
        assert!(!are_ids("pulse", |row| row / 2 * 2 + row / 100));
        assert!(!are_ids("year", |row| 1820 + row));
        for heading in ["lipid", "LIPID", "body mass index", "income"] {
            assert!(!are_ids(heading, |row| row * 977), "{heading}");
        }
        assert!(!numbers_are_ids("id", &[f64::NAN; 20]));
    }

    #[test]
    fn categories_may_repeat_more_under_an_ids_heading() {
        assert!(categories_are_ids("name", 90, 100) && !categories_are_ids("name", 89, 100));
        assert!(categories_are_ids("mrn", 20, 200) && !categories_are_ids("mrn", 19, 200));
        assert!(!categories_are_ids("name", 11, 11));
    }
}

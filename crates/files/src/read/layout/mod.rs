//! Finds the table among a file's rows, and checks its size before any cell is parsed.

mod survey;

use super::header::{Shape, spell};
use super::notes::{Notes, numbered, quote};
use super::rows::Row;
use super::source::Source;
use super::votes::Votes;
use super::words::{self, TYPED};
use super::{
    Decimal, Header, MAX_COLUMNS, PreviewRow, ReadError, ReadOptions, Result, delimiter, number,
};

const SAMPLE_ROWS: usize = 60;
const PREVIEW_ROWS: usize = 30;

pub struct Layout {
    pub header: Header,
    /// The numbers of the first and last rows of data.
    first: usize,
    pub last: usize,
    /// Rows between those that hold no data, in order.
    skipped: Vec<usize>,
    pub rows: usize,
    /// One for each column, empty where the file gives none.
    pub headings: Vec<String>,
    /// The mark that the first rows suggest.
    pub decimal: Decimal,
    pub preview: Vec<PreviewRow>,
}

impl Layout {
    pub fn find(source: &Source, options: &ReadOptions, notes: &mut Notes) -> Result<Self> {
        let sample = sample(source, options)?;
        let shape = Shape::of(&sample, options);
        let (top, has_header) = match options.header {
            None => shape.top(notes),
            Some(Header::None) => (shape.top(notes).0, false),
            Some(Header::Row(number)) => {
                let refusal = || {
                    ReadError::BadOption(format!(
                        "row {number} is empty, so it cannot be the header"
                    ))
                };
                (sample.iter().find(|row| row.row == number).ok_or_else(refusal)?, true)
            }
        };
        let mut layout = Self {
            header: if has_header { Header::Row(top.row) } else { Header::None },
            first: top.row + usize::from(has_header),
            last: options.last_row.unwrap_or(usize::MAX),
            skipped: Vec::new(),
            rows: 0,
            headings: Vec::new(),
            decimal: options.decimal.unwrap_or_else(|| likely_decimal(&sample)),
            preview: sample.iter().take(PREVIEW_ROWS).map(as_written).collect(),
        };
        note_skipped(sample.iter().filter(|row| row.row < top.row), "above the table", notes);
        let mut below =
            sample[sample.partition_point(|row| row.row < layout.first)..].iter().peekable();
        if has_header {
            layout.headings =
                top.cells.iter().map(|cell| words::normal(words::trim(cell))).collect();
            let units = below.next_if(|row| shape.is_subheading(row));
            note_skipped(units.into_iter(), "under the header", notes);
            layout.first = units.map_or(layout.first, |row| row.row + 1);
            let is_one_longer = |row: &PreviewRow| {
                row.cells.len() == top.cells.len() + 1
                    && row.cells.last().is_some_and(|cell| !cell.is_empty())
            };
            if !source.is_sheet()
                && below.peek().is_some()
                && below.all(is_one_longer)
                && shape.is_unique(0, top)
            {
                notes.say(
                    "The header is one cell short, so the first column was taken to name the rows."
                        .into(),
                );
                layout.headings.insert(0, String::new());
            }
        } else {
            notes.say("There is no header, so the columns were numbered.".into());
            let mut widths: Vec<usize> = below.map(|row| row.cells.len()).collect();
            widths.sort_unstable();
            layout.headings.resize(widths[widths.len() / 2], String::new());
        }
        layout.survey(source, &shape, top, options, notes)?;
        Ok(layout)
    }

    /// Visits each row of data.
    pub fn each_row(&self, source: &Source, mut visit: impl FnMut(Row)) -> Result<()> {
        let mut rows = source.rows();
        while let Some(row) = rows.next()? {
            if row.number >= self.first && self.skipped.binary_search(&row.number).is_err() {
                visit(row);
            }
            if row.number == self.last {
                break;
            }
        }
        Ok(())
    }
}

/// The first rows, and those from a chosen header on.
fn sample(source: &Source, options: &ReadOptions) -> Result<Vec<PreviewRow>> {
    let start = if let Some(Header::Row(number)) = options.header { number } else { 0 };
    let declaration =
        usize::from(delimiter::declared(&source.text).is_some() && !source.is_sheet());
    let (mut rows, mut sample) = (source.rows(), Vec::new());
    let mut wanted = SAMPLE_ROWS;
    while wanted > 0
        && let Some(row) = rows.next()?
    {
        if row.number > declaration && (row.number >= start || sample.len() < PREVIEW_ROWS) {
            sample.push(owned(row)?);
            wanted -= usize::from(row.number >= start);
        }
    }
    if sample.is_empty() { Err(ReadError::Empty) } else { Ok(sample) }
}

fn owned(row: Row) -> Result<PreviewRow> {
    if row.width() > MAX_COLUMNS {
        return Err(ReadError::TooManyColumns);
    }
    Ok(PreviewRow { row: row.number, cells: row.cells().map(String::from).collect() })
}

fn as_written(row: &PreviewRow) -> PreviewRow {
    let cells = row.cells.iter().map(|cell| cell.trim_start_matches(TYPED).into());
    PreviewRow { row: row.row, cells: cells.collect() }
}

fn likely_decimal(sample: &[PreviewRow]) -> Decimal {
    let mut votes = Votes::default();
    for cell in sample.iter().flat_map(|row| &row.cells) {
        votes.add(cell, number::parse(cell).map_or([None; 2], |number| number.readings));
    }
    Decimal::BOTH[votes.winner().unwrap_or(0)]
}

fn note_skipped<'a>(rows: impl Iterator<Item = &'a PreviewRow>, place: &str, notes: &mut Notes) {
    let rows: Vec<&PreviewRow> = rows.collect();
    if let Some(first) = rows.first() {
        let numbers = numbered("row", &rows.iter().map(|row| row.row).collect::<Vec<_>>());
        notes.say(format!("Skipped {numbers} {place}, starting {}.", quote(&spell(first))));
    }
}

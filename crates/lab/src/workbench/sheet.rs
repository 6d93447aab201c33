//! A table as the page hands it over.

use coppice::{Column, Feature, Table};
use serde::Deserialize;
use time::{OffsetDateTime, Time};
use ts_rs::TS;

use crate::view::{Plain, Wording, name_of};
use crate::{Error, Lab, Result, count_within};

const DAY: f64 = 86_400_000.0;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum ColumnKind {
    Numeric,
    Date,
    Categorical,
}

#[derive(Debug, Default)]
pub struct Sheet {
    pub id: u32,
    pub columns: Vec<Column>,
    pub kinds: Vec<ColumnKind>,
}

/// The next stretch of a column. A table comes in pieces so that the page never stalls on a copy.
#[derive(Deserialize, TS)]
pub struct Piece {
    /// A new table replaces the last.
    pub table: u32,
    pub column: usize,
    pub name: String,
    pub kind: ColumnKind,
    pub levels: Vec<String>,
    /// The bytes of doubles.
    #[serde(with = "serde_bytes")]
    #[ts(type = "Uint8Array")]
    pub values: Vec<u8>,
}

impl Piece {
    pub fn run(self, lab: &mut Lab) -> Result<()> {
        let sheet = lab.bench().sheet_to_fill(self.table);
        if count_within("column", self.column, 0..=sheet.columns.len())? == sheet.columns.len() {
            let levels = (self.kind == ColumnKind::Categorical).then(Vec::new);
            let feature = Feature { name: self.name, levels };
            sheet.columns.push(Column { feature, values: Vec::new() });
            sheet.kinds.push(self.kind);
        }
        let Column { feature, values } = &mut sheet.columns[self.column];
        values.reserve_exact(self.values.len() / 8);
        values.extend(self.values.as_chunks().0.iter().map(|&bytes| f64::from_le_bytes(bytes)));
        if let Some(levels) = &mut feature.levels {
            levels.extend(self.levels);
        }
        Ok(())
    }
}

impl Sheet {
    pub fn column(&self, index: usize) -> Result<&Column> {
        self.columns.get(index).ok_or_else(|| Error::Refused(format!("there is no column {index}")))
    }

    /// Some rows of some columns.
    pub fn table(&self, columns: &[usize], rows: &[usize]) -> Result<Table> {
        let columns: Vec<_> = columns.iter().map(|&at| self.column(at)).collect::<Result<_>>()?;
        let mut values = Vec::with_capacity(rows.len() * columns.len());
        for &row in rows {
            values.extend(columns.iter().map(|column| column.values[row]));
        }
        Ok(Table::new(columns.iter().map(|column| column.feature.clone()).collect(), values)?)
    }

    /// How to word thresholds on these columns, with dates as dates.
    pub fn wording(&self) -> Dates {
        let columns = self.columns.iter().zip(&self.kinds);
        let dates = columns.filter(|&(_, &kind)| kind == ColumnKind::Date).map(|(column, _)| {
            (column.feature.name.clone(), column.values.iter().any(|time| (time % DAY).abs() > 0.0))
        });
        Dates(dates.collect())
    }
}

/// The names of the columns of dates, each with whether it has times of day.
#[derive(Debug)]
pub struct Dates(Vec<(String, bool)>);

impl Dates {
    /// A value of a column of dates, rounded down to what the column can tell apart.
    pub fn print(&self, feature: &Feature, value: f64) -> Option<String> {
        let &(_, timed) = self.0.iter().find(|(name, _)| *name == feature.name)?;
        let moment = OffsetDateTime::from_unix_timestamp((value / 1000.0).floor() as i64).ok()?;
        let (date, (hour, minute, second)) = (moment.date(), Time::as_hms(moment.time()));
        Some(match timed {
            true => format!("{date} {hour:02}:{minute:02}:{second:02}"),
            false => date.to_string(),
        })
    }
}

impl Wording for Dates {
    fn sums_are_followed(&self) -> bool {
        true
    }

    fn term(&self, feature: &Feature) -> String {
        name_of(feature) + self.print(feature, 0.0).map_or("", |_| " (ms since 1970)")
    }

    fn shortens(&self, feature: &Feature) -> bool {
        self.print(feature, 0.0).is_none()
    }

    fn at_most(&self, feature: &Feature, threshold: f64) -> String {
        match self.print(feature, threshold) {
            Some(date) => format!("{} ≤ {date}?", name_of(feature)),
            None => Plain.at_most(feature, threshold),
        }
    }
}

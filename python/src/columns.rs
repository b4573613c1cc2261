//! A tidy table on its way into a data frame.

use nomhtml::extract::{Tidy, parse_amounts};
use nomhtml::{Budget, LimitError};
use pyo3::prelude::*;

#[derive(IntoPyObject)]
enum Column {
    Texts(Vec<String>),
    Whole(Vec<i64>),
    /// A blank is NaN.
    Numbers(Vec<f64>),
}

pub struct Columns {
    header: Vec<String>,
    columns: Vec<Column>,
    /// The titles and notes that are in no row.
    notes: Vec<String>,
}

impl Columns {
    /// About how many bytes `text` takes as a `str` in a list.
    pub fn cost_of(text: &str) -> u64 {
        if text.len() > 1 { 56 + text.len() as u64 } else { 8 }
    }

    /// `separators` are those of thousands and of decimals. With neither, all values stay text.
    pub fn of(
        tidy: &Tidy<'_>,
        separators: (Option<char>, Option<char>),
        budget: &Budget,
    ) -> Result<Self, LimitError> {
        let flat = tidy.flat(budget)?;
        let mut columns = vec![Vec::new(); flat.header().len()];
        for row in flat.rows() {
            budget.memory(
                row.iter().map(|text| size_of::<String>() as u64 + Self::cost_of(text)).sum(),
            )?;
            columns.iter_mut().zip(row).for_each(|(column, text)| column.push(text.into_owned()));
        }
        Ok(Self {
            header: flat.header().to_vec(),
            columns: columns.into_iter().map(|texts| Column::of(texts, separators)).collect(),
            notes: flat.left_out().map(|value| value.text().into_owned()).collect(),
        })
    }

    pub fn into_frame(self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        py.import("nomhtml._tables")?
            .call_method1("data_frame", (self.header, self.columns, self.notes))
    }
}

impl Column {
    fn of(texts: Vec<String>, separators: (Option<char>, Option<char>)) -> Self {
        let (thousands, decimal) = match separators {
            (None, None) => return Self::Texts(texts),
            (Some('.'), None) => (Some('.'), ','),
            (thousands, decimal) => (thousands, decimal.unwrap_or('.')),
        };
        let Some(numbers) = parse_amounts(texts.iter().map(String::as_str), thousands, decimal)
        else {
            return Self::Texts(texts);
        };
        let numbers = numbers.into_iter().map(|number| number.unwrap_or(f64::NAN));
        match numbers.clone().all(|it| it as i64 as f64 == it)
            && !texts.iter().any(|it| it.contains(decimal))
        {
            true => Self::Whole(numbers.map(|number| number as i64).collect()),
            false => Self::Numbers(numbers.collect()),
        }
    }
}

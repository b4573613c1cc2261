//! A table as CSV.

use std::io::{self, Write};

use super::Table;

/// How [`write_csv`] writes.
#[derive(Clone, Copy, Debug, Default)]
pub struct CsvOptions<'a> {
    /// Leaves a cell as it is even if a spreadsheet would run it as a formula. By default such a
    /// cell gets a leading `'`.
    pub keep_formulas: bool,
    /// A field to put first in every row, such as the name of the file.
    pub first_field: Option<&'a str>,
}

/// Writes the table's grid as CSV. Nested tables are not part of it.
///
/// ```
/// use nomhtml::{dom::Document, extract};
///
/// let document = Document::parse("<table><tr><td>4,5<td>-40<td>=1+1</table>")?;
/// let tables = extract::tables(&document, &Default::default())?;
///
/// let mut csv = Vec::new();
/// extract::write_csv(tables.all().next().unwrap(), Default::default(), &mut csv)?;
/// assert_eq!(csv, b"\"4,5\",-40,'=1+1\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_csv(table: Table<'_>, options: CsvOptions<'_>, out: impl Write) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    for row in table.rows() {
        for text in options.first_field.into_iter().chain(row) {
            let written = if !options.keep_formulas && is_formula(text) {
                writer.write_field(format!("'{text}"))
            } else {
                writer.write_field(text)
            };
            written.map_err(into_io)?;
        }
        writer.write_record(None::<&str>).map_err(into_io)?;
    }
    writer.flush()
}

/// The crate's own conversion hides the kind, by which callers know a closed pipe.
fn into_io(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    }
}

/// Whether a spreadsheet could take `text` for a formula. Some trim it first, and East Asian ones
/// accept the full-width signs.
fn is_formula(text: &str) -> bool {
    let mut characters = text.trim_start().chars();
    match characters.next() {
        Some('=' | '@' | '＝' | '＠') => true,
        Some('+' | '-' | '＋' | '－') => {
            let rest = characters.as_str();
            // A run of dashes is the usual way to write "no value".
            !is_number(rest) && !rest.bytes().all(|byte| byte == b'-')
        }
        _ => false,
    }
}

/// Whether `text` is an amount without a sign, as any locale writes it: `1,234.5`, `1 234,5 €`, `7%`.
fn is_number(text: &str) -> bool {
    let is_unit = |c: char| c.is_whitespace() || "%$€£¥￥₽₩₹".contains(c);
    let is_separator = |c: char| ".,' \u{a0}\u{202f}".contains(c);
    let text = text.trim_matches(is_unit);
    let (amount, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    amount.contains(|c: char| c.is_ascii_digit())
        && (amount.chars()).all(|c| c.is_ascii_digit() || is_separator(c))
        && exponent.parse::<i16>().is_ok()
}

#[cfg(test)]
mod tests {
    use super::is_formula;

    #[test]
    fn formulas_are_told_from_numbers_and_text() {
        let formulas = "=1;@SUM(A1);+A1;-1+1;-2-3;\u{a0}=1;＝1;-e1;-$A$1;+cmd|' /C x'!A0;-1e1+1";
        for text in formulas.split(';') {
            assert!(is_formula(text), "{text}");
        }
        let plain = ";-;---;-40;+3.5;-.5;-1,234.50;-1.234,50\u{a0}€;-$5;-7%;-1.5E-3;a=b;1-2";
        for text in plain.split(';') {
            assert!(!is_formula(text), "{text}");
        }
    }
}

//! A table as CSV.

use std::borrow::Cow;
use std::io::{self, Write};

use csv::{ByteRecord, QuoteStyle, WriterBuilder};

use super::formula::RowGuard;
use super::model::Table;
use super::tidy::Flat;

/// How [`write_csv`] writes.
#[derive(Clone, Copy, Debug, Default)]
pub struct CsvOptions<'a> {
    /// Leaves a cell as it is even if a spreadsheet would run it as a formula. By default such a
    /// cell gets a leading `'`, and so does such a part of one after a semicolon or a line break.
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
    write_rows(table.rows(), options, out)
}

/// Writes a tidy table as CSV, with one header row.
pub fn write_flat_csv(
    table: &Flat<'_, '_>,
    options: CsvOptions<'_>,
    out: impl Write,
) -> io::Result<()> {
    let header: Vec<_> = table.header().iter().map(Cow::from).collect();
    let rows = (!header.is_empty()).then_some(header).into_iter().chain(table.rows());
    write_rows(rows.map(Vec::into_iter), options, out)
}

fn write_rows<T: AsRef<str>, W: Write>(
    rows: impl Iterator<Item = impl Iterator<Item = T>>,
    options: CsvOptions<'_>,
    out: W,
) -> io::Result<()> {
    let start = |quotes_all, out| {
        let style = if quotes_all { QuoteStyle::Always } else { QuoteStyle::Necessary };
        (WriterBuilder::new().quote_style(style).from_writer(out), quotes_all)
    };
    let (mut writer, mut quotes_all) = start(false, out);
    let mut record = ByteRecord::new();
    for row in rows {
        let mut guard = RowGuard::default();
        let mut push = |text: &str| match options.keep_formulas {
            true => record.push_field(text.as_bytes()),
            false => record.push_field(guard.defuse(text).as_bytes()),
        };
        options.first_field.into_iter().for_each(&mut push);
        row.for_each(|text| push(text.as_ref()));
        if guard.needs_quotes() != quotes_all {
            let out = writer.into_inner().map_err(|error| error.into_error())?;
            (writer, quotes_all) = start(guard.needs_quotes(), out);
        }
        writer.write_byte_record(&record).map_err(into_io)?;
        record.clear();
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

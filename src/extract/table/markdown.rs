//! Tables in GitHub's Markdown.

use std::io::{self, Write};

use super::header::{self, Shape};
use super::model::Table;
use crate::extract::escape::{Place, escape};

/// Writes the table's grid as a Markdown table, under its caption. Text stays text, whatever it
/// holds. A nested table is named by its path. `header_rows` is as for [`Records`](super::Records).
///
/// ```
/// use nomhtml::{dom::Document, extract};
///
/// let document = Document::parse("<table><tr><th>Sign<tr><td>a|b<br>*c*</table>")?;
/// let tables = extract::tables(&document, &Default::default())?;
///
/// let mut markdown = Vec::new();
/// extract::write_markdown(tables.all().next().unwrap(), None, &mut markdown)?;
/// assert_eq!(markdown, b"| Sign |\n| --- |\n| a\\|b<br>\\*c\\* |\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_markdown(
    table: Table<'_>,
    header_rows: Option<usize>,
    out: &mut impl Write,
) -> io::Result<()> {
    if let Some(caption) = table.caption() {
        // The word in front keeps a caption such as `1. Sales` from starting a list.
        out.write_all(b"Caption: ")?;
        write_markdown_text(caption, out)?;
        out.write_all(b"\n\n")?;
    }
    if table.width() == 0 {
        return Ok(());
    }

    let header_rows = match Shape::of(table, header_rows) {
        Shape::Columns { header_rows } => header_rows,
        Shape::Labels => 0,
    };
    write_row(table, out, |column, out| {
        let cells = header::header_cells(table, header_rows, column);
        let shown = cells.filter(|cell| !table.text(cell.row(), column).is_empty());
        write_markdown_text(&header::join(shown), out)
    })?;
    write_row(table, out, |_, out| out.write_all(b"---"))?;
    for row in header_rows..table.height() {
        write_row(table, out, |column, out| write_slot(table, row, column, out))?;
    }
    Ok(())
}

fn write_row<W: Write>(
    table: Table<'_>,
    out: &mut W,
    mut write_column: impl FnMut(usize, &mut W) -> io::Result<()>,
) -> io::Result<()> {
    for column in 0..table.width() {
        out.write_all(if column == 0 { b"| " } else { b" | " })?;
        write_column(column, out)?;
    }
    out.write_all(b" |\n")
}

fn write_slot(table: Table<'_>, row: usize, column: usize, out: &mut impl Write) -> io::Result<()> {
    let text = table.text(row, column);
    write_markdown_text(text, out)?;
    let cell = table.cell(row, column);
    let mut separator = if text.is_empty() { "" } else { "<br>" };
    if let Some(cell) = cell.filter(|cell| cell.starts_at(row, column)) {
        for nested in cell.tables() {
            write!(out, "{separator}(table {})", nested.path())?;
            separator = "<br>";
        }
    }
    Ok(())
}

/// Writes `text` so that, inside a line of Markdown, it shows as it is.
pub fn write_markdown_text(text: &str, out: &mut impl Write) -> io::Result<()> {
    let mut escaped = String::new();
    escape(text, Place { in_table: true, ..Place::default() }, &mut escaped);
    out.write_all(escaped.as_bytes())
}

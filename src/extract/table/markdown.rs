//! Tables in GitHub's Markdown.

use std::io::{self, Write};

use super::amount::trim;
use super::model::{Cell, Table};
use super::tidy::{Part, STACK_SEPARATOR, Shape, Tidy, TidyOptions, Value};
use crate::Budget;
use crate::extract::escape::{Place, block_marker, escape};

/// A row is given out in pieces of about this many bytes.
const PIECE: usize = 4 << 10;

const IN_TABLE: Place =
    Place { starts_line: false, is_followed: false, in_table: true, in_link: false };

/// Writes the table's [`Tidy`] view as a Markdown table, under its caption. Text stays text,
/// whatever it holds. A nested table is named by its path. `header_rows` is as in [`TidyOptions`].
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
    let tidy = Tidy::new(table, &TidyOptions { header_rows }, &Budget::unlimited());
    write_tidy_markdown(&tidy.map_err(io::Error::other)?, out)
}

/// As [`write_markdown`], for a view that is already made.
pub fn write_tidy_markdown(tidy: &Tidy<'_>, out: &mut impl Write) -> io::Result<()> {
    if let Some(caption) = tidy.table().caption() {
        // The word in front keeps a caption such as `1. Sales` from starting a list.
        out.write_all(b"Caption: ")?;
        write_markdown_text(caption, out)?;
        out.write_all(b"\n\n")?;
    }
    let push_cell = |cell: Cell<'_>, out: &mut String| {
        let text = trim(cell.text());
        escape(text, IN_TABLE, out);
        for (index, nested) in cell.tables().enumerate() {
            let gap = if index > 0 || !text.is_empty() { "<br>" } else { "" };
            out.push_str(&format!("{gap}(table {})", nested.path()));
        }
    };
    emit_markdown(tidy, push_cell, |piece| out.write_all(piece.as_bytes()))
}

/// Writes `text` so that, inside a line of Markdown, it shows as it is.
pub fn write_markdown_text(text: &str, out: &mut impl Write) -> io::Result<()> {
    let mut escaped = String::new();
    escape(text, IN_TABLE, &mut escaped);
    out.write_all(escaped.as_bytes())
}

/// Gives `emit` the Markdown of `tidy`, piece by piece and without its caption: a pipe table for
/// each list, and a paragraph for each title, note or block. `push_cell` appends a cell's content
/// as inline Markdown, on one line. A line feed is always the end of a piece.
pub(in crate::extract) fn emit_markdown<'t, E>(
    tidy: &Tidy<'t>,
    push_cell: impl FnMut(Cell<'t>, &mut String),
    emit: impl FnMut(&str) -> Result<(), E>,
) -> Result<(), E> {
    let mut writer = Writer { push_cell, emit, piece: String::new(), has_block: false };
    for part in tidy.parts() {
        part.titles().try_for_each(|title| writer.paragraph(title))?;
        match part.shape() {
            Shape::Blocks => part.rows().flatten().try_for_each(|block| writer.paragraph(block))?,
            Shape::Columns => writer.columns(part)?,
            Shape::Labels => writer.labels(part)?,
        }
        part.notes().try_for_each(|note| writer.paragraph(note))?;
    }
    Ok(())
}

struct Writer<C, F> {
    push_cell: C,
    emit: F,
    piece: String,
    has_block: bool,
}

impl<'t, E, C: FnMut(Cell<'t>, &mut String), F: FnMut(&str) -> Result<(), E>> Writer<C, F> {
    fn start_block(&mut self) -> Result<(), E> {
        if std::mem::replace(&mut self.has_block, true) { (self.emit)("\n") } else { Ok(()) }
    }

    fn end_piece(&mut self, end: &str) -> Result<(), E> {
        self.piece.push_str(end);
        (self.emit)(&self.piece)?;
        self.piece.clear();
        Ok(())
    }

    #[inline]
    fn push(&mut self, value: Value<'t>) {
        value.for_each_piece(|gap, cell| {
            self.piece.extend(gap);
            (self.push_cell)(cell, &mut self.piece);
        });
    }

    fn paragraph(&mut self, value: Value<'t>) -> Result<(), E> {
        self.start_block()?;
        self.push(value);
        if let Some(marker) = block_marker(&self.piece) {
            self.piece.insert(marker, '\\');
        }
        self.end_piece("\n")
    }

    /// Writes one cell of a pipe table, with the pipe before it.
    fn cell(&mut self, values: impl IntoIterator<Item = Value<'t>>) -> Result<(), E> {
        self.piece.push_str("| ");
        for (index, value) in values.into_iter().enumerate() {
            self.piece.extend((index > 0).then_some(STACK_SEPARATOR));
            self.push(value);
        }
        self.piece.push(' ');
        if self.piece.len() < PIECE { Ok(()) } else { self.end_piece("") }
    }

    fn end_header(&mut self, columns: usize) -> Result<(), E> {
        self.end_piece("|\n")?;
        self.piece.extend(std::iter::repeat_n("| --- ", columns));
        self.end_piece("|\n")
    }

    fn columns(&mut self, part: &Part<'t>) -> Result<(), E> {
        self.start_block()?;
        (0..part.keys().len()).try_for_each(|key| self.cell(part.names(key)))?;
        self.end_header(part.keys().len())?;
        for mut row in part.rows() {
            row.try_for_each(|value| self.cell([value]))?;
            self.end_piece("|\n")?;
        }
        Ok(())
    }

    fn labels(&mut self, part: &Part<'t>) -> Result<(), E> {
        self.start_block()?;
        self.piece.push_str("|  |  ");
        self.end_header(2)?;
        for (key, value) in part.rows().flatten().enumerate() {
            self.cell(part.names(key))?;
            self.cell([value])?;
            self.end_piece("|\n")?;
        }
        Ok(())
    }
}

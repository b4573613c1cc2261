//! `tables --list`.

use std::io::{self, Write};

use nomhtml::extract::{Headings, Table};

use crate::batch::Output;

/// A longer path pushes only its own line to the right.
const WIDEST_ALIGNED_PATH: usize = 31;
const FIRST_CELLS: usize = 4;
const CHARACTERS_OF_A_CELL: usize = 24;
const CHARACTERS_OF_A_CAPTION: usize = 48;

/// A line for each table: its path, rows by columns, source line, heading, caption and first cells.
pub fn print(tables: &[Table<'_>], headings: &Headings, output: &mut Output) -> io::Result<()> {
    output.heading()?;
    let paths = tables.iter().map(|table| table.path().to_string());
    let widths = paths.map(|path| path.len()).filter(|&width| width <= WIDEST_ALIGNED_PATH);
    let path_width = widths.max().unwrap_or(0);
    for table in tables {
        let (path, rows, columns) = (table.path(), table.height(), table.width());
        let line = table.element().position().unwrap_or_default().line;
        let mut text = format!("{path:path_width$} {rows:>4} x {columns:<3} line {line:<4} ");
        if let Some(heading) = headings.of(*table) {
            text += &format!("[{}]  ", shortened(heading, CHARACTERS_OF_A_CAPTION));
        }
        if let Some(caption) = table.caption() {
            text += &format!("\"{}\"  ", shortened(caption, CHARACTERS_OF_A_CAPTION));
        }
        let cells = table.cells().filter(|cell| !cell.text().is_empty());
        let cells = cells.map(|cell| shortened(cell.text(), CHARACTERS_OF_A_CELL));
        text += &cells.take(FIRST_CELLS).collect::<Vec<_>>().join(" | ");
        writeln!(output, "{}", text.trim_end())?;
    }
    Ok(())
}

/// The start of `text`, on one line and with nothing that a terminal would act on.
pub fn shortened(text: &str, length: usize) -> String {
    let mut characters = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut start: String = characters.by_ref().take(length).collect();
    start.extend(characters.next().map(|_| '…'));
    start
}

//! Tables as JSON grids. It is written by hand because serde would recurse on their nesting.

use std::io::{self, Write};

use super::model::{Cell, Table};
use crate::extract::resolve::Resolver;
use crate::style::render::View;

/// Asks [`write_json`] to list each table's cells beside its grid.
#[derive(Clone, Copy, Debug)]
pub struct CellDetails<'a> {
    /// For the cells' links.
    pub resolver: &'a Resolver,
    /// If it has styles, each cell gets its own.
    pub view: View<'a>,
}

/// Writes a JSON list with a `{"path", "caption", "grid", "nested"}` for each table, and in
/// `nested` a `{"row", "col", "table"}` for each table in it.
///
/// ```
/// use nomhtml::{dom::Document, extract};
///
/// let document = Document::parse("<table><tr><td>a<td>b</table>")?;
/// let tables = extract::tables(&document, &Default::default())?;
///
/// let mut json = Vec::new();
/// extract::write_json(tables.top_level(), None, &mut json)?;
/// assert_eq!(json, br#"[{"path":"1","caption":null,"grid":[["a","b"]],"nested":[]}]"#);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_json<'t, W: Write>(
    tables: impl IntoIterator<Item = Table<'t>>,
    details: Option<CellDetails<'_>>,
    out: &mut W,
) -> io::Result<()> {
    write_list(tables, out, |table, out| {
        open_table(table, details, out)?;
        let mut open = vec![table.nested().enumerate()];
        while let Some(siblings) = open.last_mut() {
            let Some((index, nested)) = siblings.next() else {
                open.pop();
                out.write_all(if open.is_empty() { b"]}" } else { b"]}}" })?;
                continue;
            };
            let host = nested.host().expect("a nested table is in a cell");
            let (row, column) = (host.row(), host.column());
            let comma = if index > 0 { "," } else { "" };
            write!(out, r#"{comma}{{"row":{row},"col":{column},"table":"#)?;
            open_table(nested, details, out)?;
            open.push(nested.nested().enumerate());
        }
        Ok(())
    })
}

/// Writes a table up to the start of its `nested` list.
fn open_table(
    table: Table<'_>,
    details: Option<CellDetails<'_>>,
    out: &mut impl Write,
) -> io::Result<()> {
    write_heading(table, out)?;
    out.write_all(br#","grid":"#)?;
    write_grid(table, out)?;
    if let Some(details) = details {
        out.write_all(br#","cells":"#)?;
        write_list(table.cells(), out, |cell, out| write_cell(cell, details, out))?;
    }
    out.write_all(br#","nested":["#)
}

/// One pass over all the text, which the compiler vectorises, costs less than one for each slot.
pub(super) fn has_escapes(table: Table<'_>) -> bool {
    let needs_escape = |byte: u8| (byte < b' ') | (byte == b'"') | (byte == b'\\');
    (table.data.text.bytes()).fold(false, |any, byte| any | needs_escape(byte))
}

fn write_grid(table: Table<'_>, out: &mut impl Write) -> io::Result<()> {
    let has_escapes = has_escapes(table);
    write_list(table.rows(), out, |row, out| {
        if has_escapes {
            return write_list(row, out, write_string);
        }
        for (column, text) in row.enumerate() {
            match column {
                0 => out.write_all(br#"[""#)?,
                _ => out.write_all(br#"",""#)?,
            }
            out.write_all(text.as_bytes())?;
        }
        out.write_all(br#""]"#)
    })
}

/// Opens a table's object, with its path and caption.
pub(super) fn write_heading(table: Table<'_>, out: &mut impl Write) -> io::Result<()> {
    write!(out, r#"{{"path":"{}","caption":"#, table.path())?;
    Ok(serde_json::to_writer(out, &table.caption())?)
}

fn write_cell(cell: Cell<'_>, details: CellDetails<'_>, out: &mut impl Write) -> io::Result<()> {
    let element = cell.element();
    write!(
        out,
        r#"{{"row":{},"col":{},"rowspan":{},"colspan":{},"header":{},"section":"{}","line":"#,
        cell.row(),
        cell.column(),
        cell.row_span(),
        cell.column_span(),
        cell.is_header(),
        cell.section().as_str(),
    )?;
    serde_json::to_writer(&mut *out, &element.position().map(|it| it.line))?;
    out.write_all(br#","text":"#)?;
    write_string(cell.text(), out)?;
    out.write_all(br#","attrs":"#)?;
    write_object(element.attributes().map(|it| (it.name, it.value)), out)?;
    out.write_all(br#","links":"#)?;
    write_list(cell.links(details.resolver), out, |link, out| {
        write_object([("url", link.address.as_str()), ("text", &link.text())], out)
    })?;
    #[cfg(feature = "style")]
    if let Some(style) = details.view.style(element) {
        out.write_all(br#","style":"#)?;
        write_object(style.properties(), out)?;
    }
    out.write_all(b"}")
}

#[inline]
fn write_separated<T, W: Write>(
    [open, close]: [u8; 2],
    items: impl IntoIterator<Item = T>,
    out: &mut W,
    mut write_item: impl FnMut(T, &mut W) -> io::Result<()>,
) -> io::Result<()> {
    out.write_all(&[open])?;
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            out.write_all(b",")?;
        }
        write_item(item, out)?;
    }
    out.write_all(&[close])
}

#[inline]
pub(super) fn write_list<T, W: Write>(
    items: impl IntoIterator<Item = T>,
    out: &mut W,
    write_item: impl FnMut(T, &mut W) -> io::Result<()>,
) -> io::Result<()> {
    write_separated(*b"[]", items, out, write_item)
}

fn write_object<'a>(
    entries: impl IntoIterator<Item = (&'a str, impl AsRef<str>)>,
    out: &mut impl Write,
) -> io::Result<()> {
    write_separated(*b"{}", entries, out, |(key, value), out| {
        write_string(key, out)?;
        out.write_all(b":")?;
        write_string(value.as_ref(), out)
    })
}

#[inline]
pub(super) fn write_string(text: &str, out: &mut impl Write) -> io::Result<()> {
    Ok(serde_json::to_writer(out, text)?)
}

//! Tables as JSON objects keyed by their headers.

use std::fmt::Write as _;
use std::io::{self, Write};

use foldhash::{HashMap, HashMapExt};

use super::header::{self, Shape};
use super::json::{write_heading, write_string};
use super::model::{Cell, Table, offset_of};
use crate::{Limit, LimitError, Limits};

/// Tables read as records: each row an object keyed by the header, a table of labels and values as
/// one object, and nested tables in place.
///
/// ```
/// use nomhtml::{Limits, dom::Document, extract};
///
/// let document = Document::parse("<table><tr><th>Part<th>Count<tr><td>hinge<td>040</table>")?;
/// let tables = extract::tables(&document, &Default::default())?;
/// let records = extract::Records::new(tables.top_level(), None, &Limits::default())?;
///
/// let mut json = Vec::new();
/// records.write_each(&mut json)?;
/// assert_eq!(json, br#"[{"Part":"hinge","Count":"040"}]"#);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Records<'t> {
    tables: Vec<Table<'t>>,
    /// For those tables and all within them, by [`Table::index`].
    layouts: HashMap<usize, Layout>,
}

/// Which slots hold a table's values, and under which keys.
#[derive(Debug)]
struct Layout {
    shape: Shape,
    rows: Vec<usize>,
    columns: Vec<usize>,
    /// One for each of the `rows` in a table of labels, else for each of the `columns`.
    keys: Vec<String>,
}

/// What is left to write, kept on a stack because tables nest.
enum Step<'t> {
    Punctuation(&'static str),
    /// A table's values from this one on, counting along its rows.
    Values(Table<'t>, usize),
    /// A table with its path and caption.
    Described(Table<'t>),
}

impl<'t> Records<'t> {
    /// Finds the keys of `tables` and of the tables in them. `header_rows` says how many rows of
    /// each of `tables` are its header; without it, and in nested tables, the markup decides.
    ///
    /// # Errors
    ///
    /// If the keys, which are written again for each row, would pass [`Limits::repeated_bytes`].
    pub fn new(
        tables: impl IntoIterator<Item = Table<'t>>,
        header_rows: Option<usize>,
        limits: &Limits,
    ) -> Result<Self, LimitError> {
        let tables: Vec<_> = tables.into_iter().collect();
        let mut layouts = HashMap::new();
        let mut budget = limits.repeated_bytes;
        let chosen = tables.iter().map(|&table| (table, header_rows));
        let inner = tables.iter().flat_map(|table| table.with_descendants());
        for (table, header_rows) in chosen.chain(inner.map(|table| (table, None))) {
            if layouts.contains_key(&table.index()) {
                continue;
            }
            let layout = Layout::new(table, header_rows, &mut budget).ok_or(LimitError {
                limit: Limit::RepeatedBytes,
                max: limits.repeated_bytes,
                offset: offset_of(table.element()),
            })?;
            layouts.insert(table.index(), layout);
        }
        Ok(Self { tables, layouts })
    }

    /// Writes a JSON list with a `{"path", "caption", "records"}` for each table.
    pub fn write_list(&self, out: &mut impl Write) -> io::Result<()> {
        let mut steps = Vec::new();
        push_list(&mut steps, self.tables.iter().copied());
        self.run(steps, out)
    }

    /// Writes each table's records alone, as one JSON value, with a line break between two tables.
    pub fn write_each(&self, out: &mut impl Write) -> io::Result<()> {
        for (index, &table) in self.tables.iter().enumerate() {
            out.write_all(if index > 0 { b"\n" } else { b"" })?;
            self.run(vec![Step::Values(table, 0)], out)?;
        }
        Ok(())
    }

    fn run(&self, mut steps: Vec<Step<'t>>, out: &mut impl Write) -> io::Result<()> {
        while let Some(step) = steps.pop() {
            match step {
                Step::Punctuation(text) => out.write_all(text.as_bytes())?,
                Step::Values(table, from) => self.write_values(table, from, &mut steps, out)?,
                Step::Described(table) => {
                    write_heading(table, out)?;
                    out.write_all(br#","records":"#)?;
                    steps.extend([Step::Punctuation("}"), Step::Values(table, 0)]);
                }
            }
        }
        Ok(())
    }

    /// Writes values up to the table's end, or to a cell with tables in it. That cell and the rest
    /// are left on `steps`.
    fn write_values(
        &self,
        table: Table<'t>,
        from: usize,
        steps: &mut Vec<Step<'t>>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let layout = &self.layouts[&table.index()];
        let (open, between_rows, close) = match layout.shape {
            _ if layout.rows.is_empty() => return out.write_all(b"[]"),
            Shape::Labels => ("{", ",", "}"),
            Shape::Columns { .. } => ("[{", "},{", "}]"),
        };
        let width = layout.columns.len();
        for value in from..layout.rows.len() * width {
            let before = match (value / width, value % width) {
                (0, 0) => open,
                (_, 0) => between_rows,
                _ => ",",
            };
            out.write_all(before.as_bytes())?;
            write_string(&layout.keys[value % layout.keys.len()], out)?;
            out.write_all(b":")?;

            let (row, column) = (layout.rows[value / width], layout.columns[value % width]);
            let Some(cell) = table.cell(row, column) else {
                out.write_all(br#""""#)?;
                continue;
            };
            let (is_own_slot, text) = match layout.shape {
                Shape::Labels if cell.column() == 0 && !cell.has_tables() => (false, ""),
                Shape::Labels if cell.row() == row => (true, cell.text()),
                _ => (cell.starts_at(row, column), table.text(row, column)),
            };
            if is_own_slot && cell.has_tables() {
                steps.push(Step::Values(table, value + 1));
                return write_nested(cell, steps, out);
            }
            write_string(text, out)?;
        }
        out.write_all(close.as_bytes())
    }
}

/// A table alone in its cell is the value itself. Any text or caption needs an object to keep it.
fn write_nested<'t>(
    cell: Cell<'t>,
    steps: &mut Vec<Step<'t>>,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut tables = cell.tables();
    if let (Some(only), None) = (tables.next(), tables.next())
        && only.caption().is_none()
        && cell.text().is_empty()
    {
        steps.push(Step::Values(only, 0));
        return Ok(());
    }
    steps.push(Step::Punctuation("}"));
    push_list(steps, cell.tables());
    out.write_all(br#"{"text":"#)?;
    write_string(cell.text(), out)?;
    out.write_all(br#","tables":"#)
}

fn push_list<'t>(steps: &mut Vec<Step<'t>>, tables: impl DoubleEndedIterator<Item = Table<'t>>) {
    steps.push(Step::Punctuation("]"));
    for (index, table) in tables.rev().enumerate() {
        steps.extend((index > 0).then_some(Step::Punctuation(",")));
        steps.push(Step::Described(table));
    }
    steps.push(Step::Punctuation("["));
}

impl Layout {
    /// `None` if the keys cost more bytes than are left in `budget`.
    fn new(table: Table<'_>, header_rows: Option<usize>, budget: &mut u64) -> Option<Self> {
        let shape = Shape::of(table, header_rows);
        let mut columns = header::starting_columns(table);
        let mut rows: Vec<usize> = table.cells().map(Cell::row).collect();
        rows.dedup();

        let mut keys = Vec::new();
        match shape {
            Shape::Labels => {
                rows.retain(|&row| !table.row_cells(row).all(Cell::is_empty));
                for &row in &rows {
                    let label = table.cell(row, 0).filter(|&cell| !cell.has_tables());
                    keys.push(name_or_number(header::join(label), "row", row));
                }
                columns.remove(0);
            }
            Shape::Columns { header_rows } => {
                rows.retain(|&row| row >= header_rows);
                for &column in &columns {
                    let cells = || header::header_cells(table, header_rows, column);
                    let bytes: u64 = cells().map(|cell| cell.text().len() as u64).sum();
                    *budget = budget.checked_sub(bytes.saturating_mul(rows.len() as u64))?;
                    keys.push(name_or_number(header::join(cells()), "column", column));
                }
            }
        }
        keep_apart(&mut keys);
        Some(Self { shape, rows, columns, keys })
    }
}

fn name_or_number(name: String, noun: &str, index: usize) -> String {
    if name.is_empty() { format!("{noun} {}", index + 1) } else { name }
}

/// Turns `a, a, a` into `a, a (2), a (3)`, passing over a number that another key already has.
fn keep_apart(keys: &mut [String]) {
    let mut last_number: HashMap<&str, usize> = keys.iter().map(|key| (&**key, 0)).collect();
    let mut renamed = Vec::new();
    for (index, key) in keys.iter().enumerate() {
        let mut number = last_number[&**key] + 1;
        if number > 1 {
            while last_number.contains_key(&*format!("{key} ({number})")) {
                number += 1;
            }
            renamed.push((index, number));
        }
        last_number.insert(key, number);
    }
    for (index, number) in renamed {
        _ = write!(keys[index], " ({number})");
    }
}

//! Decides which rows of a table name its columns.

use super::data::Section;
use super::model::{Cell, Table};

/// What joins the names of stacked headers.
const STACK_SEPARATOR: &str = " / ";

/// How a table is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    /// This many rows, perhaps none, name the columns of the rest.
    Columns { header_rows: usize },
    /// Each row is a label and its value.
    Labels,
}

impl Shape {
    /// The shape that `header_rows` asks for or, failing that, the one that the table suggests.
    pub fn of(table: Table<'_>, header_rows: Option<usize>) -> Self {
        // A header needs a row under it, and a name cannot hold a table: data would be lost.
        let last_row = table.cells().next_back().map_or(0, Cell::row);
        let first_nested = table.nested().find_map(Table::host).map(Cell::row);
        let most = first_nested.unwrap_or(last_row);
        if let Some(rows) = header_rows {
            let header_rows = rows.min(most);
            return Self::Columns { header_rows };
        }

        let leading =
            |from, test: fn(Table<'_>, usize) -> bool| (from..most).find(|&row| !test(table, row));
        let first = leading(0, is_title).unwrap_or(most);
        let header_rows = match leading(0, is_in_head).unwrap_or(most) {
            in_head if in_head > first => in_head,
            // Where every row is marked, bold says nothing, and `th` only that there is a header.
            _ if (first..=last_row).all(|row| is_marked(table, row)) => {
                most.min(first + usize::from(table.row_cells(first).any(Cell::is_header)))
            }
            // Under a row of `th`, a row in bold is data, such as a total.
            _ if is_marked_by_th(table, first) => leading(first, is_marked_by_th).unwrap_or(most),
            _ => leading(first, is_marked).unwrap_or(most),
        };
        if header_rows > first {
            // A title under the header introduces a group of rows, not the columns.
            let titles = (0..header_rows).rev().take_while(|&r| is_title(table, r));
            let header_rows = header_rows - titles.count();
            Self::Columns { header_rows }
        } else if has_labels(table) {
            Self::Labels
        } else if first < most && reads_as_names(table, first) {
            let depth = table.row_cells(first).map(Cell::row_span).max();
            let header_rows = most.min(first + depth.unwrap_or(1));
            Self::Columns { header_rows }
        } else {
            let only_column = table.width() == 1 && most > 0 && is_marked(table, 0);
            let header_rows = usize::from(only_column);
            Self::Columns { header_rows }
        }
    }
}

/// Whether the row is blank, or is one cell across several columns.
fn is_title(table: Table<'_>, row: usize) -> bool {
    let across = |cell: Cell<'_>| cell.column_span() > 1 && cell.column_span() == table.width();
    (table.row_cells(row)).all(|cell| cell.text().is_empty() || across(cell))
}

fn is_in_head(table: Table<'_>, row: usize) -> bool {
    (table.row_cells(row).next()).is_some_and(|cell| cell.section() == Section::Head)
}

/// Whether all the row's text is in `th` cells or in bold. A label beside empty values is not a
/// header, nor is a `th` label beside one bold value.
fn is_marked(table: Table<'_>, row: usize) -> bool {
    let all = |test: fn(Cell<'_>) -> bool| {
        let cells = || table.row_cells(row);
        let has_names = cells().any(|cell| cell.column() > 0 && test(cell));
        cells().all(|cell| test(cell) || (has_names && cell.is_empty()))
    };
    match table.width() {
        ..=2 => all(|cell| cell.is_header()) || all(|cell| !cell.is_header() && cell.is_bold()),
        _ => all(|cell| cell.is_header() || cell.is_bold()),
    }
}

fn is_marked_by_th(table: Table<'_>, row: usize) -> bool {
    is_marked(table, row) && table.row_cells(row).all(|cell| cell.is_header() || cell.is_empty())
}

/// Whether the table has two columns, and a label of its own beside every value.
fn has_labels(table: Table<'_>) -> bool {
    let [_, value_column] = starting_columns(table)[..] else {
        return false;
    };
    (0..table.height()).all(|row| {
        let mut cells = table.row_cells(row);
        let Some(label) = cells.next() else {
            return true;
        };
        let is_label = match cells.next() {
            // A header with no rows under it.
            Some(value) if value.is_header() || value.section() == Section::Head => false,
            Some(value) => !label.has_tables() && (!label.is_empty() || value.is_empty()),
            None => !label.has_tables() || table.cell(row, value_column) == Some(label),
        };
        is_label && label.column() == 0 && label.row_span() == 1
    })
}

/// Whether a row with nothing to mark it could be a header: a word over each column but the first.
fn reads_as_names(table: Table<'_>, row: usize) -> bool {
    let is_name = |cell: Cell<'_>| cell.text().chars().any(char::is_alphabetic);
    let is_corner = |cell: Cell<'_>| cell.column() == 0 && cell.is_empty();
    table.row_cells(row).len() > 1
        && table.row_cells(row).all(|c| is_name(c) || is_corner(c))
        && !table.row_cells(row).take(1).any(Cell::is_header)
}

/// The columns in which a cell starts. The others only repeat a neighbour.
pub(super) fn starting_columns(table: Table<'_>) -> Vec<usize> {
    let mut starts = vec![false; table.width()];
    for cell in table.cells() {
        starts[cell.column()] = true;
    }
    (0..table.width()).filter(|&at| starts[at]).collect()
}

/// The cells that name a column, from the top down.
pub(super) fn header_cells(
    table: Table<'_>,
    header_rows: usize,
    column: usize,
) -> impl Iterator<Item = Cell<'_>> {
    let mut above = None;
    (0..header_rows)
        .filter_map(move |row| table.cell(row, column))
        .filter(move |&cell| above.replace(cell) != Some(cell) && !cell.text().is_empty())
}

/// The texts of `cells` as one name, on one line.
pub(super) fn join<'t>(cells: impl IntoIterator<Item = Cell<'t>>) -> String {
    let parts: Vec<_> = cells.into_iter().map(Cell::text).collect();
    parts.join(STACK_SEPARATOR).replace('\n', " ")
}

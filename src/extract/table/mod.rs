//! Tables as a tree of grids.
//!
//! A document's tables lie side by side in one list, and each keeps its text in one buffer, so
//! nothing recurses and a slot costs four bytes whatever it repeats.

mod amount;
mod build;
mod cell;
mod csv;
mod formula;
mod gather;
mod header;
mod json;
mod markdown;
mod path;
mod records;

use std::fmt;
use std::ops::Range;

use foldhash::HashSet;

pub use self::csv::{CsvOptions, write_csv};
pub use build::{LeftOut, TableOptions, tables};
pub use cell::{Cell, Section};
pub use json::{CellDetails, write_json};
pub use markdown::{write_markdown, write_markdown_text};
pub use path::{InvalidPath, TablePath};
pub use records::Records;

use crate::dom::grid::{Area, EMPTY, Grid};
use crate::dom::{Document, Element, NodeId};
use crate::select::Selector;
use cell::CellData;

/// The tables of a document, from [`tables`].
#[derive(Debug)]
pub struct Tables<'d> {
    document: &'d Document,
    /// In the order in which they end.
    tables: Vec<TableData>,
    top_level: Vec<usize>,
    blank_spans: bool,
    left_out: LeftOut,
}

#[derive(Debug)]
struct TableData {
    element: NodeId,
    /// The table and the cell that this one is in.
    host: Option<(usize, usize)>,
    /// Its place among the tables of its parent, from 1.
    number: usize,
    caption: Option<String>,
    text: String,
    /// Row after row.
    cells: Vec<CellData>,
    areas: Vec<Area>,
    /// For each row, the cells that start in it.
    rows: Vec<Range<u32>>,
    grid: Grid,
    /// In the order of their cells.
    nested: Vec<usize>,
}

impl Tables<'_> {
    #[inline]
    fn table(&self, index: usize) -> Table<'_> {
        Table { tables: self, data: &self.tables[index], index }
    }

    fn each<'t>(
        &'t self,
        indices: &'t [usize],
    ) -> impl DoubleEndedIterator<Item = Table<'t>> + ExactSizeIterator {
        indices.iter().map(|&index| self.table(index))
    }

    /// The tables that are in no cell.
    pub fn top_level(&self) -> impl DoubleEndedIterator<Item = Table<'_>> + ExactSizeIterator {
        self.each(&self.top_level)
    }

    /// Every table, each followed by those nested in it.
    pub fn all(&self) -> impl Iterator<Item = Table<'_>> {
        self.top_level().flat_map(Table::with_descendants)
    }

    /// The table at `path`.
    pub fn get(&self, path: &TablePath) -> Option<Table<'_>> {
        let (mut choices, mut found) = (&self.top_level, None);
        for number in path.numbers() {
            let table = self.table(*choices.get(number - 1)?);
            (choices, found) = (&table.data.nested, Some(table));
        }
        found
    }

    /// The tables whose element matches `selector`, in the order of [`all`](Self::all).
    pub fn select(&self, selector: &Selector) -> impl Iterator<Item = Table<'_>> + use<'_> {
        let matches = selector.select(self.document.root());
        let matches: HashSet<NodeId> = matches.map(|element| element.id()).collect();
        (self.all()).filter(move |table| matches.contains(&table.data.element))
    }

    /// What is missing because the page hides it.
    pub fn left_out(&self) -> LeftOut {
        self.left_out
    }
}

/// One table: a grid of slots, the cells that cover them, and the tables in those cells. Rows and
/// columns count from 0.
#[derive(Clone, Copy)]
pub struct Table<'t> {
    tables: &'t Tables<'t>,
    data: &'t TableData,
    index: usize,
}

impl<'t> Table<'t> {
    /// What tells this table from the document's others.
    fn index(self) -> usize {
        self.index
    }

    /// The `table` element, for its attributes and position.
    pub fn element(self) -> Element<'t> {
        self.element_at(self.data.element)
    }

    fn element_at(self, id: NodeId) -> Element<'t> {
        (self.tables.document.element(id)).expect("only elements are recorded")
    }

    /// Where the table is among the others, such as `2.1`.
    pub fn path(self) -> TablePath {
        let mut numbers: Vec<_> = self.with_ancestors().map(|it| it.data.number).collect();
        numbers.reverse();
        TablePath(numbers)
    }

    /// 1 for a table that is in no cell, 2 for one nested in such a table, and so on.
    pub fn depth(self) -> usize {
        self.with_ancestors().count()
    }

    fn with_ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |table| Some(table.host()?.table()))
    }

    /// The cell that this table is in.
    pub fn host(self) -> Option<Cell<'t>> {
        let (table, cell) = self.data.host?;
        Some(Cell::new(self.tables.table(table), cell))
    }

    /// The caption's text.
    pub fn caption(self) -> Option<&'t str> {
        self.data.caption.as_deref()
    }

    /// The number of columns, up to the last in which a cell starts.
    #[inline]
    pub fn width(self) -> usize {
        self.data.grid.width
    }

    /// The number of rows, those without cells too; 0 if there is no cell at all.
    #[inline]
    pub fn height(self) -> usize {
        self.data.rows.len()
    }

    /// The grid: for each row, the [`text`](Self::text) of each slot.
    pub fn rows(self) -> impl ExactSizeIterator<Item = impl ExactSizeIterator<Item = &'t str>> {
        (0..self.height()).map(move |row| (0..self.width()).map(move |at| self.text(row, at)))
    }

    /// The text in a slot: that of the cell which covers it, or `""`.
    #[inline]
    pub fn text(self, row: usize, column: usize) -> &'t str {
        let shows = |cell: &Cell<'_>| !self.tables.blank_spans || cell.starts_at(row, column);
        self.cell(row, column).filter(shows).map_or("", Cell::text)
    }

    /// The cell that covers a slot. Of two that overlap there, it is the later one.
    #[inline]
    pub fn cell(self, row: usize, column: usize) -> Option<Cell<'t>> {
        if row >= self.height() || column >= self.width() {
            return None;
        }
        let cell = self.data.grid.slots[row * self.width() + column];
        (cell != EMPTY).then(|| Cell::new(self, cell as usize))
    }

    /// Each cell once, row after row.
    pub fn cells(self) -> impl DoubleEndedIterator<Item = Cell<'t>> + ExactSizeIterator {
        (0..self.data.cells.len()).map(move |cell| Cell::new(self, cell))
    }

    /// The cells that start in a row.
    pub fn row_cells(self, row: usize) -> impl ExactSizeIterator<Item = Cell<'t>> {
        let cells = self.data.rows.get(row).cloned().unwrap_or_default();
        cells.map(move |cell| Cell::new(self, cell as usize))
    }

    /// Each cell that runs into one from an earlier row, with the first that it meets.
    pub fn overlaps(self) -> impl Iterator<Item = (Cell<'t>, Cell<'t>)> {
        let pairs = self.data.grid.overlaps.iter();
        pairs.map(move |&(cell, other)| (Cell::new(self, cell), Cell::new(self, other)))
    }

    /// The tables directly in this one's cells, in the order of the grid.
    pub fn nested(self) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator {
        self.tables.each(&self.data.nested)
    }

    /// This table and all those within it, each followed by those nested in it.
    pub fn with_descendants(self) -> impl Iterator<Item = Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || waiting.pop().inspect(|it| waiting.extend(it.nested().rev())))
    }
}

impl PartialEq for Table<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.data, other.data)
    }
}

impl Eq for Table<'_> {}

impl fmt::Debug for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (path, height, width) = (self.path(), self.height(), self.width());
        write!(f, "table {path} ({height} x {width})")
    }
}

/// Where an element starts, for an error; 0 if the document has no spans.
fn offset_of(element: Element<'_>) -> u64 {
    element.span().map_or(0, |span| span.start)
}

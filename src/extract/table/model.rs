//! A document's tables, one table and one cell, which all lead to one another.
//!
//! The tables lie side by side in one list, so nothing recurses.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;

use foldhash::HashSet;

use super::data::{CellData, LeftOut, Section, TableData, Weight, tables_of};
use super::path::TablePath;
use crate::dom::grid::{Area, EMPTY};
use crate::dom::{Document, Element, NodeId, Tag};
use crate::extract::links::{Finder, Link};
use crate::extract::resolve::Resolver;
use crate::select::Selector;

/// The tables of a document, from [`tables`](crate::extract::tables).
#[derive(Debug)]
pub struct Tables<'d> {
    pub(super) document: &'d Document,
    /// In the order in which they end.
    pub(super) tables: Vec<TableData>,
    pub(super) top_level: Vec<usize>,
    pub(super) blank_spans: bool,
    pub(super) left_out: LeftOut,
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
    pub(super) data: &'t TableData,
    index: usize,
}

impl<'t> Table<'t> {
    /// What tells this table from the document's others.
    pub(super) fn index(self) -> usize {
        self.index
    }

    /// The table that this one may be the rest of.
    pub(super) fn continues(self) -> Option<Self> {
        self.data.continues.map(|index| self.tables.table(index))
    }

    /// The length of the document's source.
    pub(super) fn input_len(self) -> u64 {
        self.tables.document.source().len() as u64
    }

    /// Whether a spanning cell's text is in its first slot only.
    pub(super) fn blanks_spans(self) -> bool {
        self.tables.blank_spans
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

impl Hash for Table<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.index.hash(state);
    }
}

impl fmt::Debug for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (path, height, width) = (self.path(), self.height(), self.width());
        write!(f, "table {path} ({height} x {width})")
    }
}

/// A `td` or `th`, with its place in the grid. Rows and columns count from 0.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cell<'t> {
    table: Table<'t>,
    index: usize,
}

impl<'t> Cell<'t> {
    #[inline]
    pub(super) fn new(table: Table<'t>, index: usize) -> Self {
        Self { table, index }
    }

    #[inline]
    fn data(self) -> &'t CellData {
        &self.table.data.cells[self.index]
    }

    #[inline]
    fn area(self) -> Area {
        self.table.data.areas[self.index]
    }

    /// The table that the cell is part of.
    pub fn table(self) -> Table<'t> {
        self.table
    }

    /// The element, for its attributes and, if the document has spans, its line.
    pub fn element(self) -> Element<'t> {
        self.table.element_at(self.data().element)
    }

    /// The text, in trimmed lines. A nested table is a line break in it.
    #[inline]
    pub fn text(self) -> &'t str {
        let Range { start, end } = self.data().text;
        &self.table.data.text[start as usize..end as usize]
    }

    /// Whether it holds neither text nor a table.
    pub fn is_empty(self) -> bool {
        self.text().is_empty() && !self.has_tables()
    }

    /// The first row that it covers.
    #[inline]
    pub fn row(self) -> usize {
        self.area().row as usize
    }

    /// The first column that it covers.
    #[inline]
    pub fn column(self) -> usize {
        self.area().column as usize
    }

    /// How many rows it covers, which may be fewer than its `rowspan` asks for.
    pub fn row_span(self) -> usize {
        self.area().rows as usize
    }

    /// How many columns it covers, which may be fewer than its `colspan` asks for.
    pub fn column_span(self) -> usize {
        self.area().columns as usize
    }

    #[inline]
    pub(super) fn starts_at(self, row: usize, column: usize) -> bool {
        (self.row(), self.column()) == (row, column)
    }

    /// Whether it is a `th`.
    pub fn is_header(self) -> bool {
        self.element().is(Tag::Th)
    }

    pub(super) fn is_bold(self) -> bool {
        self.data().weight == Weight::Bold
    }

    /// Whether all its letters and digits are raised, as a footnote's mark is.
    pub(super) fn is_raised(self) -> bool {
        self.data().weight == Weight::Raised
    }

    /// The part of the table that it is in.
    pub fn section(self) -> Section {
        self.data().section
    }

    /// Whether there is a table in it.
    #[inline]
    pub fn has_tables(self) -> bool {
        self.data().has_tables
    }

    /// The tables directly in it.
    pub fn tables(self) -> impl DoubleEndedIterator<Item = Table<'t>> + ExactSizeIterator {
        let data = self.table.data;
        (self.table.tables).each(&data.nested[tables_of(&data.hosts, self.index)])
    }

    /// Its links, but for those in a nested table.
    pub fn links(self, resolver: &Resolver) -> impl Iterator<Item = Link<'t>> {
        let mut nodes = self.element().descendants();
        let elements = std::iter::from_fn(move || {
            let element = nodes.find_map(|node| node.as_element())?;
            if element.is(Tag::Table) {
                nodes.skip_children();
            }
            Some(element)
        });
        let mut finder = Finder::default();
        elements.filter_map(move |element| finder.link(element, resolver))
    }
}

impl fmt::Debug for Cell<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} at ({}, {})", self.text(), self.row(), self.column())
    }
}

/// Where an element starts, for an error; 0 if the document has no spans.
pub(super) fn offset_of(element: Element<'_>) -> u64 {
    element.span().map_or(0, |span| span.start)
}

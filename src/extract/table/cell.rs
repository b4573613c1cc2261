//! One cell of a table.

use std::fmt;
use std::ops::Range;

use super::Table;
use crate::dom::grid::Area;
use crate::dom::{Element, NodeId, Tag};
use crate::extract::{Link, Resolver};

/// The part of a table that a row is in, as shown: only the first `thead` is the head, and only the
/// first `tfoot` the foot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Section {
    /// At the top.
    Head,
    /// In between.
    Body,
    /// At the bottom.
    Foot,
}

impl Section {
    /// `head`, `body` or `foot`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Head => "head",
            Self::Body => "body",
            Self::Foot => "foot",
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct CellData {
    pub element: NodeId,
    /// In the table's text.
    pub text: Range<u32>,
    /// In the table's list of nested tables.
    pub nested: Range<u32>,
    pub section: Section,
    /// Whether all its text is in bold.
    pub is_bold: bool,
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
        self.data().is_bold && !self.text().is_empty()
    }

    /// The part of the table that it is in.
    pub fn section(self) -> Section {
        self.data().section
    }

    /// Whether there is a table in it.
    #[inline]
    pub fn has_tables(self) -> bool {
        !self.data().nested.is_empty()
    }

    /// The tables directly in it.
    pub fn tables(self) -> impl DoubleEndedIterator<Item = Table<'t>> + ExactSizeIterator {
        let Range { start, end } = self.data().nested;
        (self.table.tables).each(&self.table.data.nested[start as usize..end as usize])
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
        elements.filter_map(|element| Link::of(element, resolver))
    }
}

impl fmt::Debug for Cell<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} at ({}, {})", self.text(), self.row(), self.column())
    }
}

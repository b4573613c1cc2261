//! What is stored of a table. Each keeps its text in one buffer, so a slot costs four bytes whatever
//! it repeats.

use std::ops::Range;
use std::sync::OnceLock;

use crate::dom::NodeId;
use crate::dom::grid::{Area, Grid};
use crate::style::Color;

#[derive(Debug)]
pub(super) struct TableData {
    pub element: NodeId,
    /// The table and the cell that this one is in.
    pub host: Option<(usize, usize)>,
    /// Its place among the tables of its parent, from 1.
    pub number: usize,
    /// The table of the same width that it follows, with no word between them.
    pub continues: Option<usize>,
    /// The keys that its tidy view ends with, once a table that continues it has asked.
    pub last_keys: OnceLock<Vec<String>>,
    pub caption: Option<String>,
    pub text: String,
    /// Row after row.
    pub cells: Vec<CellData>,
    pub areas: Vec<Area>,
    /// For each row, the cells that start in it.
    pub rows: Vec<Range<u32>>,
    pub grid: Grid,
    /// In the order of their cells.
    pub nested: Vec<usize>,
    /// For each of those, its cell.
    pub hosts: Vec<u32>,
    /// The colour behind each cell, if there were styles. Otherwise it is read when it is needed.
    pub shades: Vec<Option<Color>>,
}

#[derive(Clone, Debug)]
pub(super) struct CellData {
    pub element: NodeId,
    /// In the table's text.
    pub text: Range<u32>,
    pub has_tables: bool,
    pub section: Section,
    pub weight: Weight,
}

/// The weight of a cell's text: the greatest of its pieces'.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Weight {
    /// It has no text, or only marks such as `*` and `(1)`.
    Unknown,
    /// All its letters and digits are raised.
    Raised,
    Bold,
    Plain,
}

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

/// How much the page hides. What is inside something already counted is not counted again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LeftOut {
    /// Hidden tables.
    pub tables: usize,
    /// Hidden rows.
    pub rows: usize,
    /// Hidden cells, and those that keep their slot but are invisible.
    pub cells: usize,
}

/// The part of a table's `hosts` that is `cell`.
pub(super) fn tables_of(hosts: &[u32], cell: usize) -> Range<usize> {
    let before = |end: usize| hosts.partition_point(|&host| (host as usize) < end);
    before(cell)..before(cell + 1)
}

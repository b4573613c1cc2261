//! One list of a tidy table, and the values in it.

use std::borrow::Cow;
use std::fmt;

use super::sheet::Entry;
use crate::extract::table::amount::trim;
use crate::extract::table::model::{Cell, Table};

/// How a [`Part`] is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// Rows of values, with a key for each column.
    Columns,
    /// Labels with their values. The labels are the keys, and the values are the one row.
    Labels,
    /// Texts and tables that are only set one after another. Each is a row, under one key.
    Blocks,
}

/// A stretch of a table that has one set of keys.
#[derive(Debug)]
pub struct Part<'t> {
    pub(super) table: Table<'t>,
    pub(super) shape: Shape,
    pub(super) keys: Vec<String>,
    /// The cells that each key is made of, by the key's index.
    pub(super) names: Vec<(u32, Slot)>,
    /// Row after row.
    pub(super) slots: Vec<Slot>,
    pub(super) titles: Vec<Slot>,
    pub(super) notes: Vec<Slot>,
    /// Whether it is rows of amounts with nothing above them.
    pub(super) may_continue: bool,
    /// Whether its keys are those of the table before.
    pub(super) is_continued: bool,
}

/// The cells that make one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Slot {
    pub cell: u32,
    /// How many cells it reaches over; 0 if there is no value.
    pub cells: u16,
    /// Whether a span has put the same value in an earlier slot.
    pub is_repeat: bool,
}

impl Slot {
    pub const EMPTY: Self = Self { cell: 0, cells: 0, is_repeat: false };
}

impl From<Entry> for Slot {
    #[inline]
    fn from(entry: Entry) -> Self {
        Self { cell: entry.cell, cells: entry.more + 1, is_repeat: false }
    }
}

/// What a reader takes as one value: a cell, or a number with the signs in the cells beside it.
#[derive(Clone, Copy)]
pub struct Value<'t> {
    table: Table<'t>,
    slot: Slot,
}

impl<'t> Part<'t> {
    pub(super) fn new(table: Table<'t>, shape: Shape) -> Self {
        let (keys, names, slots, titles, notes, may_continue, is_continued) = Default::default();
        Self { table, shape, keys, names, slots, titles, notes, may_continue, is_continued }
    }

    #[inline]
    pub(super) fn value_of(&self, slot: Slot) -> Value<'t> {
        Value { table: self.table, slot }
    }

    /// The table that it is a part of.
    pub fn table(&self) -> Table<'t> {
        self.table
    }

    /// How it is read.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The titles and banners above it.
    pub fn titles(&self) -> impl DoubleEndedIterator<Item = Value<'t>> + ExactSizeIterator {
        self.titles.iter().map(|&slot| self.value_of(slot))
    }

    /// The footnotes under it.
    pub fn notes(&self) -> impl DoubleEndedIterator<Item = Value<'t>> + ExactSizeIterator {
        self.notes.iter().map(|&slot| self.value_of(slot))
    }

    /// The names of the values in a row. No two are the same, and there is at least one.
    pub fn keys(&self) -> &[String] {
        &self.keys
    }

    /// Whether the page names any of its keys, here or in a table that this one continues.
    pub(in crate::extract::table) fn has_header(&self) -> bool {
        self.is_continued || !self.names.is_empty()
    }

    /// The cells that a key is made of, from the top down; none if this table gives no name.
    pub fn names(&self, key: usize) -> impl Iterator<Item = Value<'t>> {
        let start = self.names.partition_point(|name| (name.0 as usize) < key);
        let names = self.names[start..].iter().take_while(move |name| name.0 as usize == key);
        names.map(|name| self.value_of(name.1))
    }

    /// Each row's values, one for each key.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = impl ExactSizeIterator<Item = Value<'t>>> {
        self.slots.chunks(self.keys.len()).map(|row| row.iter().map(|&slot| self.value_of(slot)))
    }

    /// The value at `index`, counting along the rows.
    #[inline]
    pub(in crate::extract::table) fn value(&self, index: usize) -> Option<Value<'t>> {
        self.slots.get(index).map(|&slot| self.value_of(slot))
    }
}

impl<'t> Value<'t> {
    /// The text, trimmed, with its signs joined.
    #[inline(always)]
    pub fn text(self) -> Cow<'t, str> {
        match self.slot.cells {
            0 => Cow::Borrowed(""),
            1 => Cow::Borrowed(trim(self.first().text())),
            _ => Cow::Owned(self.joined()),
        }
    }

    fn joined(self) -> String {
        let mut text = String::new();
        self.for_each_piece(|gap, cell| {
            text.extend(gap);
            text.push_str(trim(cell.text()));
        });
        text
    }

    #[inline]
    fn first(self) -> Cell<'t> {
        Cell::new(self.table, self.slot.cell as usize)
    }

    /// The cells that it is made of, from left to right.
    pub fn cells(self) -> impl Iterator<Item = Cell<'t>> {
        let cells = (0..usize::from(self.slot.cells))
            .map(move |at| Cell::new(self.table, self.slot.cell as usize + at));
        cells.filter(move |cell| self.slot.cells == 1 || !trim(cell.text()).is_empty())
    }

    /// Gives each cell, and what goes before it: a space between a number and a word, or `^`.
    #[inline]
    pub(in crate::extract::table) fn for_each_piece(
        self,
        mut take: impl FnMut(Option<char>, Cell<'t>),
    ) {
        match self.slot.cells {
            0 => return,
            1 if self.slot.is_repeat && self.first().has_tables() => return,
            1 => return take(None, self.first()),
            _ => {}
        }
        let mut before = "";
        for cell in self.cells() {
            let text = trim(cell.text());
            let is_apart = (before.ends_with(|c: char| c.is_alphabetic() || c == '.')
                && !text.starts_with([':', '：', '%', ')']))
                || (text.starts_with(|c: char| c.is_alphabetic() || matches!(c, '(' | '['))
                    && before.ends_with(|c: char| c.is_numeric() || matches!(c, ')' | '%')));
            let is_mark =
                !before.is_empty() && cell.is_raised() && text.starts_with(char::is_alphanumeric);
            take(if is_mark { Some('^') } else { is_apart.then_some(' ') }, cell);
            before = text;
        }
    }

    /// Whether there are tables in it. Where a span repeats a value, only the first has them.
    #[inline]
    pub fn has_tables(self) -> bool {
        self.slot.cells == 1 && !self.slot.is_repeat && self.first().has_tables()
    }

    /// The tables in it.
    pub fn tables(self) -> impl DoubleEndedIterator<Item = Table<'t>> {
        self.has_tables().then(|| self.first().tables()).into_iter().flatten()
    }
}

impl fmt::Debug for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text().fmt(f)
    }
}

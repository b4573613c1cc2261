//! The tidy view of one table.

use super::flat::Flat;
use super::part::{Part, Shape};
use super::read::Reader;
use super::sheet::Sheet;
use crate::extract::table::model::{Cell, Table};
use crate::{Budget, LimitError};

/// The work of judging a cell, and of looking at a slot from the rows above it.
const WORK_OF_A_CELL: u64 = 128;
/// What the steps hold for each column of the grid, however few cells it has.
const MEMORY_OF_A_COLUMN: u64 = 56;
const WORK_OF_A_SLOT: u64 = 16;

/// How to read a [`Tidy`] table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TidyOptions {
    /// How many rows of the grid are the header; all others are then data. By default the table's
    /// markup and content decide.
    pub header_rows: Option<usize>,
}

/// A table as a reader would copy it out: without spacers, with split amounts joined, and with its
/// headers, titles and sections found. All of its cells' text is in its [parts](Self::parts).
///
/// ```
/// use nomhtml::dom::Document;
/// use nomhtml::extract::{self, Tidy};
///
/// let document = Document::parse(
///     "<table><tr><td>Item<td><td colspan=3>2031\
///      <tr><td>Sales<td><td>$<td>8,140<td>\
///      <tr><td>Loss<td><td colspan=2>(312<td>)</table>",
/// )?;
/// let budget = document.budget();
/// let tables = extract::tables(&document, &Default::default())?;
/// let tidy = Tidy::new(tables.all().next().unwrap(), &Default::default(), &budget)?;
///
/// let flat = tidy.flat(&budget)?;
/// assert_eq!(flat.header(), ["Item", "2031"]);
/// assert_eq!(Vec::from_iter(flat.rows()), [["Sales", "$8,140"], ["Loss", "(312)"]]);
/// # Ok::<(), nomhtml::LimitError>(())
/// ```
#[derive(Debug)]
pub struct Tidy<'t> {
    pub(super) table: Table<'t>,
    pub(super) parts: Vec<Part<'t>>,
}

impl<'t> Tidy<'t> {
    /// Reads `table`. Each table nested in it is judged on its own, by another call.
    ///
    /// # Errors
    ///
    /// If `budget` runs out.
    pub fn new(
        table: Table<'t>,
        options: &TidyOptions,
        budget: &Budget,
    ) -> Result<Self, LimitError> {
        let mut tidy = Self::keeping(table, options, budget, |_| false)?;
        tidy.carry_on(budget)?;
        Ok(tidy)
    }

    /// Reads `table` with no regard to the one before, and keeps each cell without text for which `shows` is true.
    pub(in crate::extract) fn keeping(
        table: Table<'t>,
        options: &TidyOptions,
        budget: &Budget,
        shows: impl Fn(Cell<'t>) -> bool,
    ) -> Result<Self, LimitError> {
        let slots = table.width() as u64 * table.height() as u64;
        budget.work(table.cells().len() as u64 * WORK_OF_A_CELL + slots * WORK_OF_A_SLOT)?;
        budget.memory(table.width() as u64 * MEMORY_OF_A_COLUMN)?;
        let sheet = Sheet::new(table, shows);
        let is_told = options.header_rows.is_some() && !sheet.lines.is_empty();
        let mut reader = Reader { sheet: &sheet, budget, is_told, parts: Vec::new() };
        match options.header_rows.filter(|_| is_told) {
            Some(rows) => reader.read(sheet.split_after(rows))?,
            None if sheet.is_captioned() => reader.read_captioned()?,
            None => sheet.split().into_iter().try_for_each(|stretch| reader.read(stretch))?,
        }
        reader.parts.shrink_to_fit();
        Ok(Self { table, parts: reader.parts })
    }

    /// The table that it is a view of.
    pub fn table(&self) -> Table<'t> {
        self.table
    }

    /// Its parts, from the top down. Most tables have one, and one without text has none.
    pub fn parts(&self) -> &[Part<'t>] {
        &self.parts
    }

    /// Whether it has no keys of its own, and only frames texts and other tables.
    pub fn is_frame(&self) -> bool {
        self.parts.iter().all(|part| part.shape == Shape::Blocks)
    }

    /// All its parts under one header row.
    ///
    /// # Errors
    ///
    /// If `budget` runs out.
    pub fn flat(&self, budget: &Budget) -> Result<Flat<'_, 't>, LimitError> {
        Flat::new(&self.parts, budget)
    }
}

//! Finds a document's tables, in one walk over what shows of it.

use super::data::LeftOut;
use super::gather::OpenTable;
use super::model::{Tables, offset_of};
use super::shade::shade;
use crate::dom::grid::TooWide;
use crate::dom::{Document, Element, NodeId, Tag};
use crate::style::render::{Painter, Step, View, Walk};
use crate::{Budget, Limit, LimitError, Limits};

/// The work of filling a slot, and of visiting it to print it.
const WORK_OF_A_SLOT: u64 = 16;
/// The work of escaping and printing a byte that a span or a key repeats.
pub(super) const WORK_OF_A_REPEAT: u64 = 6;

/// How to read [`tables`].
#[derive(Clone, Copy, Debug, Default)]
pub struct TableOptions<'a> {
    /// What counts as hidden. Hidden tables, rows and cells take no slot.
    pub view: View<'a>,
    /// Puts a spanning cell's text in its first slot only. By default it fills every slot.
    pub blank_spans: bool,
    /// `table_depth`, `grid_slots` and `repeated_bytes` apply.
    pub limits: Limits,
}

impl LeftOut {
    fn count(&mut self, hidden: Element<'_>) {
        let mut count = |element: Element<'_>| {
            match element.html_tag() {
                Tag::Table => self.tables += 1,
                Tag::Tr => self.rows += 1,
                Tag::Td | Tag::Th => self.cells += 1,
                _ => return false,
            }
            true
        };
        if !count(hidden) {
            let mut nodes = hidden.descendants();
            while let Some(node) = nodes.next() {
                if node.as_element().is_some_and(&mut count) {
                    nodes.skip_children();
                }
            }
        }
    }
}

/// The tables of a document, as a browser lays them out.
///
/// ```
/// use nomhtml::{dom::Document, extract};
///
/// let document = Document::parse("<table><tr><th colspan=99>Ledger<tr><td>007<td>4,5</table>")?;
/// let tables = extract::tables(&document, &Default::default())?;
/// let table = tables.top_level().next().unwrap();
///
/// let grid: Vec<Vec<&str>> = table.rows().map(Iterator::collect).collect();
/// assert_eq!(grid, [["Ledger", "Ledger"], ["007", "4,5"]]);
/// let title = table.cell(0, 1).unwrap();
/// assert_eq!((title.column(), title.column_span(), title.is_header()), (0, 2, true));
/// # Ok::<(), nomhtml::LimitError>(())
/// ```
///
/// # Errors
///
/// If the tables pass one of the [`TableOptions::limits`]. The error's offset is 0 unless the
/// document has [spans](crate::dom::Options::spans).
pub fn tables<'d>(
    document: &'d Document,
    options: &TableOptions<'_>,
) -> Result<Tables<'d>, LimitError> {
    tables_within(document, options, &Budget::new(&options.limits, document.source().len() as u64))
}

/// As [`tables`], as part of a larger job.
///
/// # Errors
///
/// If the tables pass one of the [`TableOptions::limits`], or `budget` runs out.
pub fn tables_within<'d>(
    document: &'d Document,
    options: &TableOptions<'_>,
    budget: &Budget,
) -> Result<Tables<'d>, LimitError> {
    tables_along(document, Walk::at(document.root(), options.view), options, budget)
}

/// The tables that `walk` opens.
pub(in crate::extract) fn tables_along<'d>(
    document: &'d Document,
    walk: impl Iterator<Item = Step<'d>>,
    options: &TableOptions<'_>,
    budget: &Budget,
) -> Result<Tables<'d>, LimitError> {
    let mut builder = Builder::new(document, options, budget);
    for step in walk {
        builder.add(&step)?;
    }
    Ok(builder.finish(options.view))
}

/// Makes tables of the steps of a walk.
pub(in crate::extract) struct Builder<'d, 'b> {
    budget: &'b Budget,
    done: Tables<'d>,
    open: Vec<OpenTable>,
    /// The last top-level table, until a word follows it. A page's number is no word.
    adjacent: Option<usize>,
    limits: Limits,
    slots_left: u64,
    repeats_left: u64,
}

impl<'d, 'b> Builder<'d, 'b> {
    pub fn new(document: &'d Document, options: &TableOptions<'_>, budget: &'b Budget) -> Self {
        let (tables, top_level, left_out) = Default::default();
        Self {
            done: Tables {
                document,
                tables,
                top_level,
                blank_spans: options.blank_spans,
                left_out,
            },
            open: Vec::new(),
            adjacent: None,
            budget,
            limits: options.limits,
            slots_left: options.limits.grid_slots,
            repeats_left: options.limits.repeated_bytes,
        }
    }

    #[inline(always)]
    pub fn add(&mut self, step: &Step<'d>) -> Result<(), LimitError> {
        match *step {
            Step::Open(table, _) if table.is(Tag::Table) => self.open_table(table)?,
            Step::Close(table, _) if table.is(Tag::Table) => self.close_table()?,
            Step::Hidden(element) => self.done.left_out.count(element),
            _ => match (self.open.last_mut(), step) {
                (Some(table), _) => table.add(step, &mut self.done.left_out),
                (None, Step::Text { text, .. }) => {
                    self.adjacent.take_if(|_| text.contains(char::is_alphabetic));
                }
                (None, _) => {}
            },
        }
        Ok(())
    }

    fn error(&self, limit: Limit, max: u64, at: NodeId) -> LimitError {
        let offset = self.done.document.element(at).map_or(0, offset_of);
        LimitError { limit, max, offset }
    }

    fn open_table(&mut self, element: Element<'d>) -> Result<(), LimitError> {
        let max = self.limits.table_depth;
        if self.open.len() >= max {
            return Err(self.error(Limit::TableDepth, max as u64, element.id()));
        }
        self.open.push(OpenTable::new(element.id()));
        Ok(())
    }

    fn close_table(&mut self) -> Result<(), LimitError> {
        let mut table = self.open.pop().expect("the walk opened this table");
        table.put_in_shown_order();
        let placer = table.place(self.slots_left).map_err(|TooWide(cell)| {
            let at = table.cells[cell].element;
            self.error(Limit::GridSlots, self.limits.grid_slots, at)
        })?;
        let last_column = table.areas.iter().map(|area| u64::from(area.column) + 1).max();
        let slots = last_column.unwrap_or(0) * table.height() as u64;
        self.slots_left -= slots;
        self.budget.memory(slots * size_of::<u32>() as u64)?;
        self.budget.work(slots * WORK_OF_A_SLOT)?;
        let grid = placer.finish(&mut table.areas);
        if !self.done.blank_spans {
            self.charge_repeats(&table)?;
        }

        let closed = std::iter::once(self.done.tables.len()).chain(table.beside.drain(..));
        match self.open.last_mut() {
            Some(outer) => outer.adopt(closed),
            None => self.done.top_level.extend(closed),
        }
        let mut data = table.into_data(grid);
        if self.open.is_empty() {
            let fits = |&it: &usize| self.done.tables[it].grid.width == data.grid.width;
            let before = self.adjacent.replace(self.done.tables.len()).filter(fits);
            data.continues = before.filter(|_| data.caption.is_none());
        }
        self.done.tables.push(data);
        Ok(())
    }

    /// A few kilobytes of spans could otherwise ask for terabytes of output.
    fn charge_repeats(&mut self, table: &OpenTable) -> Result<(), LimitError> {
        let before = self.repeats_left;
        for (cell, area) in table.cells.iter().zip(&table.areas) {
            let repeats = u64::from(area.rows) * u64::from(area.columns) - 1;
            let bytes = repeats.saturating_mul(cell.text.len() as u64);
            self.repeats_left = self.repeats_left.checked_sub(bytes).ok_or_else(|| {
                self.error(Limit::RepeatedBytes, self.limits.repeated_bytes, cell.element)
            })?;
        }
        self.budget.work((before - self.repeats_left).saturating_mul(WORK_OF_A_REPEAT))
    }

    /// Tells each table where it is and, if `view` has styles, how its cells are shaded.
    pub fn finish(self, view: View<'_>) -> Tables<'d> {
        let mut done = self.done;
        for (number, &index) in (1..).zip(&done.top_level) {
            done.tables[index].number = number;
        }
        for index in 0..done.tables.len() {
            // A table ends after those in it.
            let (earlier, [table, ..]) = done.tables.split_at_mut(index) else {
                continue;
            };
            for (number, (&nested, &cell)) in (1..).zip(table.nested.iter().zip(&table.hosts)) {
                (earlier[nested].host, earlier[nested].number) =
                    (Some((index, cell as usize)), number);
            }
        }
        if done.top_level().next().is_some_and(|it| view.style(it.element()).is_some()) {
            // The styles may be gone when a table is tidied.
            let mut painter = Painter::new(view);
            for table in &mut done.tables {
                let cells = table.cells.iter().filter_map(|it| done.document.element(it.element));
                table.shades = cells.map(|cell| shade(cell, &mut painter)).collect();
            }
        }
        done
    }
}

//! A table of data, as pipe tables of its tidy view.

use std::ops::Range;

use foldhash::HashMap;

use super::blocks::Parting;
use super::writer::Writer;
use crate::dom::{Element, NodeId, Tag};
use crate::extract::escape::block_marker;
use crate::extract::table::{Cell, Table, TableOptions, Tables, Tidy, emit_markdown, tables_along};
use crate::style::render::{Look, Spacing, Step, View, Walk};
use crate::{Budget, Limit, LimitError};

/// The Markdown of the cells and captions of a table, and of the tables in it.
#[derive(Default)]
pub(super) struct Cells {
    text: String,
    /// By the element of a cell or, for a caption, that of its table. They come nearly in order and
    /// are asked for in order, so a sorted list is faster than a map.
    ranges: Vec<(NodeId, Range<u32>)>,
    /// The index in `ranges` after those that were asked for last.
    next: std::cell::Cell<usize>,
    /// The number by which each nested table is named.
    numbers: HashMap<NodeId, usize>,
    /// What the open cell has so far.
    open: String,
    /// Each open table, with what the cell around it has so far.
    outer: Vec<(NodeId, String)>,
}

/// Takes the steps of the table that `walk` has just opened.
pub(super) fn read<'d>(
    table: Element<'d>,
    walk: &mut Walk<'d, '_>,
    view: View<'_>,
    writer: &mut Writer<'_>,
    budget: &Budget,
) -> Result<(Tables<'d>, Cells), LimitError> {
    writer.end_block().in_cell = true;
    let (mut cells, mut result) = (Cells::default(), Ok(()));
    let mut first = Some(Step::Open(table, walk.look()));
    let steps = std::iter::from_fn(|| {
        let is_open = !cells.outer.is_empty() && result.is_ok();
        let step = first.take().or_else(|| is_open.then(|| walk.next())?)?;
        result = cells.add(step, walk.look(), writer, budget);
        Some(step)
    });
    let options = TableOptions { view, limits: *table.document().limits(), ..Default::default() };
    let tables = tables_along(table.document(), steps, &options, budget);
    result?;
    // A stable sort sets memory aside even for a list that is in order.
    if !cells.ranges.is_sorted_by_key(|&(id, _)| id) {
        cells.ranges.sort_by_key(|&(id, _)| id);
    }
    writer.end_block().in_cell = false;
    Ok((tables?, cells))
}

impl Cells {
    #[inline]
    fn add(
        &mut self,
        step: Step<'_>,
        now: Look,
        writer: &mut Writer<'_>,
        budget: &Budget,
    ) -> Result<(), LimitError> {
        writer.add(step, now)?;
        match step {
            Step::Open(table, _) if table.is(Tag::Table) => {
                if !self.outer.is_empty() {
                    writer.nested_tables += 1;
                    self.numbers.insert(table.id(), writer.nested_tables);
                    let name = format!("(table {})", writer.nested_tables);
                    writer.reading.add_text(&name, Spacing::Collapse);
                    writer.reading.page.end_cell(&mut self.open);
                }
                self.outer.push((table.id(), std::mem::take(&mut self.open)));
            }
            Step::Close(element, _) => match (element.html_tag(), self.outer.last()) {
                (Tag::Td | Tag::Th, _) => return self.keep(element.id(), writer, budget),
                (Tag::Caption, Some(&(table, _))) => return self.keep(table, writer, budget),
                (Tag::Table, _) => self.open = self.outer.pop().map(|it| it.1).unwrap_or_default(),
                _ => {}
            },
            _ => {}
        }
        Ok(())
    }

    fn keep(
        &mut self,
        id: NodeId,
        writer: &mut Writer<'_>,
        budget: &Budget,
    ) -> Result<(), LimitError> {
        writer.reading.page.end_cell(&mut self.open);
        if !self.open.is_empty() {
            budget.memory(self.open.len() as u64)?;
            let too_long = |_| LimitError { limit: Limit::Allocation, max: 0, offset: 0 };
            let end = u32::try_from(self.text.len() + self.open.len()).map_err(too_long)?;
            self.ranges.push((id, self.text.len() as u32..end));
            self.text.push_str(&self.open);
            self.open.clear();
        }
        Ok(())
    }

    /// One for a cell that is not empty, and one for each caption of a table.
    fn get(&self, element: Element<'_>) -> impl Iterator<Item = &str> {
        let is_before = |it: &(NodeId, _)| it.0 < element.id();
        let (passed, rest) = self.ranges.split_at(self.next.get());
        let is_next = passed.last().is_none_or(is_before) && !rest.first().is_some_and(is_before);
        let start = if is_next { passed.len() } else { self.ranges.partition_point(is_before) };
        let count = self.ranges[start..].iter().take_while(|it| it.0 == element.id()).count();
        self.next.set(start + count);
        let found = self.ranges[start..][..count].iter();
        found.map(|(_, range)| &self.text[range.start as usize..range.end as usize])
    }

    /// The tidy view of `table`, in which a cell with only an image counts too.
    pub fn tidy<'t>(&self, table: Table<'t>, budget: &Budget) -> Result<Tidy<'t>, LimitError> {
        Tidy::keeping(table, &Default::default(), budget, |cell| {
            self.get(cell.element()).next().is_some()
        })
    }

    /// Writes one table, under its name and caption. `written` is called after each piece.
    pub fn write<E>(
        &self,
        tidy: &Tidy<'_>,
        writer: &mut Writer<'_>,
        mut written: impl FnMut(&mut String) -> Result<(), E>,
    ) -> Result<(), E> {
        let (table, blocks) = (tidy.table().element(), &mut writer.reading.page.blocks);
        let caption = Vec::from_iter(self.get(table)).join(" ");
        let mut title = match (self.numbers.get(&table.id()), &*caption) {
            (None, caption) => caption.to_owned(),
            (Some(number), "") => format!("Table {number}"),
            (Some(number), caption) => format!("Table {number}: {caption}"),
        };
        if let Some(marker) = block_marker(&title) {
            title.insert(marker, '\\');
        }
        blocks.push_block(title.lines());

        let push_cell = |cell: Cell<'_>, out: &mut String| {
            for text in self.get(cell.element()) {
                // Two cells that are joined must not run their markup together.
                let touches =
                    out.ends_with(['`', '*', '~', '!']) && text.starts_with(['`', '*', '~', '[']);
                out.extend([if touches { " " } else { "" }, text]);
            }
        };
        let mut is_in_line = false;
        emit_markdown(tidy, push_cell, |pieces| {
            for piece in pieces.split_inclusive('\n') {
                let text = piece.trim_end_matches('\n');
                match is_in_line {
                    false if text.is_empty() => blocks.part(Parting::Paragraph),
                    false => blocks.start_line().push_str(text),
                    true => blocks.out.push_str(text),
                }
                is_in_line = text.len() == piece.len();
            }
            written(&mut blocks.out)
        })?;
        blocks.part(Parting::Paragraph);
        Ok(())
    }
}

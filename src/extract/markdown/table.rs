//! A table of data, as pipe tables of its tidy view.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::blocks::Parting;
use super::writer::Writer;
use crate::dom::{Element, NodeId, Tag};
use crate::extract::escape::block_marker;
use crate::extract::table::{Builder, Cell, Table, TableOptions, Tables, Tidy, emit_markdown};
use crate::style::render::{Look, Role, Spacing, Step, View, Walk};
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
    /// The cells with an image or a link, which may show something although they have no text.
    marked: HashSet<NodeId>,
    is_open_marked: bool,
    /// What the open cell has up to the last table in it.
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
    let options = TableOptions { view, limits: *table.document().limits(), ..Default::default() };
    let mut builder = Builder::new(table.document(), &options, budget);
    let mut cells = Cells::default();
    builder.add(&Step::Open(table, walk.look()))?;
    cells.open(table, walk.look(), writer)?;
    while let Some(step) = walk.next() {
        // Each arm is compiled for its own kind of step, and most elements are passed over.
        match step {
            Step::Text { .. } => {
                builder.add(&step)?;
                writer.add(step, walk.look())?;
            }
            Step::Open(element, look) | Step::Close(element, look)
                if Writer::is_idle(element, look) => {}
            Step::Open(element, look) => {
                builder.add(&step)?;
                if !is_plain_cell(element, look) {
                    cells.open(element, look, writer)?;
                }
            }
            Step::Close(element, look) => {
                builder.add(&step)?;
                match is_plain_cell(element, look) {
                    true => cells.keep(element.id(), writer, budget)?,
                    false => cells.close(element, look, writer, budget)?,
                }
                if element.id() == table.id() {
                    break;
                }
            }
            Step::Invisible(_) | Step::Hidden(_) => {}
        }
    }
    // A stable sort sets memory aside even for a list that is in order.
    if !cells.ranges.is_sorted_by_key(|&(id, _)| id) {
        cells.ranges.sort_by_key(|&(id, _)| id);
    }
    writer.end_block().in_cell = false;
    Ok((builder.finish(view), cells))
}

#[inline(always)]
fn is_plain_cell(element: Element<'_>, look: Look) -> bool {
    element.is(Tag::Td) && look.role == Role::Plain
}

impl Cells {
    fn open(
        &mut self,
        element: Element<'_>,
        look: Look,
        writer: &mut Writer<'_>,
    ) -> Result<(), LimitError> {
        writer.add(Step::Open(element, look), look)?;
        self.is_open_marked |= matches!(element.tag(), Tag::A | Tag::Img);
        if element.is(Tag::Table) {
            if !self.outer.is_empty() {
                writer.nested_tables += 1;
                self.numbers.insert(element.id(), writer.nested_tables);
                let name = format!("(table {})", writer.nested_tables);
                writer.reading.add_text(&name, Spacing::Collapse);
                let is_apart = !self.open.is_empty();
                writer.reading.page.end_cell(&mut self.open, is_apart);
            }
            self.outer.push((element.id(), std::mem::take(&mut self.open)));
        }
        Ok(())
    }

    fn close(
        &mut self,
        element: Element<'_>,
        look: Look,
        writer: &mut Writer<'_>,
        budget: &Budget,
    ) -> Result<(), LimitError> {
        writer.add(Step::Close(element, look), look)?;
        match (element.html_tag(), self.outer.last()) {
            (Tag::Td | Tag::Th, _) => return self.keep(element.id(), writer, budget),
            (Tag::Caption, Some(&(table, _))) => return self.keep(table, writer, budget),
            (Tag::Table, _) => self.open = self.outer.pop().map(|it| it.1).unwrap_or_default(),
            _ => {}
        }
        Ok(())
    }

    /// Ends a cell or a caption. Its Markdown is written straight into `text`.
    #[inline(always)]
    fn keep(
        &mut self,
        id: NodeId,
        writer: &mut Writer<'_>,
        budget: &Budget,
    ) -> Result<(), LimitError> {
        let (start, is_marked) = (self.text.len(), std::mem::take(&mut self.is_open_marked));
        let is_apart = !self.open.is_empty();
        if is_apart {
            self.text.push_str(&std::mem::take(&mut self.open));
        }
        writer.reading.page.end_cell(&mut self.text, is_apart);
        if self.text.len() > start {
            budget.memory((self.text.len() - start) as u64)?;
            let too_long = |_| LimitError { limit: Limit::Allocation, max: 0, offset: 0 };
            self.ranges.push((id, start as u32..u32::try_from(self.text.len()).map_err(too_long)?));
            if is_marked {
                self.marked.insert(id);
            }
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
            !self.marked.is_empty() && self.marked.contains(&cell.element().id())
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
                out.extend(touches.then_some(' '));
                out.push_str(text);
            }
        };
        let mut is_in_line = false;
        emit_markdown(tidy, push_cell, |piece| {
            let text = piece.strip_suffix('\n').unwrap_or(piece);
            match is_in_line {
                false if text.is_empty() => blocks.part(Parting::Paragraph),
                false => blocks.start_line().push_str(text),
                true => blocks.out.push_str(text),
            }
            is_in_line = text.len() == piece.len();
            written(&mut blocks.out)
        })?;
        blocks.part(Parting::Paragraph);
        Ok(())
    }
}

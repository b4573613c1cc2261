//! Gathers one table's parts as the walk meets them.

use std::ops::Range;

use super::amount::trim;
use super::data::{CellData, LeftOut, Section, TableData, Weight, tables_of};
use crate::dom::grid::{Area, Grid, Placer, TooWide};
use crate::dom::{Element, NodeId, Tag};
use crate::extract::lines::{Layout, Lines};
use crate::style::render::{Role, Step};

/// Past this many, it is worth counting the rest.
const MANY_CELLS: usize = 1 << 20;

/// A table whose end has not been reached. Its parts are in the order of the source.
pub(super) struct OpenTable {
    element: NodeId,
    caption: Option<Vec<Range<usize>>>,
    groups: Vec<RowGroup>,
    /// For each row, its cells.
    rows: Vec<Range<u32>>,
    pub cells: Vec<CellData>,
    pub areas: Vec<Area>,
    nested: Vec<usize>,
    hosts: Vec<u32>,
    /// The tables in its caption. They have no slot, so they are listed after this one.
    pub beside: Vec<usize>,
    lines: Lines,
    place: Place,
    /// How many raised elements are open in the cell.
    raised: u32,
    has_head: bool,
    has_foot: bool,
}

/// A `thead`, `tbody` or `tfoot`.
struct RowGroup {
    section: Section,
    rows: Range<usize>,
}

/// Where in its table the walk is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Between,
    Cell(NodeId),
    Caption(NodeId),
}

impl OpenTable {
    pub fn new(element: NodeId) -> Self {
        Self {
            element,
            caption: None,
            groups: Vec::new(),
            rows: Vec::new(),
            cells: Vec::new(),
            areas: Vec::new(),
            nested: Vec::new(),
            hosts: Vec::new(),
            beside: Vec::new(),
            lines: Lines::new(Layout::Cell),
            place: Place::Between,
            raised: 0,
            has_head: false,
            has_foot: false,
        }
    }

    #[inline(always)]
    pub fn add(&mut self, step: &Step<'_>, left_out: &mut LeftOut) {
        match (self.place, step) {
            (Place::Between, &Step::Open(element, look)) => match element.html_tag() {
                Tag::Td | Tag::Th => {
                    left_out.cells += usize::from(!look.is_visible);
                    self.open_cell(element);
                }
                Tag::Tr => self.open_row(),
                Tag::Caption => self.place = Place::Caption(element.id()),
                tag @ (Tag::Thead | Tag::Tbody | Tag::Tfoot) => self.open_group(tag),
                _ => {}
            },
            (Place::Between, _) => {}
            (Place::Cell(open), Step::Close(element, _)) if element.id() == open => {
                let Range { start, end } = self.lines.end_passage();
                self.open_cell_data().text = start as u32..end as u32;
                self.place = Place::Between;
            }
            (Place::Caption(open), Step::Close(element, _)) if element.id() == open => {
                let text = self.lines.end_passage();
                self.caption.get_or_insert_default().push(text);
                self.place = Place::Between;
            }
            (Place::Cell(_), &Step::Text { text, is_bold, .. }) => {
                let is_raised = self.raised > 0;
                let cell = self.open_cell_data();
                if cell.weight != Weight::Plain {
                    cell.weight = cell.weight.max(weight(text, is_bold, is_raised));
                }
                self.lines.add(step);
            }
            (_, Step::Open(_, look) | Step::Close(_, look)) if look.role == Role::Raised => {
                let change = if matches!(step, Step::Open(..)) { 1 } else { -1 };
                self.raised = self.raised.saturating_add_signed(change);
                self.lines.add(step);
            }
            _ => self.lines.add(step),
        }
    }

    fn open_group(&mut self, tag: Tag) {
        let section = match tag {
            Tag::Thead if !std::mem::replace(&mut self.has_head, true) => Section::Head,
            Tag::Tfoot if !std::mem::replace(&mut self.has_foot, true) => Section::Foot,
            _ => Section::Body,
        };
        let rows = self.rows.len()..self.rows.len();
        self.groups.push(RowGroup { section, rows });
    }

    /// The parser always supplies a group and a row, but a document can be edited.
    #[inline]
    fn open_row(&mut self) {
        if self.groups.is_empty() {
            self.open_group(Tag::Tbody);
        }
        let next_cell = self.cells.len() as u32;
        self.rows.push(next_cell..next_cell);
        self.groups.last_mut().expect("a group is open").rows.end += 1;
    }

    #[inline]
    fn open_cell(&mut self, element: Element<'_>) {
        if self.groups.last().is_none_or(|group| group.rows.is_empty()) {
            self.open_row();
        }
        self.rows.last_mut().expect("a row is open").end += 1;
        if self.cells.len() == MANY_CELLS {
            self.make_room(element);
        }
        self.cells.push(CellData {
            element: element.id(),
            text: 0..0,
            has_tables: false,
            section: self.groups.last().expect("a group is open").section,
            weight: Weight::Unknown,
        });
        let (mut rows, mut columns) = (None, None);
        for attribute in element.attributes() {
            match attribute.name {
                "rowspan" => rows = Some(attribute.value),
                "colspan" => columns = Some(attribute.value),
                _ => {}
            }
        }
        self.areas.push(Area::requested(rows, columns));
        self.place = Place::Cell(element.id());
    }

    /// Reserves all that a large table needs: doubling would take up to three times as much.
    #[cold]
    fn make_room(&mut self, cell: Element<'_>) {
        let groups =
            cell.document().element(self.element).into_iter().flat_map(|it| it.child_elements());
        let rows = groups.flat_map(|group| group.child_elements());
        let more =
            rows.flat_map(|row| row.child_elements()).count().saturating_sub(self.cells.len());
        self.cells.reserve_exact(more);
        self.areas.reserve_exact(more);
    }

    #[inline]
    fn open_cell_data(&mut self) -> &mut CellData {
        self.cells.last_mut().expect("a cell is open")
    }

    /// Takes tables that ended inside this one.
    pub fn adopt(&mut self, tables: impl Iterator<Item = usize>) {
        self.lines.break_line();
        if let Place::Cell(_) = self.place {
            self.nested.extend(tables);
            self.hosts.resize(self.nested.len(), self.cells.len() as u32 - 1);
            self.open_cell_data().has_tables = true;
        } else {
            self.beside.extend(tables);
        }
    }

    /// Moves the head to the top and the foot to the bottom.
    pub fn put_in_shown_order(&mut self) {
        if self.groups.is_sorted_by_key(|group| group.section) {
            return;
        }
        self.groups.sort_by_key(|group| group.section);
        let rows = std::mem::take(&mut self.rows);
        let cells = std::mem::take(&mut self.cells);
        let areas = std::mem::take(&mut self.areas);
        let (nested, hosts) = (std::mem::take(&mut self.nested), std::mem::take(&mut self.hosts));
        self.cells.reserve_exact(cells.len());
        self.areas.reserve_exact(areas.len());
        for group in &mut self.groups {
            let first_row = self.rows.len();
            for row in &rows[group.rows.clone()] {
                let first_cell = self.cells.len() as u32;
                for index in row.clone().map(|index| index as usize) {
                    if cells[index].has_tables {
                        self.nested.extend(&nested[tables_of(&hosts, index)]);
                        self.hosts.resize(self.nested.len(), self.cells.len() as u32);
                    }
                    self.cells.push(cells[index].clone());
                    self.areas.push(areas[index]);
                }
                self.rows.push(first_cell..self.cells.len() as u32);
            }
            group.rows = first_row..self.rows.len();
        }
    }

    pub fn place(&mut self, max_slots: u64) -> Result<Placer, TooWide> {
        if self.cells.is_empty() {
            self.rows.clear();
            return Ok(Placer::new(0));
        }
        let mut placer = Placer::new(max_slots / self.rows.len() as u64);
        for group in &self.groups {
            placer.place_group(&mut self.areas, &self.rows[group.rows.clone()])?;
        }
        Ok(placer)
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn into_data(self, grid: Grid) -> TableData {
        let text = self.lines.into_string();
        let caption = self.caption.map(|captions| {
            let captions = captions.into_iter().filter(|range| !range.is_empty());
            let captions: Vec<_> = captions.map(|range| &text[range]).collect();
            captions.join("\n")
        });
        TableData {
            element: self.element,
            host: None,
            number: 0,
            continues: None,
            last_keys: Default::default(),
            caption,
            text,
            cells: self.cells,
            areas: self.areas,
            rows: self.rows,
            grid,
            nested: self.nested,
            hosts: self.hosts,
            shades: Vec::new(),
        }
    }
}

#[inline]
fn weight(text: &str, is_bold: bool, is_raised: bool) -> Weight {
    let is_mark = || text.len() <= "(10)".len() && text.starts_with(['(', '[']);
    match text.as_bytes() {
        _ if is_raised && text.contains(char::is_alphanumeric) => Weight::Raised,
        _ if is_bold && !trim(text).is_empty() => Weight::Bold,
        [first, ..] if first.is_ascii_alphanumeric() => Weight::Plain,
        _ if text.contains(char::is_alphanumeric) && !is_mark() => Weight::Plain,
        _ => Weight::Unknown,
    }
}

//! Reads a stretch of a table as columns, as labels and values, or as blocks.

use foldhash::HashSet;

use super::columns::{Columns, Rows};
use super::contrast::LONGEST_NAME;
use super::join::Joiner;
use super::keys::{self, DETAILS, set_keys};
use super::kind::{Kind, is_footnote_mark};
use super::part::{Part, Shape, Slot};
use super::sheet::{Entry, Sheet};
use super::split::Stretch;
use crate::{Budget, LimitError};

/// The work of a value's slot, printing it included.
const WORK_OF_A_SLOT: u64 = 48;

/// Turns stretches into parts.
pub(super) struct Reader<'s, 't> {
    pub sheet: &'s Sheet<'t>,
    pub budget: &'s Budget,
    /// Whether the caller has said which rows are the header.
    pub is_told: bool,
    pub parts: Vec<Part<'t>>,
}

impl<'t> Reader<'_, 't> {
    pub fn read(&mut self, mut stretch: Stretch) -> Result<(), LimitError> {
        let sheet = self.sheet;
        let is_frame = match self.is_told {
            true => sheet.lines.iter().all(|it| it.is_single()) && sheet.lines[0].has_tables,
            false => !self.take_lone_header(&mut stretch) && self.is_frame(&stretch),
        };
        if is_frame {
            return self
                .read_blocks(&[&stretch.titles, stretch.header_lines(), &stretch.body].concat());
        }
        let starts_with_mark = |line: usize| {
            let text = sheet.label(line).map_or("", |label| sheet.text(label));
            text.split_once(char::is_whitespace).is_some_and(|words| is_footnote_mark(words.0))
        };
        let is_lettered = stretch.body.first().is_some_and(|&line| starts_with_mark(line));
        let is_footnote =
            |line: usize| !is_lettered && sheet.lines[line].is_single() && starts_with_mark(line);
        let is_text = |&&line: &&usize| {
            !sheet.lines[line].is_data
                && !self.is_told
                && (sheet.is_wide(line) || is_footnote(line))
        };
        let footnotes = stretch.body.iter().rev().take_while(is_text).count();
        let notes = stretch.body.split_off(stretch.body.len() - footnotes);
        if stretch.header.is_none() {
            let lead = stretch.body.iter().take_while(|&&line| sheet.is_wide(line)).count();
            let lead: Vec<_> = stretch.body.drain(..lead).collect();
            let titles =
                lead.iter().rposition(|&line| sheet.lines[line].has_tables).map_or(0, |at| at + 1);
            self.read_blocks(&lead[..titles])?;
            stretch.titles.extend(&lead[titles..]);
        }

        self.budget.work(WORK_OF_A_SLOT * sheet.table.width() as u64)?;
        let (mut header, mut body) = (Rows::default(), Rows::default());
        for names in stretch.header.iter().flat_map(|header| &header.inherited) {
            header.entries.extend(names);
            header.end_row();
        }
        for &line in stretch.header_lines() {
            header.entries.extend(sheet.entries(line));
            header.end_row();
        }
        body.entries
            .reserve_exact(stretch.body.iter().map(|&it| sheet.lines[it].entries as usize).sum());
        let mut joiner = Joiner::new(sheet, &stretch);
        for &line in &stretch.body {
            joiner.join(line, &mut body.entries);
            body.end_row();
        }
        let columns = Columns::new(sheet, &header, &body);
        let first = self.parts.len();
        if stretch.header.is_none() && self.has_labels(&stretch.body, &body, &columns) {
            self.read_labels(&stretch.body, &body)?;
        } else {
            self.read_columns(&stretch.body, &header, &body, &columns)?;
        }
        let (titles, notes) = (self.slots(&stretch.titles), self.slots(&notes));
        let part = &mut self.parts[first];
        part.titles.splice(..0, titles);
        part.may_continue = part.shape == Shape::Columns
            && stretch.header.is_none()
            && part.titles.is_empty()
            && stretch.body.iter().any(|&line| sheet.lines[line].is_data);
        self.parts.last_mut().expect("a part was read").notes = notes;
        Ok(())
    }

    fn slots(&self, lines: &[usize]) -> Vec<Slot> {
        lines.iter().flat_map(|&line| self.sheet.entries(line)).map(Slot::from).collect()
    }

    /// In a table of one column of text, a first row that alone is marked is the header.
    fn take_lone_header(&self, stretch: &mut Stretch) -> bool {
        let sheet = self.sheet;
        let is_marked = |line| {
            sheet.is_in_head(line)
                || sheet.is_all_th(line)
                || sheet.cell(sheet.first(line)).is_bold()
        };
        let is_one_column = stretch.body.len() == sheet.lines.len()
            && sheet.lines.iter().all(|line| line.is_single() && !line.has_tables);
        let is_header = is_one_column
            && match sheet.lines.len() {
                0 => false,
                1 => sheet.is_in_head(0) || sheet.is_all_th(0),
                _ => is_marked(0) && !is_marked(1),
            };
        if is_header {
            *stretch = sheet.split_after(sheet.lines[0].row as usize + 1);
        }
        is_header
    }

    /// Whether a stretch only sets its texts and tables one after another.
    fn is_frame(&self, stretch: &Stretch) -> bool {
        let sheet = self.sheet;
        let mut lines = stretch.body.iter().copied();
        if stretch.header.is_some() {
            return lines.clone().all(|line| sheet.is_wide(line))
                && lines.any(|line| sheet.lines[line].has_tables);
        }
        let is_label = |entry: Entry| {
            let text = sheet.text(entry);
            entry.kind != Kind::Tables
                && text.len() <= LONGEST_NAME
                && text.lines().nth(2).is_none()
        };
        let is_layout = || {
            let role = sheet.table.element().attribute("role");
            matches!(role, Some("presentation" | "none")) && sheet.table.nested().len() > 0
        };
        lines.all(|line| {
            sheet.lines[line].is_single()
                || (sheet.lines[line].has_tables && !is_label(sheet.first(line)))
        }) || (is_layout() && !stretch.body.iter().any(|&line| sheet.is_labelled(line)))
    }

    fn read_blocks(&mut self, lines: &[usize]) -> Result<(), LimitError> {
        if lines.is_empty() {
            return Ok(());
        }
        let mut part = Part::new(self.sheet.table, Shape::Blocks);
        part.slots = self.slots(lines);
        set_keys(&mut part, 1, column_name, self.budget)?;
        self.parts.push(part);
        Ok(())
    }

    /// Whether every value has a label beside it: in two columns, or in pairs that are marked.
    fn has_labels(&self, lines: &[usize], body: &Rows, columns: &Columns) -> bool {
        let sheet = self.sheet;
        let can_name = |label: Entry| {
            !matches!(label.kind, Kind::Tables | Kind::Symbol | Kind::Dash)
                && sheet.cell(label).row_span() == 1
        };
        let is_joined = |label: Entry| label.more > 0 && !sheet.marks.contains_key(&label.cell);
        let is_pair = |pair: &[Entry]| match *pair {
            [label, value] => {
                can_name(label)
                    && (columns.len() == 2 || is_joined(label) || sheet.names(label, value))
            }
            _ => pair
                .iter()
                .all(|&label| can_name(label) && columns.of(label).start.is_multiple_of(2)),
        };
        let is_named =
            |row: &[Entry]| row.len() > 1 && (columns.len() == 2 || row.len().is_multiple_of(2));
        body.iter().any(is_named)
            && columns.len().is_multiple_of(2)
            && (lines.iter().zip(body.iter()))
                .all(|(&line, row)| sheet.is_wide(line) || row.chunks(2).all(is_pair))
    }

    /// A title among the labels starts a new part, unless it is the label of a table under it.
    fn read_labels(&mut self, lines: &[usize], body: &Rows) -> Result<(), LimitError> {
        let sheet = self.sheet;
        let is_wide_table = |line: usize| sheet.is_wide(line) && sheet.lines[line].has_tables;
        let mut part = Part::new(sheet.table, Shape::Labels);
        let mut rows = lines.iter().copied().zip(body.iter()).peekable();
        while let Some((line, row)) = rows.next() {
            let mut add = |label: Option<Entry>, value: Option<Entry>| {
                part.names.extend(label.map(|label| (part.slots.len() as u32, label.into())));
                part.slots.push(value.map_or(Slot::EMPTY, Slot::from));
            };
            if is_wide_table(line) {
                add(None, Some(row[0]));
            } else if let Some((_, table)) =
                rows.next_if(|next| row.len() == 1 && is_wide_table(next.0))
            {
                add(Some(row[0]), Some(table[0]));
            } else if sheet.is_wide(line) && rows.peek().is_some() {
                if !part.slots.is_empty() {
                    self.add_labels(std::mem::replace(
                        &mut part,
                        Part::new(sheet.table, Shape::Labels),
                    ))?;
                }
                part.titles.push(row[0].into());
            } else {
                row.chunks(2).for_each(|pair| add(Some(pair[0]), pair.get(1).copied()));
            }
        }
        self.add_labels(part)
    }

    /// Reads values that have their labels under them.
    pub fn read_captioned(&mut self) -> Result<(), LimitError> {
        let sheet = self.sheet;
        let (mut part, mut used) = (Part::new(sheet.table, Shape::Labels), HashSet::default());
        for line in 0..sheet.lines.len() {
            for value in sheet.entries(line) {
                if used.contains(&value.cell) {
                    continue;
                }
                let mut below =
                    (line + 1..sheet.lines.len()).flat_map(|next| sheet.under(value, next));
                let label = below.find(|&it| it.kind == Kind::Word && sheet.is_bracketed(it));
                used.extend(label.map(|label| label.cell));
                part.names.extend(label.map(|label| (part.slots.len() as u32, label.into())));
                part.slots.push(value.into());
            }
        }
        self.add_labels(part)
    }

    fn add_labels(&mut self, mut part: Part<'t>) -> Result<(), LimitError> {
        let count = part.slots.len();
        set_keys(&mut part, count, |_| DETAILS.to_owned(), self.budget)?;
        self.parts.push(part);
        Ok(())
    }

    fn read_columns(
        &mut self,
        lines: &[usize],
        header: &Rows,
        body: &Rows,
        columns: &Columns,
    ) -> Result<(), LimitError> {
        let sheet = self.sheet;
        let is_detail = |line: usize| {
            sheet.lines[line].has_tables
                && sheet.lines[line].is_single()
                && columns.of(sheet.first(line)).len() > 1
        };
        let width = (columns.len() + usize::from(lines.iter().any(|&line| is_detail(line)))).max(1);
        let slots = width as u64 * (lines.len() + header.iter().count()) as u64;
        self.budget.memory(slots * size_of::<Slot>() as u64)?;
        self.budget.work(slots * WORK_OF_A_SLOT)?;

        let mut part = Part::new(sheet.table, Shape::Columns);
        part.slots.reserve_exact(width * lines.len());
        let mut row = vec![Slot::EMPTY; width];
        for (&line, values) in lines.iter().zip(body.iter()) {
            if is_detail(line) {
                if part.slots.last() != Some(&Slot::EMPTY) {
                    part.slots.resize(part.slots.len() + width, Slot::EMPTY);
                }
                *part.slots.last_mut().expect("there is a row") = values[0].into();
                continue;
            }
            let above = part.slots.len().saturating_sub(width);
            if self.carry_down(&part.slots[above..], line, &mut row)
                && self.fits(values, columns, &row)
            {
                // All of the row above goes on in this one: they are one row.
                row.copy_from_slice(&part.slots[above..]);
                part.slots.truncate(above);
            } else if sheet.table.blanks_spans() {
                row.fill(Slot::EMPTY);
            }
            self.place(values, columns, &mut row);
            part.slots.extend_from_slice(&row);
        }
        part.names = keys::names(sheet, header, columns);
        let unnamed =
            |index| if index < columns.len() { column_name(index) } else { DETAILS.to_owned() };
        set_keys(&mut part, width, unnamed, self.budget)?;
        self.parts.push(part);
        Ok(())
    }

    /// Starts `row` with what spans down into `line`, and returns whether that is all of `above`.
    #[inline]
    fn carry_down(&self, above: &[Slot], line: usize, row: &mut [Slot]) -> bool {
        let (areas, at) = (&self.sheet.table.data.areas, self.sheet.lines[line].row);
        let mut is_all = !above.is_empty();
        row.fill(Slot::EMPTY);
        for (slot, above) in row.iter_mut().zip(above).filter(|pair| pair.1.cells > 0) {
            let area = areas[above.cell as usize];
            match area.row + area.rows > at {
                true => *slot = Slot { is_repeat: true, ..*above },
                false => is_all = false,
            }
        }
        is_all
    }

    /// Whether `values` would replace nothing in `row`, as they do where cells overlap.
    fn fits(&self, values: &[Entry], columns: &Columns, row: &[Slot]) -> bool {
        values.iter().all(|&value| row[columns.of(value)].iter().all(|slot| slot.cells == 0))
    }

    fn is_true_of_each(&self, words: Entry) -> bool {
        !self.sheet.table.blanks_spans() && !self.sheet.text(words).contains(char::is_numeric)
    }

    /// Words that span columns are true of each. An amount or a label is there once.
    #[inline]
    fn place(&self, values: &[Entry], columns: &Columns, row: &mut [Slot]) {
        for (index, &value) in values.iter().enumerate() {
            let covered = columns.of(value);
            let column = match value.kind {
                _ if covered.len() == 1 => covered.start,
                Kind::Word if index > 0 && self.is_true_of_each(value) => {
                    row[covered.clone()].fill(Slot { is_repeat: true, ..value.into() });
                    covered.start
                }
                kind if kind.is_amount() => columns.for_amount(covered),
                // The heading of a group of rows, set over their amounts.
                _ if values.len() == 1 && row[0].cells == 0 => 0,
                _ => covered.start,
            };
            row[column] = value.into();
        }
    }
}

fn column_name(index: usize) -> String {
    format!("column {}", index + 1)
}

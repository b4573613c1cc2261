//! A table without its blanks: the rows that hold anything, and what each cell in them holds.

use std::cell::RefCell;
use std::ops::Range;

use foldhash::HashMap;

use super::kind::{Kind, is_rule};
use crate::extract::table::amount::trim;
use crate::extract::table::model::{Cell, Table};
use crate::style::render::{Painter, View};

/// How many lines ahead a rule looks. A bound keeps the time linear.
pub(super) const LOOKAHEAD: usize = 8;

/// Longer text is trimmed only once.
const LONG_TEXT: usize = 256;

/// What the other steps know of a table. They name a line by its index in `lines`.
pub(super) struct Sheet<'t> {
    pub table: Table<'t>,
    pub lines: Vec<Line>,
    pub painter: RefCell<Painter<'t, 't>>,
    /// Trimmed, by cell. A header's text is compared with that of many rows.
    long_texts: HashMap<u32, &'t str>,
    /// One for each cell.
    pub kinds: Vec<Kind>,
    /// For each cell that a raised mark follows, how many cells further on that is.
    pub marks: HashMap<u32, u16>,
    /// The first column that holds anything.
    leftmost: u32,
    /// The first column in which something starts that has a neighbour to its left.
    second: u32,
}

/// A row that holds something.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    pub row: u32,
    /// How many of its cells hold something.
    pub entries: u32,
    /// How many of those are more than signs.
    pub values: u32,
    /// Whether it holds an amount or a table, which no name of a column does.
    pub is_data: bool,
    pub has_tables: bool,
    /// Whether it has fewer cells than the grid has columns.
    pub is_short: bool,
    first_cell: u32,
}

/// A cell that holds something, or several that were joined.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    /// The index of its first cell.
    pub cell: u32,
    /// How many more cells it reaches over.
    pub more: u16,
    pub kind: Kind,
    /// The columns of the grid that it covers.
    pub start: u32,
    pub end: u32,
}

impl Entry {
    pub fn columns(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.start < other.end && other.start < self.end
    }
}

impl Line {
    pub fn is_single(self) -> bool {
        self.entries == 1
    }
}

impl<'t> Sheet<'t> {
    /// `shows` says whether a cell without text is more than a blank.
    pub fn new(table: Table<'t>, shows: impl Fn(Cell<'t>) -> bool) -> Self {
        let kind = |cell: Cell<'t>| match trim(cell.text()) {
            _ if cell.has_tables() => Kind::Tables,
            "" if shows(cell) => Kind::Picture,
            "" => Kind::Empty,
            text => Kind::of(text),
        };
        let kinds = table.cells().map(kind).collect();
        let texts = (0..).zip(table.cells().map(Cell::text)).filter(|it| it.1.len() > LONG_TEXT);
        let long_texts = texts.map(|(cell, text)| (cell, trim(text))).collect();
        let painter = RefCell::new(Painter::new(View::default()));
        let mut sheet = Self {
            table,
            painter,
            long_texts,
            lines: Vec::with_capacity(table.height()),
            kinds,
            marks: HashMap::default(),
            leftmost: u32::MAX,
            second: u32::MAX,
        };
        sheet.hang_raised_marks();
        for (row, cells) in (0..).zip(&table.data.rows) {
            sheet.add_line(row, cells.clone());
        }
        sheet.find_years_of_other_eras();
        sheet.find_numbers_that_name();
        sheet
    }

    fn add_line(&mut self, row: u32, cells: Range<u32>) {
        let is_short = cells.len() < self.table.width();
        let mut line = Line {
            row,
            is_short,
            entries: 0,
            values: 0,
            is_data: false,
            has_tables: false,
            first_cell: 0,
        };
        let (mut has_blank_amount, mut has_name, mut previous) = (false, false, Kind::Empty);
        for cell in cells {
            let kind = self.kinds[cell as usize];
            let column = || self.table.data.areas[cell as usize].column;
            match (kind, line.entries) {
                (Kind::Empty, _) => continue,
                (_, 0) => (line.first_cell, self.leftmost) = (cell, self.leftmost.min(column())),
                (_, 1) => self.second = self.second.min(column()),
                _ => {}
            }
            if (kind, previous) == (Kind::Year, Kind::Currency) {
                self.kinds[cell as usize] = Kind::Integer;
            }
            match self.kinds[cell as usize] {
                Kind::Tables => (line.is_data, line.has_tables) = (true, true),
                Kind::Integer | Kind::Amount => line.is_data = true,
                Kind::Note if line.entries == 0 => line.is_data = true,
                Kind::Dash | Kind::Measure if previous == Kind::Currency => line.is_data = true,
                Kind::Dash | Kind::Note if matches!(previous, Kind::Dash | Kind::Note) => {
                    line.is_data = true;
                }
                Kind::Dash | Kind::Note => has_blank_amount = true,
                _ => has_name |= line.entries > 0 && !kind.is_sign(),
            }
            line.entries += 1;
            line.values += u32::from(!kind.is_sign());
            previous = kind;
        }
        line.is_data |= has_blank_amount && !has_name;
        if line.entries > 0 {
            self.lines.push(line);
            let is_rule = |it: Entry| {
                matches!(it.kind, Kind::Dash | Kind::Symbol)
                    && it.more == 0
                    && is_rule(self.text(it))
            };
            if self.entries(self.lines.len() - 1).all(is_rule) {
                self.lines.pop();
            }
        }
    }

    #[inline]
    fn entry(&self, cell: u32) -> Entry {
        let (area, kind) = (self.table.data.areas[cell as usize], self.kinds[cell as usize]);
        let more = self.marks.get(&cell).copied().unwrap_or(0);
        Entry { cell, more, kind, start: area.column, end: area.column + area.columns }
    }

    /// The entries of a line, from left to right.
    #[inline]
    pub fn entries(&self, line: usize) -> impl Iterator<Item = Entry> + Clone {
        let Line { row, first_cell, .. } = self.lines[line];
        let cells = first_cell..self.table.data.rows[row as usize].end;
        cells.map(|cell| self.entry(cell)).filter(|entry| entry.kind != Kind::Empty)
    }

    /// The entries of a line that are not in the column of labels.
    pub fn beside_label(&self, line: usize) -> impl Iterator<Item = Entry> + Clone {
        self.entries(line).skip(usize::from(self.label(line).is_some()))
    }

    pub fn first(&self, line: usize) -> Entry {
        self.entry(self.lines[line].first_cell)
    }

    /// A line's first entry, if that is at the table's left edge or only indented from it.
    pub fn label(&self, line: usize) -> Option<Entry> {
        Some(self.first(line)).filter(|it| it.start <= self.leftmost || it.end <= self.second)
    }

    /// Whether a line is one entry that runs from the left edge over other lines' columns.
    #[inline]
    pub fn is_wide(&self, line: usize) -> bool {
        self.lines[line].is_single() && self.label(line).is_some_and(|it| it.end > self.second)
    }

    /// The entries of `line` that cover any of the columns of `entry`.
    pub fn under(&self, entry: Entry, line: usize) -> impl Iterator<Item = Entry> {
        let (row, width) = (self.lines[line].row as usize, self.table.width());
        let slots = &self.table.data.grid.slots[row * width..][entry.columns()];
        let cells = slots.chunk_by(|a, b| a == b).map(|run| run[0]);
        (cells.filter(|&cell| (cell as usize) < self.kinds.len()).map(|cell| self.entry(cell)))
            .filter(move |it| it.kind != Kind::Empty && self.cell(*it).row() == row)
    }

    /// The next few lines that have several entries.
    pub fn rows_after(&self, line: usize) -> impl Iterator<Item = usize> + Clone {
        let next = (line + 1..self.lines.len()).take(2 * LOOKAHEAD);
        next.filter(|&next| !self.lines[next].is_single()).take(LOOKAHEAD)
    }

    #[inline]
    pub fn cell(&self, entry: Entry) -> Cell<'t> {
        Cell::new(self.table, entry.cell as usize)
    }

    pub fn text(&self, entry: Entry) -> &'t str {
        let text = self.cell(entry).text();
        if text.len() > LONG_TEXT { self.long_texts[&entry.cell] } else { trim(text) }
    }

    pub fn have_same_text(&self, line: usize, other: usize) -> bool {
        let texts = |line| self.entries(line).map(|entry| self.text(entry));
        self.lines[line].entries == self.lines[other].entries && texts(line).eq(texts(other))
    }
}

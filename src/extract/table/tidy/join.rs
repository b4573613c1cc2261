//! Joins a sign or a footnote's mark in a cell of its own to its number. Two values never join.

use super::kind::{Kind, LONGEST_CODE, LONGEST_UNIT, is_footnote_mark};
use super::sheet::{Entry, Sheet};
use super::split::Stretch;

/// How many empty cells may lie between a sign and its number.
pub(super) const WIDEST_GAP: u32 = 2;
/// The most cells that one value is made of, empty ones included.
const MOST_CELLS: u32 = 16;

/// Joins the entries of one stretch's body.
pub(super) struct Joiner<'s, 't> {
    sheet: &'s Sheet<'t>,
    /// For each column of the grid, what is known of it.
    columns: Vec<Column>,
    has_signs: bool,
    line: Vec<Entry>,
}

#[derive(Clone, Copy, Default)]
struct Column {
    /// The lowest entry of the header that covers it.
    name: Option<Entry>,
    has_closer: bool,
    /// Where the widest amount that starts here ends.
    amount_end: u32,
    codes: Codes,
    /// Whether it holds more than footnotes' marks and what closes an amount.
    has_values: bool,
    /// Whether it holds such marks, and no values.
    has_footnote_marks: bool,
}

/// Whether all that a column holds is one code, such as `CHF` or `円`, beside numbers of its name.
#[derive(Clone, Copy, Default)]
enum Codes {
    #[default]
    Unseen,
    Once(Entry),
    Repeated(Entry),
    Mixed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Previous,
    Next,
}

impl<'s, 't> Joiner<'s, 't> {
    pub fn new(sheet: &'s Sheet<'t>, stretch: &Stretch) -> Self {
        let mut columns = vec![Column::default(); sheet.table.width()];
        for name in stretch.header_lines().iter().flat_map(|&line| sheet.entries(line)) {
            columns[name.columns()].iter_mut().for_each(|column| column.name = Some(name));
        }
        let mut has_signs = false;
        // A unit or a code is told by a sign or a span in its column, and most tables have neither.
        let has_marks = |&&line: &&usize| {
            sheet.lines[line].values < sheet.lines[line].entries || sheet.lines[line].is_short
        };
        for entry in stretch.body.iter().filter(has_marks).flat_map(|&line| sheet.entries(line)) {
            let is_spread = entry.end - entry.start > 1 && entry.kind.is_amount();
            if is_spread || entry.kind.is_sign() {
                let column = &mut columns[entry.start as usize];
                column.has_closer |= entry.kind == Kind::Closer;
                column.amount_end = column.amount_end.max(if is_spread { entry.end } else { 0 });
                has_signs = true;
            }
        }
        let mut joiner = Self { sheet, columns, has_signs, line: Vec::new() };
        let has_groups =
            joiner.columns.iter().flat_map(|it| it.name).any(|it| it.columns().len() > 1);
        if has_groups && stretch.body.len() > 1 {
            joiner.find_codes(&stretch.body);
        }
        let has_gaps = joiner.columns.iter().skip(1).any(|it| it.name.is_none());
        if stretch.header.is_some() && (has_groups || has_gaps) {
            joiner.find_footnote_marks(&stretch.body);
        }
        joiner
    }

    fn find_footnote_marks(&mut self, body: &[usize]) {
        for entry in body.iter().flat_map(|&line| self.sheet.entries(line)) {
            let column = &mut self.columns[entry.start as usize];
            if !column.has_values && entry.kind != Kind::Closer {
                column.has_footnote_marks =
                    entry.kind != Kind::Tables && is_footnote_mark(self.sheet.text(entry));
                column.has_values = !column.has_footnote_marks;
            }
        }
        self.has_signs |= self.columns.iter().any(|it| it.has_footnote_marks);
    }

    fn find_codes(&mut self, body: &[usize]) {
        let sheet = self.sheet;
        let is_code = |entry: Entry| {
            let text = sheet.text(entry);
            // `Yes` is a word, but `Rs.` is not.
            let has_one_case = || {
                text.ends_with('.')
                    || !(text.contains(char::is_uppercase) && text.contains(char::is_lowercase))
            };
            entry.kind == Kind::Word
                && entry.columns().len() == 1
                && text.chars().nth(LONGEST_CODE).is_none()
                && text.trim_end_matches('.').chars().all(char::is_alphabetic)
                && has_one_case()
        };
        for entry in body.iter().flat_map(|&line| sheet.entries(line)) {
            let codes = &mut self.columns[entry.start as usize].codes;
            *codes = match *codes {
                Codes::Unseen if is_code(entry) => Codes::Once(entry),
                Codes::Once(code) | Codes::Repeated(code)
                    if sheet.text(code) == sheet.text(entry) =>
                {
                    Codes::Repeated(code)
                }
                _ => Codes::Mixed,
            };
        }
        let is_of_codes = |it: &Column| matches!(it.codes, Codes::Once(_) | Codes::Repeated(_));
        self.has_signs |= self.columns.iter().any(is_of_codes);
    }

    /// Appends the values of `line` to `values`.
    #[inline]
    pub fn join(&mut self, line: usize, values: &mut Vec<Entry>) {
        if !self.has_signs {
            return self.sheet.entries(line).for_each(|entry| values.push(entry));
        }
        self.line.clear();
        self.line.extend(self.sheet.entries(line));
        // The first and the last currency show on which side of their numbers they all stand.
        let mut currencies =
            (0..self.line.len()).filter(|&at| self.line[at].kind == Kind::Currency);
        let (first, last) = (currencies.clone().next(), currencies.next_back());
        let text = |at: usize| self.sheet.text(self.line[at]);
        let currency_side = match (first, last) {
            (Some(first), Some(last))
                if self.number_before(first).is_none() && text(first) == text(last) =>
            {
                Some(Side::Next)
            }
            (_, Some(last)) if self.number_after(last).is_none() => Some(Side::Previous),
            _ => None,
        };
        let mut waits = false;
        for (at, &entry) in self.line.iter().enumerate() {
            let side = self.side(at, currency_side);
            match values.last_mut() {
                Some(value)
                    if (waits || side == Some(Side::Previous))
                        && entry.cell - value.cell < MOST_CELLS =>
                {
                    (value.more, value.end) =
                        ((entry.cell - value.cell) as u16 + entry.more, entry.end);
                    value.kind = if waits { entry.kind } else { value.kind };
                }
                _ => values.push(entry),
            }
            waits = side == Some(Side::Next);
        }
    }

    /// The neighbour that the entry at `at` is a part of.
    fn side(&self, at: usize, currency_side: Option<Side>) -> Option<Side> {
        let entry = self.line[at];
        let previous =
            at.checked_sub(1).map(|at| self.line[at]).filter(|it| it.kind != Kind::Tables);
        match entry.kind {
            Kind::Colon => previous.filter(|it| it.kind == Kind::Word).map(|_| Side::Previous),
            Kind::Closer if self.sheet.text(entry).starts_with([')', '）']) => {
                previous.map(|_| Side::Previous)
            }
            Kind::Closer => self.number_before(at).map(|_| Side::Previous),
            Kind::Opener => self.number_after(at).map(|_| Side::Next),
            Kind::Currency => match (self.number_before(at), self.number_after(at)) {
                (_, after) if currency_side == Some(Side::Next) => after.and(currency_side),
                (Some(before), Some(after)) => {
                    let distance = |number, gap| (!self.share_name(entry, number), gap);
                    let back = distance(before, entry.start.saturating_sub(self.line[at - 1].end));
                    let forth = distance(after, self.line[at + 1].start.saturating_sub(entry.end));
                    let follows = if back.0 == forth.0 {
                        currency_side.is_some() && back <= forth
                    } else {
                        forth.0
                    };
                    Some(if follows { Side::Previous } else { Side::Next })
                }
                (_, Some(_)) => Some(Side::Next),
                (before, None) => before.map(|_| Side::Previous),
            },
            _ if previous.is_some() && self.points_to_footnote(at) => Some(Side::Previous),
            Kind::Word if at > 0 => self.side_of_unit(at),
            _ => None,
        }
    }

    /// A mark is no value if its column holds nothing else, and has no name of its own.
    fn points_to_footnote(&self, at: usize) -> bool {
        let (mark, previous) = (self.line[at], self.line[at - 1]);
        let is_unnamed = |column: &Column| column.name.is_none_or(|name| name.start < previous.end);
        self.columns[mark.start as usize].has_footnote_marks
            && self.columns[mark.columns()].iter().all(is_unnamed)
            && mark.cell - previous.cell <= WIDEST_GAP + 1
            && !matches!(previous.kind, Kind::Currency | Kind::Opener)
            && self.line.get(at + 1).is_none_or(|next| next.kind != Kind::Closer)
    }

    /// A short word is a unit if it stands where other rows have `%`, and a currency if it stands
    /// where other rows' amounts start. So is the one code of a column, under its number's name.
    fn side_of_unit(&self, at: usize) -> Option<Side> {
        let (word, previous) = (self.line[at], self.line[at - 1]);
        let column = self.columns[word.start as usize];
        if word.end - word.start > 1 || !self.is_short(word) {
            return None;
        }
        let is_unnamed = |number| column.name.is_none() || self.share_name(word, number);
        if column.has_closer
            && previous.end == word.start
            && previous.kind.is_amount()
            && is_unnamed(previous)
        {
            return Some(Side::Previous);
        }
        let is_its_number = |it: Entry| {
            (it.start == word.end || it.end == word.start)
                && it.kind.is_amount()
                && self.share_name(word, it)
        };
        let next = self.line.get(at + 1).copied().filter(|&it| is_its_number(it));
        match (is_its_number(previous), next, column.codes) {
            (_, Some(next), _) if column.amount_end == next.end => Some(Side::Next),
            (false, Some(_), Codes::Once(_) | Codes::Repeated(_)) => Some(Side::Next),
            // One alone may be a footnote's mark, and one between two numbers makes a range.
            (true, None, Codes::Repeated(_)) => Some(Side::Previous),
            _ => None,
        }
    }

    fn number_before(&self, at: usize) -> Option<Entry> {
        let before = (0..at).rev().take(2).find(|&it| self.line[it].kind != Kind::Closer)?;
        let is_label = before == 0 && !self.line[0].kind.is_amount();
        Some(self.line[before])
            .filter(|&it| !is_label && self.takes(it, self.line[at], at - before))
    }

    fn number_after(&self, at: usize) -> Option<Entry> {
        let next = *self.line.get(at + 1)?;
        // `$ | ( | 5` and `( | $ | 5`, but not `$ | $ | 5`.
        let opens =
            matches!(next.kind, Kind::Opener | Kind::Currency) && next.kind != self.line[at].kind;
        let steps = 1 + usize::from(opens);
        self.line.get(at + steps).copied().filter(|&it| self.takes(it, self.line[at], steps))
    }

    /// Whether `sign`, so many entries away, can be a part of `number`.
    fn takes(&self, number: Entry, sign: Entry, steps: usize) -> bool {
        let gap = number.cell.abs_diff(sign.cell) - steps as u32;
        let is_number = match number.kind {
            Kind::Word | Kind::Symbol => {
                gap == 0
                    && (self.is_short(number)
                        || self.sheet.text(number).ends_with(char::is_numeric))
            }
            kind => kind.is_amount() || kind.is_period(),
        };
        // A sign under a name of its own is a value: a column of currencies, or of units.
        let is_apart = match (self.name(sign), self.name(number)) {
            (Some(own), Some(other)) if !own.overlaps(number) && !other.overlaps(sign) => {
                gap > 0 || own.columns() == sign.columns()
            }
            _ => false,
        };
        is_number && gap <= WIDEST_GAP && !is_apart
    }

    fn is_short(&self, entry: Entry) -> bool {
        self.sheet.text(entry).chars().nth(LONGEST_UNIT).is_none()
    }

    fn name(&self, entry: Entry) -> Option<Entry> {
        self.columns[entry.start as usize].name
    }

    fn share_name(&self, sign: Entry, number: Entry) -> bool {
        self.name(sign).is_some_and(|name| name.overlaps(number))
    }
}

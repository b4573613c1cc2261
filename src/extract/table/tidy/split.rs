//! Cuts a table into stretches, each with its titles and at most one header.

use super::header::{Above, Header};
use super::marks::{Mark, without_colon};
use super::sheet::{Entry, Line, Sheet};

/// The lines that are read together.
#[derive(Debug, Default)]
pub(super) struct Stretch {
    pub titles: Vec<usize>,
    pub header: Option<Header>,
    pub body: Vec<usize>,
}

impl Stretch {
    pub fn header_lines(&self) -> &[usize] {
        self.header.as_ref().map_or(&[], |header| &header.lines)
    }
}

impl Sheet<'_> {
    /// The stretches that the table suggests. There is at least one.
    pub fn split(&self) -> Vec<Stretch> {
        let (mut done, mut open) = (Vec::new(), Stretch::default());
        let (mut line, mut row) = (0, None);
        while line < self.lines.len() {
            let above = Above { header: open.header.as_ref(), row };
            let Some(mut header) =
                self.header_at(line, above).or_else(|| self.new_period(line, above))
            else {
                open.body.push(line);
                row = if self.lines[line].is_single() { row } else { Some(line) };
                line += 1;
                continue;
            };
            line = header.end;
            let is_title = |&&it: &&usize| self.lines[it].is_single() && !self.lines[it].is_data;
            let count = open.body.iter().rev().take_while(is_title).count();
            if let Some(old) =
                open.header.as_mut().filter(|old| count == 0 && self.repeats(&header, old))
            {
                old.end = header.end;
                continue;
            }
            // Other units are still those of the same columns.
            if header.lines.iter().all(|&it| self.is_units(it) && self.label(it).is_none()) {
                let names = open.header_lines().iter().filter(|&&it| !self.is_units(it));
                header.lines.splice(..0, names.copied());
            }
            if count == 0 && row.is_some() {
                header.inherited = self.names_that_hold(open.header_lines(), &header);
            }
            let mut titles = open.body.split_off(open.body.len() - count);
            if self.is_banner(&open, &header, done.is_empty()) {
                let mut banner = std::mem::take(&mut open.titles);
                banner.extend(open.header_lines().iter().chain(&open.body).chain(&titles));
                titles = banner;
            } else {
                done.push(open);
            }
            titles.extend(&header.remarks);
            (open, row) = (Stretch { titles, header: Some(header), body: Vec::new() }, None);
        }
        done.push(open);
        done
    }

    /// One stretch whose header is the first `rows` of the grid, up to a row that holds a table.
    pub fn split_after(&self, rows: usize) -> Stretch {
        let in_header = |line: &&Line| (line.row as usize) < rows && !line.has_tables;
        let end = self.lines.iter().take_while(in_header).count();
        let start = (0..end.saturating_sub(1)).take_while(|&it| self.is_wide(it)).count();
        let header = Header { lines: (start..end).collect(), end, ..Header::default() };
        Stretch {
            titles: (0..start).collect(),
            header: Some(header),
            body: (end..self.lines.len()).collect(),
        }
    }

    /// Whether `header` is only `old` again, as at the top of each printed page.
    fn repeats(&self, header: &Header, old: &Header) -> bool {
        let is_same = |line, old| {
            let mut pairs = self.entries(line).zip(self.entries(old));
            self.have_same_text(line, old)
                && pairs.all(|(new, old)| new.overlaps(old) && new.more == 0)
        };
        header.remarks.is_empty()
            && header.lines.iter().all(|&line| old.lines.iter().any(|&old| is_same(line, old)))
    }

    /// The names in the `old` lines of amounts that `header` leaves without one, or only groups.
    fn names_that_hold(&self, old: &[usize], header: &Header) -> Vec<Vec<Entry>> {
        let last = header.end - 1;
        let names = |&old: &usize| {
            let is_group = |&new: &Entry| {
                self.count_under(new, old) > 1
                    && self.rows_after(last).any(|row| self.count_under(new, row) > 1)
            };
            let mut is_renamed = vec![false; self.table.width()];
            let new = header.lines.iter().flat_map(|&line| self.entries(line));
            new.filter(|it| !is_group(it)).for_each(|it| is_renamed[it.columns()].fill(true));
            let holds = |&name: &Entry| {
                !is_renamed[name.columns()].contains(&true) && self.heads_amounts(name, last)
            };
            Vec::from_iter(self.beside_label(old).filter(holds))
        };
        old.iter().map(names).filter(|names| !names.is_empty()).collect()
    }

    /// Whether what stands before `next` is only text about it.
    fn is_banner(&self, stretch: &Stretch, next: &Header, is_first: bool) -> bool {
        match (&stretch.header, &stretch.body[..]) {
            (None, []) => true,
            (Some(header), []) => {
                let is_first_thing = is_first && stretch.titles.is_empty();
                header.mark != next.mark || (is_first_thing && header.mark != Some(Mark::Tag))
            }
            (Some(_), _) => false,
            (None, lines) => {
                let is_text = |&line: &usize| {
                    let (own, first) = (self.lines[line], self.text(self.first(line)));
                    let is_whole =
                        without_colon(first).contains([':', '：']) || self.mark(line).is_some();
                    !own.has_tables && (own.is_single() || (is_whole && !self.is_labelled(line)))
                };
                lines.iter().all(is_text)
            }
        }
    }

    /// A line of one entry in the very place of a header's upper line replaces that line: the
    /// same columns follow, for another period.
    #[inline]
    fn new_period(&self, line: usize, above: Above<'_>) -> Option<Header> {
        let own = self.lines[line];
        if !own.is_single() || own.is_data || self.label(line).is_some() {
            return None;
        }
        let (old, entry) = (above.row.and(above.header)?, self.first(line));
        let is_in_its_place = |&upper: &usize| {
            self.lines[upper].is_single() && self.first(upper).columns() == entry.columns()
        };
        let place = old.lines.iter().rposition(is_in_its_place)?;
        let next = self.rows_after(line).next()?;
        let mut header = Header { remarks: Vec::new(), end: line + 1, ..old.clone() };
        header.lines[place] = line;
        (self.count_under(entry, next) > 1 && self.is_over_amounts(line)).then_some(header)
    }
}

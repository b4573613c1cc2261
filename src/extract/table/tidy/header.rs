//! Decides which rows of a table name its columns.

use super::kind::Kind;
use super::marks::Mark;
use super::sheet::{Entry, LOOKAHEAD, Sheet};

/// How many lines of one entry may stand over a header's first full row.
const MOST_LINES_OVER: usize = 7;

/// The lines that name a list's columns.
#[derive(Clone, Debug, Default)]
pub(super) struct Header {
    /// From the top down.
    pub lines: Vec<usize>,
    /// Lines among them that name no column, such as `(in millions)`.
    pub remarks: Vec<usize>,
    /// Line by line, the names in the header before it that still hold.
    pub inherited: Vec<Vec<Entry>>,
    pub mark: Option<Mark>,
    /// The line after it.
    pub end: usize,
}

/// What stands above a line.
#[derive(Clone, Copy)]
pub(super) struct Above<'h> {
    pub header: Option<&'h Header>,
    /// The last line of several entries since that header, or since the top.
    pub row: Option<usize>,
}

impl Above<'_> {
    fn is_top(self) -> bool {
        self.header.is_none() && self.row.is_none()
    }
}

impl Sheet<'_> {
    /// The header that starts at `line`, if one does.
    #[inline]
    pub fn header_at(&self, line: usize, above: Above<'_>) -> Option<Header> {
        let own = self.lines[line];
        // Sizes and ranks are numbers too, but only tags can say that they are names.
        if own.is_data && !(above.is_top() && !own.has_tables && self.mark(line) == Some(Mark::Tag))
        {
            return None;
        }
        let lead = match own.is_single() {
            true => self.lead_under(line, above)?,
            false => Some(line).filter(|_| self.is_header(line, above))?,
        };
        let lines = (line..=lead).collect();
        let mut header =
            Header { lines, mark: self.mark(lead), end: lead + 1, ..Header::default() };
        while header.end < self.lines.len()
            && header.end - line < 2 * LOOKAHEAD
            && self.extend(&mut header)
        {
            header.end += 1;
        }
        Some(header)
    }

    /// If a line of one entry starts a header, the line that makes it one.
    fn lead_under(&self, line: usize, above: Above<'_>) -> Option<usize> {
        let entry = self.first(line);
        let is_corner = self.label(line).is_some();
        if self.is_wide(line) || (is_corner && self.cell(entry).row_span() == 1) {
            return None;
        }
        let next = self.rows_after(line).next()?;
        let stands_over = next - line <= MOST_LINES_OVER
            && (line + 1..next)
                .all(|between| !self.lines[between].is_data && !self.is_wide(between));
        if stands_over && !self.lines[next].is_data && self.is_header(next, above) {
            let touches = self.lines[line + 1].row == self.lines[line].row + 1;
            return (touches || self.count_under(entry, next) > 1).then_some(next);
        }
        let is_alone = self.lines[line + 1..next].iter().all(|between| !between.is_data);
        let is_name = self.is_over_amounts(line) || self.mark(line) == Some(Mark::Tag);
        (above.is_top() && !is_corner && is_alone && is_name).then_some(line)
    }

    /// Whether a line of several entries is a header's.
    fn is_header(&self, line: usize, above: Above<'_>) -> bool {
        if above.is_top() { self.is_first_header(line) } else { self.is_new_header(line, above) }
    }

    fn is_first_header(&self, line: usize) -> bool {
        if self.is_in_head(line) || self.is_all_th(line) {
            return true;
        }
        // `As of: | 2031` may head a list, but not one whose rows are labelled just as it is.
        let next = self.rows_after(line).next();
        if next.is_some_and(|next| self.is_bold(line) && self.names_groups(line, next)) {
            return true;
        }
        if self.is_labelled(line)
            && next.is_none_or(|it| self.is_labelled(it) || !self.lines[it].is_data)
        {
            return false;
        }
        let is_row_header = self.cell(self.first(line)).is_header();
        self.mark(line).is_some()
            || (!is_row_header && self.reads_as_names(line) && !self.is_labelled(line))
            || ((self.has_own_class(line) || self.has_own_emphasis(line))
                && !self.is_labelled(line))
    }

    /// Further down it takes more, since one odd row must not cut a list in two.
    fn is_new_header(&self, line: usize, above: Above<'_>) -> bool {
        let old_lines = above.header.map_or(&[][..], |header| &header.lines);
        if old_lines.iter().any(|&old| self.have_same_text(line, old)) {
            return true;
        }
        let has_title = self.is_wide(line - 1);
        let is_after_data = above.row.is_some_and(|row| self.lines[row].is_data);
        // The names again, for another period.
        if is_after_data && old_lines.iter().any(|&old| self.shares_words(line, old)) {
            return true;
        }
        // `—` and `(3)` go on with the amounts above them, whatever words stand beside them.
        let goes_on = |it: Entry, row| {
            it.kind.is_amount() && self.under(it, row).any(|above| above.kind.is_amount())
        };
        if above.row.is_some_and(|row| self.beside_label(line).any(|it| goes_on(it, row))) {
            return false;
        }
        let Some(next) = self.rows_after(line).next().or(has_title.then_some(line)) else {
            return false;
        };
        // Straight under a header stands its first row, unless that header was only a banner.
        let is_under_header = above.row.is_none() && !has_title;
        if is_under_header && !old_lines.iter().any(|&old| self.may_be_banner(old, line)) {
            return false;
        }
        let is_fresh = has_title || is_under_header || above.header.is_none();
        let old_mark = above.header.and_then(|header| header.mark);
        let may_be_shaded = is_fresh || matches!(old_mark, Some(Mark::Shade(_)));
        // Most rows of words get no further, and their styles are never read.
        if !(may_be_shaded || is_after_data || self.is_bold(line)) || self.is_labelled(line) {
            return false;
        }
        if (self.is_remark(line) && self.is_over_amounts(line))
            || (!is_fresh && self.misses_amounts(line, next))
        {
            return false;
        }
        let rows_above = || {
            let since = above.header.map_or(0, |header| header.end);
            (since..line).rev().take(LOOKAHEAD).filter(|&it| !self.lines[it].is_single()).take(2)
        };
        let is_marked = match self.mark(line) {
            Some(Mark::Tag) => {
                !rows_above().take(1).any(|row| self.is_all_th(row)) || is_after_data
            }
            Some(Mark::Bold) => {
                let is_unlike_data = next == line || !self.is_like(line, next);
                (is_unlike_data && (is_fresh || old_mark == Some(Mark::Bold)))
                    || self.is_over_amounts(line)
            }
            mark @ Some(Mark::Shade(shade)) => {
                (is_fresh || mark == old_mark)
                    && rows_above().all(|row| self.shade(row) != Some(shade))
            }
            None => false,
        };
        is_marked || (self.is_over_amounts(line) && self.breaks_with(line, above))
    }

    /// `Account: 4711` across several of the columns of `below`.
    fn may_be_banner(&self, line: usize, below: usize) -> bool {
        let has_colon = self.label(line).is_some_and(|it| self.text(it).contains([':', '：']));
        has_colon
            && !self.names_groups(line, below)
            && (self.groups(line, below) || self.lines[line].entries < self.lines[below].entries)
    }

    /// Whether all beside the corner name groups of the names `below`, though the corner may end in
    /// a colon. One alone could be the value of that label, unless the corner is free below it.
    fn names_groups(&self, line: usize, below: usize) -> bool {
        let is_group = |it| self.count_under(it, below) > 1 && !self.text(it).contains([':', '：']);
        let is_free = || self.label(below).is_none_or(|corner| self.is_bracketed(corner));
        !self.lines[below].is_data
            && self.label(line).is_some_and(|corner| self.has_colon(corner))
            && self.beside_label(line).all(is_group)
            && (self.lines[line].entries > 2 || (self.is_bold(line) && is_free()))
            && self.is_over_amounts(below)
    }

    /// Whether a plain line of names over amounts is more than a row with words for values.
    fn breaks_with(&self, line: usize, above: Above<'_>) -> bool {
        let Some(row) = above.row else {
            return self.is_wide(line - 1) && self.has_true_years(line);
        };
        let corner = |line| self.label(line).map(|entry| self.text(entry));
        match above.header {
            None => {
                corner(line).is_none() || self.lines[line].values > self.lines[row].values.max(2)
            }
            Some(_) if corner(line).is_none() => {
                self.lines[row].is_data && self.has_true_years(line)
            }
            Some(old) => {
                // Words and years can be values too, but then no gap sets them apart.
                let is_apart = self.lines[line].row > self.lines[row].row + 1;
                let is_years = |line| self.is_years(line) || self.has_several_years(line);
                let is_like_old = |&old: &usize| {
                    corner(old) == corner(line) || (is_apart && is_years(old) && is_years(line))
                };
                old.lines.iter().any(is_like_old) || (is_apart && self.names_more(line, &old.lines))
            }
        }
    }

    /// Takes the line after `header` into it, if it belongs there.
    fn extend(&self, header: &mut Header) -> bool {
        let line = header.end;
        let own = self.lines[line];
        let next_goes_on = |header: &Header| {
            let next = self.lines.get(line + 1);
            next.is_some_and(|next| !next.is_single()) && self.goes_on(header, line + 1)
        };
        let entry = self.first(line);
        let belongs = if !own.is_single() {
            self.goes_on(header, line)
        } else if own.is_data {
            false
        } else {
            let covered =
                self.rows_after(line).next().map_or(0, |next| self.count_under(entry, next));
            let is_spread = self.is_wide(line) || covered > 1;
            if is_spread
                && (self.is_bracketed(entry) || (self.is_wide(line) && self.is_in_head(line)))
            {
                header.remarks.push(line);
                return true;
            }
            match self.label(line) {
                _ if self.is_in_head(line) => true,
                Some(_) => !is_spread && next_goes_on(header) && self.label(line + 1).is_none(),
                None if is_spread => next_goes_on(header),
                None => self.is_over_amounts(line) || self.is_within(header, line),
            }
        };
        header.lines.extend(belongs.then_some(line));
        belongs
    }

    /// Whether a cell of `header` reaches down to `line`.
    fn is_within(&self, header: &Header, line: usize) -> bool {
        let mut cells =
            header.lines.iter().flat_map(|&it| self.entries(it)).map(|it| self.cell(it));
        cells.any(|cell| cell.row() + cell.row_span() > self.lines[line].row as usize)
    }

    /// Whether a line of several entries, under `header`, is more of it.
    fn goes_on(&self, header: &Header, line: usize) -> bool {
        let last = *header.lines.last().expect("a header has a line");
        let divides = header.lines.iter().rev().take(2).any(|&it| self.groups(it, line));
        if self.lines[line].is_data {
            let is_plain =
                self.entries(line).all(|it| !matches!(it.kind, Kind::Amount | Kind::Tables));
            let is_named_by_tags =
                self.is_in_head(line) || (divides && self.mark(line) == Some(Mark::Tag));
            return is_plain && is_named_by_tags;
        }
        if self.is_in_head(line) || self.is_within(header, line) {
            return true;
        }
        let is_banner = self.may_be_banner(last, line) && self.label(line).is_some();
        if is_banner || (self.is_in_head(last) && self.label(line).is_some()) {
            return false;
        }
        let has_corner = header.lines.iter().any(|&it| self.label(it).is_some());
        let corner = self.label(line);
        let is_free = !has_corner || corner.is_none();
        let is_over_amounts = self.is_over_amounts(line);
        let is_marked = || match (header.mark, self.mark(line)) {
            (Some(Mark::Tag), Some(Mark::Tag)) => true,
            (Some(upper), Some(lower)) if upper == lower => is_free || divides || is_over_amounts,
            (_, Some(_)) => is_free && (divides || is_over_amounts),
            (_, None) => false,
        };
        let reads_as_names = match corner {
            None => is_over_amounts || (divides && !self.is_remark(line)),
            Some(corner) if self.is_bracketed(corner) => is_over_amounts,
            Some(_) if has_corner => {
                let has_period = self.beside_label(line).any(|it| it.kind.is_period());
                divides && self.names_amounts(line) && (has_period || header.mark.is_none())
            }
            Some(_) if divides => is_over_amounts || header.mark.is_none(),
            Some(_) => {
                let has_period =
                    self.beside_label(last).any(|it| matches!(it.kind, Kind::Year | Kind::Date));
                !has_period
                    && !self.is_like(last, line)
                    && self.names_amounts(line)
                    && (header.mark.is_none() || self.is_years(line))
            }
        };
        reads_as_names
            || (!divides && self.names_more(line, &header.lines) && header.mark == self.mark(line))
            || (is_over_amounts && self.is_units(line))
            || is_marked()
    }
}

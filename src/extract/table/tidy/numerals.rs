//! Finds the numbers at the top of a table that name its columns, and gives them a name's kind.

use super::kind::{Kind, four_digits};
use super::sheet::{Entry, LOOKAHEAD, Sheet};

impl Sheet<'_> {
    /// `2567 | 2566` are years if they count by one along the top row, each over a formatted amount.
    pub fn find_years_of_other_eras(&mut self) {
        let Some(top) = self.lines.iter().position(|line| !line.is_single()) else {
            return;
        };
        let is_over_amount = |entry| {
            let mut below = self.rows_after(top).flat_map(|next| self.under(entry, next));
            below.any(|it| it.kind == Kind::Amount)
        };
        let year = |entry: Entry| match four_digits(self.text(entry))? {
            (year @ 1000.., "") if is_over_amount(entry) => Some((entry.cell, year)),
            _ => None,
        };
        let years: Vec<_> =
            self.beside_label(top).map(year).collect::<Option<_>>().unwrap_or_default();
        let is_run = years.len() > 1 && years.array_windows().all(|[a, b]| a.1.abs_diff(b.1) == 1);
        if is_run && self.label(top).is_none_or(|corner| corner.kind == Kind::Word) {
            years.iter().for_each(|&(cell, _)| self.kinds[cell as usize] = Kind::Year);
            self.lines[top].is_data = false;
        }
    }

    /// Grades, rates and bands, such as `1 | 2 | 3`, `+1% | -1%` or `<620 | 660+`.
    pub fn find_numbers_that_name(&mut self) {
        let first = self.lines.iter().position(|line| line.is_data);
        let Some(top) =
            first.filter(|&line| self.is_named_by_numbers(line) || self.starts_names(line))
        else {
            return;
        };
        let texts = |line| self.beside_label(line).map(|entry| self.text(entry));
        let is_same = |&line: &usize| !self.lines[line].has_tables && texts(line).eq(texts(top));
        for line in Vec::from_iter((top..self.lines.len()).filter(is_same)) {
            for number in Vec::from_iter(self.entries(line).filter(|it| it.kind.is_amount())) {
                self.kinds[number.cell as usize] = Kind::Word;
            }
            self.lines[line].is_data = false;
        }
    }

    /// Whether the numbers of a bold line begin the names under them, as in `90` over `days or more`.
    fn starts_names(&self, line: usize) -> bool {
        let Some(next) = self.lines.get(line + 1).filter(|it| !it.is_data && !it.is_single())
        else {
            return false;
        };
        let starts_a_name = |it: Entry| {
            (it.kind == Kind::Integer
                || self.text(it).contains(|c: char| c.is_alphabetic() || c == '%'))
                && self.under(it, line + 1).any(|under| under.kind == Kind::Word)
        };
        next.row == self.lines[line].row + 1
            && !self.lines[line].has_tables
            && self.label(line).is_none()
            && self.entries(line).filter(|it| it.kind.is_amount()).all(starts_a_name)
            && self.is_bold(line)
            && self.is_bold(line + 1)
            && self.is_over_amounts(line + 1)
    }

    /// Whether the first line with numbers lacks the label that a row has, or says plainly that it
    /// is none, and tells apart columns that no line above it does.
    fn is_named_by_numbers(&self, line: usize) -> bool {
        let names = self.beside_label(line);
        let count = names.clone().count();
        let Some(below) = self.rows_after(line).find(|&next| self.lines[next].is_data) else {
            return false;
        };
        let mut above = (0..line).rev().take(LOOKAHEAD);
        if count < 2
            || above.any(|it| self.beside_label(it).count() >= count && !self.is_remark(it))
            || self.label(below).is_none_or(|label| label.kind.is_amount())
            || self.is_like(line, below)
        {
            return false;
        }
        let is_money = |it: Entry| match it.kind {
            Kind::Amount => !self.text(it).contains(['%', '<', '>', '≤', '≥', '+']),
            kind => kind == Kind::Dash || kind.is_sign(),
        };
        let is_word = |&it: &Entry| {
            (it.kind == Kind::Word || it.kind.is_period())
                && self.under(it, below).any(|under| under.kind.is_amount())
        };
        let words = names.clone().filter(is_word).count();
        let has_money = names.clone().any(is_money);
        match self.label(line) {
            // A unit, as in `€ 1,000 | 2031 | 2030`.
            Some(corner) if corner.kind == Kind::Amount => self.is_years(line),
            Some(corner) if !self.is_bracketed(corner) => {
                let is_band = |it: Entry| self.text(it).contains(['<', '>', '≤', '≥']);
                let has_bands = |line| self.beside_label(line).any(is_band);
                let stands_out = (self.is_bold(line) && !self.is_bold(below))
                    || (has_bands(line) && !has_bands(below));
                !has_money && words > 0 && stands_out
            }
            _ => !has_money || 2 * words > count,
        }
    }
}

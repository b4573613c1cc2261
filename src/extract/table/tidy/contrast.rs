//! What the content of a row says of it, set against the rows under it.

use super::kind::{Kind, LONGEST_UNIT, four_digits};
use super::sheet::{Entry, Sheet};
use crate::extract::table::amount::is_currency;

/// Longer text is prose, not a name.
pub(super) const LONGEST_NAME: usize = 160;
/// Years in a header are no further apart than this.
const WIDEST_STEP_OF_YEARS: u32 = 10;

impl Sheet<'_> {
    /// Whether a line is words, years or dates over the amounts of the next rows of data.
    pub fn is_over_amounts(&self, line: usize) -> bool {
        let Some(first) = self.rows_after(line).find(|&next| self.lines[next].is_data) else {
            return false;
        };
        let names = self.beside_label(line).filter(|it| it.kind != Kind::Note);
        let over = names.clone().filter(|&name| self.heads_amounts(name, line)).count();
        over > 0 && 2 * over >= names.count() && !self.is_like(line, first)
    }

    /// Whether an entry of `line` is over an amount, or a sign of one.
    pub fn heads_amounts(&self, name: Entry, line: usize) -> bool {
        // The first row may leave most of its columns blank.
        let data = self.rows_after(line).filter(|&next| self.lines[next].is_data).take(3);
        let mut below = data.flat_map(|row| self.under(name, row));
        below.any(|it| it.kind.is_amount() || matches!(it.kind, Kind::Currency | Kind::Closer))
    }

    /// Whether a line only gives its columns' units, as `£m | £m | %` does.
    pub fn is_units(&self, line: usize) -> bool {
        let is_unit = |it: Entry| {
            let text = self.text(it);
            it.kind != Kind::Dash
                && text.chars().nth(LONGEST_UNIT).is_none()
                && text.contains(|c| is_currency(c) || c == '%')
        };
        !self.lines[line].is_data
            && !self.lines[line].is_single()
            && self.beside_label(line).all(is_unit)
    }

    /// Whether a line is over amounts, and says something different of them.
    pub fn names_amounts(&self, line: usize) -> bool {
        self.is_over_amounts(line) && !self.is_remark(line)
    }

    /// Whether a line has more names than each of those `above` it, and some are of amounts.
    pub fn names_more(&self, line: usize, above: &[usize]) -> bool {
        let count = |line| self.beside_label(line).count();
        above.iter().all(|&it| count(it) < count(line))
            && !self.is_remark(line)
            && self.beside_label(line).any(|name| self.heads_amounts(name, line))
    }

    /// Whether a line leaves most of the amounts in the row under it without a name.
    pub fn misses_amounts(&self, line: usize, below: usize) -> bool {
        let amounts = self.beside_label(below).filter(|it| it.kind.is_amount());
        let is_named = |&amount: &Entry| self.under(amount, line).next().is_some();
        2 * amounts.clone().filter(is_named).count() < amounts.count()
    }

    /// Whether a line has a date over a date, or the like, or a word over the same word.
    pub fn is_like(&self, line: usize, below: usize) -> bool {
        self.beside_label(line).any(|entry| {
            self.under(entry, below).any(|other| match entry.kind {
                _ if other.end < entry.end => false,
                Kind::Word => self.text(entry) == self.text(other),
                kind => kind.is_period() && other.kind == kind,
            })
        })
    }

    /// Whether two words or more of `line` stand in the same places in `other`.
    pub fn shares_words(&self, line: usize, other: usize) -> bool {
        let is_shared = |&word: &Entry| {
            word.kind == Kind::Word
                && self.under(word, other).any(|it| self.text(it) == self.text(word))
        };
        self.entries(line).filter(is_shared).nth(1).is_some()
    }

    /// Whether an entry of `line` is over two or more values of `below`.
    pub fn groups(&self, line: usize, below: usize) -> bool {
        self.entries(line).any(|entry| self.count_under(entry, below) > 1)
    }

    pub fn count_under(&self, entry: Entry, below: usize) -> usize {
        // Under a header, `$` and `%` are names too.
        let is_data = self.lines[below].is_data;
        self.under(entry, below).filter(|it| !is_data || !it.kind.is_sign()).count()
    }

    pub fn has_several_years(&self, line: usize) -> bool {
        self.beside_label(line).filter(|it| it.kind == Kind::Year).nth(1).is_some()
            && self.has_true_years(line)
    }

    /// Whether all beside the label are years.
    pub fn is_years(&self, line: usize) -> bool {
        self.beside_label(line).all(|it| matches!(it.kind, Kind::Year | Kind::Note))
            && self.has_true_years(line)
    }

    /// Whether what looks like years is not just numbers such as 2000: several are close together,
    /// and one alone is over an amount that is written differently.
    pub fn has_true_years(&self, line: usize) -> bool {
        let years = self.beside_label(line).filter(|entry| entry.kind == Kind::Year);
        let number = |entry| four_digits(self.text(entry)).map(|it| it.0);
        let numbers = years.clone().filter_map(number);
        let mut steps = numbers.clone().zip(numbers.skip(1)).map(|(a, b)| a.abs_diff(b)).peekable();
        if steps.peek().is_some() {
            return steps.any(|step| step <= WIDEST_STEP_OF_YEARS);
        }
        years.clone().all(|year| {
            let mut below = self.rows_after(line).flat_map(|next| self.under(year, next));
            below.any(|it| matches!(it.kind, Kind::Amount | Kind::Currency))
        })
    }

    /// Whether a line only says one thing of several columns, as `n/a` or `(restated)` does.
    pub fn is_remark(&self, line: usize) -> bool {
        let mut entries = self.beside_label(line);
        let Some(first) = entries.next().filter(|it| it.kind == Kind::Word) else {
            return false;
        };
        entries.clone().next().is_some() && entries.all(|it| self.text(it) == self.text(first))
    }

    /// Whether a line with nothing to mark it names the columns of the rows under it.
    pub fn reads_as_names(&self, line: usize) -> bool {
        let Some(next) = self.rows_after(line).next() else {
            return false;
        };
        let (own, below) = (self.lines[line], self.lines[next]);
        let lacks_label = self.label(line).is_none() && self.label(next).is_some();
        let is_prose = |entry| self.text(entry).len() > LONGEST_NAME;
        if self.beside_label(line).any(is_prose)
            || (self.is_like(line, next) && !lacks_label)
            || !self.has_true_years(line)
        {
            return false;
        }
        if !below.is_data && self.groups(line, next) {
            let is_form = || self.beside_label(next).any(|it| self.has_colon(it));
            return self.names_amounts(next)
                || ((self.label(line).is_none() || self.label(next).is_none()) && !is_form());
        }
        // The first lines of names that are broken over several rows.
        let is_stacked = match self.label(next) {
            _ if below.is_data || self.lines[line + 1].row > own.row + 1 => false,
            None => self.is_over_amounts(line) && self.is_over_amounts(next),
            Some(_) => lacks_label && self.names_more(next, &[line]),
        };
        if is_stacked {
            return true;
        }
        if own.entries == 2 && self.label(line).is_some() {
            return self.names_two_columns(line);
        }
        let is_bare = |entry: Entry| matches!(entry.kind, Kind::Year | Kind::Date);
        let is_words = !self.entries(line).any(is_bare)
            && self.entries(line).any(|entry| matches!(entry.kind, Kind::Word | Kind::Measure))
            && own.entries + u32::from(self.label(line).is_none()) >= below.values;
        is_words || self.is_over_amounts(line)
    }

    /// Two plain columns are labels and values, unless one of them is all numbers of one kind.
    fn names_two_columns(&self, line: usize) -> bool {
        let (left, right) = (self.first(line), self.entries(line).last().expect("there are two"));
        let column = |name| {
            let value = move |next| self.under(name, next).find(|it| !it.kind.is_sign());
            self.rows_after(line).map(value)
        };
        let is_number =
            |it: Entry| it.kind.is_amount() || matches!(it.kind, Kind::Year | Kind::Date);
        if left.kind == Kind::Word && column(left).all(|it| it.is_some_and(is_number)) {
            return true;
        }
        let amounts = || column(right).flatten().filter(|it| it.kind != Kind::Dash);
        let decimals = |amount| {
            let digits = self.text(amount).rsplit_once(['.', ',']).map_or("", |it| it.1);
            digits.bytes().take_while(u8::is_ascii_digit).count() % 3
        };
        let is_uniform = amounts().map(decimals).min() == amounts().map(decimals).max();
        column(right).all(|it| it.is_some_and(|it| it.kind.is_amount()))
            && (right.kind != Kind::Date || amounts().all(|it| it.kind == Kind::Amount))
            && (right.kind == Kind::Year || (is_uniform && column(right).count() > 1))
    }
}

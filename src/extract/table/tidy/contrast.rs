//! What the content of a row says of it, set against the rows under it.

use super::kind::{Kind, four_digits};
use super::sheet::{Entry, Sheet};

/// Longer text is prose, not a name.
pub(super) const LONGEST_NAME: usize = 160;
/// Years in a header are no further apart than this.
const WIDEST_STEP_OF_YEARS: u32 = 10;

impl Sheet<'_> {
    /// Whether a line is words, years or dates over the amounts of the next rows of data.
    pub fn is_over_amounts(&self, line: usize) -> bool {
        // The first row may leave most of its columns blank.
        let data = self.rows_after(line).filter(|&next| self.lines[next].is_data).take(3);
        let Some(first) = data.clone().next() else {
            return false;
        };
        let is_amount = |it: Entry| it.kind.is_amount() || it.kind == Kind::Currency;
        let names = self.beside_label(line).filter(|it| it.kind != Kind::Note);
        let is_over = |&name: &Entry| data.clone().any(|row| self.under(name, row).any(is_amount));
        let over = names.clone().filter(is_over).count();
        over > 0 && 2 * over >= names.count() && !self.is_like(line, first)
    }

    /// Whether a line is over amounts, and says something different of them.
    pub fn names_amounts(&self, line: usize) -> bool {
        self.is_over_amounts(line) && !self.is_remark(line)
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
                Kind::Word => self.text(entry) == self.text(other),
                kind => kind.is_period() && other.kind == kind && other.end >= entry.end,
            })
        })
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
        let is_prose = |entry| self.text(entry).len() > LONGEST_NAME;
        if self.beside_label(line).any(is_prose)
            || self.is_like(line, next)
            || !self.has_true_years(line)
        {
            return false;
        }
        if !below.is_data && self.groups(line, next) {
            return self.label(line).is_none()
                || self.label(next).is_none()
                || self.names_amounts(next);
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

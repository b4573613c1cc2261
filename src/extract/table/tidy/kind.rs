//! What kind of thing a cell holds, told by the classes of its characters and never by its words.

use crate::extract::table::amount::{is_currency, is_dashes, is_minus, is_padding};

/// The most letters in a currency's code, such as `CHF` or the `US` of `US$`.
pub(super) const LONGEST_CODE: usize = 3;
/// The most characters in a unit, such as `bps`, or in what stands for a number, such as `n/a`.
pub(super) const LONGEST_UNIT: usize = 5;
/// A cell of signs, and what comes before the digits of an amount, are no longer than this.
pub(super) const LONGEST_SIGNS: usize = 16;

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Empty,
    /// `(` or `$(`: the start of the next cell's number.
    Opener,
    /// `$` or `€`, which may stand on either side of its number.
    Currency,
    /// `)`, `%` or `)%`: the end of the previous cell's number.
    Closer,
    /// `:`, between a label and its value.
    Colon,
    /// `—`, for no value.
    Dash,
    /// Neither letters nor digits: `#`, `•`.
    Symbol,
    /// No text, but something that the caller can show.
    Picture,
    Word,
    /// A number with words after it: `3 months`, `2013 年`.
    Measure,
    /// Numbers with punctuation between them: a date, a time or a range.
    Date,
    Year,
    /// `(1)`: a footnote's mark, or minus one.
    Note,
    /// Digits alone.
    Integer,
    /// A number with a sign, a separator or a currency.
    Amount,
    /// One table or more.
    Tables,
}

impl Kind {
    /// The kind of `text`, which is trimmed.
    #[inline]
    pub fn of(text: &str) -> Self {
        // Most cells are plain at a glance.
        match text.as_bytes() {
            [] => return Self::Empty,
            [b'0'..=b'9', ..] => return with_number("", text, false),
            [a, b, c, d, ..] if [a, b, c, d].iter().all(|it| it.is_ascii_alphabetic()) => {
                return Self::Word;
            }
            _ => {}
        }
        // A word processor pushes a number away from its currency with spaces.
        let head = text.char_indices().filter(|it| !is_padding(it.1)).take(LONGEST_SIGNS);
        let mut letters = 0;
        for (at, c) in head {
            if c.is_numeric() {
                return with_number(&text[..at], &text[at..], letters > 0);
            }
            letters += usize::from(c.is_alphabetic());
            if letters > LONGEST_CODE {
                break;
            }
        }
        without_number(text, letters)
    }

    /// Whether it is a part of a neighbour, not a value.
    #[inline]
    pub fn is_sign(self) -> bool {
        matches!(self, Self::Opener | Self::Currency | Self::Closer | Self::Colon)
    }

    /// Whether it is what a column of amounts holds.
    #[inline]
    pub fn is_amount(self) -> bool {
        matches!(self, Self::Integer | Self::Amount | Self::Note | Self::Dash)
    }

    /// Whether it may name a period.
    #[inline]
    pub fn is_period(self) -> bool {
        matches!(self, Self::Year | Self::Date | Self::Measure)
    }
}

/// Whether `text` is a line that is drawn with characters, as under a column that is added up.
pub(super) fn is_rule(text: &str) -> bool {
    text.len() > "---".len() && text.bytes().all(|byte| matches!(byte, b'-' | b'=' | b'_'))
}

/// Whether `text` only points to footnotes: `*`, `(a)`, `(1)(2)`, but not `(12)`.
pub(super) fn is_footnote_mark(text: &str) -> bool {
    let is_number = |pair: &[u8; 2]| pair.iter().all(u8::is_ascii_digit);
    text.starts_with(['(', '[', '*', '†', '‡'])
        && text.len() <= LONGEST_SIGNS
        && without_notes(text).is_empty()
        && !text.as_bytes().array_windows().any(is_number)
}

fn without_number(text: &str, letters: usize) -> Kind {
    let all = |test: fn(char) -> bool| text.chars().all(|c| test(c) || is_padding(c));
    match text.chars().next() {
        None => Kind::Empty,
        Some(')' | '）') if text.len() <= LONGEST_SIGNS => Kind::Closer,
        Some('%' | '％' | '‰') if text.len() <= LONGEST_SIGNS && is_decoration(text) => {
            Kind::Closer
        }
        _ if letters == 0 && is_dashes(text) => Kind::Dash,
        _ if letters > LONGEST_CODE || text.len() > LONGEST_SIGNS => {
            match text.contains(char::is_alphanumeric) {
                true => Kind::Word,
                false => Kind::Symbol,
            }
        }
        Some(':' | '：') if all(|c| matches!(c, ':' | '：')) => Kind::Colon,
        _ if text.ends_with(is_currency)
            && all(|c| is_currency(c) || c.is_ascii_uppercase() || c == '.') =>
        {
            Kind::Currency
        }
        _ if letters > 0 => Kind::Word,
        _ if all(|c| matches!(c, '(' | '（') || is_currency(c)) => Kind::Opener,
        _ => Kind::Symbol,
    }
}

/// `number` starts with a digit.
fn with_number(before: &str, number: &str, has_code: bool) -> Kind {
    let (number, after) = number.split_at(number_len(number));
    let is_plain = number.chars().all(char::is_numeric);
    if before.is_empty() && after.is_empty() && is_plain {
        return if is_year(number) { Kind::Year } else { Kind::Integer };
    }
    let is_date = |byte: u8| byte.is_ascii_digit() || matches!(byte, b'-' | b'/' | b':');
    if before.is_empty() && is_plain && after.len() > 1 && after.bytes().all(is_date) {
        return Kind::Date;
    }
    let is_lead = |c: char| {
        c.is_alphabetic()
            || is_minus(c)
            || is_currency(c)
            || is_padding(c)
            || matches!(c, '(' | '（' | '+' | '±' | '<' | '>' | '≤' | '≥' | '≈' | '~' | '.')
    };
    if before.starts_with([')', '%']) && before.contains(['(', '[', '^']) {
        return Kind::Closer;
    }
    // `$000` and `£'000` say that a column is in thousands.
    if !before.chars().all(is_lead) || (number == "000" && !before.is_empty()) {
        return Kind::Word;
    }
    let is_dotted_date = !is_plain && is_dotted_date(number.as_bytes());
    let has_format = (!is_plain && !is_dotted_date) || before.contains(is_currency);
    match is_decoration(after) {
        _ if has_code && !has_format => Kind::Word,
        true if is_dotted_date => Kind::Date,
        true if before.is_empty() && is_year(number) && without_notes(after).is_empty() => {
            Kind::Year
        }
        true if (before, number.len(), after) == ("(", 1, ")") => Kind::Note,
        true => Kind::Amount,
        false if has_format && is_unit(after) => Kind::Amount,
        false if has_code => Kind::Word,
        false if after.ends_with('%') => Kind::Amount,
        false if after.contains(char::is_alphabetic) => Kind::Measure,
        false if has_format => Kind::Amount,
        false => Kind::Date,
    }
}

/// The length of the digits that `text` starts with, and of the separators between them.
fn number_len(text: &str) -> usize {
    let plain = text.bytes().take_while(u8::is_ascii_digit).count();
    let mut characters = text[plain..].char_indices();
    while let Some((at, c)) = characters.next() {
        let digits = || characters.as_str().chars().take(4).take_while(|c| c.is_numeric()).count();
        let goes_on = match c {
            '0'..='9' => true,
            '.' | ',' | '\'' | '’' | '٫' | '٬' | '，' | '．' => digits() > 0,
            ' ' | '\u{A0}' | '\u{2009}' | '\u{202F}' => digits() == 3,
            _ => c.is_numeric(),
        };
        if !goes_on {
            return plain + at;
        }
    }
    text.len()
}

fn is_year(digits: &str) -> bool {
    matches!(four_digits(digits), Some((1900..=2099, "")))
}

/// The value of the four digits of any script that `text` starts with, and the rest of it.
#[inline]
pub(super) fn four_digits(text: &str) -> Option<(u32, &str)> {
    // Unicode lists the digits of each script in a row, from zero.
    let digit = |c: char| {
        let is_digit = |code| char::from_u32(code).is_some_and(char::is_numeric);
        let before = || (1..10).take_while(|steps| is_digit(u32::from(c) - steps)).count() as u32;
        c.to_digit(10).or_else(|| c.is_numeric().then(before))
    };
    let mut characters = text.chars();
    let value = (0..4).try_fold(0, |value, _| Some(10 * value + digit(characters.next()?)?))?;
    Some((value, characters.as_str()))
}

/// `31.12.2024`, which as a number would end in a group of three.
fn is_dotted_date(number: &[u8]) -> bool {
    let mut groups = number.split(|&byte| byte == b'.').skip(1);
    matches!((groups.next(), groups.next()), (Some(month), Some(_)) if month.len() < 3)
}

fn is_unit(text: &str) -> bool {
    let unit = text.trim_matches(|c: char| is_padding(c) || c == ')');
    unit.chars().count() <= LONGEST_UNIT && unit.contains(char::is_alphabetic)
}

/// Whether `text` is only what closes an amount, and footnotes' marks.
fn is_decoration(text: &str) -> bool {
    let closes =
        |c| is_padding(c) || is_currency(c) || matches!(c, ')' | '）' | '%' | '％' | '‰' | '-');
    text.chars().all(closes) || without_notes(text).chars().all(closes)
}

/// `text` without the marks at its end: `*`, `(a)`, `[2]`, `^1`.
fn without_notes(mut text: &str) -> &str {
    loop {
        text = text.trim_end_matches(|c: char| is_padding(c) || matches!(c, '*' | '†' | '‡'));
        let inside = text.strip_suffix([')', ']']).unwrap_or(text);
        let opened = inside.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == ',');
        match opened.strip_suffix(['(', '[', '^']) {
            Some(rest) if (1..=3).contains(&(inside.len() - opened.len())) => text = rest,
            _ => return text,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Kind;

    #[test]
    fn kinds_are_told_in_any_language() {
        for (kind, texts) in [
            (Kind::Opener, "(|$(|($"),
            (Kind::Currency, "$|€|R$|HK$|U.S.$|￥"),
            (Kind::Closer, ")|%|)%|%)|)(1)|% (a)|) bps|% -"),
            (Kind::Dash, "-|—|$ —|— %"),
            (Kind::Symbol, "#|•|☐|*"),
            (
                Kind::Word,
                "Item|Q1 2031|Level 1|% of total|£m|$'000|$000s|A-100|项目|May 5, 2031|n/a",
            ),
            (Kind::Measure, "3 months|2013 年|31. Dezember 2031|2031E|10 kg|２０３１年３月期"),
            (Kind::Date, "2014-3-31|5/12/25|31.12.2031|2030/31|0-10|12:30"),
            (Kind::Year, "2031|1999|2031 (1)|2031*|2031^2|２０３１|٢٠٣١|२०३१"),
            (Kind::Note, "(1)"),
            (Kind::Integer, "7|00731|2131|٢١٣١"),
            (
                Kind::Amount,
                "8,140|(312|(312)|$ 2031|4.5%|1 234,5 €|1.234.567|CHF 1'200.50|-3.5M|△12|.5|١٢٫٥|5 (a)|1.5% - 2%|1% to 2%",
            ),
        ] {
            for text in texts.split('|') {
                assert_eq!(Kind::of(text), kind, "{text}");
            }
        }
    }
}

//! Keeps a spreadsheet from running the text of a CSV file.
//!
//! Where the comma is the decimal sign, a spreadsheet splits the same file at semicolons. To it,
//! the quotes around a field are mostly plain characters, so a cell also starts after each
//! semicolon and line break, and runs on over our commas.

use std::borrow::Cow;

use super::amount::is_currency;

/// What some reader starts a new cell after.
const SEPARATORS: [char; 4] = [';', '\t', '\n', '\r'];
const OPERATORS: &str = "+-*/^&=<>|!:@\"＋－＊／＾＆＝｜！";

/// Guards the fields of one row, from left to right.
#[derive(Debug, Default)]
pub(super) struct RowGuard {
    has_fields: bool,
    /// Whether a reader that splits at semicolons is in a cell that starts with a signed amount.
    is_after_sign: bool,
    needs_quotes: bool,
}

/// What a spreadsheet could take a cell for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Reading {
    Text,
    SignedAmount,
    Formula,
}

impl RowGuard {
    /// `field`, with a `'` wherever a formula could start.
    pub fn defuse<'a>(&mut self, field: &'a str) -> Cow<'a, str> {
        let is_first = !std::mem::replace(&mut self.has_fields, true);
        let (mut defused, mut copied, mut at) = (String::new(), 0, 0);
        for part in field.split(SEPARATORS) {
            // The first part is also the start of the whole field, to a reader that splits at commas.
            let reading = match read(part) {
                Reading::Formula => Reading::Formula,
                _ if at == 0 && part.len() < field.len() && read(field) == Reading::Formula => {
                    Reading::Formula
                }
                reading => reading,
            };
            if reading == Reading::Formula {
                defused.extend([&field[copied..at], "'"]);
                copied = at;
            }
            if is_first || at > 0 {
                self.is_after_sign = reading == Reading::SignedAmount;
            } else if self.is_after_sign && reading != Reading::Formula {
                self.needs_quotes |= part.contains(['(', '|', '!']) && part.contains(is_operator);
            }
            at += part.len() + 1;
        }
        if defused.is_empty() { field.into() } else { (defused + &field[copied..]).into() }
    }

    /// Whether the fields would run together into a formula, as `-5` and `2+cmd|x!A0` do. A quote
    /// between them breaks it, and changes no value.
    pub fn needs_quotes(&self) -> bool {
        self.needs_quotes
    }
}

fn is_operator(c: char) -> bool {
    OPERATORS.contains(c)
}

/// Some spreadsheets trim a cell first, and East Asian ones accept the full-width signs.
fn read(cell: &str) -> Reading {
    let mut characters = cell.trim_start_matches(|c: char| c.is_whitespace() || c == '"').chars();
    match characters.next() {
        Some('=' | '@' | '＝' | '＠') => Reading::Formula,
        Some('+' | '-' | '＋' | '－') => {
            let rest = characters.as_str();
            // A run of dashes is the usual way to write "no value".
            match rest.bytes().all(|byte| byte == b'-') || is_amount(rest) {
                true => Reading::SignedAmount,
                false => Reading::Formula,
            }
        }
        _ => Reading::Text,
    }
}

/// Whether `text` is a number with at most a currency before it and a unit after it: `$1.2B`,
/// `1 234,5 €`, `5 km/h`. With no operator after the number, nothing can be computed or called.
fn is_amount(text: &str) -> bool {
    let Some(start) = text.find(|c: char| c.is_ascii_digit()) else {
        return text == "%" || text == "∞";
    };
    let before = text[..start].trim_end_matches(['.', ',']);
    let code = before.trim_end_matches(|c: char| c.is_whitespace() || is_currency(c));
    // Letters straight before the digits name a cell, as in `A1`.
    let is_code = code.len() < before.len()
        && code.trim_start().chars().count() <= 4
        && code.trim_start().chars().all(|c| c.is_alphabetic() || c == '.');

    let is_numeral = |c: char| c.is_ascii_digit() || c.is_whitespace() || ".,'’".contains(c);
    let mut unit = text[start..].trim_start_matches(is_numeral);
    for power in ["e-", "E-", "e+", "E+", "× 10^-", "× 10^", "^"] {
        let digits = unit.strip_prefix(power);
        let digits = digits.filter(|it| it.starts_with(|c: char| c.is_ascii_digit()));
        unit = digits.map_or(unit, |it| it.trim_start_matches(is_numeral));
    }
    // An asterisk at the end points to a footnote.
    let unit = unit.trim_end_matches('*');
    let (unit, per) = unit.split_once('/').unwrap_or((unit, ""));
    let calls = |(at, _)| unit[..at].ends_with(char::is_alphanumeric);
    (code.is_empty() || is_code)
        && !unit.contains(is_operator)
        && !unit.match_indices('(').any(calls)
        && per.chars().all(|c| c.is_alphabetic() || c.is_whitespace() || "²³.".contains(c))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn defused(field: &str) -> String {
        RowGuard::default().defuse(field).into_owned()
    }

    #[test]
    fn formulas_are_told_from_amounts_and_text() {
        let formulas = "=1#@SUM(A1)#+A1#-1+1#-2-3#\u{a0}=1#＝1#-e1#-$A$1#+cmd|' /C x'!A0#-1e1+1\
            #-1+cmd|x!A0#-1/A1#-SUM(1)#-5 X(1)#-1&A1#-1*2#-\n1+1#-1^A1";
        for text in formulas.split('#') {
            assert_eq!(defused(text), format!("'{text}"));
        }
        let plain = "#-#---#-40#+3.5#-.5#-1,234.50#-1.234,50\u{a0}€#-$5#-7%#-1.5E-3#a=b#1-2#-3.5M\
            #-$1.2B#-5 °C#-100 USD#-USD 100#-R$ 5,00#-12 km/h#-3万元#-0.4 (0.1)#-2.1%*#-4 × 10^6\
            #+44 20 7946 0958#a; b#a;-5";
        for text in plain.split('#') {
            assert_eq!(defused(text), text);
        }
        // Two signed lines are one subtraction to a reader that splits at commas.
        assert_eq!(defused("-5\n-6"), "'-5\n-6");
    }

    #[test]
    fn no_formula_starts_after_a_separator() {
        assert_eq!(defused("x;=1+1;"), "x;'=1+1;");
        assert_eq!(defused("=a;\"@b\n+c"), "'=a;'\"@b\n'+c");
    }

    #[test]
    fn fields_that_would_run_together_are_quoted() {
        let needs_quotes = |row: &[&str]| {
            let mut guard = RowGuard::default();
            row.iter().for_each(|field| drop(guard.defuse(field)));
            guard.needs_quotes()
        };
        assert!(needs_quotes(&["-5", "2+cmd|x!A0"]) && needs_quotes(&["a", "b;-5", "*SUM(A1)"]));
        assert!(!needs_quotes(&["a", "-5", "2+cmd|x!A0"]) && !needs_quotes(&["-5", "(312)"]));
    }
}

//! Amounts as people write them.

/// Whether Unicode classes `c` as a currency symbol.
pub(super) fn is_currency(c: char) -> bool {
    matches!(c, '$' | '¢'..='¥' | '֏' | '؋' | '৲' | '৳' | '૱' | '௹' | '฿' | '៛')
        || matches!(
            c,
            '\u{20A0}'..='\u{20CF}' | '\u{FDFC}' | '﹩' | '＄' | '￠' | '￡' | '￥' | '￦'
        )
}

/// Whether `c` is written before a number to make it negative. Japanese accounts use triangles.
pub(super) fn is_minus(c: char) -> bool {
    matches!(c, '-' | '−' | '–' | '‑' | '‒' | '－' | '△' | '▲')
}

/// Whether `c` takes room but shows nothing. Pages pad and fill cells with all of these.
#[inline]
pub(super) fn is_padding(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{2063}' | '\u{FEFF}')
}

/// `text` without the padding at its ends.
#[inline]
pub(super) fn trim(text: &str) -> &str {
    match text.as_bytes() {
        [b'!'..=b'~', .., b'!'..=b'~'] | [b'!'..=b'~'] | [] => text,
        _ => text.trim_matches(is_padding),
    }
}

/// Reads an amount as a number, given the signs that separate its `thousands` and its `decimal`
/// part. Brackets mean minus. A currency symbol and a percent sign are passed over, so `4.5%` is
/// 4.5. Any other text, and a separator out of its place, give `None`.
///
/// ```
/// use nomhtml::extract::parse_amount;
///
/// assert_eq!(parse_amount("$(1,234.50)", Some(','), '.'), Some(-1234.5));
/// assert_eq!(parse_amount("1.234,50 €", Some('.'), ','), Some(1234.5));
/// assert_eq!(parse_amount("4,5", Some(','), '.'), None);
/// assert_eq!(parse_amount("3.5M", Some(','), '.'), None);
/// ```
pub fn parse_amount(text: &str, thousands: Option<char>, decimal: char) -> Option<f64> {
    let start = text.find(|c: char| c.is_ascii_digit() || c == decimal)?;
    let end = text.rfind(|c: char| c.is_ascii_digit()).filter(|&last| last >= start)? + 1;
    let is_negative = is_negative(&text[..start], &text[end..])?;

    let (digits, exponent) =
        text[start..end].split_once(['e', 'E']).unwrap_or((&text[start..end], "0"));
    let (whole, fraction) = digits.split_once(decimal).unwrap_or((digits, "0"));
    // Whoever names a space means any of the kinds that typographers use.
    let separates =
        |c: char| thousands.is_some_and(|it| it == c || (it.is_whitespace() && c.is_whitespace()));
    let groups: Vec<_> = whole.split(separates).collect();
    let is_grouped = match groups[..] {
        // In India all groups but the last have two digits.
        [first, ref middle @ .., last] => {
            (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && middle.iter().all(|group| matches!(group.len(), 2 | 3))
                && last.len() == 3
        }
        _ => true,
    };
    let whole = groups.concat();
    if !is_grouped || !whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let number: f64 = format!("{whole}.{fraction}e{exponent}").parse().ok()?;
    number.is_finite().then_some(if is_negative { -number } else { number })
}

/// Reads a column of amounts, as [`parse_amount`] does. A blank or a lone dash has no value. The
/// whole is `None` if it has no amount, any other text, or more digits than an `f64` keeps.
///
/// ```
/// use nomhtml::extract::parse_amounts;
///
/// let read = |column: &[&str]| parse_amounts(column.iter().copied(), Some(','), '.');
/// assert_eq!(read(&["$1,200", "$—", "(3)", ""]), Some(vec![Some(1200.0), None, Some(-3.0), None]));
/// assert_eq!(read(&["1", "n/a"]), None);
/// assert_eq!(read(&["-"]), None);
/// assert_eq!(read(&["4000123412341234567"]), None);
/// ```
pub fn parse_amounts<'a>(
    texts: impl IntoIterator<Item = &'a str>,
    thousands: Option<char>,
    decimal: char,
) -> Option<Vec<Option<f64>>> {
    let read = |text: &str| {
        if trim(text).is_empty() || is_dashes(text) {
            return Some(None);
        }
        let significant = text.trim_matches(|c| !matches!(c, '1'..='9'));
        let digits = significant.bytes().filter(u8::is_ascii_digit).count();
        parse_amount(text, thousands, decimal).filter(|_| digits <= f64::DIGITS as usize).map(Some)
    };
    let numbers: Vec<_> = texts.into_iter().map(read).collect::<Option<_>>()?;
    numbers.iter().any(Option::is_some).then_some(numbers)
}

/// Whether `text` is the dash that stands for no amount, perhaps with the signs of one.
pub(super) fn is_dashes(text: &str) -> bool {
    let is_dash = |c| matches!(c, '-' | '\u{2010}'..='\u{2015}' | '−' | '－' | '─');
    text.contains(is_dash)
        && text.chars().all(|c| is_dash(c) || is_padding(c) || is_currency(c) || c == '%')
}

/// What the text around a number says of its sign; `None` if it is more than an amount has.
fn is_negative(before: &str, after: &str) -> Option<bool> {
    // The country in `US$` or `R$`.
    let before = match before.split_once('$') {
        Some((code, rest)) => [code.trim_end_matches(|c: char| c.is_ascii_uppercase()), rest],
        None => [before, ""],
    };
    let matters = |&c: &char| !is_padding(c) && !is_currency(c) && !matches!(c, '%' | '％');
    let before: Vec<_> = before.iter().flat_map(|part| part.chars()).filter(matters).collect();
    let after: Vec<_> = after.chars().filter(matters).collect();
    match (&before[..], &after[..]) {
        ([] | ['+'], []) => Some(false),
        (['(' | '（'], [')' | '）']) => Some(true),
        (&[sign], []) | ([], &[sign @ '-']) if is_minus(sign) => Some(true),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::parse_amount;

    #[test]
    fn amounts_are_read_only_as_the_caller_says() {
        for (text, number) in [
            ("007", 7.0),
            ("(1.5)%", -1.5),
            ("−US$ 1,000", -1000.0),
            ("12,34,567.5", 1_234_567.5),
            ("250.00-", -250.0),
            ("△12", -12.0),
            (".5", 0.5),
            ("1.5E-3", 0.0015),
        ] {
            assert_eq!(parse_amount(text, Some(','), '.'), Some(number), "{text}");
        }
        for text in [
            "", "—", ".", "5.", "(5", "(-5)", "1,23", "0,123", "1.2.3", "1-2", "A1", "1e999",
            "5 (1)",
        ] {
            assert_eq!(parse_amount(text, Some(','), '.'), None, "{text}");
        }
        assert_eq!(parse_amount("1\u{202f}234,5", Some(' '), ','), Some(1234.5));
        assert_eq!(parse_amount("1,234", None, '.'), None);
    }
}

//! Colours as old pages write them.

use cssparser::Token;

use crate::style::computed::color::{Color, Form};

/// In quirks mode, `color: ff0000`. The digits may have been read as a number with a unit.
pub(super) fn hashless(token: &Token<'_>) -> Option<Color> {
    let digits = match token {
        Token::Ident(digits) => digits.to_string(),
        Token::Number { int_value: Some(number @ 0..), .. } => format!("{number:06}"),
        Token::Dimension { int_value: Some(number @ 0..), unit, .. } => {
            format!("{:0>6}", format!("{number}{unit}"))
        }
        _ => return None,
    };
    Color::from_hex(&digits).filter(|_| matches!(digits.len(), 3 | 6))
}

impl Color {
    /// The colour of an attribute such as `bgcolor`, where almost any text means something.
    ///
    /// Spec: `#rules-for-parsing-a-legacy-colour-value`.
    pub(in crate::style) fn from_attribute(value: &str) -> Option<Self> {
        let trimmed = value.trim_ascii();
        if value.is_empty() || trimmed.eq_ignore_ascii_case("transparent") {
            return None;
        }
        let short_hex = || trimmed.strip_prefix('#').filter(|it| it.len() == 3);
        if let Some(color) = Self::from_name(trimmed).or_else(|| Self::from_hex(short_hex()?)) {
            return Some(color);
        }
        let mut digits: Vec<u8> = trimmed
            .encode_utf16()
            .take(128)
            .skip(usize::from(trimmed.starts_with('#')))
            .map(|unit| {
                char::from_u32(unit.into()).and_then(|it| it.to_digit(16)).unwrap_or(0) as u8
            })
            .collect();
        let length = digits.len().div_ceil(3).max(1);
        digits.resize(3 * length, 0);
        let mut parts =
            [0, 1, 2].map(|part| &digits[part * length..][length.saturating_sub(8)..length]);
        while parts[0].len() > 2 && parts.iter().all(|part| part[0] == 0) {
            parts = parts.map(|part| &part[1..]);
        }
        let [r, g, b] =
            parts.map(|part| part.iter().take(2).fold(0, |sum, digit| sum * 16 + digit));
        Some(Self(Form::Rgba([r, g, b, 0xff])))
    }
}

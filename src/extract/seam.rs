//! Keeps apart the numbers that a page shows apart with no space between them.

/// What has begun or ended between two pieces of text that touch.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Seam {
    /// How many more raised elements have begun than ended. Two in a row are one exponent.
    pub raised: i8,
    pub lowered: i8,
    /// A box of its own has begun or ended.
    pub is_edge: bool,
    pub ends_struck: bool,
    /// What is raised is a numerator, as in `3<sup>1</sup>/<sub>2</sub>`.
    pub is_fraction: bool,
}

impl Seam {
    /// What must stand between the character `last` and the text `next`.
    pub fn separator(self, last: char, next: &str) -> &'static str {
        let unsigned = next.strip_prefix(['-', '+', '−', '–']).unwrap_or(next);
        let is_exponent = unsigned.is_empty() && !next.is_empty() || unsigned.starts_with(is_digit);
        let is_amount = |text: &str| text.starts_with(|it| is_digit(it) || is_currency(it));
        let ends_amount = is_digit(last) || is_currency(last) || last == '%';
        match self {
            Self { ends_struck: true, .. } if !last.is_whitespace() && is_amount(unsigned) => " ",
            Self { ends_struck: true, .. }
                if ends_amount && next.starts_with(char::is_alphabetic) =>
            {
                " "
            }
            _ if !is_digit(last) => "",
            Self { raised: 1.., is_fraction: false, .. } if is_exponent => "^",
            Self { lowered: 1.., .. } if is_exponent => "_",
            Self { raised: 0, lowered: 0, is_edge: false, .. } => "",
            _ if is_amount(next) => " ",
            _ => "",
        }
    }
}

fn is_digit(character: char) -> bool {
    character.is_numeric()
}

fn is_currency(character: char) -> bool {
    matches!(character, '$' | '¢'..='¥' | '฿' | '\u{20A0}'..='\u{20C0}' | '￥' | '＄')
}

//! Reads from a `style` attribute the few properties that decide what text shows, and where.

use cssparser::{Delimiter, ParseError, Parser, match_ignore_ascii_case, parse_important};

use super::view::{BOLD_WEIGHT, Flow, Spacing};

/// What a `style` attribute declares.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct InlineStyle {
    pub display: Declared<Display>,
    pub is_visible: Declared<bool>,
    pub is_bold: Declared<bool>,
    pub spacing: Declared<Spacing>,
    pub floats: Declared<bool>,
    pub is_absolute: Declared<bool>,
}

/// A value of `display`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Display {
    None,
    Box {
        flow: Flow,
        /// Whether it is a flex or grid container, whose children are all blocks.
        has_items: bool,
    },
}

/// The value that wins: the last valid one, unless an earlier one is `!important`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Declared<T> {
    /// `None` if the property is left to inheritance or the default.
    pub value: Option<T>,
    is_important: bool,
}

impl<T> Default for Declared<T> {
    fn default() -> Self {
        Self { value: None, is_important: false }
    }
}

type Parsed<T> = Result<T, ParseError<()>>;

impl<T> Declared<T> {
    /// Reads a declaration's value, which `meaning` gets as lower-case words.
    fn read(&mut self, input: &mut Parser<'_>, meaning: fn(&str) -> Option<T>) -> Parsed<()> {
        let mut words = String::new();
        while let Ok(word) = input.try_parse(Parser::expect_ident_cloned) {
            words.push_str(if words.is_empty() { "" } else { " " });
            words.push_str(&word);
        }
        if let Ok(number) = input.try_parse(Parser::expect_integer) {
            words.push_str(&number.to_string());
        }
        words.make_ascii_lowercase();
        let is_important = input.try_parse(parse_important).is_ok();
        input.expect_exhausted()?;

        let value = match &*words {
            "inherit" | "unset" | "revert" | "revert-layer" => None,
            words => Some(meaning(words).ok_or_else(ParseError::unexpected_token)?),
        };
        if is_important || !self.is_important {
            *self = Self { value, is_important };
        }
        Ok(())
    }
}

impl InlineStyle {
    /// `None` if it is plain at a glance that `source` declares none of the properties.
    pub fn parse(source: &str) -> Option<Self> {
        if !may_matter(source) {
            return None;
        }
        let (mut style, mut input) = (Self::default(), Parser::new(source));
        while !input.is_exhausted() {
            // A browser skips an invalid declaration.
            _ = input.parse_until_after(Delimiter::Semicolon, |input| style.declare(input));
        }
        Some(style)
    }

    fn declare(&mut self, input: &mut Parser<'_>) -> Parsed<()> {
        let name = input.expect_ident_cloned()?;
        input.expect_colon()?;
        match_ignore_ascii_case! { &name,
            "display" => self.display.read(input, display),
            "visibility" => self.is_visible.read(input, is_visible),
            "font-weight" => self.is_bold.read(input, is_bold),
            "white-space" => self.spacing.read(input, spacing),
            "float" => self.floats.read(input, floats),
            "position" => self.is_absolute.read(input, is_absolute),
            _ => Ok(()),
        }
    }
}

/// Whether `source` could name one of the properties. Exports put a style on every cell, and
/// hardly any of those does.
fn may_matter(source: &str) -> bool {
    let names: [&[u8; 4]; 6] = [b"disp", b"visi", b"weig", b"whit", b"floa", b"posi"];
    let lowered = |word: &[u8; 4]| u32::from_ne_bytes(*word) | 0x2020_2020;
    source.contains('\\')
        || (source.as_bytes().array_windows())
            .any(|word| names.map(lowered).contains(&lowered(word)))
}

fn display(words: &str) -> Option<Display> {
    let (mut flow, mut has_items) = (Flow::Block, false);
    for word in words.split(' ') {
        match word {
            "none" if word == words => return Some(Display::None),
            "inline" | "inline-block" | "inline-table" | "contents" | "initial" | "ruby"
            | "ruby-text" | "math" => flow = Flow::Inline,
            "inline-flex" | "inline-grid" | "-webkit-inline-flex" | "-webkit-inline-box" => {
                (flow, has_items) = (Flow::Inline, true);
            }
            "flex" | "grid" | "-webkit-flex" | "-webkit-box" => has_items = true,
            "table-cell" => flow = Flow::Cell,
            "block" | "flow" | "flow-root" | "list-item" | "table" | "table-row"
            | "table-row-group" | "table-header-group" | "table-footer-group" | "table-caption"
            | "table-column" | "table-column-group" => {}
            _ => return None,
        }
    }
    Some(Display::Box { flow, has_items })
}

fn is_visible(word: &str) -> Option<bool> {
    match word {
        "visible" | "initial" => Some(true),
        "hidden" | "collapse" => Some(false),
        _ => None,
    }
}

fn is_bold(word: &str) -> Option<bool> {
    match word {
        "bold" | "bolder" => Some(true),
        "normal" | "lighter" | "initial" => Some(false),
        weight => Some(weight.parse::<f32>().ok()? >= BOLD_WEIGHT),
    }
}

fn spacing(word: &str) -> Option<Spacing> {
    match word {
        "normal" | "nowrap" | "initial" => Some(Spacing::Collapse),
        "pre-line" => Some(Spacing::KeepLines),
        "pre" | "pre-wrap" | "break-spaces" => Some(Spacing::Keep),
        _ => None,
    }
}

fn floats(word: &str) -> Option<bool> {
    match word {
        "left" | "right" | "inline-start" | "inline-end" => Some(true),
        "none" | "initial" => Some(false),
        _ => None,
    }
}

fn is_absolute(word: &str) -> Option<bool> {
    match word {
        "absolute" | "fixed" => Some(true),
        "static" | "relative" | "sticky" | "initial" => Some(false),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_valid_display_wins() {
        let hides = |source| {
            let style = InlineStyle::parse(source).unwrap_or_default();
            style.display.value == Some(Display::None)
        };
        for source in [
            "DISPLAY : None",
            "display:block;;display:none;",
            "display:none;display:bogus",
            "display:none;display:",
            "display:none ! important;display:block",
            "/* a; */display:/**/none",
            "mso-number-format:'\\@';display:none",
            "d\\69splay:none",
            "color;display:none",
        ] {
            assert!(hides(source), "{source}");
        }
        for source in [
            "display:none;display:inline flex",
            "display:none;display:revert",
            "display:none block",
            "mso-display:none",
            "content:';display:none;'",
            "background:url(a;display:none;)",
            "/* display:none */",
            "color:red display:none",
        ] {
            assert!(!hides(source), "{source}");
        }
    }
}

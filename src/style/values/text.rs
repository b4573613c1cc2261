//! `white-space` and `text-align`.

use std::fmt;

use cssparser::Parser;

use super::keywords::{Keyword, Plain, keywords};
use super::{Context, Parsed, Value, invalid, required, word};
use crate::style::Style;

keywords! {
    pub(in crate::style) enum WhiteSpaceCollapse {
        Collapse = "collapse",
        Preserve = "preserve",
        PreserveBreaks = "preserve-breaks",
        BreakSpaces = "break-spaces",
    }
}

keywords! {
    pub(in crate::style) enum TextWrapMode {
        Wrap = "wrap",
        Nowrap = "nowrap",
    }
}

impl Plain for WhiteSpaceCollapse {}
impl Plain for TextWrapMode {}

/// A computed `white-space`.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct WhiteSpace(pub(in crate::style) WhiteSpaceCollapse, pub(in crate::style) TextWrapMode);

impl WhiteSpace {
    /// `normal`
    pub const NORMAL: Self = Self(WhiteSpaceCollapse::Collapse, TextWrapMode::Wrap);

    const NAMED: [(Self, &str); 6] = {
        use {TextWrapMode::*, WhiteSpaceCollapse::*};
        [
            (Self::NORMAL, "normal"),
            (Self(Collapse, Nowrap), "nowrap"),
            (Self(Preserve, Nowrap), "pre"),
            (Self(Preserve, Wrap), "pre-wrap"),
            (Self(PreserveBreaks, Wrap), "pre-line"),
            (Self(BreakSpaces, Wrap), "break-spaces"),
        ]
    };

    /// Whether runs of spaces and tabs are kept.
    pub fn preserves_spaces(self) -> bool {
        matches!(self.0, WhiteSpaceCollapse::Preserve | WhiteSpaceCollapse::BreakSpaces)
    }

    /// Whether a line feed in the text breaks the line.
    pub fn preserves_breaks(self) -> bool {
        self.0 != WhiteSpaceCollapse::Collapse
    }

    /// Whether long lines wrap.
    pub fn wraps(self) -> bool {
        self.1 == TextWrapMode::Wrap
    }
}

impl Keyword for WhiteSpace {
    const ALL: &[(Self, &str)] = &Self::NAMED;
}

impl Value for WhiteSpace {
    fn parse(input: &mut Parser<'_>, context: &Context<'_>) -> Parsed<Self> {
        let mode = TextWrapMode::optional(input, context);
        let collapse = WhiteSpaceCollapse::optional(input, context);
        match (collapse, mode.or_else(|| TextWrapMode::optional(input, context))) {
            (None, None) => required(Self::named(input.expect_ident()?)),
            (collapse, mode) => {
                Ok(Self(collapse.unwrap_or(Self::NORMAL.0), mode.unwrap_or(Self::NORMAL.1)))
            }
        }
    }
}

impl fmt::Display for WhiteSpace {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Self::NAMED.iter().find(|(value, _)| value == self) {
            Some((_, name)) => out.write_str(name),
            None => write!(out, "{} {}", self.0, self.1),
        }
    }
}

/// The `white-space` shorthand.
pub(in crate::style) fn white_space(
    input: &mut Parser<'_>,
    context: &Context<'_>,
    style: &mut Style,
) -> Parsed<()> {
    WhiteSpace(style.white_space_collapse, style.text_wrap_mode) = Value::parse(input, context)?;
    Ok(())
}

/// The `text-wrap` shorthand.
pub(in crate::style) fn text_wrap(
    input: &mut Parser<'_>,
    context: &Context<'_>,
    style: &mut Style,
) -> Parsed<()> {
    const STYLES: &str = "auto balance pretty stable";
    let wrap_style = word(input, STYLES);
    let mode = TextWrapMode::optional(input, context);
    if wrap_style.or_else(|| word(input, STYLES)).is_none() && mode.is_none() {
        return invalid();
    }
    style.text_wrap_mode = mode.unwrap_or(TextWrapMode::Wrap);
    Ok(())
}

keywords! {
    /// A computed `text-align`. The `-webkit-` values, which `align` and `<center>` give, move
    /// blocks as well as lines.
    pub enum TextAlign {
        Start = "start",
        End = "end",
        Left = "left",
        Right = "right",
        Center = "center",
        Justify = "justify",
        WebkitLeft = "-webkit-left",
        WebkitRight = "-webkit-right",
        WebkitCenter = "-webkit-center",
    }
}

impl Value for TextAlign {
    fn parse(input: &mut Parser<'_>, context: &Context<'_>) -> Parsed<Self> {
        let parent = context.style.text_align;
        let name = input.expect_ident()?.to_ascii_lowercase();
        Ok(match (&*name, parent) {
            ("-webkit-auto", _) => Self::Start,
            ("-webkit-match-parent", Self::Start) => Self::Left,
            ("-webkit-match-parent", Self::End) => Self::Right,
            ("-webkit-match-parent", _) => parent,
            // A header cell is centred unless its row says otherwise.
            ("-internal-center", Self::Start) if context.built_in => Self::Center,
            ("-internal-center", _) if context.built_in => parent,
            _ => required(Self::named(&name))?,
        })
    }
}

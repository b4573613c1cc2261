//! `white-space`, `text-align`, and the marks that go with text.

use std::fmt;

use super::keywords::{Keyword, keywords};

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

impl fmt::Display for WhiteSpace {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Self::NAMED.iter().find(|(value, _)| value == self) {
            Some((_, name)) => out.write_str(name),
            None => write!(out, "{} {}", self.0, self.1),
        }
    }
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

keywords! {
    /// All that matters of `text-decoration-line`: whether it strikes the text out, or else underlines it.
    pub(crate) enum Decoration {
        None = "none",
        Underline = "underline",
        LineThrough = "line-through",
    }
}

keywords! {
    /// All that matters of `list-style-type`: how it counts, if it does.
    pub(crate) enum ListStyle {
        Bullet = "disc",
        None = "none",
        Decimal = "decimal",
        TwoDigits = "decimal-leading-zero",
        LowerAlpha = "lower-alpha",
        UpperAlpha = "upper-alpha",
        LowerRoman = "lower-roman",
        UpperRoman = "upper-roman",
    }
}

impl ListStyle {
    /// From the `type` of an `ol` or an `li`.
    pub(in crate::style) fn from_attribute(value: &str) -> Option<Self> {
        Some(match value {
            "1" => Self::Decimal,
            "a" => Self::LowerAlpha,
            "A" => Self::UpperAlpha,
            "i" => Self::LowerRoman,
            "I" => Self::UpperRoman,
            _ => return None,
        })
    }

    pub(crate) fn is_numbered(self) -> bool {
        !matches!(self, Self::Bullet | Self::None)
    }
}

//! The values of the properties that only layout needs.

use std::fmt;
use std::sync::Arc;

use super::rounded::Rounded;

/// One of a property's keywords, in lower case.
pub(crate) type Word = &'static str;

/// A length, which may depend on another that only layout knows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Length {
    Px(f32),
    /// A default margin, which quirks mode drops at the edge of a cell or the body.
    Quirky(f32),
    /// A percentage, where 1 is the whole.
    Share(f32),
    /// Pixels plus a share.
    Sum(f32, f32),
    /// `auto`, `none`, `min-content` and the like.
    Keyword(Word),
}

#[cfg_attr(not(feature = "layout"), allow(dead_code))]
impl Length {
    pub(crate) const AUTO: Self = Self::Keyword("auto");
    pub(crate) const ZERO: Self = Self::Px(0.0);

    /// In pixels, given the length that is 100%.
    pub(crate) fn of(self, whole: Option<f32>) -> Option<f32> {
        match self {
            Self::Px(px) | Self::Quirky(px) => Some(px),
            Self::Share(share) => Some(share * whole?),
            Self::Sum(px, share) => Some(px + share * whole?),
            Self::Keyword(_) => None,
        }
    }

    pub(crate) fn or_zero(self, whole: Option<f32>) -> f32 {
        self.of(whole).unwrap_or(0.0)
    }

    pub(crate) fn share(self) -> Option<f32> {
        if let Self::Share(share) = self { Some(share) } else { None }
    }
}

impl fmt::Display for Length {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Keyword(word) => out.write_str(word),
            Self::Px(px) | Self::Quirky(px) => write!(out, "{}px", Rounded(px)),
            Self::Share(share) => write!(out, "{}%", Rounded(share * 100.0)),
            Self::Sum(px, share) => write!(out, "calc({} + {})", Self::Share(share), Self::Px(px)),
        }
    }
}

/// A horizontal and a vertical length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pair(pub(crate) Length, pub(crate) Length);

impl fmt::Display for Pair {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", self.0, self.1)
    }
}

/// A computed `vertical-align`: a keyword, or how far the box is raised.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct VerticalAlign(pub(crate) Length);

impl VerticalAlign {
    pub(crate) const BASELINE: Self = Self(Length::Keyword("baseline"));
}

impl fmt::Display for VerticalAlign {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// A value that is kept as text. `None` is the initial value.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Text(pub(crate) Option<Arc<str>>);

#[cfg(feature = "layout")]
impl Text {
    /// Empty for the initial value.
    pub(crate) fn as_str(&self) -> &str {
        self.0.as_deref().unwrap_or_default()
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self(Some(text.into()))
    }
}

impl fmt::Display for Text {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.0.as_deref().unwrap_or("initial"))
    }
}

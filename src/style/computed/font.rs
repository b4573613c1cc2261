//! The font properties.

use std::fmt;

use super::keywords::keywords;
use super::rounded::Rounded;

/// A computed `font-size`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FontSize {
    px: f32,
    pub(in crate::style) basis: Basis,
}

/// Monospace text has a smaller default size, so it matters what a size was derived from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::style) enum Basis {
    /// An index into `SIZE_KEYWORDS`.
    Keyword(u8),
    /// A multiple of a keyword's size.
    Scaled,
    Length,
}

const SIZE_KEYWORDS: &str = "xx-small x-small small medium large x-large xx-large xxx-large";
const PROPORTIONAL_SIZES: [f32; 8] = [9.0, 10.0, 13.0, 16.0, 18.0, 24.0, 32.0, 48.0];
const MONOSPACE_SIZES: [f32; 8] = [9.0, 10.0, 12.0, 13.0, 16.0, 20.0, 26.0, 39.0];
const QUIRKY_MONOSPACE_SIZES: [f32; 8] = [9.0, 9.0, 10.0, 13.0, 16.0, 20.0, 26.0, 40.0];
/// Relative sizes stop shrinking here; a length may go lower.
const SMALLEST_SCALED: f32 = 6.0;
const LARGEST: f64 = 10_000.0;

impl FontSize {
    /// `medium`, which is 16 pixels.
    pub const MEDIUM: Self = Self { px: 16.0, basis: Basis::Keyword(3) };

    /// The size in CSS pixels.
    pub fn px(self) -> f32 {
        let shrunk = self.basis != Basis::Length && self.px > 0.0;
        if shrunk { self.px.max(SMALLEST_SCALED) } else { self.px }
    }

    /// What `1em` is, which takes no account of the least size that is shown.
    pub(in crate::style) fn em(self) -> f64 {
        self.px.into()
    }

    /// The size once the element's family is known, where its parent's was `from`.
    pub(in crate::style) fn in_family(
        self,
        from: FontFamily,
        to: FontFamily,
        quirks: bool,
    ) -> Self {
        use FontFamily::{Monospace, Other};
        let px = match (self.basis, from, to) {
            (Basis::Keyword(index), _, Other) => PROPORTIONAL_SIZES[usize::from(index)],
            (Basis::Keyword(index), ..) if quirks => QUIRKY_MONOSPACE_SIZES[usize::from(index)],
            (Basis::Keyword(index), ..) => MONOSPACE_SIZES[usize::from(index)],
            (Basis::Scaled, Other, Monospace) => self.px * 13.0 / 16.0,
            (Basis::Scaled, Monospace, Other) => self.px * 16.0 / 13.0,
            _ => self.px,
        };
        Self { px, ..self }
    }

    pub(in crate::style) fn new(px: f64, basis: Basis) -> Self {
        Self { px: px.clamp(0.0, LARGEST) as f32, basis }
    }

    pub(in crate::style) fn keyword(name: &str) -> Option<Self> {
        let index = SIZE_KEYWORDS.split(' ').position(|keyword| keyword == name)?;
        Some(Self { px: PROPORTIONAL_SIZES[index], basis: Basis::Keyword(index as u8) })
    }
}

impl fmt::Display for FontSize {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}px", Rounded(self.px()))
    }
}

/// A computed `font-weight`, from 1 to 1000.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct FontWeight(pub f32);

impl FontWeight {
    /// `normal`
    pub const NORMAL: Self = Self(400.0);
    /// `bold`
    pub const BOLD: Self = Self(700.0);
}

impl fmt::Display for FontWeight {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        Rounded(self.0).fmt(out)
    }
}

/// A computed `font-style`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FontStyle {
    /// `normal`
    Normal,
    /// `italic`
    Italic,
    /// `oblique`, with its angle in degrees if it has one.
    Oblique(Option<f32>),
}

impl fmt::Display for FontStyle {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Normal => out.write_str("normal"),
            Self::Italic => out.write_str("italic"),
            Self::Oblique(None) => out.write_str("oblique"),
            Self::Oblique(Some(angle)) => write!(out, "oblique {}deg", Rounded(*angle)),
        }
    }
}

keywords! {
    /// All that matters of `font-family`: whether it is `monospace` and nothing else.
    pub(in crate::style) enum FontFamily {
        Monospace = "monospace",
        Other = "other",
    }
}

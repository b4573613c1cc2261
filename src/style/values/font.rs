//! The font properties and their shorthand.

use std::fmt;

use cssparser::{Parser, Token};

use super::keywords::keywords;
use super::numeric::peek;
use super::{Context, Parsed, Quantity, Rounded, Units, Value, invalid, required, word};
use crate::style::Style;

/// A computed `font-size`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FontSize {
    px: f32,
    basis: Basis,
}

/// Monospace text has a smaller default size, so it matters what a size was derived from.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Basis {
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
    pub(super) fn em(self) -> f64 {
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

    fn new(px: f64, basis: Basis) -> Self {
        Self { px: px.clamp(0.0, LARGEST) as f32, basis }
    }

    /// In quirks mode the property takes a bare number as pixels; the shorthand does not.
    fn parse_with(input: &mut Parser<'_>, context: &Context<'_>, bare: bool) -> Parsed<Self> {
        let parent = context.style.font_size;
        let parent_px = parent.em();
        let relative = if parent.basis == Basis::Length { Basis::Length } else { Basis::Scaled };
        let token = peek(input)?;
        let basis = match &token {
            Token::Ident(_) => {
                let name = input.expect_ident()?.to_ascii_lowercase();
                let px = match &*name {
                    "larger" => parent_px * 1.2,
                    "smaller" => parent_px / 1.2,
                    "math" => parent_px,
                    "-webkit-xxx-large" => return Self::keyword("xxx-large"),
                    _ => return Self::keyword(&name),
                };
                return Ok(Self::new(px, relative));
            }
            Token::Percentage { .. } => relative,
            Token::Dimension { unit, .. }
                if ["em", "ex", "ch"].iter().any(|it| it.eq_ignore_ascii_case(unit)) =>
            {
                relative
            }
            _ => Basis::Length,
        };
        let literal = !matches!(token, Token::Function(_));
        let units = Units { whole: Some(parent_px), ..Units::of(context) };
        match units.parse(input)? {
            _ if is_negative(&token) => invalid(),
            Quantity::Pixels(px) => Ok(Self::new(px, basis)),
            Quantity::Number(px) if literal && (bare || px == 0.0) => Ok(Self::new(px, basis)),
            _ => invalid(),
        }
    }

    fn keyword(name: &str) -> Parsed<Self> {
        let index = required(SIZE_KEYWORDS.split(' ').position(|keyword| keyword == name))?;
        Ok(Self { px: PROPORTIONAL_SIZES[index], basis: Basis::Keyword(index as u8) })
    }
}

fn is_negative(token: &Token<'_>) -> bool {
    match *token {
        Token::Number { value, .. }
        | Token::Dimension { value, .. }
        | Token::Percentage { unit_value: value, .. } => value < 0.0,
        _ => false,
    }
}

impl Value for FontSize {
    fn parse(input: &mut Parser<'_>, context: &Context<'_>) -> Parsed<Self> {
        Self::parse_with(input, context, context.page.quirks)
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

impl Value for FontWeight {
    fn parse(input: &mut Parser<'_>, context: &Context<'_>) -> Parsed<Self> {
        let parent = context.style.font_weight.0;
        let weight = match (word(input, "normal bold bolder lighter"), parent) {
            (Some("normal"), _) | (Some("bolder"), ..350.0) | (Some("lighter"), 550.0..750.0) => {
                400.0
            }
            (Some("bold"), _) | (Some("bolder"), ..550.0) | (Some("lighter"), 750.0..) => 700.0,
            (Some("bolder"), _) => parent.max(900.0),
            (Some(_), _) => parent.min(100.0),
            (None, _) => match (peek(input)?, Units::of(context).parse(input)?) {
                (Token::Function(_), Quantity::Number(weight))
                | (_, Quantity::Number(weight @ 1.0..=1000.0)) => weight.clamp(1.0, 1000.0) as f32,
                _ => return invalid(),
            },
        };
        Ok(Self(weight))
    }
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

impl Value for FontStyle {
    fn parse(input: &mut Parser<'_>, context: &Context<'_>) -> Parsed<Self> {
        let angle = |input: &mut Parser<'_>| match Units::of(context).parse(input)? {
            Quantity::Degrees(angle @ -90.0..=90.0) => Ok(angle as f32),
            _ => invalid(),
        };
        Ok(match required(word(input, "normal italic oblique"))? {
            "normal" => Self::Normal,
            "italic" => Self::Italic,
            _ => match input.try_parse(angle).ok() {
                Some(0.0) => Self::Normal,
                angle => Self::Oblique(angle),
            },
        })
    }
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

impl Value for FontFamily {
    fn parse(input: &mut Parser<'_>, _: &Context<'_>) -> Parsed<Self> {
        const GENERIC: &str = "monospace serif sans-serif cursive fantasy system-ui math";
        const RESERVED: &str = "inherit initial unset revert revert-layer default";
        let families = input.parse_comma_separated(|input| {
            if let Some(generic) = word(input, GENERIC) {
                return Ok(if generic == "monospace" { Self::Monospace } else { Self::Other });
            }
            if word(input, RESERVED).is_none()
                && input.try_parse(|it| it.expect_string_cloned()).is_ok()
            {
                return Ok(Self::Other);
            }
            input.expect_ident()?;
            while input.try_parse(|input| input.expect_ident_cloned()).is_ok() {}
            Ok(Self::Other)
        })?;
        Ok(if families == [Self::Monospace] { Self::Monospace } else { Self::Other })
    }
}

/// The `font` shorthand.
pub(in crate::style) fn font(
    input: &mut Parser<'_>,
    context: &Context<'_>,
    style: &mut Style,
) -> Parsed<()> {
    const WIDTHS: &str = "ultra-condensed extra-condensed condensed semi-condensed \
        semi-expanded expanded extra-expanded ultra-expanded";
    if word(input, "caption icon menu message-box small-caption status-bar").is_some() {
        style.font_size = FontSize::new(16.0, Basis::Length);
        return Ok(());
    }
    let (mut slant, mut weight, mut variant, mut width) = (None, None, None, None);
    // Up to four parts come before the size, in any order; `normal` stands for any of them.
    for _ in 0..4 {
        let _ = word(input, "normal").is_some()
            || fill(&mut slant, || FontStyle::optional(input, context))
            || fill(&mut weight, || FontWeight::optional(input, context))
            || fill(&mut variant, || word(input, "small-caps"))
            || fill(&mut width, || word(input, WIDTHS));
    }
    style.font_style = slant.unwrap_or(FontStyle::Normal);
    style.font_weight = weight.unwrap_or(FontWeight::NORMAL);
    style.font_size = FontSize::parse_with(input, context, false)?;
    if input.try_parse(|input| input.expect_delim('/')).is_ok() && word(input, "normal").is_none() {
        let negative = is_negative(&peek(input)?);
        let line_height = Units { whole: Some(0.0), ..Units::of(context) }.parse(input)?;
        if negative || !matches!(line_height, Quantity::Number(_) | Quantity::Pixels(_)) {
            return invalid();
        }
    }
    style.font_family = Value::parse(input, context)?;
    Ok(())
}

/// Fills an empty slot, and says whether it did.
fn fill<T>(slot: &mut Option<T>, parse: impl FnOnce() -> Option<T>) -> bool {
    slot.is_none() && {
        *slot = parse();
        slot.is_some()
    }
}

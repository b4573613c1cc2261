//! The font properties and their shorthand.

use cssparser::{Parser, Token};

use super::boxes::line_height;
use super::context::{Context, Value};
use super::numeric::{Quantity, Units, is_negative, peek};
use super::parsed::{Parsed, fill, invalid, required, word};
use crate::style::computed::font::Basis;
use crate::style::computed::{FontFamily, FontSize, FontStyle, FontWeight};
use crate::style::properties::Style;

impl FontSize {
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
                    "-webkit-xxx-large" => return required(Self::keyword("xxx-large")),
                    _ => return required(Self::keyword(&name)),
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
}

impl Value for FontSize {
    fn parse(input: &mut Parser<'_>, context: &Context<'_>) -> Parsed<Self> {
        Self::parse_with(input, context, context.page.quirks)
    }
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
    if input.try_parse(|input| input.expect_delim('/')).is_ok() {
        // It is relative to the size just read.
        let height = line_height(input, &Context { style, ..*context })?;
        if context.page.boxes {
            style.boxes_mut().line_height = height;
        }
    }
    font_family(input, context, style)
}

/// `font-family`, whose names only layout needs.
pub(in crate::style) fn font_family(
    input: &mut Parser<'_>,
    context: &Context<'_>,
    style: &mut Style,
) -> Parsed<()> {
    let start = input.position();
    style.font_family = Value::parse(input, context)?;
    if context.page.boxes {
        style.boxes_mut().font_names = input.slice_from(start).trim_ascii().into();
    }
    Ok(())
}

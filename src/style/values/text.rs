//! `white-space`, `text-align`, and the marks that go with text.

use cssparser::{Parser, match_ignore_ascii_case};

use super::context::{Context, Plain, Value};
use super::parsed::{Parsed, invalid, required, word};
use crate::style::computed::{
    Decoration, Keyword, ListStyle, TextAlign, TextWrapMode, WhiteSpace, WhiteSpaceCollapse,
};
use crate::style::properties::Style;

impl Plain for WhiteSpaceCollapse {}
impl Plain for TextWrapMode {}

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

impl Value for Decoration {
    fn parse(input: &mut Parser<'_>, _: &Context<'_>) -> Parsed<Self> {
        let lines =
            std::iter::from_fn(|| word(input, "none underline overline line-through blink"));
        required(
            lines.map(|line| Self::named(line).unwrap_or(Self::None)).max_by_key(|&it| it as u8),
        )
    }
}

impl Value for ListStyle {
    fn parse(input: &mut Parser<'_>, _: &Context<'_>) -> Parsed<Self> {
        if input.try_parse(|input| input.expect_string_cloned()).is_ok() {
            return Ok(Self::Bullet);
        }
        let name = input.expect_ident()?;
        Ok(match_ignore_ascii_case! { name,
            "inside" | "outside" => return invalid(),
            "circle" | "square" | "disclosure-open" | "disclosure-closed" => Self::Bullet,
            "lower-latin" => Self::LowerAlpha,
            "upper-latin" => Self::UpperAlpha,
            // Any other system counts too.
            _ => Self::named(name).unwrap_or(Self::Decimal),
        })
    }
}

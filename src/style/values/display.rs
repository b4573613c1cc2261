//! `display`, `visibility`, and the properties that bear on them.

use cssparser::Parser;

use super::context::{Context, Plain, Value};
use super::parsed::{Parsed, invalid, required, word};
use crate::style::computed::display::LEVELS;
use crate::style::computed::{
    Appearance, BoxOrient, ContentVisibility, Display, Float, Keyword, LineClamp, Position,
    Visibility,
};

impl Value for Display {
    fn parse(input: &mut Parser<'_>, _: &Context<'_>) -> Parsed<Self> {
        // Nearly always there is one keyword.
        let alone =
            |input: &mut Parser<'_>| input.parse_entirely(|it| single_keyword(it.expect_ident()?));
        if let Ok(display) = input.try_parse(alone) {
            return Ok(display);
        }
        let (mut outer, mut inner, mut marker) = (None, None, None);
        // The three parts come in any order.
        for _ in 0..3 {
            outer = outer.or_else(|| word(input, "block inline"));
            inner = inner.or_else(|| word(input, "flow flow-root flex grid table ruby math"));
            marker = marker.or_else(|| word(input, "list-item"));
        }
        let layout = match (outer, inner, marker) {
            (None, None, None) => return invalid(),
            (_, None | Some("flow"), Some(_)) => "flow list-item",
            (_, Some("flow-root"), Some(_)) => "flow-root list-item",
            (_, Some(_), Some(_)) => return invalid(),
            (_, inner, None) => inner.unwrap_or("flow"),
        };
        let &(_, block, inline) = required(LEVELS.iter().find(|level| level.0 == layout))?;
        Ok(match (outer, layout) {
            (Some("inline"), _) | (None, "ruby" | "math") => inline,
            _ => block,
        })
    }
}

fn single_keyword(name: &str) -> Parsed<Display> {
    cssparser::match_ignore_ascii_case! { name,
        "-webkit-flex" => Ok(Display::Flex),
        "-webkit-inline-flex" => Ok(Display::InlineFlex),
        _ => required(Display::named(name)),
    }
}

impl Value for Appearance {
    fn parse(input: &mut Parser<'_>, _: &Context<'_>) -> Parsed<Self> {
        const NATIVE: &str = "auto button checkbox listbox menulist menulist-button meter \
            progress-bar radio searchfield textarea textfield";
        match word(input, NATIVE) {
            Some(_) => Ok(Self::Auto),
            None => required(word(input, "none base-select")).map(|_| Self::None),
        }
    }
}

impl Value for LineClamp {
    fn parse(input: &mut Parser<'_>, _: &Context<'_>) -> Parsed<Self> {
        match word(input, "none") {
            Some(_) => Ok(Self::None),
            None => required((input.expect_integer()? > 0).then_some(Self::Lines)),
        }
    }
}

impl Plain for BoxOrient {}
impl Plain for Visibility {}
impl Plain for ContentVisibility {}
impl Plain for Float {}
impl Plain for Position {}

//! What values are computed against.

use cssparser::Parser;

use super::parsed::{Parsed, required};
use crate::style::computed::{Color, FontSize, Keyword};
use crate::style::options::Options;
use crate::style::properties::Style;

pub(in crate::style) trait Value: Sized {
    fn parse(input: &mut Parser<'_>, context: &Context<'_>) -> Parsed<Self>;

    /// Parses one if one is next.
    fn optional(input: &mut Parser<'_>, context: &Context<'_>) -> Option<Self> {
        input.try_parse(|input| Self::parse(input, context)).ok()
    }
}

/// Marks a keyword that computes to itself, and has no other spelling.
pub(in crate::style) trait Plain: Keyword {}

impl<T: Plain> Value for T {
    fn parse(input: &mut Parser<'_>, _: &Context<'_>) -> Parsed<Self> {
        required(Self::named(input.expect_ident()?))
    }
}

/// What a value may refer to.
pub(in crate::style) struct Context<'a> {
    /// The element's style so far. The property being computed still has its parent's value.
    pub(in crate::style) style: &'a Style,
    pub(in crate::style) page: &'a Page,
    /// The value is from the default styles, which have some keywords of their own.
    pub(in crate::style) built_in: bool,
}

/// What all the elements of a document share.
#[derive(Clone)]
pub(in crate::style) struct Page {
    pub(in crate::style) width: f64,
    pub(in crate::style) height: f64,
    pub(in crate::style) print: bool,
    pub(in crate::style) quirks: bool,
    /// Whether the properties that only layout needs are computed.
    pub(in crate::style) boxes: bool,
    pub(in crate::style) root_font_size: FontSize,
    pub(in crate::style) body_color: Color,
    pub(in crate::style) link_color: Color,
}

impl Page {
    pub(in crate::style) fn new(options: &Options, quirks: bool) -> Self {
        Self {
            width: options.width.into(),
            height: options.height.into(),
            print: options.print,
            quirks,
            boxes: false,
            root_font_size: FontSize::MEDIUM,
            body_color: Color::BLACK,
            link_color: Color::LINK,
        }
    }

    /// A context of no element, for checking values and for media queries.
    pub(in crate::style) fn context(&self) -> Context<'_> {
        Context { style: &Style::INITIAL, page: self, built_in: false }
    }
}

//! The values of properties. Each is parsed and computed in one step, in the element's context.

mod background;
mod color;
mod display;
mod font;
mod keywords;
mod numeric;
mod text;

use std::fmt;

use cssparser::{ParseError, Parser};

pub(super) use self::background::background;
pub use self::color::Color;
pub(crate) use self::display::ContentVisibility;
pub(super) use self::display::{Appearance, BoxOrient, Float, LineClamp, Position};
pub use self::display::{Display, Visibility};
pub(super) use self::font::{FontFamily, font};
pub use self::font::{FontSize, FontStyle, FontWeight};
pub(super) use self::numeric::{Quantity, Units};
pub use self::text::{TextAlign, WhiteSpace};
pub(super) use self::text::{TextWrapMode, WhiteSpaceCollapse, text_wrap, white_space};
use super::{Options, Style};

pub(super) type Parsed<T> = Result<T, ParseError<()>>;

pub(super) fn invalid<T>() -> Parsed<T> {
    Err(ParseError::unexpected_token())
}

/// `value`, or invalid if there is none.
pub(super) fn required<T>(value: Option<T>) -> Parsed<T> {
    value.map_or_else(invalid, Ok)
}

pub(super) trait Value: Copy + fmt::Display {
    fn parse(input: &mut Parser<'_>, context: &Context<'_>) -> Parsed<Self>;

    /// Parses one if one is next.
    fn optional(input: &mut Parser<'_>, context: &Context<'_>) -> Option<Self> {
        input.try_parse(|input| Self::parse(input, context)).ok()
    }
}

/// What a value may refer to.
pub(super) struct Context<'a> {
    /// The element's style so far. The property being computed still has its parent's value.
    pub(super) style: &'a Style,
    pub(super) page: &'a Page,
    /// The value is from the default styles, which have some keywords of their own.
    pub(super) built_in: bool,
}

/// What all the elements of a document share.
#[derive(Clone)]
pub(super) struct Page {
    pub(super) width: f64,
    pub(super) height: f64,
    pub(super) print: bool,
    pub(super) quirks: bool,
    pub(super) root_font_size: FontSize,
    pub(super) body_color: Color,
    pub(super) link_color: Color,
}

impl Page {
    pub(super) fn new(options: &Options, quirks: bool) -> Self {
        Self {
            width: options.width.into(),
            height: options.height.into(),
            print: options.print,
            quirks,
            root_font_size: FontSize::MEDIUM,
            body_color: Color::BLACK,
            link_color: Color::LINK,
        }
    }

    /// A context of no element, for checking values and for media queries.
    pub(super) fn context(&self) -> Context<'_> {
        Context { style: &Style::INITIAL, page: self, built_in: false }
    }
}

/// Consumes the next token if it is one of the words of `list`, and gives that word.
pub(super) fn word(input: &mut Parser<'_>, list: &'static str) -> Option<&'static str> {
    let listed = |input: &mut Parser<'_>| {
        let ident = input.expect_ident()?;
        required(list.split(' ').find(|word| word.eq_ignore_ascii_case(ident)))
    };
    input.try_parse(listed).ok()
}

/// Prints six significant digits, as browsers do.
struct Rounded(f32);

impl fmt::Display for Rounded {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rounded: f64 = format!("{:.5e}", self.0).parse().map_err(|_| fmt::Error)?;
        // Adding zero drops the sign of -0.
        write!(out, "{}", rounded + 0.0)
    }
}

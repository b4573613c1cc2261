//! Parsers for the properties that only layout needs.

use std::fmt::Write;

use cssparser::{Parser, ToCss, Token};

use super::context::{Context, Value};
use super::numeric::{Quantity, Units, is_negative, peek};
use super::parsed::{Parsed, invalid, required, word};
use crate::style::computed::{Length, Pair, Text, VerticalAlign, Word};

/// No length is larger, as in Chromium, so sums of lengths stay finite.
const LARGEST: f64 = (1 << 25) as f64;

/// Declares parsers that are one expression each.
macro_rules! parsers {
    (|$input:ident, $context:ident| $($(#[$doc:meta])* $name:ident: $type:ty = $body:expr;)*) => {
        $($(#[$doc])* #[allow(unused_variables)]
        pub(in crate::style) fn $name($input: &mut Parser<'_>, $context: &Context<'_>) -> Parsed<$type> {
            $body
        })*
    };
}

parsers! { |input, context|
    signed: Length = length(input, context, context.page.quirks);
    extent: Length = unsigned(input, context, context.page.quirks);
    offset: Length = keyword(input, "auto").or_else(|_| signed(input, context));
    size: Length = keyword(input, "auto").or_else(|_| content_size(input, context));
    size_limit: Length = keyword(input, "none").or_else(|_| content_size(input, context));
    spacing: Length = word(input, "normal").map_or_else(|| signed(input, context), |_| Ok(Length::ZERO));
    gap: Length = word(input, "normal").map_or_else(|| extent(input, context), |_| Ok(Length::ZERO));
    border_width: Length = line_width(input, context, context.page.quirks);
    border_style: Word = required(word(input, BORDER_STYLES));
    overflow: Word = required(word(input, "visible hidden clip scroll auto overlay"));
    flex_direction: Word = required(word(input, "row row-reverse column column-reverse"));
    flex_wrap: Word = required(word(input, "nowrap wrap wrap-reverse"));
    alignment: Word = { word(input, "safe unsafe first last"); required(word(input, ALIGNMENTS)) };
    factor: f32 = required(Some(input.expect_number()?).filter(|it| (0.0..1e9).contains(it)));
    integer: i32 = Ok(input.expect_integer()?);
}

impl Value for VerticalAlign {
    fn parse(input: &mut Parser<'_>, context: &Context<'_>) -> Parsed<Self> {
        keyword(input, VERTICAL_ALIGNS).or_else(|_| signed(input, context)).map(Self)
    }
}

const VERTICAL_ALIGNS: &str =
    "baseline sub super text-top text-bottom middle top bottom -webkit-baseline-middle";
const BORDER_STYLES: &str = "none hidden solid dotted dashed double groove ridge inset outset";
const ALIGNMENTS: &str = "auto normal stretch center start end flex-start flex-end self-start \
    self-end left right baseline space-between space-around space-evenly";

/// For a property that no declaration of its own sets.
pub(in crate::style) fn never<T>(_: &mut Parser<'_>, _: &Context<'_>) -> Parsed<T> {
    invalid()
}

pub(in crate::style) fn one_of(
    words: &'static str,
) -> impl Fn(&mut Parser<'_>, &Context<'_>) -> Parsed<Word> {
    move |input, _| required(word(input, words))
}

fn keyword(input: &mut Parser<'_>, words: &'static str) -> Parsed<Length> {
    required(word(input, words).map(Length::Keyword))
}

/// A length or a percentage. If `bare`, as in quirks mode, a number alone means pixels.
fn length(input: &mut Parser<'_>, context: &Context<'_>, bare: bool) -> Parsed<Length> {
    let bounded = |value: f64| value.clamp(-LARGEST, LARGEST) as f32;
    let start = input.state();
    let token = input.next()?.clone();
    match token {
        Token::Number { value, .. } if bare || value == 0.0 => {
            return Ok(Length::Px(bounded(value.into())));
        }
        Token::Percentage { unit_value, .. } => {
            return Ok(Length::Share(unit_value.clamp(-1e4, 1e4)));
        }
        Token::Dimension { value, ref unit, .. } if context.built_in && &**unit == "quirky-em" => {
            return Ok(Length::Quirky(value * context.style.font_size.em() as f32));
        }
        _ => {}
    }
    let mut given = |whole| {
        input.reset(&start);
        match (Units { whole: Some(whole), ..Units::of(context) }).parse(input)? {
            Quantity::Pixels(px) => Ok(bounded(px)),
            _ => invalid(),
        }
    };
    let px = given(0.0)?;
    if !matches!(token, Token::Function(_)) {
        return Ok(Length::Px(px));
    }
    // `min()` and its kin bend. They are taken as straight, from 0 to the screen's width.
    let screen = context.page.width.max(1.0);
    let share = (given(screen)? - px) / screen as f32;
    Ok(if share == 0.0 { Length::Px(px) } else { Length::Sum(px, share) })
}

fn unsigned(input: &mut Parser<'_>, context: &Context<'_>, bare: bool) -> Parsed<Length> {
    if is_negative(&peek(input)?) {
        return invalid();
    }
    Ok(match length(input, context, bare)? {
        Length::Px(px) => Length::Px(px.max(0.0)),
        length => length,
    })
}

fn content_size(input: &mut Parser<'_>, context: &Context<'_>) -> Parsed<Length> {
    const WORDS: &str = "min-content max-content fit-content stretch -webkit-min-content \
        -webkit-max-content -webkit-fit-content -webkit-fill-available";
    match word(input, WORDS) {
        Some("-webkit-fill-available") => Ok(Length::Keyword("stretch")),
        Some(word) => Ok(Length::Keyword(word.trim_start_matches("-webkit-"))),
        None => extent(input, context),
    }
}

/// A border is a whole number of pixels wide, and at least one unless it is nothing.
pub(super) fn line_width(
    input: &mut Parser<'_>,
    context: &Context<'_>,
    bare: bool,
) -> Parsed<Length> {
    Ok(Length::Px(match word(input, "thin medium thick") {
        Some("thin") => 1.0,
        Some("medium") => 3.0,
        Some(_) => 5.0,
        None => match unsigned(input, context, bare)? {
            Length::Px(px) if px > 0.0 => (px + 0.001).floor().max(1.0),
            Length::Px(_) => 0.0,
            _ => return invalid(),
        },
    }))
}

/// A number is inherited as a share of each font's size, and a percentage as a length.
pub(in crate::style) fn line_height(
    input: &mut Parser<'_>,
    context: &Context<'_>,
) -> Parsed<Length> {
    if let Ok(normal) = keyword(input, "normal") {
        return Ok(normal);
    }
    let units = Units { whole: Some(context.style.font_size.em()), ..Units::of(context) };
    match (is_negative(&peek(input)?), units.parse(input)?) {
        (false, Quantity::Number(times)) => Ok(Length::Share(times.clamp(0.0, 1e4) as f32)),
        (false, Quantity::Pixels(px)) => Ok(Length::Px(px.clamp(0.0, LARGEST) as f32)),
        _ => invalid(),
    }
}

pub(in crate::style) fn pair(input: &mut Parser<'_>, context: &Context<'_>) -> Parsed<Pair> {
    let first = extent(input, context)?;
    Ok(Pair(first, input.try_parse(|input| extent(input, context)).unwrap_or(first)))
}

/// Width over height, or 0 for none.
pub(in crate::style) fn ratio(input: &mut Parser<'_>, context: &Context<'_>) -> Parsed<f32> {
    if word(input, "auto").is_some() && input.is_exhausted() {
        return Ok(0.0);
    }
    let mut ratio = factor(input, context)?;
    if input.try_parse(|input| input.expect_delim('/')).is_ok() {
        ratio /= factor(input, context)?;
    }
    word(input, "auto");
    Ok(if (1e-4..1e4).contains(&ratio) { ratio } else { 0.0 })
}

/// How far a `transform` moves the box, by the last of its translations along each axis.
pub(in crate::style) fn translation(input: &mut Parser<'_>, context: &Context<'_>) -> Parsed<Pair> {
    let mut moved = Pair(Length::ZERO, Length::ZERO);
    while word(input, "none").is_none() && !input.is_exhausted() {
        let name = input.expect_function()?.to_ascii_lowercase();
        input.parse_nested_block(|input| {
            match &*name {
                "translatey" => moved.1 = length(input, context, false)?,
                "translate" | "translatex" | "translate3d" => {
                    moved.0 = length(input, context, false)?;
                    if input.try_parse(Parser::expect_comma).is_ok() {
                        moved.1 = length(input, context, false)?;
                    }
                }
                _ => {}
            }
            Ok(input.expect_no_error_token()?)
        })?;
    }
    Ok(moved)
}

/// The strings of `content`. Counters, attributes and images add nothing.
pub(in crate::style) fn content(input: &mut Parser<'_>, _: &Context<'_>) -> Parsed<Text> {
    if word(input, "none normal").is_some() {
        return Ok(Text(None));
    }
    let (mut text, mut is_alternative) = (String::new(), false);
    while let Ok(token) = input.next() {
        match token {
            Token::QuotedString(part) if !is_alternative => text.push_str(part),
            Token::Ident(name) if &**name == "open-quote" => text.push('“'),
            Token::Ident(name) if &**name == "close-quote" => text.push('”'),
            Token::Delim('/') => is_alternative = true,
            _ => {}
        }
    }
    Ok(text.as_str().into())
}

/// A grid's tracks, areas or lines, with lengths in pixels. The layout library reads the rest.
pub(in crate::style) fn grid_text(input: &mut Parser<'_>, context: &Context<'_>) -> Parsed<Text> {
    let mut text = String::new();
    copy_tokens(input, context, &mut text)?;
    Ok(text.trim_ascii().into())
}

/// The parser's limit on nesting bounds the recursion.
fn copy_tokens(input: &mut Parser<'_>, context: &Context<'_>, text: &mut String) -> Parsed<()> {
    while let Ok(token) = peek(input) {
        if !matches!(token, Token::Number { .. })
            && let Ok(length) = input.try_parse(|input| length(input, context, false))
        {
            let length =
                if let Length::Sum(_, share) = length { Length::Share(share) } else { length };
            let _ = write!(text, "{length} ");
            continue;
        }
        input.next()?;
        let _ = token.to_css(text);
        let end = match token {
            Token::Function(_) => ") ",
            Token::SquareBracketBlock => "] ",
            Token::Number { value: 0.0, .. } => "px ",
            _ => " ",
        };
        if end.starts_with([')', ']']) {
            input.parse_nested_block(|input| copy_tokens(input, context, text))?;
        }
        text.push_str(end);
    }
    Ok(())
}

//! Media queries, for a desktop screen with a mouse, a light theme and scripts off.

use std::cmp::Ordering;

use cssparser::{Parser, Token};

use super::conditions::{Truth, condition};
use super::values::{Context, Parsed, Quantity, Units, invalid, required, word};

/// The features that take keywords: ours first, then the others that are valid.
const DISCRETE: &[(&str, &str)] = &[
    ("any-hover", "hover none"),
    ("any-pointer", "fine coarse none"),
    ("color-gamut", "srgb p3 rec2020"),
    ("display-mode", "browser fullscreen minimal-ui standalone"),
    ("dynamic-range", "standard high"),
    ("forced-colors", "none active"),
    ("hover", "hover none"),
    ("overflow-block", "scroll none paged"),
    ("overflow-inline", "scroll none"),
    ("pointer", "fine coarse none"),
    ("prefers-color-scheme", "light dark"),
    ("prefers-contrast", "no-preference more less custom"),
    ("prefers-reduced-motion", "no-preference reduce"),
    ("prefers-reduced-transparency", "no-preference reduce"),
    ("scripting", "none initial-only enabled"),
    ("update", "fast slow none"),
];

/// Whether any query of the list holds. An empty list does; an invalid query does not.
pub(super) fn matches(input: &mut Parser<'_>, context: &Context<'_>) -> bool {
    input.is_exhausted()
        || input
            .parse_comma_separated_ignoring_errors(|it| query(it, context))
            .contains(&Truth::True)
}

fn query(input: &mut Parser<'_>, context: &Context<'_>) -> Parsed<Truth> {
    let leaf = |function: Option<&str>, input: &mut Parser<'_>| match function {
        None => input.parse_entirely(|it| feature(it, context)).map_or(Truth::Unknown, Truth::from),
        Some(_) => Truth::Unknown,
    };
    if let Ok(truth) = input.try_parse(|input| condition(input, true, &leaf)) {
        return Ok(truth);
    }
    let negated = word(input, "not only") == Some("not");
    let mut truth = Truth::from(match &*input.expect_ident()?.to_ascii_lowercase() {
        "and" | "layer" | "not" | "only" | "or" => return invalid(),
        "all" => true,
        "screen" => !context.page.print,
        "print" => context.page.print,
        _ => false,
    });
    if word(input, "and").is_some() {
        truth = truth.min(condition(input, false, &leaf)?);
    }
    Ok(if negated { !truth } else { truth })
}

/// `(hover)`, `(min-width: 40em)`, `(width < 40em)` or `(20em <= width < 40em)`.
fn feature(input: &mut Parser<'_>, context: &Context<'_>) -> Parsed<bool> {
    let Ok(name) = input.try_parse(|input| input.expect_ident_cloned()) else {
        let bound = value(input, context)?;
        let first = Comparison::parse(input)?;
        let actual = required(measure(&input.expect_ident()?.to_ascii_lowercase(), context))?;
        let holds = first.holds(compare(actual, bound)?.reverse());
        return Ok(holds & (input.is_exhausted() || compare_next(input, actual, context)?));
    };
    let name = name.to_ascii_lowercase();
    if let Some(keywords) = keywords(&name, context) {
        let ours = keywords.split(' ').next();
        if input.is_exhausted() {
            return Ok(!matches!(ours, Some("none" | "no-preference")));
        }
        input.expect_colon()?;
        return Ok(Some(required(word(input, keywords))?) == ours);
    }
    if input.try_parse(Parser::expect_colon).is_err() {
        let actual = required(measure(&name, context))?;
        return if input.is_exhausted() {
            Ok(actual.value() != 0.0)
        } else {
            compare_next(input, actual, context)
        };
    }
    let (side, name) = match (name.contains("min-"), name.contains("max-")) {
        (true, _) => (Ordering::Greater, name.replacen("min-", "", 1)),
        (_, true) => (Ordering::Less, name.replacen("max-", "", 1)),
        _ => (Ordering::Equal, name),
    };
    let order = compare(required(measure(&name, context))?, value(input, context)?)?;
    Ok(Comparison { side, or_equal: true }.holds(order))
}

fn keywords(name: &str, context: &Context<'_>) -> Option<&'static str> {
    match name {
        "orientation" if context.page.width > context.page.height => Some("landscape portrait"),
        "orientation" => Some("portrait landscape"),
        _ => DISCRETE.iter().find(|feature| feature.0 == name).map(|feature| feature.1),
    }
}

fn measure(name: &str, context: &Context<'_>) -> Option<Quantity> {
    let page = context.page;
    Some(match name {
        "width" | "device-width" => Quantity::Pixels(page.width),
        "height" | "device-height" => Quantity::Pixels(page.height),
        "aspect-ratio" | "device-aspect-ratio" => Quantity::Number(page.width / page.height),
        "resolution" => Quantity::Resolution(1.0),
        "-webkit-device-pixel-ratio" | "-webkit-transform-3d" => Quantity::Number(1.0),
        "color" => Quantity::Number(8.0),
        "color-index" | "grid" | "monochrome" => Quantity::Number(0.0),
        _ => return None,
    })
}

/// A quantity, or a ratio such as `16/9`.
fn value(input: &mut Parser<'_>, context: &Context<'_>) -> Parsed<Quantity> {
    let value = Units::of(context).parse(input)?;
    if input.try_parse(|input| input.expect_delim('/')).is_err() {
        return Ok(value);
    }
    Ok(Quantity::Number(value.value() / f64::from(input.expect_number()?)))
}

fn compare(actual: Quantity, bound: Quantity) -> Parsed<Ordering> {
    let comparable = actual.is_like(bound) || bound == Quantity::Number(0.0);
    // Single precision absorbs the error of converting units.
    required((actual.value() as f32).partial_cmp(&(bound.value() as f32)).filter(|_| comparable))
}

/// The `< 40em` of a range.
fn compare_next(input: &mut Parser<'_>, actual: Quantity, context: &Context<'_>) -> Parsed<bool> {
    let comparison = Comparison::parse(input)?;
    Ok(comparison.holds(compare(actual, value(input, context)?)?))
}

struct Comparison {
    side: Ordering,
    or_equal: bool,
}

impl Comparison {
    fn parse(input: &mut Parser<'_>) -> Parsed<Self> {
        let side = match input.next()? {
            Token::Delim('<') => Ordering::Less,
            Token::Delim('>') => Ordering::Greater,
            Token::Delim('=') => Ordering::Equal,
            _ => return invalid(),
        };
        let equals = |input: &mut Parser<'_>| {
            required((*input.next_including_whitespace()? == Token::Delim('=')).then_some(()))
        };
        Ok(Self { side, or_equal: side.is_ne() && input.try_parse(equals).is_ok() })
    }

    fn holds(&self, order: Ordering) -> bool {
        order == self.side || self.or_equal && order.is_eq()
    }
}

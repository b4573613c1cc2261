//! Numbers, lengths and angles, with `calc()` and its kin.

use std::f64::consts::{E, PI};

use cssparser::{Parser, Token, match_ignore_ascii_case};

use super::context::Context;
use super::parsed::{Parsed, invalid, required, word};

/// A number with what it measures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::style) enum Quantity {
    Number(f64),
    Percent(f64),
    Pixels(f64),
    Degrees(f64),
    /// Device pixels to a CSS pixel.
    Resolution(f64),
}

impl Quantity {
    pub(in crate::style) fn value(self) -> f64 {
        let (Self::Number(value)
        | Self::Percent(value)
        | Self::Pixels(value)
        | Self::Degrees(value)
        | Self::Resolution(value)) = self;
        value
    }

    fn with_value(self, value: f64) -> Self {
        match self {
            Self::Number(_) => Self::Number(value),
            Self::Percent(_) => Self::Percent(value),
            Self::Pixels(_) => Self::Pixels(value),
            Self::Degrees(_) => Self::Degrees(value),
            Self::Resolution(_) => Self::Resolution(value),
        }
    }

    pub(in crate::style) fn is_like(self, other: Self) -> bool {
        std::mem::discriminant(&self) == std::mem::discriminant(&other)
    }

    /// Combines two quantities of one kind.
    fn combine(self, other: Self, operation: impl Fn(f64, f64) -> f64) -> Parsed<Self> {
        required(
            self.is_like(other).then(|| self.with_value(operation(self.value(), other.value()))),
        )
    }
}

/// What relative units and names stand for.
#[derive(Clone, Copy)]
pub(in crate::style) struct Units<'a> {
    pub(super) context: &'a Context<'a>,
    /// The length that is 100%, if percentages are lengths here.
    pub(super) whole: Option<f64>,
    /// The channels of the colour that a relative colour starts from.
    pub(super) channels: &'a [(&'a str, f64)],
}

impl<'a> Units<'a> {
    pub(in crate::style) fn of(context: &'a Context<'a>) -> Self {
        Self { context, whole: None, channels: &[] }
    }

    /// A literal or a math function. The parser's limit on nesting bounds the recursion.
    pub(in crate::style) fn parse(self, input: &mut Parser<'_>) -> Parsed<Quantity> {
        match input.next()?.clone() {
            Token::Number { value, .. } => Ok(Quantity::Number(value.into())),
            Token::Percentage { unit_value, .. } => Ok(match self.whole {
                Some(whole) => Quantity::Pixels(whole * f64::from(unit_value)),
                None => Quantity::Percent((unit_value * 100.0).into()),
            }),
            Token::Dimension { value, unit, .. } => {
                let unit = required(self.unit(&unit.to_ascii_lowercase()))?;
                Ok(unit.with_value(unit.value() * f64::from(value)))
            }
            Token::Ident(name) => {
                let channel = self.channels.iter().find(|it| it.0.eq_ignore_ascii_case(&name));
                Ok(Quantity::Number(required(channel)?.1))
            }
            Token::Function(name) => {
                let result = input.parse_nested_block(|input| self.function(&name, input))?;
                Ok(if result.value().is_nan() { result.with_value(0.0) } else { result })
            }
            _ => invalid(),
        }
    }

    /// The size of one unit. Fonts are not read: `ex` and the like have their fallback sizes.
    fn unit(self, unit: &str) -> Option<Quantity> {
        let page = self.context.page;
        let em = self.context.style.font_size.em();
        let rem = page.root_font_size.em();
        let pixels = match unit {
            "px" => 1.0,
            "in" => 96.0,
            "cm" => 96.0 / 2.54,
            "mm" => 96.0 / 25.4,
            "q" => 96.0 / 101.6,
            "pt" => 96.0 / 72.0,
            "pc" => 16.0,
            "em" | "ic" | "cap" => em,
            "ex" | "ch" => em / 2.0,
            "lh" => em * 1.2,
            "rem" | "ric" | "rcap" => rem,
            "rex" | "rch" => rem / 2.0,
            "rlh" => rem * 1.2,
            "deg" => return Some(Quantity::Degrees(1.0)),
            "grad" => return Some(Quantity::Degrees(0.9)),
            "rad" => return Some(Quantity::Degrees(180.0 / PI)),
            "turn" => return Some(Quantity::Degrees(360.0)),
            "dppx" | "x" => return Some(Quantity::Resolution(1.0)),
            "dpi" => return Some(Quantity::Resolution(1.0 / 96.0)),
            "dpcm" => return Some(Quantity::Resolution(2.54 / 96.0)),
            _ => {
                // With no container and no toolbars, all of these are the screen.
                let prefixes = ["v", "sv", "lv", "dv", "cq"];
                let side = match prefixes.iter().find_map(|prefix| unit.strip_prefix(prefix))? {
                    "w" | "i" => page.width,
                    "h" | "b" => page.height,
                    "min" => page.width.min(page.height),
                    "max" => page.width.max(page.height),
                    _ => return None,
                };
                side / 100.0
            }
        };
        Some(Quantity::Pixels(pixels))
    }

    fn function(self, name: &str, input: &mut Parser<'_>) -> Parsed<Quantity> {
        use Quantity::Number;
        let name = name.to_ascii_lowercase();
        let strategy = (name == "round").then(|| word(input, "nearest up down to-zero")).flatten();
        if strategy.is_some() {
            input.expect_comma()?;
        }
        let round = match strategy {
            Some("up") => f64::ceil,
            Some("down") => f64::floor,
            Some("to-zero") => f64::trunc,
            _ => |value: f64| (value + 0.5).floor(),
        };
        let fold = |first: Quantity, rest: &[Quantity], operation: fn(f64, f64) -> f64| {
            rest.iter().try_fold(first, |all, next| all.combine(*next, operation))
        };
        match (&*name, &*input.parse_comma_separated(|input| self.sum(input))?) {
            ("calc" | "-webkit-calc", &[value]) => Ok(value),
            ("min", &[first, ref rest @ ..]) => fold(first, rest, f64::min),
            ("max", &[first, ref rest @ ..]) => fold(first, rest, f64::max),
            ("hypot", &[first, ref rest @ ..]) => fold(first, rest, f64::hypot),
            ("clamp", &[low, value, high]) => value.combine(high, f64::min)?.combine(low, f64::max),
            ("round", &[Number(value)]) => Ok(Number(round(value))),
            ("round", &[value, step]) => value.combine(step, |a, b| round(a / b.abs()) * b.abs()),
            ("mod", &[value, step]) => value.combine(step, |a, b| a - b * (a / b).floor()),
            ("rem", &[value, step]) => value.combine(step, |a, b| a % b),
            ("abs", &[value]) => Ok(value.with_value(value.value().abs())),
            ("pow", &[Number(base), Number(power)]) => Ok(Number(base.powf(power))),
            ("sqrt", &[Number(value)]) => Ok(Number(value.sqrt())),
            _ => invalid(),
        }
    }

    fn sum(self, input: &mut Parser<'_>) -> Parsed<Quantity> {
        let mut sum = self.product(input)?;
        while !input.is_exhausted() {
            // These two operators need white space on both sides.
            input.expect_whitespace()?;
            let sign = match input.next()? {
                Token::Delim('+') => 1.0,
                Token::Delim('-') => -1.0,
                _ => return invalid(),
            };
            input.expect_whitespace()?;
            sum = sum.combine(self.product(input)?, |a, b| a + sign * b)?;
        }
        Ok(sum)
    }

    fn product(self, input: &mut Parser<'_>) -> Parsed<Quantity> {
        let mut product = self.factor(input)?;
        loop {
            product = if input.try_parse(|input| input.expect_delim('*')).is_ok() {
                match (product, self.factor(input)?) {
                    (Quantity::Number(scale), other) | (other, Quantity::Number(scale)) => {
                        other.with_value(other.value() * scale)
                    }
                    _ => return invalid(),
                }
            } else if input.try_parse(|input| input.expect_delim('/')).is_ok() {
                match self.factor(input)? {
                    Quantity::Number(divisor) => product.with_value(product.value() / divisor),
                    like => Quantity::Number(product.combine(like, |a, b| a / b)?.value()),
                }
            } else {
                return Ok(product);
            };
        }
    }

    fn factor(self, input: &mut Parser<'_>) -> Parsed<Quantity> {
        let start = input.state();
        let constant = match input.next()? {
            Token::ParenthesisBlock => return input.parse_nested_block(|input| self.sum(input)),
            Token::Ident(name) => match_ignore_ascii_case! { name,
                "pi" => Some(PI),
                "e" => Some(E),
                "infinity" => Some(f64::INFINITY),
                "-infinity" => Some(f64::NEG_INFINITY),
                "nan" => Some(f64::NAN),
                _ => None,
            },
            _ => None,
        };
        if let Some(constant) = constant {
            return Ok(Quantity::Number(constant));
        }
        input.reset(&start);
        self.parse(input)
    }

    /// A length or a percentage, for parts of shorthands whose value we do not keep.
    pub(super) fn skip_length(self, input: &mut Parser<'_>) -> bool {
        let units = Self { whole: Some(0.0), ..self };
        let length = |input: &mut Parser<'_>| match units.parse(input)? {
            Quantity::Pixels(_) | Quantity::Number(0.0) => Ok(()),
            Quantity::Number(_) if self.context.page.quirks => Ok(()),
            _ => invalid(),
        };
        input.try_parse(length).is_ok()
    }
}

/// The next token, which is left in place.
pub(super) fn peek<'i>(input: &mut Parser<'i>) -> Parsed<Token<'i>> {
    let start = input.state();
    let token = input.next().cloned();
    input.reset(&start);
    Ok(token?)
}

pub(super) fn is_negative(token: &Token<'_>) -> bool {
    match *token {
        Token::Number { value, .. }
        | Token::Dimension { value, .. }
        | Token::Percentage { unit_value: value, .. } => value < 0.0,
        _ => false,
    }
}

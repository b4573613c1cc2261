//! One `name: value` pair. Its value stays text until it wins the cascade for some element.

use std::borrow::Cow;

use cssparser::{CowRcStr, Delimiter, Parser, Token, parse_important};

use super::target::Target;
use super::values::{Context, Parsed, invalid, required};
use super::variables::{Name, Template};
use super::wide::Wide;

pub(super) struct Declaration<'a> {
    pub(super) effect: Effect<'a>,
    pub(super) important: bool,
    /// Its length as written, which bounds the work of using it.
    pub(super) length: usize,
}

pub(super) enum Effect<'a> {
    /// A value known to be valid.
    Set(Target, Cow<'a, str>),
    /// A value with `var()` in it, which can only be checked for each element.
    Substitute(Target, Template<'a>),
    /// A custom property.
    Define(Name, Result<Template<'a>, Wide>),
}

impl<'a> Effect<'a> {
    /// `None` for a custom property.
    #[inline]
    pub(super) fn target(&self) -> Option<Target> {
        match self {
            Self::Set(target, _) | Self::Substitute(target, _) => Some(*target),
            Self::Define(..) => None,
        }
    }

    /// `None` if the value is invalid.
    pub(super) fn set(target: Target, value: Cow<'a, str>, context: &Context<'_>) -> Option<Self> {
        let valid = target.evaluate(&value, context).is_some() || Wide::parse(&value).is_some();
        valid.then_some(Self::Set(target, value))
    }
}

impl<'a> Declaration<'a> {
    /// The work of reading this many bytes of declarations, at their slowest.
    pub(super) fn work(length: usize) -> u64 {
        64 * length as u64
    }

    /// Parses what follows the colon. A property that we do not compute gives `None`.
    pub(super) fn parse(
        name: CowRcStr<'a>,
        input: &mut Parser<'a>,
        context: &Context<'_>,
    ) -> Parsed<Option<Self>> {
        let is_custom = name.starts_with("--");
        let target = Target::named(&name, context.page);
        if !is_custom {
            let start = input.state();
            skip_value(input)?;
            if target.is_none() {
                return Ok(None);
            }
            input.reset(&start);
        }
        let (template, text) = input.parse_until_before(Delimiter::Bang, |input| {
            let start = input.position();
            Ok((Template::parse(input)?, input.slice_from(start)))
        })?;
        let important = input.try_parse(parse_important).is_ok();
        input.expect_exhausted()?;
        let effect = match target {
            None => Effect::Define(Name::from(&*name), Wide::parse(text).map_or(Ok(template), Err)),
            Some(target) if template.has_references() => Effect::Substitute(target, template),
            Some(target) => required(Effect::set(target, text.into(), context))?,
        };
        Ok(Some(Self { effect, important, length: name.len() + text.len() }))
    }
}

/// Fails at a `{`, which shows that this is a nested rule such as `a:hover { }`.
fn skip_value(input: &mut Parser<'_>) -> Parsed<()> {
    while let Ok(token) = input.next() {
        if *token == Token::CurlyBracketBlock {
            return invalid();
        }
    }
    Ok(())
}

//! `not`, `and` and `or`, which `@media` and `@supports` share, and the tests of `@supports`.

use std::sync::LazyLock;

use cssparser::{Parser, Token};
use foldhash::HashSet;

use super::declaration::Declaration;
use super::values::{Context, Parsed, invalid, required, word};
use crate::select::{Dialect, Namespaces, compile};

/// The order makes `min` "and" and `max` "or".
#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
pub(super) enum Truth {
    False,
    /// What a media feature from the future is, and its negation too.
    Unknown,
    True,
}

impl From<bool> for Truth {
    fn from(value: bool) -> Self {
        if value { Self::True } else { Self::False }
    }
}

impl std::ops::Not for Truth {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Unknown => Self::Unknown,
            known => Self::from(known == Self::False),
        }
    }
}

/// Judges the inside of `(…)`, or of `function(…)` if it is given a name.
type Leaf<'a> = dyn Fn(Option<&str>, &mut Parser<'_>) -> Truth + 'a;

/// The parser's limit on nesting bounds the recursion.
pub(super) fn condition(input: &mut Parser<'_>, allow_or: bool, leaf: &Leaf<'_>) -> Parsed<Truth> {
    if word(input, "not").is_some() {
        return Ok(!bracketed(input, leaf)?);
    }
    let mut truth = bracketed(input, leaf)?;
    let mut operators = if allow_or { "and or" } else { "and" };
    while let Some(operator) = word(input, operators) {
        let next = bracketed(input, leaf)?;
        truth = if operator == "and" { truth.min(next) } else { truth.max(next) };
        // The two do not mix without brackets.
        operators = operator;
    }
    Ok(truth)
}

fn bracketed(input: &mut Parser<'_>, leaf: &Leaf<'_>) -> Parsed<Truth> {
    let function = match input.next()? {
        Token::ParenthesisBlock => None,
        Token::Function(name) => Some(name.to_ascii_lowercase()),
        _ => return invalid(),
    };
    input.parse_nested_block(|input| {
        let nested = |input: &mut Parser<'_>| input.parse_entirely(|it| condition(it, true, leaf));
        let truth = function.is_none().then(|| input.try_parse(nested).ok()).flatten();
        let truth = truth.unwrap_or_else(|| leaf(function.as_deref(), input));
        while input.next().is_ok() {}
        Ok(truth)
    })
}

/// Whether Chromium would apply an `@supports` rule with this prelude.
pub(super) fn supports(
    input: &mut Parser<'_>,
    context: &Context<'_>,
    namespaces: &Namespaces,
) -> Parsed<bool> {
    let truth = condition(input, true, &|function, input| {
        Truth::from(match function {
            None => supports_declaration(input, context).is_ok(),
            Some("selector") => {
                compile(input, Dialect::Sheet(namespaces), None).is_ok_and(|list| list.len() == 1)
            }
            Some(_) => false,
        })
    })?;
    Ok(truth == Truth::True)
}

fn supports_declaration(input: &mut Parser<'_>, context: &Context<'_>) -> Parsed<()> {
    static KNOWN: LazyLock<HashSet<&str>> =
        LazyLock::new(|| include_str!("browser_properties.txt").split_ascii_whitespace().collect());
    let name = input.expect_ident()?.to_ascii_lowercase();
    input.expect_colon()?;
    let start = input.position();
    if Declaration::parse(name.clone().into(), input, context)?.is_some() {
        return Ok(());
    }
    // Of a property that we do not compute, any value counts but another browser's.
    let value = input.slice_from(start).trim_ascii().to_ascii_lowercase();
    let foreign = ["-moz-", "-ms-", "-o-", "-apple-"].iter().any(|it| value.starts_with(it));
    required((KNOWN.contains(&*name) && !value.is_empty() && !foreign).then_some(()))
}

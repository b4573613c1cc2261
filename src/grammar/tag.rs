//! Start tags, end tags and their attributes.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, value};
use nom::sequence::{delimited, preceded, terminated};

use super::ErrorCode::*;
use super::class::{Class, SPACE, SPACE_OR_GREATER_THAN, TAG_NAME_END};
use super::combinator::{error_if, error_unless, forbidding, give, repeat_until, run_of};
use super::leaf::{byte, eof, error, literal, name_until, one_of, spaces, until};
use super::{Input, Rule, Run};

/// A tag, but for its attributes.
#[derive(Clone, Copy, Debug)]
pub struct Tag {
    pub name: Run,
    pub ending: Ending,
}

/// How a tag ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Plain,
    SelfClosing,
    /// At the end of file. The tag is dropped.
    Unfinished,
}

/// An attribute's name, and its value without the quotes.
pub type Attribute = (Run, Option<Run>);

/// `name attributes>`: a tag after its `<` or `</`. `each` gets the attributes.
///
/// - `<A b c>` ⇒ `<a b c>`
/// - `</a b>` ⇒ `!end-tag-with-attributes </a>`
///
/// Spec: `#tag-name-state` and `#before-attribute-name-state`.
#[inline(always)]
pub fn tag<I: Input>(each: impl FnMut(Attribute)) -> impl Rule<I, Tag> {
    let item = terminated(alt((stray_solidus(), give(attribute(), each))), spaces());
    let attributes = preceded(spaces(), repeat_until(item, ending()));
    (name_until(TAG_NAME_END), attributes).map(|(name, ending)| Tag { name, ending })
}

/// `>`, `/>` or the end of file.
///
/// - `<br/>` ⇒ `<br/>`
/// - `<a b` ⇒ `!eof-in-tag`
#[inline(always)]
fn ending<I: Input>() -> impl Rule<I, Ending> {
    alt((
        value(Ending::Plain, byte(b'>')),
        value(Ending::SelfClosing, literal("/>")),
        value(Ending::Unfinished, (eof(), error(EofInTag))),
    ))
}

/// A `/` that is not followed by `>` counts as white space.
///
/// - `<a/b>` ⇒ `!unexpected-solidus-in-tag <a b>`
///
/// Spec: `#self-closing-start-tag-state`.
#[inline(always)]
fn stray_solidus<I: Input>() -> impl Rule<I, ()> {
    preceded(byte(b'/'), error_unless(eof(), UnexpectedSolidusInTag))
}

/// `name`, `name=value`, `name="value"` or `name='value'`.
///
/// - `<a b = 'c' d="" e=f/>` ⇒ `<a b="c" d="" e="f/">`
/// - `<a b=1 B=2>` ⇒ `!duplicate-attribute <a b="1">`
///
/// Spec: `#after-attribute-name-state`.
#[inline(always)]
fn attribute<I: Input>() -> impl Rule<I, Attribute> {
    let value = preceded((spaces(), byte(b'='), spaces()), attribute_value());
    (attribute_name(), opt(value))
}

/// A name may start with `=`, but not hold another.
///
/// - `<a =b=c>` ⇒ `!unexpected-equals-sign-before-attribute-name <a =b="c">`
///
/// Spec: `#attribute-name-state`.
#[inline(always)]
fn attribute_name<I: Input>() -> impl Rule<I, Run> {
    const END: &Class = &SPACE.and(b"/>=");
    const SUSPECT: &Class = &Class::of(b"\"'<");
    let equals_sign = (error(UnexpectedEqualsSignBeforeAttributeName), byte(b'='));
    let characters = alt((run_of((equals_sign, name_until(END))), name_until(END)));
    forbidding(SUSPECT, UnexpectedCharacterInAttributeName, characters)
}

/// Spec: `#before-attribute-value-state`.
#[inline(always)]
fn attribute_value<I: Input>() -> impl Rule<I, Run> {
    const DOUBLE: &Class = &Class::of(b"\"");
    const SINGLE: &Class = &Class::of(b"'");
    alt((quoted(DOUBLE), quoted(SINGLE), unquoted_value()))
}

/// Spec: `#attribute-value-(double-quoted)-state` and `#attribute-value-(single-quoted)-state`.
#[inline(always)]
fn quoted<I: Input>(quote: &'static Class) -> impl Rule<I, Run> {
    let close = alt((preceded(one_of(quote), after_quoted_value()), eof()));
    delimited(one_of(quote), until(quote), close)
}

/// - `<a b='>'c>` ⇒ `!missing-whitespace-between-attributes <a b=">" c>`
///
/// Spec: `#after-attribute-value-(quoted)-state`.
#[inline(always)]
fn after_quoted_value<I: Input>() -> impl Rule<I, ()> {
    let boundary = alt((one_of(TAG_NAME_END), eof()));
    error_unless(boundary, MissingWhitespaceBetweenAttributes)
}

/// - `<a b=>` ⇒ `!missing-attribute-value <a b="">`
///
/// Spec: `#attribute-value-(unquoted)-state`.
#[inline(always)]
fn unquoted_value<I: Input>() -> impl Rule<I, Run> {
    const SUSPECT: &Class = &Class::of(b"\"'<=`");
    let characters = until(SPACE_OR_GREATER_THAN);
    preceded(
        error_if(byte(b'>'), MissingAttributeValue),
        forbidding(SUSPECT, UnexpectedCharacterInUnquotedAttributeValue, characters),
    )
}

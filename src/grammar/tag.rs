//! Start tags, end tags and their attributes.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, value};
use nom::sequence::{delimited, preceded};

use super::class::{Class, LETTER, SPACE, SPACE_OR_GREATER_THAN, TAG_NAME_END};
use super::combinator::{
    ahead, collect_until, error_at_last_if, error_if, error_unless, forbidding, non_empty, run_of,
    skip,
};
use super::error::ErrorCode::*;
use super::input::Input;
use super::leaf::{byte, eof, error, literal, name_until, one_of, spaces, until};
use super::rule::{Rule, Run};
use super::state::SpecState::{self, *};

/// An attribute's name, and its value if it has one. A quoted value lacks its quotes.
pub type Attribute<Value = Run> = (Run, Option<Value>);

/// The parts of a start or end tag.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tag<Attributes = Vec<Attribute>> {
    /// The name, as it is written.
    pub name: Run,
    /// What the rule for an attribute gave each time. Duplicates are still there.
    pub attributes: Attributes,
    /// How many attributes there are.
    pub attribute_count: usize,
    /// How the tag ends.
    pub ending: Ending,
}

/// How a tag ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// With `>`.
    Plain,
    /// With `/>`.
    SelfClosing,
    /// At the end of file. The tag is dropped.
    Unfinished,
}

/// `<name attributes>`.
///
/// - `<A b c>` ⇒ `<a b c>`
pub fn start_tag<I: Input>() -> impl Rule<I, Tag> {
    start_tag_with(attribute())
}

/// `</name>`. It may have attributes and end in `/>`, but both are errors.
///
/// - `</a b/>` ⇒ `!end-tag-with-attributes !end-tag-with-trailing-solidus </a>`
pub fn end_tag<I: Input>() -> impl Rule<I, Tag> {
    end_tag_with(attribute())
}

/// As [`start_tag`], with your own rule for an attribute. Its outputs go into any collection.
#[inline(always)]
pub fn start_tag_with<I: Input, A, All: Default + Extend<A>>(
    attribute: impl Rule<I, A>,
) -> impl Rule<I, Tag<All>> {
    preceded((byte(b'<'), ahead(one_of(LETTER))), rest_of_tag(attribute))
        .rule("start_tag", &[TagOpenState])
}

/// As [`end_tag`], with your own rule for an attribute.
#[inline(always)]
pub fn end_tag_with<I: Input, A, All: Default + Extend<A>>(
    attribute: impl Rule<I, A>,
) -> impl Rule<I, Tag<All>> {
    preceded((literal("</"), ahead(one_of(LETTER))), rest_of_end_tag(attribute))
        .rule("end_tag", &[TagOpenState, EndTagOpenState])
}

#[inline(always)]
pub(super) fn rest_of_end_tag<I: Input, A, All: Default + Extend<A>>(
    attribute: impl Rule<I, A>,
) -> impl Rule<I, Tag<All>> {
    let has_attributes =
        |tag: &Tag<All>| tag.attribute_count > 0 && tag.ending != Ending::Unfinished;
    let has_solidus = |tag: &Tag<All>| tag.ending == Ending::SelfClosing;
    let tag = error_at_last_if(has_attributes, EndTagWithAttributes, rest_of_tag(attribute));
    error_at_last_if(has_solidus, EndTagWithTrailingSolidus, tag)
}

/// `name attributes>`: a tag after its `<` or `</`.
#[inline(always)]
fn rest_of_tag<I: Input, A, All: Default + Extend<A>>(
    attribute: impl Rule<I, A>,
) -> impl Rule<I, Tag<All>> {
    let gap =
        alt((skip((one_of(SPACE), spaces())), stray_solidus())).states(&[BeforeAttributeNameState]);
    let item = alt((gap.map(|()| None), attribute.map(Some)));
    (tag_name(), collect_until(item, ending())).map(
        |(name, (attributes, attribute_count, ending))| Tag {
            name,
            attributes,
            attribute_count,
            ending,
        },
    )
}

#[inline(always)]
fn tag_name<I: Input>() -> impl Rule<I, Run> {
    name_until(TAG_NAME_END).rule("tag_name", &[TagNameState])
}

/// `>`, `/>` or the end of file.
///
/// - `<br/>` ⇒ `<br/>`
/// - `<a b` ⇒ `!eof-in-tag`
#[inline(always)]
fn ending<I: Input>() -> impl Rule<I, Ending> {
    alt((
        value(Ending::Plain, byte(b'>')),
        value(Ending::SelfClosing, literal("/>")).states(&[SelfClosingStartTagState]),
        value(Ending::Unfinished, (eof(), error(EofInTag))),
    ))
    .rule("ending", &[])
}

/// A `/` that is not followed by `>` counts as white space.
///
/// - `<a/b>` ⇒ `!unexpected-solidus-in-tag <a b>`
#[inline(always)]
fn stray_solidus<I: Input>() -> impl Rule<I, ()> {
    preceded(byte(b'/'), error_unless(eof(), UnexpectedSolidusInTag))
        .rule("stray_solidus", &[SelfClosingStartTagState])
}

/// `name`, `name=value`, `name="value"` or `name='value'`.
///
/// - `<a b = 'c' d="" e=f/>` ⇒ `<a b="c" d="" e="f/">`
/// - `<a b=1 B=2>` ⇒ `!duplicate-attribute <a b="1">`
#[inline(always)]
pub fn attribute<I: Input>() -> impl Rule<I, Attribute> {
    attribute_with(attribute_value())
}

/// As [`attribute`], with your own rule for the value.
#[inline(always)]
pub fn attribute_with<I: Input, V>(value: impl Rule<I, V>) -> impl Rule<I, Attribute<V>> {
    let equals_sign = (spaces(), byte(b'='), spaces()).states(&[BeforeAttributeValueState]);
    (attribute_name(), opt(preceded(equals_sign, value)))
        .rule("attribute", &[AfterAttributeNameState])
}

/// A name may start with `=`, but not hold another.
///
/// - `<a =b=c>` ⇒ `!unexpected-equals-sign-before-attribute-name <a =b="c">`
#[inline(always)]
pub fn attribute_name<I: Input>() -> impl Rule<I, Run> {
    const END: &Class = &SPACE.and(b"/>=");
    const SUSPECT: &Class = &Class::of(b"\"'<");
    let equals_sign = (error(UnexpectedEqualsSignBeforeAttributeName), byte(b'='));
    let characters = alt((run_of((equals_sign, name_until(END))), name_until(END)));
    forbidding(SUSPECT, UnexpectedCharacterInAttributeName, non_empty(characters))
        .rule("attribute_name", &[AttributeNameState])
}

/// A value in double quotes, in single quotes or in none. Yields what is inside the quotes.
#[inline(always)]
pub fn attribute_value<I: Input>() -> impl Rule<I, Run> {
    const DOUBLE: &Class = &Class::of(b"\"");
    const SINGLE: &Class = &Class::of(b"'");
    alt((
        quoted_value(DOUBLE, &[AttributeValueDoubleQuotedState]),
        quoted_value(SINGLE, &[AttributeValueSingleQuotedState]),
        unquoted_value(),
    ))
}

#[inline(always)]
fn quoted_value<I: Input>(
    quote: &'static Class,
    states: &'static [SpecState],
) -> impl Rule<I, Run> {
    let close = alt((preceded(one_of(quote), after_quoted_value()), eof()));
    delimited(one_of(quote), until(quote), close).rule("quoted_value", states)
}

/// - `<a b='>'c>` ⇒ `!missing-whitespace-between-attributes <a b=">" c>`
#[inline(always)]
fn after_quoted_value<I: Input>() -> impl Rule<I, ()> {
    let boundary = alt((one_of(TAG_NAME_END), eof()));
    error_unless(boundary, MissingWhitespaceBetweenAttributes)
        .states(&[AfterAttributeValueQuotedState])
}

/// - `<a b=>` ⇒ `!missing-attribute-value <a b="">`
#[inline(always)]
fn unquoted_value<I: Input>() -> impl Rule<I, Run> {
    const SUSPECT: &Class = &Class::of(b"\"'<=`");
    let characters = until(SPACE_OR_GREATER_THAN);
    preceded(
        error_if(byte(b'>'), MissingAttributeValue),
        forbidding(SUSPECT, UnexpectedCharacterInUnquotedAttributeValue, characters),
    )
    .rule("unquoted_value", &[AttributeValueUnquotedState])
}

//! Text, in each of the ways it can be read. These rules say where it stops, and why.
//!
//! Text can be longer than any buffer, so they yield what they have when a chunk runs out.

use nom::branch::alt;
use nom::combinator::{opt, value};
use nom::sequence::preceded;

use super::charref::reference_ahead;
use super::class::{Class, LESS_THAN, LETTER, TAG_NAME_END};
use super::combinator::{ahead, check, content_so_far, skip};
use super::error::ErrorCode::*;
use super::input::Input;
use super::leaf::{any, byte, eof, error, keyword, literal, none_of, one_of, only_if};
use super::rule::{Rule, Run};
use super::state::SpecState::*;

/// How text is read. What came before it decides that: after `<title>` it is `Rcdata`, for example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Content {
    /// Ordinary text: [`data`].
    #[default]
    Data,
    /// The inside of `<title>` or `<textarea>`: [`rcdata`].
    Rcdata,
    /// The inside of `<style>`, `<iframe>` and others: [`rawtext`].
    Rawtext,
    /// The inside of `<script>`: [`unescaped`](super::script::unescaped).
    Script,
    /// The same after `<!--`: [`escaped`](super::script::escaped).
    EscapedScript,
    /// The same after `<!--` and `<script>`: [`double_escaped`](super::script::double_escaped).
    DoubleEscapedScript,
    /// All that follows `<plaintext>`: [`plaintext`].
    Plaintext,
    /// The inside of a CDATA section: [`cdata`].
    Cdata,
}

/// Why a rule for text stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The text is over: another token is next, or the end of file.
    End,
    /// `</>` was passed. It is dropped, and the text goes on.
    EmptyEndTag,
    /// The text goes on, but is read in another way.
    Switch(Content),
}

/// The text so far, and why it stopped: `None` if the next chunk is needed to tell.
pub type Stretch = (Run, Option<Stop>);

const LESS_THAN_OR_AMPERSAND: &Class = &Class::of(b"<&");

/// Text between tags, references included.
///
/// - `a &lt; b<p>` ⇒ `"a < b" <p>`
/// - `a</>b` ⇒ `!missing-end-tag-name "ab"`
#[inline(always)]
pub fn data<I: Input>() -> impl Rule<I, Stretch> {
    content_so_far(LESS_THAN, lone_less_than(), data_end()).rule("data", &[DataState])
}

/// As [`data`], but it stops at each reference too.
#[inline(always)]
pub fn data_until_reference<I: Input>() -> impl Rule<I, Stretch> {
    let lone = alt((lone_less_than(), byte(b'&')));
    content_so_far(LESS_THAN_OR_AMPERSAND, lone, alt((data_end(), end_at(reference_ahead()))))
        .rule("data_until_reference", &[DataState])
}

/// Matches wherever [`data`] stops: before a `<` that opens something, after `</>`, and at the end
/// of file.
#[inline(always)]
pub fn data_end<I: Input>() -> impl Rule<I, Stop> {
    const OPENER: &Class = &LETTER.and(b"!?");
    let opening = (byte(b'<'), alt((one_of(OPENER), preceded(byte(b'/'), none_of(b'>')))));
    alt((end_at(opening), value(Stop::EmptyEndTag, empty_end_tag()), end_at(eof())))
}

#[inline(always)]
fn empty_end_tag<I: Input>() -> impl Rule<I, ()> {
    skip((literal("</"), error(MissingEndTagName), byte(b'>')))
        .rule("empty_end_tag", &[TagOpenState, EndTagOpenState])
}

/// A `<` that opens nothing is text.
///
/// - `a < b` ⇒ `!invalid-first-character-of-tag-name "a < b"`
#[inline(always)]
fn lone_less_than<I: Input>() -> impl Rule<I, ()> {
    let complaint = alt((
        preceded((opt(byte(b'/')), eof()), error(EofBeforeTagName)),
        error(InvalidFirstCharacterOfTagName),
    ));
    preceded(byte(b'<'), check(complaint)).rule("lone_less_than", &[TagOpenState])
}

/// The inside of `element`, such as `title`, in which references count but only its own end tag
/// does.
///
/// - `<title><b>&amp;</TITLE >` ⇒ `<title> "<b>&" </title>`
#[inline(always)]
pub fn rcdata<I: Input>(element: &str) -> impl Rule<I, Stretch> {
    content_so_far(LESS_THAN, any().states(&[RcdataLessThanSignState]), element_end(element))
        .rule("rcdata", &[RcdataState])
}

/// As [`rcdata`], but it stops at each reference too.
#[inline(always)]
pub fn rcdata_until_reference<I: Input>(element: &str) -> impl Rule<I, Stretch> {
    let end = alt((element_end(element), end_at(reference_ahead())));
    content_so_far(LESS_THAN_OR_AMPERSAND, any(), end)
        .rule("rcdata_until_reference", &[RcdataState])
}

/// The inside of `element`, such as `style`, in which only its own end tag counts.
///
/// - `<style>&amp;</styles></style>` ⇒ `<style> "&amp;</styles>" </style>`
#[inline(always)]
pub fn rawtext<I: Input>(element: &str) -> impl Rule<I, Stretch> {
    content_so_far(LESS_THAN, any().states(&[RawtextLessThanSignState]), element_end(element))
        .rule("rawtext", &[RawtextState])
}

/// Matches before the end tag of `element`, and at the end of file. The name is in lower case, or
/// empty if no end tag counts.
#[inline(always)]
pub fn element_end<I: Input>(element: &str) -> impl Rule<I, Stop> {
    end_at(alt((appropriate_opening(element), eof())))
}

/// The `</` of what the standard calls an "appropriate end tag".
#[inline(always)]
pub(super) fn appropriate_opening<I: Input>(element: &str) -> impl Rule<I, ()> {
    let name = (only_if(!element.is_empty()), keyword(element), one_of(TAG_NAME_END));
    skip((literal("</"), ahead(name)))
}

/// All the rest of the document.
///
/// - `<plaintext></plaintext>` ⇒ `<plaintext> "</plaintext>"`
#[inline(always)]
pub fn plaintext<I: Input>() -> impl Rule<I, Stretch> {
    content_so_far(LESS_THAN, any(), end_at(eof())).rule("plaintext", &[PlaintextState])
}

/// The inside of a CDATA section.
///
/// - `<svg><![CDATA[<b>]]]>` ⇒ `<svg> "<b>]"`
#[inline(always)]
pub fn cdata<I: Input>() -> impl Rule<I, Stretch> {
    const BRACKET: &Class = &Class::of(b"]");
    let bracket = any().states(&[CdataSectionBracketState]);
    content_so_far(BRACKET, bracket, end_at(alt((cdata_end(), eof()))))
        .rule("cdata", &[CdataSectionState])
}

/// `]]>`
#[inline(always)]
pub fn cdata_end<I: Input>() -> impl Rule<I, ()> {
    literal("]]>").rule("cdata_end", &[CdataSectionBracketState, CdataSectionEndState])
}

/// Ends the text if `next` follows.
#[inline(always)]
pub(super) fn end_at<I: Input, O>(next: impl Rule<I, O>) -> impl Rule<I, Stop> {
    value(Stop::End, ahead(next))
}

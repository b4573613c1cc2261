//! Text, in each of the ways it can be read. These rules say where it stops, and why.
//!
//! Text can be longer than any buffer, so they yield what they have when a chunk runs out.

use nom::branch::alt;
use nom::combinator::{opt, value};
use nom::sequence::preceded;

use super::ErrorCode::*;
use super::charref::reference_ahead;
use super::class::{Class, LESS_THAN, LETTER, TAG_NAME_END};
use super::combinator::{ahead, check, content_so_far};
use super::leaf::{any, byte, eof, error, keyword, literal, none_of, one_of, only_if};
use super::{Input, Rule, Run};

/// Why a rule for text stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// A start tag is next.
    StartTag,
    /// An end tag is next.
    EndTag,
    /// A comment, doctype, instruction or CDATA section is next.
    Markup,
    /// A character reference is next, and is to be a token of its own.
    Reference,
    /// `</>` was passed. It is dropped, and the text goes on.
    EmptyEndTag,
    /// The text goes on, as a script that is not escaped.
    Unescaped,
    /// The text goes on, as a script after `<!--`.
    Escaped,
    /// The text goes on, as a script after `<!--` and `<script>`.
    DoubleEscaped,
    /// `]]>` was passed.
    CdataEnd,
    EndOfFile,
}

/// The text so far, and why it stopped: `None` if the next chunk is needed to tell.
pub type Text = (Run, Option<Stop>);

const LESS_THAN_OR_AMPERSAND: &Class = &Class::of(b"<&");

/// Text between tags, references included.
///
/// - `a &lt; b<p>` ⇒ `"a < b" <p>`
/// - `a</>b` ⇒ `!missing-end-tag-name "ab"`
///
/// Spec: `#data-state`.
#[inline(always)]
pub fn data<I: Input>() -> impl Rule<I, Text> {
    content_so_far(LESS_THAN, lone_less_than(), data_end())
}

/// As [`data`], but stops at each reference too.
#[inline(always)]
pub fn data_until_reference<I: Input>() -> impl Rule<I, Text> {
    let lone = alt((lone_less_than(), byte(b'&')));
    content_so_far(LESS_THAN_OR_AMPERSAND, lone, alt((data_end(), reference())))
}

/// Spec: `#tag-open-state` and `#end-tag-open-state`.
#[inline(always)]
fn data_end<I: Input>() -> impl Rule<I, Stop> {
    let opening = alt((
        value(Stop::EndTag, (byte(b'/'), one_of(LETTER))),
        value(Stop::StartTag, one_of(LETTER)),
        value(Stop::Markup, alt((byte(b'!'), byte(b'?')))),
        value(Stop::Markup, (byte(b'/'), none_of(b'>'))),
    ));
    let empty_end_tag = (literal("</"), error(MissingEndTagName), byte(b'>'));
    alt((
        ahead(preceded(byte(b'<'), opening)),
        value(Stop::EmptyEndTag, empty_end_tag),
        end_of_file(),
    ))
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
    preceded(byte(b'<'), check(complaint))
}

/// The inside of `element`, such as `style` or `title`, which only its own end tag ends.
///
/// - `<title><b>&amp;</TITLE >` ⇒ `<title> "<b>&" </title>`
/// - `<style>&amp;</styles>` ⇒ `<style> "&amp;</styles>"`
///
/// Spec: `#rawtext-state`, and `#rcdata-state` with its references included.
#[inline(always)]
pub fn element_text<I: Input>(element: &str) -> impl Rule<I, Text> {
    content_so_far(LESS_THAN, any(), element_end(element))
}

/// As [`element_text`], but stops at each reference too.
#[inline(always)]
pub fn element_text_until_reference<I: Input>(element: &str) -> impl Rule<I, Text> {
    let end = alt((element_end(element), reference()));
    content_so_far(LESS_THAN_OR_AMPERSAND, any(), end)
}

/// The "appropriate end tag" of `element`, which is empty if there is none, or the end of file.
///
/// Spec: `#rcdata-end-tag-name-state`, and its twins for raw text and scripts.
#[inline(always)]
pub(super) fn element_end<I: Input>(element: &str) -> impl Rule<I, Stop> {
    let end_tag = ahead((
        literal("</"),
        only_if(!element.is_empty()),
        keyword(element),
        one_of(TAG_NAME_END),
    ));
    alt((value(Stop::EndTag, end_tag), end_of_file()))
}

/// All the rest of the document.
///
/// - `<plaintext></plaintext>` ⇒ `<plaintext> "</plaintext>"`
///
/// Spec: `#plaintext-state`.
#[inline(always)]
pub fn plaintext<I: Input>() -> impl Rule<I, Text> {
    content_so_far(LESS_THAN, any(), end_of_file())
}

/// The inside of a CDATA section, and its `]]>`.
///
/// - `<svg><![CDATA[<b>]]]>` ⇒ `<svg> "<b>]"`
///
/// Spec: `#cdata-section-state` to `#cdata-section-end-state`.
#[inline(always)]
pub fn cdata<I: Input>() -> impl Rule<I, Text> {
    const BRACKET: &Class = &Class::of(b"]");
    let end = alt((value(Stop::CdataEnd, literal("]]>")), end_of_file()));
    content_so_far(BRACKET, any(), end)
}

#[inline(always)]
fn reference<I: Input>() -> impl Rule<I, Stop> {
    value(Stop::Reference, reference_ahead())
}

#[inline(always)]
pub(super) fn end_of_file<I: Input>() -> impl Rule<I, Stop> {
    value(Stop::EndOfFile, eof())
}

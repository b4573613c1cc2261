//! Comments, and the malformed markup that is read as one.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use nom::sequence::{preceded, terminated};

use super::class::{Class, LESS_THAN_OR_DASH};
use super::combinator::{check, content, error_unless, run_of, skip};
use super::error::ErrorCode::*;
use super::input::Input;
use super::leaf::{any, byte, eof, error, literal, until};
use super::rule::{Rule, Run};
use super::state::SpecState::*;

/// `<!--data-->`. Yields the data.
///
/// - `<!--a > b--->` ⇒ `comment("a > b-")`
#[inline(always)]
pub fn comment<I: Input>() -> impl Rule<I, Run> {
    const DASH: &Class = &Class::of(b"-");
    // A `<` matters only for its error.
    let stops = if I::REPORTS { LESS_THAN_OR_DASH } else { DASH };
    let character = preceded(check(nested_opening()), any());
    let data = content(stops, character, close()).map(|(data, ())| data).states(&[CommentState]);
    preceded(literal("<!--"), alt((abrupt_close(), data)))
        .rule("comment", &[TagOpenState, MarkupDeclarationOpenState, CommentStartState])
}

/// The rest of `<!-->` or `<!--->`, whose data is empty.
///
/// - `<!--->` ⇒ `!abrupt-closing-of-empty-comment comment("")`
#[inline(always)]
fn abrupt_close<I: Input>() -> impl Rule<I, Run> {
    let nothing = run_of(error(AbruptClosingOfEmptyComment));
    let dash = byte(b'-').states(&[CommentStartDashState]);
    preceded(opt(dash), terminated(nothing, byte(b'>'))).rule("abrupt_close", &[])
}

/// `-->`, `--!>`, or as much of one as there is before the end of file.
///
/// - `<!--a--!>` ⇒ `!incorrectly-closed-comment comment("a")`
/// - `<!--a--` ⇒ `comment("a") !eof-in-comment`
#[inline(always)]
fn close<I: Input>() -> impl Rule<I, ()> {
    let dash = || literal("-").states(&[CommentEndDashState]);
    let dashes = || literal("--").states(&[CommentEndDashState, CommentEndState]);
    let bang = || preceded(dashes(), byte(b'!')).states(&[CommentEndBangState]);
    alt((
        skip((dashes(), byte(b'>'))),
        skip((bang(), error(IncorrectlyClosedComment), byte(b'>'))),
        skip((opt(alt((bang(), dashes(), dash()))), eof(), error(EofInComment))),
    ))
    .rule("close", &[])
}

/// `<!--` in a comment is an error, unless its dashes end the comment.
///
/// - `<!--<!--a-->` ⇒ `!nested-comment comment("<!--a")`
#[inline(always)]
fn nested_opening<I: Input>() -> impl Rule<I, ()> {
    let ends = alt((byte(b'>'), eof()));
    skip((
        byte(b'<').states(&[CommentLessThanSignState]),
        byte(b'!').states(&[CommentLessThanSignBangState]),
        byte(b'-').states(&[CommentLessThanSignBangDashState]),
        byte(b'-').states(&[CommentLessThanSignBangDashDashState]),
        error_unless(ends, NestedComment),
    ))
    .rule("nested_opening", &[])
}

/// The data of malformed markup that is read as a comment, and its `>`.
///
/// - `<!a>` ⇒ `!incorrectly-opened-comment comment("a")`
#[inline(always)]
pub fn bogus_comment<I: Input>() -> impl Rule<I, Run> {
    rest_of_markup().rule("bogus_comment", &[BogusCommentState])
}

/// Anything, and the first `>` if there is one. Yields what is before that.
#[inline(always)]
pub(super) fn rest_of_markup<I: Input>() -> impl Rule<I, Run> {
    const GREATER_THAN: &Class = &Class::of(b">");
    terminated(until(GREATER_THAN), opt(byte(b'>')))
}

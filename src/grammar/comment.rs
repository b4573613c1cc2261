//! Comments, and the malformed markup that is read as one.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use nom::sequence::{preceded, terminated};

use super::ErrorCode::*;
use super::class::{Class, GREATER_THAN, LESS_THAN_OR_DASH};
use super::combinator::{check, content, error_unless, run_of, skip};
use super::leaf::{any, byte, eof, error, literal, until};
use super::{Input, Rule, Run};

/// `<!--data-->`. Yields the data.
///
/// - `<!--a > b--->` ⇒ `comment("a > b-")`
///
/// Spec: `#comment-start-state` to `#comment-end-bang-state`.
#[inline(always)]
pub fn comment<I: Input>() -> impl Rule<I, Run> {
    const DASH: &Class = &Class::of(b"-");
    // A `<` matters only for its error.
    let stops = if I::REPORTS { LESS_THAN_OR_DASH } else { DASH };
    let character = preceded(nested_opening(), any());
    let data = content(stops, character, close()).map(|(data, ())| data);
    preceded(literal("<!--"), alt((abrupt_close(), data)))
}

/// The rest of `<!-->` or `<!--->`, whose data is empty.
///
/// - `<!--->` ⇒ `!abrupt-closing-of-empty-comment comment("")`
#[inline(always)]
fn abrupt_close<I: Input>() -> impl Rule<I, Run> {
    let nothing = run_of(error(AbruptClosingOfEmptyComment));
    preceded(opt(byte(b'-')), terminated(nothing, byte(b'>')))
}

/// `-->`, `--!>`, or as much of one as there is before the end of file.
///
/// - `<!--a--!>` ⇒ `!incorrectly-closed-comment comment("a")`
/// - `<!--a--` ⇒ `comment("a") !eof-in-comment`
#[inline(always)]
fn close<I: Input>() -> impl Rule<I, ()> {
    let partial = opt(alt((literal("--!"), literal("--"), literal("-"))));
    alt((
        literal("-->"),
        skip((literal("--!"), error(IncorrectlyClosedComment), byte(b'>'))),
        skip((partial, eof(), error(EofInComment))),
    ))
}

/// `<!--` in a comment is an error, unless its dashes end the comment.
///
/// - `<!--<!--a-->` ⇒ `!nested-comment comment("<!--a")`
///
/// Spec: `#comment-less-than-sign-state` to `#comment-less-than-sign-bang-dash-dash-state`.
#[inline(always)]
fn nested_opening<I: Input>() -> impl Rule<I, ()> {
    let ends = alt((byte(b'>'), eof()));
    check((literal("<!--"), error_unless(ends, NestedComment)))
}

/// Anything, and the first `>` if there is one. Yields what is before that.
///
/// Spec: `#bogus-comment-state`, and `#bogus-doctype-state`.
#[inline(always)]
pub fn bogus<I: Input>() -> impl Rule<I, Run> {
    terminated(until(GREATER_THAN), opt(byte(b'>')))
}

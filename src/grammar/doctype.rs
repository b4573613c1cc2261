//! Doctypes. Each rule takes the rest of the doctype, because any part can be its last.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::value;
use nom::sequence::preceded;

use super::ErrorCode::{self, *};
use super::class::{Class, SPACE_OR_GREATER_THAN};
use super::combinator::{error_if, error_unless, rarely};
use super::comment::bogus;
use super::leaf::{byte, eof, error, keyword, one_of, spaces, until};
use super::{Input, Rule, Run};

#[derive(Clone, Copy, Debug)]
pub struct Doctype {
    pub name: Option<Run>,
    pub public_id: Option<Run>,
    pub system_id: Option<Run>,
    pub force_quirks: bool,
}

const SOUND: Doctype =
    Doctype { name: None, public_id: None, system_id: None, force_quirks: false };
const QUIRKY: Doctype = Doctype { force_quirks: true, ..SOUND };

const QUOTE: &Class = &Class::of(b"\"'");

/// `<!DOCTYPE name PUBLIC "public id" "system id">`.
///
/// - `<!doctype HTML PUBLIC "a" 'b'>` ⇒ `doctype("html" "a" "b")`
/// - `<!DOCTYPE>` ⇒ `!missing-doctype-name doctype(- - - quirks)`
///
/// Spec: `#doctype-state` to `#doctype-name-state`.
#[inline(always)]
pub fn doctype<I: Input>() -> impl Rule<I, Doctype> {
    let boundary = alt((one_of(SPACE_OR_GREATER_THAN), eof()));
    let gap = (error_unless(boundary, MissingWhitespaceBeforeDoctypeName), spaces());
    let named = (until(SPACE_OR_GREATER_THAN), spaces(), after_name())
        .map(|(name, _, rest)| Doctype { name: Some(name), ..rest });
    preceded((keyword("<!doctype"), gap), alt((cut_short(MissingDoctypeName), named)))
}

/// Spec: `#after-doctype-name-state`.
#[inline(always)]
fn after_name<I: Input>() -> impl Rule<I, Doctype> {
    alt((
        close(),
        preceded(keyword("public"), rarely(after_public_keyword)),
        preceded(keyword("system"), rarely(after_system_keyword)),
        value(QUIRKY, junk(InvalidCharacterSequenceAfterDoctypeName)),
    ))
}

/// Spec: `#after-doctype-public-keyword-state` and `#before-doctype-public-identifier-state`.
fn after_public_keyword<I: Input>() -> impl Rule<I, Doctype> {
    let public_id = identifier(AbruptDoctypePublicIdentifier, after_public_id())
        .map(|(id, rest)| Doctype { public_id: Some(id), ..rest });
    let rest = alt((
        public_id,
        cut_short(MissingDoctypePublicIdentifier),
        value(QUIRKY, junk(MissingQuoteBeforeDoctypePublicIdentifier)),
    ));
    preceded(gap(MissingWhitespaceAfterDoctypePublicKeyword), rest)
}

/// Spec: `#after-doctype-public-identifier-state` and
/// `#between-doctype-public-and-system-identifiers-state`.
fn after_public_id<I: Input>() -> impl Rule<I, Doctype> {
    preceded(
        gap(MissingWhitespaceBetweenDoctypePublicAndSystemIdentifiers),
        alt((close(), system_id())),
    )
}

/// Spec: `#after-doctype-system-keyword-state` and `#before-doctype-system-identifier-state`.
fn after_system_keyword<I: Input>() -> impl Rule<I, Doctype> {
    preceded(
        gap(MissingWhitespaceAfterDoctypeSystemKeyword),
        alt((cut_short(MissingDoctypeSystemIdentifier), system_id())),
    )
}

fn system_id<I: Input>() -> impl Rule<I, Doctype> {
    let quoted = identifier(AbruptDoctypeSystemIdentifier, after_system_id())
        .map(|(id, rest)| Doctype { system_id: Some(id), ..rest });
    alt((quoted, value(QUIRKY, junk(MissingQuoteBeforeDoctypeSystemIdentifier))))
}

/// This is the one place where junk does not force quirks mode.
///
/// - `<!DOCTYPE a SYSTEM "b"c>` ⇒ `!unexpected-character-after-doctype-system-identifier doctype("a" - "b")`
///
/// Spec: `#after-doctype-system-identifier-state`.
fn after_system_id<I: Input>() -> impl Rule<I, Doctype> {
    let junk = junk(UnexpectedCharacterAfterDoctypeSystemIdentifier);
    preceded(spaces(), alt((close(), value(SOUND, junk))))
}

/// A quoted identifier, then `rest`. A `>` ends the doctype even inside the quotes.
///
/// - `<!DOCTYPE a PUBLIC "b>` ⇒ `!abrupt-doctype-public-identifier doctype("a" "b" - quirks)`
///
/// Spec: `#doctype-public-identifier-(double-quoted)-state` and its three twins.
fn identifier<I: Input>(
    abrupt: ErrorCode,
    rest: impl Rule<I, Doctype>,
) -> impl Rule<I, (Run, Doctype)> {
    const DOUBLE_END: &Class = &Class::of(b"\">");
    const SINGLE_END: &Class = &Class::of(b"'>");
    let characters =
        alt((preceded(byte(b'"'), until(DOUBLE_END)), preceded(byte(b'\''), until(SINGLE_END))));
    (characters, alt((preceded(one_of(QUOTE), rest), cut_short(abrupt))))
}

/// The white space before an identifier.
fn gap<I: Input>(missing: ErrorCode) -> impl Rule<I, Run> {
    preceded(error_if(one_of(QUOTE), missing), spaces())
}

/// The end, where it is allowed.
#[inline(always)]
fn close<I: Input>() -> impl Rule<I, Doctype> {
    alt((value(SOUND, byte(b'>')), unfinished()))
}

/// The end, where it comes too early.
#[inline(always)]
fn cut_short<I: Input>(code: ErrorCode) -> impl Rule<I, Doctype> {
    alt((value(QUIRKY, (error(code), byte(b'>'))), unfinished()))
}

#[inline(always)]
fn unfinished<I: Input>() -> impl Rule<I, Doctype> {
    value(QUIRKY, (eof(), error(EofInDoctype)))
}

/// Something that makes no sense here, and is passed over with the rest of the doctype.
#[inline(always)]
fn junk<I: Input>(code: ErrorCode) -> impl Rule<I, Run> {
    preceded(error(code), bogus())
}

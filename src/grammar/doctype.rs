//! Doctypes. Each rule takes the rest of the doctype, because any part can be its last.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::value;
use nom::sequence::preceded;

use super::class::{Class, SPACE_OR_GREATER_THAN};
use super::combinator::{error_if, error_unless, rarely};
use super::comment::rest_of_markup;
use super::error::ErrorCode::{self, *};
use super::input::Input;
use super::leaf::{byte, eof, error, keyword, one_of, spaces, until};
use super::rule::{Rule, Run};
use super::state::SpecState::{self, *};

/// The parts of a doctype.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Doctype {
    /// The name.
    pub name: Option<Run>,
    /// The public identifier, without its quotes.
    pub public_id: Option<Run>,
    /// The system identifier, without its quotes.
    pub system_id: Option<Run>,
    /// Whether the doctype is so malformed that it puts the document in quirks mode.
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
#[inline(always)]
pub fn doctype<I: Input>() -> impl Rule<I, Doctype> {
    let boundary = alt((one_of(SPACE_OR_GREATER_THAN), eof()));
    let gap = (error_unless(boundary, MissingWhitespaceBeforeDoctypeName), spaces());
    let named =
        (doctype_name(), after_name()).map(|(name, rest)| Doctype { name: Some(name), ..rest });
    preceded((keyword("<!doctype"), gap), alt((cut_short(MissingDoctypeName), named))).rule(
        "doctype",
        &[TagOpenState, MarkupDeclarationOpenState, DoctypeState, BeforeDoctypeNameState],
    )
}

#[inline(always)]
fn doctype_name<I: Input>() -> impl Rule<I, Run> {
    until(SPACE_OR_GREATER_THAN).rule("doctype_name", &[DoctypeNameState])
}

#[inline(always)]
fn after_name<I: Input>() -> impl Rule<I, Doctype> {
    let rest = alt((
        close(),
        preceded(keyword("public"), rarely(after_public_keyword)),
        preceded(keyword("system"), rarely(after_system_keyword)),
        value(QUIRKY, junk(InvalidCharacterSequenceAfterDoctypeName)),
    ));
    preceded(spaces(), rest).rule("after_name", &[AfterDoctypeNameState])
}

/// - `<!DOCTYPE a PUBLIC'b'>` ⇒ `!missing-whitespace-after-doctype-public-keyword doctype("a" "b" -)`
fn after_public_keyword<I: Input>() -> impl Rule<I, Doctype> {
    let double = &[DoctypePublicIdentifierDoubleQuotedState];
    let single = &[DoctypePublicIdentifierSingleQuotedState];
    let public_id = identifier(double, single, AbruptDoctypePublicIdentifier, after_public_id())
        .map(|(id, rest)| Doctype { public_id: Some(id), ..rest });
    let rest = alt((
        public_id,
        cut_short(MissingDoctypePublicIdentifier),
        value(QUIRKY, junk(MissingQuoteBeforeDoctypePublicIdentifier)),
    ));
    preceded(gap(MissingWhitespaceAfterDoctypePublicKeyword), rest).rule(
        "after_public_keyword",
        &[AfterDoctypePublicKeywordState, BeforeDoctypePublicIdentifierState],
    )
}

fn after_public_id<I: Input>() -> impl Rule<I, Doctype> {
    preceded(
        gap(MissingWhitespaceBetweenDoctypePublicAndSystemIdentifiers),
        alt((close(), system_id())),
    )
    .rule(
        "after_public_id",
        &[AfterDoctypePublicIdentifierState, BetweenDoctypePublicAndSystemIdentifiersState],
    )
}

fn after_system_keyword<I: Input>() -> impl Rule<I, Doctype> {
    preceded(
        gap(MissingWhitespaceAfterDoctypeSystemKeyword),
        alt((cut_short(MissingDoctypeSystemIdentifier), system_id())),
    )
    .rule(
        "after_system_keyword",
        &[AfterDoctypeSystemKeywordState, BeforeDoctypeSystemIdentifierState],
    )
}

fn system_id<I: Input>() -> impl Rule<I, Doctype> {
    let double = &[DoctypeSystemIdentifierDoubleQuotedState];
    let single = &[DoctypeSystemIdentifierSingleQuotedState];
    let quoted = identifier(double, single, AbruptDoctypeSystemIdentifier, after_system_id())
        .map(|(id, rest)| Doctype { system_id: Some(id), ..rest });
    alt((quoted, value(QUIRKY, junk(MissingQuoteBeforeDoctypeSystemIdentifier))))
        .rule("system_id", &[])
}

/// This is the one place where junk does not force quirks mode.
///
/// - `<!DOCTYPE a SYSTEM 'b'>` ⇒ `doctype("a" - "b")`
/// - `<!DOCTYPE a SYSTEM "b"c>` ⇒ `!unexpected-character-after-doctype-system-identifier doctype("a" - "b")`
fn after_system_id<I: Input>() -> impl Rule<I, Doctype> {
    let junk = junk(UnexpectedCharacterAfterDoctypeSystemIdentifier);
    preceded(spaces(), alt((close(), value(SOUND, junk))))
        .rule("after_system_id", &[AfterDoctypeSystemIdentifierState])
}

/// A quoted identifier, then `rest`. A `>` ends the doctype even inside the quotes.
///
/// - `<!DOCTYPE a PUBLIC "b>` ⇒ `!abrupt-doctype-public-identifier doctype("a" "b" - quirks)`
fn identifier<I: Input>(
    double: &'static [SpecState],
    single: &'static [SpecState],
    abrupt: ErrorCode,
    rest: impl Rule<I, Doctype>,
) -> impl Rule<I, (Run, Doctype)> {
    const DOUBLE_END: &Class = &Class::of(b"\">");
    const SINGLE_END: &Class = &Class::of(b"'>");
    let characters = alt((
        preceded(byte(b'"'), until(DOUBLE_END)).states(double),
        preceded(byte(b'\''), until(SINGLE_END)).states(single),
    ));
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
    preceded(error(code), rest_of_markup()).rule("junk", &[BogusDoctypeState])
}

//! Everything that starts with `<` and is not a tag.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::value;
use nom::sequence::preceded;

use super::class::LETTER;
use super::combinator::{ahead, check, not, rarely, skip};
use super::comment::{bogus_comment, comment};
use super::doctype::{Doctype, doctype};
use super::error::ErrorCode::*;
use super::input::Input;
use super::instruction::{Instruction, bogus_instruction, instruction};
use super::leaf::{byte, error, literal, none_of, one_of, only_if};
use super::rule::{Rule, Run};
use super::state::SpecState::*;

/// What [`markup`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Markup {
    /// A comment's data.
    Comment(Run),
    /// A doctype.
    Doctype(Doctype),
    /// A processing instruction, unless the end of file cut it short.
    Instruction(Option<Instruction>),
    /// `<![CDATA[`
    CdataStart,
}

/// A comment, a doctype, an instruction or, if that is allowed here, the start of a CDATA section.
#[inline(always)]
pub fn markup<I: Input>(allows_cdata: bool) -> impl Rule<I, Markup> {
    alt((
        comment().map(Markup::Comment),
        rarely(doctype).map(Markup::Doctype),
        value(Markup::CdataStart, (only_if(allows_cdata), cdata_start())),
        rarely(instruction).map(Markup::Instruction),
        rarely(bogus_instruction).map(Markup::Comment),
        bogus_markup().map(Markup::Comment),
    ))
}

#[inline(always)]
fn cdata_start<I: Input>() -> impl Rule<I, ()> {
    literal("<![CDATA[").rule("cdata_start", &[TagOpenState, MarkupDeclarationOpenState])
}

/// `<!` or `</`, followed by something that makes no sense there, is a comment.
///
/// - `<![CDATA[a]]>` ⇒ `!cdata-in-html-content comment("[CDATA[a]]")`
/// - `</1>` ⇒ `!invalid-first-character-of-tag-name comment("1")`
#[inline(always)]
fn bogus_markup<I: Input>() -> impl Rule<I, Run> {
    let complaint = alt((
        skip((literal("[CDATA"), error(CdataInHtmlContent), byte(b'['))),
        error(IncorrectlyOpenedComment),
    ));
    let no_name =
        (ahead(none_of(b'>')), not(one_of(LETTER)), error(InvalidFirstCharacterOfTagName));
    let opening = alt((
        skip((literal("<!"), check(complaint))).states(&[MarkupDeclarationOpenState]),
        skip((literal("</"), no_name)).states(&[EndTagOpenState]),
    ));
    preceded(opening, bogus_comment()).rule("bogus_markup", &[TagOpenState])
}

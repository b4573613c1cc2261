//! Everything that starts with `<` and is not a tag.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::value;
use nom::sequence::preceded;

use super::ErrorCode::*;
use super::combinator::{check, rarely, skip};
use super::comment::{bogus, comment};
use super::doctype::{Doctype, doctype};
use super::instruction::instruction;
use super::leaf::{byte, error, literal, only_if};
use super::{Input, Rule, Run};

#[derive(Clone, Copy, Debug)]
pub enum Markup {
    Comment(Run),
    Doctype(Doctype),
    Instruction {
        target: Run,
        data: Run,
    },
    /// `<![CDATA[`
    CdataStart,
    /// An instruction that the end of file cut short. It is dropped.
    Unfinished,
}

/// What [`Stop::Markup`](super::text::Stop::Markup) announces.
///
/// Spec: `#markup-declaration-open-state`.
#[inline(always)]
pub fn markup<I: Input>(allows_cdata: bool) -> impl Rule<I, Markup> {
    let cdata_start = (only_if(allows_cdata), literal("<![CDATA["));
    alt((
        comment().map(Markup::Comment),
        rarely(doctype).map(Markup::Doctype),
        value(Markup::CdataStart, cdata_start),
        rarely(instruction),
        preceded(bogus_opening(), bogus()).map(Markup::Comment),
    ))
}

/// `<!` or `</`, followed by something that makes no sense there.
///
/// - `<![CDATA[a]]>` ⇒ `!cdata-in-html-content comment("[CDATA[a]]")`
/// - `</1>` ⇒ `!invalid-first-character-of-tag-name comment("1")`
#[inline(always)]
fn bogus_opening<I: Input>() -> impl Rule<I, ()> {
    let complaint = alt((
        skip((literal("[CDATA"), error(CdataInHtmlContent), byte(b'['))),
        error(IncorrectlyOpenedComment),
    ));
    alt((
        preceded(literal("<!"), check(complaint)),
        preceded(literal("</"), error(InvalidFirstCharacterOfTagName)),
    ))
}

//! Processing instructions, which the standard has had since June 2026.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use nom::sequence::{preceded, terminated};

use super::ErrorCode::*;
use super::class::{ALPHANUMERIC, Class, LETTER, SPACE};
use super::combinator::{ahead, check, content, not, run_of, skip};
use super::comment::bogus;
use super::leaf::{any, byte, eof, error, keyword, literal, many_of, one_of, spaces};
use super::markup::Markup;
use super::{Input, Rule, Run};

const TARGET_END: &Class = &SPACE.and(b"?>");

/// `<?target data?>`. With a target that is not allowed, it is a bogus comment.
///
/// - `<?Go now?>` ⇒ `instruction("Go" "now")`
/// - `<?go now` ⇒ `!eof-in-processing-instruction`
///
/// Spec: `#processing-instruction-open-state` and the states that follow it.
pub fn instruction<I: Input>() -> impl Rule<I, Markup> {
    let unfinished = (opt(target()), eof(), error(EofInProcessingInstruction));
    let finished = alt((target_and_data(), unfinished.map(|_| Markup::Unfinished)));
    let comment = preceded((ahead(byte(b'?')), bad_target()), bogus());
    preceded(byte(b'<'), alt((preceded(byte(b'?'), finished), comment.map(Markup::Comment))))
}

fn target_and_data<I: Input>() -> impl Rule<I, Markup> {
    const STOPS: &Class = &Class::of(b"?>");
    let allowed = preceded(not(reserved()), terminated(target(), ahead(one_of(TARGET_END))));
    let close = alt((
        alt((literal("?>"), byte(b'>'))).map(|()| true),
        (eof(), error(EofInProcessingInstruction)).map(|_| false),
    ));
    (allowed, spaces(), content(STOPS, any(), close)).map(|(target, _, (data, closed))| {
        if closed { Markup::Instruction { target, data } } else { Markup::Unfinished }
    })
}

/// `[A-Za-z_][A-Za-z0-9_-]*`
fn target<I: Input>() -> impl Rule<I, Run> {
    const FIRST: &Class = &LETTER.and(b"_");
    const LATER: &Class = &ALPHANUMERIC.and(b"_-");
    run_of((one_of(FIRST), many_of(LATER)))
}

/// The targets that keep their old meaning, as comments.
///
/// - `<?xml a?>` ⇒ `!disallowed-processing-instruction-target comment("?xml a?")`
fn reserved<I: Input>() -> impl Rule<I, ()> {
    let name = (keyword("xml"), opt(keyword("-stylesheet")));
    skip((name, ahead(one_of(TARGET_END))))
}

/// Says what is wrong with the target after a `?`.
fn bad_target<I: Input>() -> impl Rule<I, ()> {
    let complaint = alt((
        preceded(reserved(), error(DisallowedProcessingInstructionTarget)),
        preceded(target(), error(InvalidProcessingInstructionTarget)),
        error(InvalidFirstCharacterOfProcessingInstructionTarget),
    ));
    check((byte(b'?'), complaint))
}

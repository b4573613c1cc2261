//! Processing instructions, which the standard has had since June 2026.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, value};
use nom::sequence::{preceded, terminated};

use super::class::{ALPHANUMERIC, Class, LETTER, SPACE};
use super::combinator::{ahead, check, content, not, run_of, skip};
use super::comment::bogus_comment;
use super::error::ErrorCode::*;
use super::input::Input;
use super::leaf::{byte, eof, error, keyword, literal, many_of, one_of, spaces};
use super::rule::{Rule, Run};
use super::state::SpecState::*;

const TARGET_END: &Class = &SPACE.and(b"?>");

/// The parts of a processing instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Instruction {
    /// The target.
    pub target: Run,
    /// What follows the target and its white space, without the closing `?`.
    pub data: Run,
}

/// `<?target data?>`. Yields `None` for one that the end of file cuts short, which is dropped.
///
/// - `<?Go now?>` ⇒ `instruction("Go" "now")`
/// - `<?go now` ⇒ `!eof-in-processing-instruction`
pub fn instruction<I: Input>() -> impl Rule<I, Option<Instruction>> {
    let allowed = preceded(not(reserved()), terminated(target(), ahead(one_of(TARGET_END))));
    let gap = spaces().states(&[AfterProcessingInstructionTargetState]);
    let finished = (allowed, gap, instruction_data())
        .map(|(target, _, data)| Some(Instruction { target, data: data? }));
    let unfinished = value(None, (opt(target()), eof(), error(EofInProcessingInstruction)));
    preceded(literal("<?"), alt((finished, unfinished)))
        .rule("instruction", &[TagOpenState, ProcessingInstructionOpenState])
}

/// The data, and `?>` or `>`.
fn instruction_data<I: Input>() -> impl Rule<I, Option<Run>> {
    const STOPS: &Class = &Class::of(b"?>");
    let question_mark = || byte(b'?').states(&[ProcessingInstructionQuestionableState]);
    let close = alt((
        value(true, (opt(question_mark()), byte(b'>'))),
        value(false, (eof(), error(EofInProcessingInstruction))),
    ));
    content(STOPS, question_mark(), close)
        .map(|(data, is_closed)| is_closed.then_some(data))
        .rule("instruction_data", &[ProcessingInstructionDataState])
}

/// What [`instruction`] refuses for its target is a bogus comment. Yields its data.
///
/// - `<?1>` ⇒ `!invalid-first-character-of-processing-instruction-target comment("?1")`
pub fn bogus_instruction<I: Input>() -> impl Rule<I, Run> {
    let complaint = alt((
        preceded(reserved(), error(DisallowedProcessingInstructionTarget)),
        preceded(target(), error(InvalidProcessingInstructionTarget)),
        error(InvalidFirstCharacterOfProcessingInstructionTarget),
    ));
    preceded((byte(b'<'), ahead(byte(b'?')), check((byte(b'?'), complaint))), bogus_comment())
        .rule("bogus_instruction", &[TagOpenState, ProcessingInstructionOpenState])
}

/// `[A-Za-z_][A-Za-z0-9_-]*`
fn target<I: Input>() -> impl Rule<I, Run> {
    const FIRST: &Class = &LETTER.and(b"_");
    const LATER: &Class = &ALPHANUMERIC.and(b"_-");
    run_of((one_of(FIRST), many_of(LATER))).rule("target", &[ProcessingInstructionTargetState])
}

/// The targets that keep their old meaning, as comments.
///
/// - `<?xml a?>` ⇒ `!disallowed-processing-instruction-target comment("?xml a?")`
fn reserved<I: Input>() -> impl Rule<I, ()> {
    let name = (keyword("xml"), opt(keyword("-stylesheet")));
    skip((name, ahead(one_of(TARGET_END))))
}

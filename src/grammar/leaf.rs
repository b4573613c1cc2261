//! The terminals. They alone look at bytes, and choose between `Incomplete` and the end of file.
//!
//! nom's own take "streaming or complete" from their type, where ours take it from the input.

use nom::{Err, Needed};

use super::class::{Class, SPACE};
use super::error::ErrorCode;
use super::input::Input;
use super::rule::{Parsed, Rule, Run, parser};

pub(super) const MISMATCH: Err<()> = Err::Error(());
pub(super) const INCOMPLETE: Err<()> = Err::Incomplete(Needed::Unknown);

/// Succeeds if the end of the text is the end of file.
#[inline(always)]
fn at_end<I: Input>(input: I) -> Parsed<I, ()> {
    std::hint::cold_path();
    if input.is_last() { Ok((input, ())) } else { Err(INCOMPLETE) }
}

#[inline(always)]
fn is_spent(input: impl Input) -> bool {
    input.at() >= input.text().len()
}

#[inline(always)]
fn take_byte<I: Input>(input: I, is_wanted: impl Fn(u8) -> bool) -> Parsed<I, ()> {
    if is_spent(input) {
        at_end(input)?;
    } else if is_wanted(input.text()[input.at()]) {
        return Ok((input.moved_to(input.at() + 1), ()));
    }
    Err(MISMATCH)
}

/// Ends a run from `start` at `rest`, unless the next chunk could make it longer.
#[inline(always)]
fn end_run<I: Input>(start: usize, rest: I, site: &'static Class) -> Parsed<I, Run> {
    rest.settle(site, start);
    if is_spent(rest) {
        at_end(rest)?;
    }
    Ok((rest, Run { start, end: rest.at() }))
}

/// The byte `wanted`.
#[inline(always)]
pub fn byte<I: Input>(wanted: u8) -> impl Rule<I, ()> {
    parser!(|input| take_byte(input, |byte| byte == wanted))
}

/// One byte of `class`.
#[inline(always)]
pub fn one_of<I: Input>(class: &'static Class) -> impl Rule<I, ()> {
    parser!(|input| take_byte(input, |byte| class.contains(byte)))
}

/// Any byte but `unwanted`.
#[inline(always)]
pub fn none_of<I: Input>(unwanted: u8) -> impl Rule<I, ()> {
    parser!(|input| take_byte(input, |byte| byte != unwanted))
}

/// Any byte.
#[inline(always)]
pub fn any<I: Input>() -> impl Rule<I, ()> {
    parser!(|input| take_byte(input, |_| true))
}

/// Exactly `wanted`.
#[inline(always)]
pub fn literal<I: Input>(wanted: &'static str) -> impl Rule<I, ()> {
    spelling(wanted, |wanted| wanted)
}

/// `wanted`, which is in lower case, in any ASCII case.
#[inline(always)]
pub fn keyword<I: Input>(wanted: &str) -> impl Rule<I, ()> {
    spelling(wanted, |wanted| wanted.to_ascii_uppercase())
}

#[inline(always)]
fn spelling<I: Input>(wanted: &str, other_case: impl Fn(u8) -> u8) -> impl Rule<I, ()> {
    parser!(|input| {
        let mut rest = input;
        for &wanted in wanted.as_bytes() {
            (rest, ()) = take_byte(rest, |byte| byte == wanted || byte == other_case(wanted))?;
        }
        Ok((rest, ()))
    })
}

/// The end of file, which is not the end of any chunk but the last.
#[inline(always)]
pub fn eof<I: Input>() -> impl Rule<I, ()> {
    parser!(|input| { if is_spent(input) { at_end(input) } else { Err(MISMATCH) } })
}

/// Any number of bytes, up to one of `stops` or the end of file.
#[inline(always)]
pub fn until<I: Input>(stops: &'static Class) -> impl Rule<I, Run> {
    parser!(|input| end_run(input.at(), input.resumed(stops).find(stops), stops))
}

/// Any number of bytes of `class`.
#[inline(always)]
pub fn many_of<I: Input>(class: &'static Class) -> impl Rule<I, Run> {
    parser!(|input| {
        // Most runs of white space are empty, and one comparison shows that.
        if !is_spent(input) && class.is_all_below(input.text()[input.at()]) {
            return Ok((input, Run { start: input.at(), end: input.at() }));
        }
        let from = input.resumed(class);
        let end = class.skip(from.text(), from.at());
        end_run(input.at(), from.moved_to(end), class)
    })
}

/// As [`many_of`], but it yields what `add` makes of `first` and each byte in turn.
#[inline(always)]
pub(super) fn fold_of<I: Input, O: Copy>(
    class: &'static Class,
    first: O,
    add: impl Fn(O, u8) -> O,
) -> impl Rule<I, O> {
    parser!(|input| {
        let from = input.resumed(class);
        let (mut end, mut output) = (from.at(), first);
        while let Some(&byte) = from.text().get(end).filter(|&&byte| class.contains(byte)) {
            (end, output) = (end + 1, add(output, byte));
        }
        Ok((end_run(input.at(), from.moved_to(end), class)?.0, output))
    })
}

/// Any amount of white space.
#[inline(always)]
pub fn spaces<I: Input>() -> impl Rule<I, Run> {
    many_of(SPACE)
}

/// As [`until`], for a name or the rest of one. The scanner flags it if it needs decoding.
#[inline(always)]
pub fn name_until<I: Input>(ends: &'static Class) -> impl Rule<I, Run> {
    parser!(|input| end_run(input.at(), input.resumed(ends).find_name_end(ends), ends))
}

/// Nothing, if `condition` holds.
#[inline(always)]
pub fn only_if<I: Input>(condition: bool) -> impl Rule<I, ()> {
    parser!(|input| { if condition { Ok((input, ())) } else { Err(MISMATCH) } })
}

/// Nothing, with a parse error at the next character.
#[inline(always)]
pub fn error<I: Input>(code: ErrorCode) -> impl Rule<I, ()> {
    parser!(|input| Ok((input.with_error(code, input.at()), ())))
}

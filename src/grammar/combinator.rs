//! The combinators that nom lacks: those that know about errors, and repetitions that can resume.

use nom::branch::alt;
use nom::combinator::{opt, value};
use nom::sequence::preceded;

use super::class::Class;
use super::error::ErrorCode;
use super::input::Input;
use super::leaf::{INCOMPLETE, MISMATCH, error};
use super::rule::{Parsed, Rule, Run, parser};

/// `rule`, without its output.
#[inline(always)]
pub fn skip<I: Input, O>(rule: impl Rule<I, O>) -> impl Rule<I, ()> {
    value((), rule)
}

/// `rule`, handing its output to `each`. Unlike nom's `map`, it is inlined however large `each` is.
#[inline(always)]
pub fn give<I: Input, O>(mut rule: impl Rule<I, O>, mut each: impl FnMut(O)) -> impl Rule<I, ()> {
    parser!(|input| {
        let (rest, output) = rule.attempt(input)?;
        each(output);
        Ok((rest, ()))
    })
}

/// The rule that `make` makes, kept out of line and made only when it is tried.
#[inline(always)]
pub(super) fn rarely<I: Input, O, R: Rule<I, O>>(make: impl Fn() -> R + Copy) -> impl Rule<I, O> {
    // A reference to `make` would force the rules around it, and all their constants, into memory.
    #[inline(never)]
    fn attempt<I: Input, O, R: Rule<I, O>>(make: impl Fn() -> R, input: I) -> Parsed<I, O> {
        make().attempt(input)
    }
    parser!(|input| attempt(make, input))
}

/// `rule`, with the run that it matched as its output.
#[inline(always)]
pub fn run_of<I: Input, O>(mut rule: impl Rule<I, O>) -> impl Rule<I, Run> {
    parser!(|input| {
        let (rest, _) = rule.attempt(input)?;
        Ok((rest, Run { start: input.at(), end: rest.at() }))
    })
}

/// `rule`, without consuming it. It is nom's `peek`, but inlined.
#[inline(always)]
pub fn ahead<I: Input, O>(mut rule: impl Rule<I, O>) -> impl Rule<I, O> {
    parser!(|input| Ok((input, rule.attempt(input)?.1)))
}

/// Nothing, if `rule` does not match. It is nom's `not`, but inlined.
#[inline(always)]
pub fn not<I: Input, O>(mut rule: impl Rule<I, O>) -> impl Rule<I, ()> {
    parser!(|input| match rule.attempt(input) {
        Ok(_) => Err(MISMATCH),
        Err(MISMATCH) => Ok((input, ())),
        Err(incomplete) => Err(incomplete),
    })
}

/// Nothing, with the errors that `rule` would report here. It is skipped when errors are off.
#[inline(always)]
pub fn check<I: Input, O>(rule: impl Rule<I, O>) -> impl Rule<I, ()> {
    let mut rule = opt(rule);
    parser!(|input| {
        let rest = if I::REPORTS { rule.attempt(input)?.0.moved_to(input.at()) } else { input };
        Ok((rest, ()))
    })
}

/// Nothing, with a parse error if `rule` comes next.
#[inline(always)]
pub fn error_if<I: Input>(rule: impl Rule<I, ()>, code: ErrorCode) -> impl Rule<I, ()> {
    check(preceded(ahead(rule), error(code)))
}

/// Nothing, with a parse error unless `rule` comes next.
#[inline(always)]
pub fn error_unless<I: Input>(rule: impl Rule<I, ()>, code: ErrorCode) -> impl Rule<I, ()> {
    check(alt((rule, error(code))))
}

/// `rule`, with a parse error at each byte of `class` in what it matched.
#[inline(always)]
pub fn forbidding<I: Input, O>(
    class: &'static Class,
    code: ErrorCode,
    mut rule: impl Rule<I, O>,
) -> impl Rule<I, O> {
    parser!(|input| {
        let (mut rest, output) = rule.attempt(input)?;
        if I::REPORTS {
            for (at, &byte) in (input.at()..).zip(&input.text()[input.at()..rest.at()]) {
                if class.contains(byte) {
                    rest = rest.with_error(code, at);
                }
            }
        }
        Ok((rest, output))
    })
}

/// `rule`, with a parse error at its last character if its output `is_faulty`.
#[inline(always)]
pub fn error_at_last_if<I: Input, O>(
    is_faulty: impl Fn(&O) -> bool,
    code: ErrorCode,
    mut rule: impl Rule<I, O>,
) -> impl Rule<I, O> {
    parser!(|input| {
        let (rest, output) = rule.attempt(input)?;
        let is_faulty = I::REPORTS && is_faulty(&output);
        Ok((
            if is_faulty { rest.with_error(code, rest.at().saturating_sub(1)) } else { rest },
            output,
        ))
    })
}

/// `rule`, unless it matches nothing. That happens only in a caller's own use of the rules, so it is
/// checked on the inputs that report errors, such as `Source`, and not in the tokenizer's hot loop.
#[inline(always)]
pub(super) fn non_empty<I: Input, O>(mut rule: impl Rule<I, O>) -> impl Rule<I, O> {
    parser!(|input| {
        let (rest, output) = rule.attempt(input)?;
        if I::REPORTS && rest.at() == input.at() { Err(MISMATCH) } else { Ok((rest, output)) }
    })
}

/// `item`, which must consume something, again and again until `end` matches. Yields what the items
/// gave, how many gave something, and `end`'s output.
#[inline(always)]
pub fn collect_until<I: Input, T, All: Default + Extend<T>, O>(
    item: impl Rule<I, Option<T>>,
    mut end: impl Rule<I, O>,
) -> impl Rule<I, (All, usize, O)> {
    const SITE: &Class = &Class::of(b"");
    let mut item = non_empty(item);
    parser!(|input| {
        let (mut rest, mut all, mut count) = (input.resumed(SITE), All::default(), 0);
        loop {
            match end.attempt(rest) {
                Ok((rest, output)) => return Ok((rest, (all, count, output))),
                Err(MISMATCH) => {}
                Err(other) => return Err(other),
            }
            let (after, output) = item.attempt(rest)?;
            count += usize::from(output.is_some());
            all.extend(output);
            rest = after;
            rest.settle(SITE, input.at());
        }
    })
}

/// Everything until `end` matches, and `end`'s output.
///
/// `end` is tried only at bytes of `stops` and at the end of file, where it must match. At any
/// other stop `otherwise` takes at least a byte.
#[inline(always)]
pub(super) fn content<I: Input, O>(
    stops: &'static Class,
    otherwise: impl Rule<I, ()>,
    end: impl Rule<I, O>,
) -> impl Rule<I, (Run, O)> {
    let mut so_far = content_so_far(stops, otherwise, end);
    parser!(|input| match so_far.attempt(input)? {
        (rest, (run, Some(output))) => Ok((rest, (run, output))),
        (_, (_, None)) => Err(INCOMPLETE),
    })
}

/// As [`content`], but where that is `Incomplete` this yields the run that is sure to be content,
/// and `None`. Parsing can go on from the run's end.
#[inline(always)]
pub(super) fn content_so_far<I: Input, O>(
    stops: &'static Class,
    mut otherwise: impl Rule<I, ()>,
    mut end: impl Rule<I, O>,
) -> impl Rule<I, (Run, Option<O>)> {
    parser!(|input| {
        let mut rest = input.resumed(stops);
        loop {
            rest = rest.find(stops);
            rest.settle(stops, input.at());
            let run = Run { start: input.at(), end: rest.at() };
            match end.attempt(rest) {
                Ok((after, output)) => return Ok((after, (run, Some(output)))),
                Err(MISMATCH) => std::hint::cold_path(),
                Err(_) => return Ok((rest, (run, None))),
            }
            match otherwise.attempt(rest) {
                Ok((after, ())) => rest = after,
                Err(_) => return Ok((rest, (run, None))),
            }
        }
    })
}

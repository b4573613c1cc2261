//! The combinators that nom lacks: those that know about errors, and repetitions that can resume.

use nom::Err;
use nom::branch::alt;
use nom::combinator::{opt, value};
use nom::sequence::preceded;

use super::class::Class;
use super::leaf::{INCOMPLETE, MISMATCH, error, from_fn, parser};
use super::{ErrorCode, Input, Rule, Run};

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
pub fn rarely<I: Input, O, R: Rule<I, O>>(make: impl Fn() -> R) -> impl Rule<I, O> {
    from_fn(
        #[inline(never)]
        move |input| make().attempt(input),
    )
}

/// `rule`, with the run that it matched as its output.
#[inline(always)]
pub fn run_of<I: Input, O>(mut rule: impl Rule<I, O>) -> impl Rule<I, Run> {
    parser!(|input| {
        let (rest, _) = rule.attempt(input)?;
        Ok((rest, Run { start: input.at(), end: rest.at() }))
    })
}

/// `rule`, without consuming it. Unlike nom's `peek`, it keeps the errors that `rule` reports.
#[inline(always)]
pub fn ahead<I: Input, O>(mut rule: impl Rule<I, O>) -> impl Rule<I, O> {
    parser!(|input| {
        let (rest, output) = rule.attempt(input)?;
        Ok((rest.moved_to(input.at()), output))
    })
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
    let mut rule = skip(opt(ahead(rule)));
    parser!(|input| { if I::REPORTS { rule.attempt(input) } else { Ok((input, ())) } })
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
            for (at, &byte) in (input.at()..).zip(&input.cursor().text[input.at()..rest.at()]) {
                if class.contains(byte) {
                    rest = rest.with_error(code, at);
                }
            }
        }
        Ok((rest, output))
    })
}

/// `item`, which consumes something, again and again until `end` matches.
#[inline(always)]
pub fn repeat_until<I: Input, O>(
    mut item: impl Rule<I, ()>,
    mut end: impl Rule<I, O>,
) -> impl Rule<I, O> {
    const SITE: &Class = &Class::of(b"");
    parser!(|input| {
        let mut rest = input.resumed(SITE);
        loop {
            match end.attempt(rest) {
                Err(Err::Error(())) => (rest, ()) = item.attempt(rest)?,
                ended => return ended,
            }
            rest.settle(SITE, input.at());
        }
    })
}

/// Everything until `end` matches, and `end`'s output.
///
/// `end` is tried only at bytes of `stops` and at the end of file, where it must match. At any
/// other stop `otherwise` takes at least a byte.
#[inline(always)]
pub fn content<I: Input, O>(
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
pub fn content_so_far<I: Input, O>(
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

//! What a rule is, and how one is made from a function.

use std::ops::Range;

use nom::{Complete, Emit, Err, Mode, OutputM, OutputMode, PResult, Parser};

use super::input::Input;
use super::state::SpecState;

pub type Parsed<I, O> = nom::IResult<I, O, ()>;

/// A function of the input as a rule, which is always inlined.
macro_rules! parser {
    (|$input:ident| $body:expr $(,)?) => {
        $crate::grammar::rule::from_fn(
            #[inline(always)]
            move |$input: I| $body,
        )
    };
}
pub(super) use parser;

/// A nom parser of `I` that yields `O`. Failing only means "try the next alternative", so its error
/// type is `()`. Every such parser is a rule, nom's own included.
pub trait Rule<I: Input, O>: Parser<I, Output = O, Error = ()> + Sized {
    /// nom's `parse_complete`, but always inlined.
    #[inline(always)]
    fn attempt(&mut self, input: I) -> nom::IResult<I, O, ()> {
        self.process::<OutputM<Emit, Emit, Complete>>(input)
    }

    /// The same rule, as the production `name`, which stands for `states` of the standard.
    #[inline(always)]
    fn rule(mut self, name: &'static str, states: &'static [SpecState]) -> impl Rule<I, O> {
        parser!(|input| {
            let (rest, output) = self.attempt(input)?;
            Ok((rest.with_step(input, name, states), output))
        })
    }

    /// The same rule. When it matches, the production around it has passed through `states` too.
    #[inline(always)]
    fn states(self, states: &'static [SpecState]) -> impl Rule<I, O> {
        self.rule("", states)
    }
}

impl<I: Input, O, P: Parser<I, Output = O, Error = ()>> Rule<I, O> for P {}

/// A function as a parser. nom's adapter for functions does the same, but is not inlined.
#[inline(always)]
pub fn from_fn<I: Input, O>(function: impl FnMut(I) -> Parsed<I, O>) -> impl Rule<I, O> {
    struct FromFn<F>(F);

    impl<I, O, F: FnMut(I) -> Parsed<I, O>> Parser<I> for FromFn<F> {
        type Output = O;
        type Error = ();

        #[inline(always)]
        fn process<M: OutputMode>(&mut self, input: I) -> PResult<M, I, O, ()> {
            match self.0(input) {
                Ok((rest, output)) => Ok((rest, M::Output::bind(|| output))),
                Err(Err::Error(())) => Err(Err::Error(M::Error::bind(|| ()))),
                Err(Err::Failure(())) => Err(Err::Failure(())),
                Err(Err::Incomplete(needed)) => Err(Err::Incomplete(needed)),
            }
        }
    }

    FromFn(function)
}

/// Runs `rule` with nothing to fall back on, so that its errors stand if it matches. Yields the
/// offset after what it matched, and its output.
#[inline(always)]
pub fn apply<I: Input, O>(input: I, mut rule: impl Rule<I, O>) -> Option<(usize, O)> {
    match rule.attempt(input) {
        Ok((rest, output)) => {
            rest.commit();
            Some((rest.at(), output))
        }
        Err(_) => {
            input.commit();
            None
        }
    }
}

/// A stretch of the input, as byte offsets from its beginning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Run {
    /// The offset of the first byte.
    pub start: usize,
    /// The offset after the last byte.
    pub end: usize,
}

impl Run {
    /// The run as a part of `whole`: the `&str` or `LocatedSpan` from which the
    /// [`Source`](super::Source) was made.
    ///
    /// # Panics
    ///
    /// It may, if the run was found in another text.
    pub fn of<T: nom::Input>(self, whole: T) -> T {
        whole.take(self.end).take_from(self.start)
    }

    /// The run as a range.
    #[inline(always)]
    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }
}

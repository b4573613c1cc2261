//! The choice of what decides the tokenizer's modes.

use std::ops::ControlFlow;

use super::Options;
use crate::construct::Browser;
use crate::tokenizer::{ByName, Config, Event, LimitError, Sink, Span, Tokenizer};

/// What decides whether `<style>` starts raw text, or `<![CDATA[` a section.
///
/// ```
/// use nomhtml::{Events, Modes, Options};
///
/// // In SVG, `<style>` is an ordinary element, so `<b>` and `x` are two events.
/// let count = |modes| Events::new("<svg><style><b>x", Options { modes, ..Options::default() }).count();
/// assert_eq!(count(Modes::Browser), 4);
/// assert_eq!(count(Modes::ByName), 3);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Modes {
    /// The open elements, as in a browser: tree construction runs, but builds no nodes.
    #[default]
    Browser,
    /// The tag's name alone, as in Python's `html.parser`. It is faster, but differs from a browser
    /// in SVG, in MathML and where a tag is ignored.
    ByName,
}

/// A tokenizer with either feedback. The choice is made outside its loop, so that each loop is
/// compiled for one feedback alone.
#[allow(clippy::large_enum_variant, reason = "the large variant is the usual one")]
pub(super) enum AnyTokenizer {
    Browser(Tokenizer<Browser>),
    ByName(Tokenizer<ByName>),
}

impl AnyTokenizer {
    #[inline]
    pub fn new(options: &Options) -> Self {
        let Options { scripting, syntax, limits, .. } = *options;
        let config = Config {
            convert_charrefs: options.convert_charrefs,
            errors: options.errors,
            positions: options.positions,
            limits,
            ..Config::default()
        };
        match options.modes {
            Modes::Browser => Self::Browser(Tokenizer::new(
                config,
                Browser::new(scripting, limits).with_syntax(syntax),
            )),
            Modes::ByName => Self::ByName(Tokenizer::new(config, ByName { scripting, syntax })),
        }
    }

    #[inline]
    pub fn run(
        &mut self,
        chunk: &str,
        last: bool,
        sink: &mut impl Sink,
    ) -> Result<ControlFlow<()>, LimitError> {
        match self {
            Self::Browser(tokenizer) => tokenizer.run(chunk, last, sink),
            Self::ByName(tokenizer) => tokenizer.run(chunk, last, sink),
        }
    }

    #[inline(always)]
    pub fn defer(&mut self, chunk: &str) -> bool {
        match self {
            Self::Browser(tokenizer) => tokenizer.defer(chunk),
            Self::ByName(tokenizer) => tokenizer.defer(chunk),
        }
    }

    #[inline(always)]
    pub fn advance(&mut self, chunk: &str, last: bool) -> Result<bool, LimitError> {
        match self {
            Self::Browser(tokenizer) => tokenizer.advance(chunk, last),
            Self::ByName(tokenizer) => tokenizer.advance(chunk, last),
        }
    }

    #[inline(always)]
    pub fn current<'a>(&'a self, chunk: &'a str) -> Event<'a> {
        match self {
            Self::Browser(tokenizer) => tokenizer.current(chunk),
            Self::ByName(tokenizer) => tokenizer.current(chunk),
        }
    }

    #[inline(always)]
    pub fn current_in<'a>(&self, input: &'a str) -> Event<'a> {
        match self {
            Self::Browser(tokenizer) => tokenizer.current_in(input),
            Self::ByName(tokenizer) => tokenizer.current_in(input),
        }
    }

    /// The current event's span, for an error.
    #[cold]
    pub fn span(&self, chunk: &str) -> Span {
        self.current(chunk).span()
    }

    pub fn reset(&mut self) {
        match self {
            Self::Browser(tokenizer) => tokenizer.reset(),
            Self::ByName(tokenizer) => tokenizer.reset(),
        }
    }
}

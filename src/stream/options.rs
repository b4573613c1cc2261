//! What the streaming interfaces report.

use super::modes::{AnyFeedback, Modes};
use crate::encoding::{Decoder, Detection};
use crate::tokenizer::{ByName, Config, Limits, Syntax, Tokenizer};

/// How a document is read, and what is reported. Name the fields that you change, and end with
/// `..Options::default()`.
///
/// ```
/// use nomhtml::{Events, Options, Position};
///
/// let options = Options { positions: true, ..Options::default() };
/// let last = Events::new("<p>\n  <b>", options).last().unwrap()?;
/// assert_eq!(last.position(), Some(Position { line: 2, column: 3 }));
/// # Ok::<(), nomhtml::LimitError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// What decides where raw text and CDATA sections start. By default, a browser's rules.
    pub modes: Modes,
    /// Whether the document is HTML (the default) or XHTML.
    pub syntax: Syntax,
    /// Whether the inside of `<noscript>` is raw text, as in a browser that runs scripts. Off by
    /// default.
    pub scripting: bool,
    /// Whether references in text are converted (the default) or are events of their own. Those in
    /// attribute values are always converted.
    pub convert_charrefs: bool,
    /// Whether parse errors are events. Off by default.
    pub errors: bool,
    /// Whether events have a line and column. Off by default; they always have a span.
    pub positions: bool,
    /// Whether each event's [`Context`](super::Context) lists the elements that it implied, or
    /// closed without their tag. Off by default.
    pub implied: bool,
    /// Bounds on what a document may cost.
    pub limits: Limits,
    /// How the encoding of bytes is found. It has no bearing on input given as `&str`.
    pub encoding: Detection,
}

impl Default for Options {
    #[inline]
    fn default() -> Self {
        Self {
            modes: Modes::Browser,
            syntax: Syntax::Html,
            scripting: false,
            convert_charrefs: true,
            errors: false,
            positions: false,
            implied: false,
            limits: Limits::default(),
            encoding: Detection::default(),
        }
    }
}

impl Options {
    pub(crate) fn tokenizer(&self) -> Box<Tokenizer<AnyFeedback>> {
        let Self { modes, syntax, scripting, convert_charrefs, errors, positions, limits, .. } =
            *self;
        let config = Config { convert_charrefs, errors, positions, limits, ..Config::default() };
        let feedback = || AnyFeedback::new(modes, ByName { scripting, syntax }, limits);
        // With the box made first, the tokenizer is written straight to it, and is not copied.
        let mut tokenizer = Box::write(Box::new_uninit(), Tokenizer::new_with(config, feedback));
        tokenizer.cap_events();
        if self.implied {
            tokenizer.feedback_mut().keep_implied();
        }
        tokenizer
    }

    #[inline]
    pub(super) fn decoder(&self) -> Decoder {
        Decoder::new(self.encoding)
    }
}

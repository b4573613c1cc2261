//! The choice of what decides the tokenizer's modes.

use super::Options;
use crate::construct::Browser;
use crate::tokenizer::{
    ByName, Comment, Doctype, EndTag, Feedback, Instruction, LimitError, StartTag, State, Text,
};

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

/// Either feedback. Choosing for each token costs a branch that is always predicted, and spares
/// every caller a second copy of the tokenizer's loop.
#[allow(
    clippy::large_enum_variant,
    reason = "the large variant is the usual one"
)]
pub(super) enum ModeFeedback {
    Browser(Browser),
    ByName(ByName),
}

impl ModeFeedback {
    #[inline]
    pub fn new(options: &Options) -> Self {
        let scripting = options.scripting;
        match options.modes {
            Modes::Browser => Self::Browser(Browser::new(scripting, options.limits)),
            Modes::ByName => Self::ByName(ByName { scripting }),
        }
    }
}

impl Feedback for ModeFeedback {
    #[inline(always)]
    fn start_tag(&mut self, tag: &StartTag<'_>, key: u64) -> Result<State, LimitError> {
        match self {
            Self::Browser(browser) => browser.start_tag(tag, key),
            Self::ByName(by_name) => by_name.start_tag(tag, key),
        }
    }

    #[inline(always)]
    fn end_tag(&mut self, tag: &EndTag<'_>, key: u64) -> Result<(), LimitError> {
        match self {
            Self::Browser(browser) => browser.end_tag(tag, key),
            Self::ByName(_) => Ok(()),
        }
    }

    #[inline(always)]
    fn text(&mut self, text: &Text<'_>, has_nul: bool) -> Result<(), LimitError> {
        match self {
            Self::Browser(browser) => browser.text(text, has_nul),
            Self::ByName(_) => Ok(()),
        }
    }

    fn comment(&mut self, comment: &Comment<'_>) -> Result<(), LimitError> {
        match self {
            Self::Browser(browser) => browser.comment(comment),
            Self::ByName(_) => Ok(()),
        }
    }

    fn doctype(&mut self, doctype: &Doctype<'_>) -> Result<(), LimitError> {
        match self {
            Self::Browser(browser) => browser.doctype(doctype),
            Self::ByName(_) => Ok(()),
        }
    }

    fn instruction(&mut self, instruction: &Instruction<'_>) -> Result<(), LimitError> {
        match self {
            Self::Browser(browser) => browser.instruction(instruction),
            Self::ByName(_) => Ok(()),
        }
    }

    fn end_of_file(&mut self, length: u64) -> Result<(), LimitError> {
        match self {
            Self::Browser(browser) => browser.end_of_file(length),
            Self::ByName(_) => Ok(()),
        }
    }

    fn allows_cdata(&self) -> bool {
        matches!(self, Self::Browser(browser) if browser.allows_cdata())
    }

    fn reset(&mut self) {
        if let Self::Browser(browser) = self {
            browser.reset();
        }
    }
}

//! The choice of what decides the tokenizer's modes.

use crate::construct::Browser;
use crate::tokenizer::{
    ByName, Comment, Doctype, EndTag, Feedback, Instruction, LimitError, Limits, StartTag, State,
    Text,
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
#[non_exhaustive]
pub enum Modes {
    /// The open elements, as in a browser: tree construction runs, but builds no nodes.
    #[default]
    Browser,
    /// The tag's name alone, as in Python's `html.parser`. It is faster, but differs from a browser
    /// in SVG, in MathML and where a tag is ignored.
    ByName,
}

/// The feedback for either [`Modes`]. The choice costs one branch for each token. A loop for each
/// would call the caller's closure from two places, and then the compiler would not inline it.
// As an enum, it would be copied several times on its way to the heap.
#[derive(Debug)]
pub(crate) struct AnyFeedback {
    /// What decides, if the browser does not.
    by_name: Option<ByName>,
    browser: Browser,
}

impl AnyFeedback {
    #[inline(always)]
    pub fn new(modes: Modes, by_name: ByName, limits: Limits) -> Self {
        Self {
            by_name: (modes == Modes::ByName).then_some(by_name),
            browser: Browser::new(by_name.scripting, limits).with_syntax(by_name.syntax),
        }
    }

    /// Tree construction, if that is what decides.
    #[inline(always)]
    pub fn browser(&self) -> Option<&Browser> {
        self.by_name.is_none().then_some(&self.browser)
    }

    pub fn keep_implied(&mut self) {
        self.browser.keep_implied(true);
    }
}

macro_rules! either {
    ($any:ident.$method:ident($($argument:expr),*)) => {
        match &mut $any.by_name {
            None => $any.browser.$method($($argument),*),
            Some(by_name) => by_name.$method($($argument),*),
        }
    };
}

impl Feedback for AnyFeedback {
    #[inline(always)]
    fn start_tag(&mut self, tag: &StartTag<'_>, key: u64) -> Result<State, LimitError> {
        either!(self.start_tag(tag, key))
    }

    #[inline(always)]
    fn end_tag(&mut self, tag: &EndTag<'_>, key: u64) -> Result<(), LimitError> {
        either!(self.end_tag(tag, key))
    }

    #[inline(always)]
    fn text(&mut self, text: &Text<'_>, has_nul: bool) -> Result<(), LimitError> {
        either!(self.text(text, has_nul))
    }

    fn comment(&mut self, comment: &Comment<'_>) -> Result<(), LimitError> {
        either!(self.comment(comment))
    }

    fn doctype(&mut self, doctype: &Doctype<'_>) -> Result<(), LimitError> {
        either!(self.doctype(doctype))
    }

    fn instruction(&mut self, instruction: &Instruction<'_>) -> Result<(), LimitError> {
        either!(self.instruction(instruction))
    }

    fn end_of_file(&mut self, length: u64) -> Result<(), LimitError> {
        either!(self.end_of_file(length))
    }

    #[inline]
    fn allows_cdata(&self) -> bool {
        self.by_name.map_or_else(|| self.browser.allows_cdata(), |by_name| by_name.allows_cdata())
    }

    fn reset(&mut self) {
        either!(self.reset())
    }
}

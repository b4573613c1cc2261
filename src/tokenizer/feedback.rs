//! How the tokenizer learns what kind of text follows a start tag.

use super::event::{Comment, Doctype, EndTag, Instruction, StartTag, Text};
use super::limits::LimitError;
use super::state::State;

/// Which of HTML's two syntaxes a document is written in.
///
/// ```
/// use nomhtml::{Events, Options, Syntax};
///
/// // In HTML, `<title/>` stays open, and the rest is its text.
/// let count = |syntax| Events::new("<title/><p>x", Options { syntax, ..Options::default() }).count();
/// assert_eq!(count(Syntax::Html), 2);
/// assert_eq!(count(Syntax::Xhtml), 3);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Syntax {
    /// HTML, as a browser reads a page served as `text/html`.
    #[default]
    Html,
    /// XHTML, as in an EPUB: `/>` closes any element, a CDATA section is text, and the document has
    /// no quirks. The rest follows HTML's rules, so faulty markup is repaired and not refused.
    Xhtml,
}

/// Sees each token before the caller does, and decides how the tokenizer goes on.
///
/// Tokens come without their `position`. An error ends the parse, and that token is not delivered.
#[allow(unused_variables)]
pub trait Feedback {
    /// Sees a start tag, and says how to read what follows it. `key` is its [`name_key`].
    fn start_tag(&mut self, tag: &StartTag<'_>, key: u64) -> Result<State, LimitError>;

    /// Sees an end tag. `key` is its [`name_key`].
    #[inline]
    fn end_tag(&mut self, tag: &EndTag<'_>, key: u64) -> Result<(), LimitError> {
        Ok(())
    }

    /// Sees text, or the value of a raw reference. `has_nul` says whether it holds U+0000.
    #[inline]
    fn text(&mut self, text: &Text<'_>, has_nul: bool) -> Result<(), LimitError> {
        Ok(())
    }

    /// Sees a comment.
    fn comment(&mut self, comment: &Comment<'_>) -> Result<(), LimitError> {
        Ok(())
    }

    /// Sees a doctype.
    fn doctype(&mut self, doctype: &Doctype<'_>) -> Result<(), LimitError> {
        Ok(())
    }

    /// Sees a processing instruction.
    fn instruction(&mut self, instruction: &Instruction<'_>) -> Result<(), LimitError> {
        Ok(())
    }

    /// Sees the end of the input, which is `length` bytes long.
    fn end_of_file(&mut self, length: u64) -> Result<(), LimitError> {
        Ok(())
    }

    /// Whether `<![CDATA[` starts a section here, as in SVG and MathML, and not a bogus comment.
    /// All earlier text has been seen when this is asked.
    fn allows_cdata(&self) -> bool {
        false
    }

    /// Forgets the document.
    fn reset(&mut self) {}
}

/// A name's first eight bytes as a little-endian integer, padded with zeros. No name holds a zero
/// byte, so the key alone identifies a name of up to seven bytes.
///
/// ```
/// assert_eq!(nomhtml::tokenizer::name_key("br"), 0x7262);
/// ```
pub const fn name_key(name: &str) -> u64 {
    crate::scan::packed_bytewise(name.as_bytes())
}

/// Feedback in which the tag's name alone decides, as in Python's `html.parser`. It differs from a
/// browser in SVG, MathML and a few places where a tag is ignored.
#[derive(Clone, Copy, Debug, Default)]
pub struct ByName {
    /// Whether `<noscript>` starts raw text, as in a browser that runs scripts.
    pub scripting: bool,
    /// Whether `/>` closes any element, and `<![CDATA[` starts a section.
    pub syntax: Syntax,
}

impl Feedback for ByName {
    #[inline(always)]
    fn start_tag(&mut self, tag: &StartTag<'_>, key: u64) -> Result<State, LimitError> {
        // Comparing names is a run of unpredictable branches, and one look-up rules most out.
        Ok(if SPECIAL_KEYS[bucket(key)] == key { self.state_after(tag) } else { State::Data })
    }

    fn allows_cdata(&self) -> bool {
        self.syntax == Syntax::Xhtml
    }
}

impl ByName {
    #[inline(always)]
    fn state_after(self, tag: &StartTag<'_>) -> State {
        let is_closed = tag.self_closing && self.syntax == Syntax::Xhtml;
        if is_closed { State::Data } else { self.state_inside(&tag.name) }
    }

    fn state_inside(self, name: &str) -> State {
        match special(name) {
            Some((name, state)) if name != "noscript" || self.scripting => state,
            _ => State::Data,
        }
    }
}

/// The element with this name, if its content can be raw text.
#[inline(always)]
pub(super) fn special(name: &str) -> Option<(&'static str, State)> {
    SPECIAL.iter().copied().find(|(special, _)| *special == name)
}

const SPECIAL: [(&str, State); 10] = [
    ("script", State::ScriptData),
    ("style", State::Rawtext),
    ("title", State::Rcdata),
    ("noscript", State::Rawtext),
    ("iframe", State::Rawtext),
    ("textarea", State::Rcdata),
    ("xmp", State::Rawtext),
    ("noembed", State::Rawtext),
    ("noframes", State::Rawtext),
    ("plaintext", State::Plaintext),
];

static SPECIAL_KEYS: [u64; 32] = {
    let (mut keys, mut index) = ([0; 32], 0);
    while index < SPECIAL.len() {
        let key = name_key(SPECIAL[index].0);
        assert!(keys[bucket(key)] == 0, "two names share a bucket");
        keys[bucket(key)] = key;
        index += 1;
    }
    keys
};

#[inline(always)]
const fn bucket(key: u64) -> usize {
    ((key as u32).wrapping_mul(0x1132_D8FB) >> 27) as usize
}

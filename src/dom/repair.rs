//! A record of one repair.

use std::fmt;

use super::{NodeId, RepairKind};
use crate::tokenizer::{Position, Span};

/// One place where the tree is not what the markup spells out. It displays as a short sentence.
///
/// ```
/// use nomhtml::dom::{Document, Options};
///
/// let options = Options { repairs: true, ..Options::default() };
/// let document = Document::parse_with("<!doctype html>\n<div><span></div>", &options)?;
/// let repair = &document.repairs()[0];
/// assert_eq!(repair.to_string(), "<span> is not closed");
/// assert_eq!((repair.position.line, repair.position.column), (2, 12));
/// # Ok::<(), nomhtml::LimitError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repair {
    /// What was done.
    pub kind: RepairKind,
    /// The name of the tag or element concerned; `""` for text and doctypes.
    pub name: String,
    /// The token that made the repair necessary. It is empty at the end of the input.
    pub span: Span,
    /// Where `span` starts.
    pub position: Position,
    /// The element that was left unclosed or split, or the table that content was moved out of.
    pub node: Option<NodeId>,
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use RepairKind::*;
        let name = &self.name;
        match self.kind {
            MissingDoctype => write!(f, "there is no doctype, so the page is in quirks mode"),
            LegacyDoctype => write!(f, "the doctype is not <!DOCTYPE html>"),
            IgnoredDoctype => write!(f, "a doctype is ignored here"),
            IgnoredStartTag => write!(f, "<{name}> is ignored here"),
            IgnoredEndTag => write!(f, "stray </{name}> is ignored"),
            IgnoredText => write!(f, "characters are ignored here"),
            IgnoredSelfClosing => write!(f, "the slash does not close <{name}/>"),
            MisplacedStartTag => write!(f, "<{name}> does not belong here"),
            MissingStartTag => write!(f, "a start tag <{name}> is missing"),
            UnclosedElement => write!(f, "<{name}> is not closed"),
            MisnestedTag => write!(f, "<{name}> overlaps another element"),
            MovedOutOfTable if name.is_empty() => write!(f, "text is moved out of the table"),
            MovedOutOfTable => write!(f, "<{name}> is moved out of the table"),
            ContentAfterBody => write!(f, "content follows the end of the body"),
            OmittedStartTag => write!(f, "<{name}> is implied"),
            OmittedEndTag => write!(f, "</{name}> is implied"),
        }
    }
}

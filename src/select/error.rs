//! Why a selector was refused, and where.

use std::fmt;
use std::ops::Range;

/// A selector that is invalid, or that asks what a document alone cannot answer.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct SelectorError {
    kind: SelectorErrorKind,
    span: Range<usize>,
    column: usize,
    found: String,
}

/// What is wrong with a selector.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub enum SelectorErrorKind {
    /// A token that cannot stand here, as in `a > > b`.
    Unexpected,
    /// The selector stops short, as in `a >`.
    Unfinished,
    /// A pseudo-class or pseudo-element that CSS does not have, such as `:contains()`.
    UnknownPseudo,
    /// Valid CSS that we cannot match, such as `::before` or `:invalid`.
    Unsupported,
    /// A namespace prefix, which only a style sheet can declare.
    NamespacePrefix,
    /// More than 256 combinators in a row, or 75 brackets within one another.
    TooDeep,
}

impl SelectorError {
    pub(super) fn new(selector: &str, kind: SelectorErrorKind, span: Range<usize>) -> Self {
        Self {
            kind,
            column: selector[..span.start].chars().count() + 1,
            found: selector[span.clone()].to_owned(),
            span,
        }
    }

    /// What is wrong.
    pub fn kind(&self) -> SelectorErrorKind {
        self.kind
    }

    /// The bytes of the selector at fault. At the end of an unfinished one, the range is empty.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }
}

impl fmt::Display for SelectorError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { found, column, .. } = self;
        match self.kind {
            SelectorErrorKind::Unexpected => write!(out, "unexpected `{found}`"),
            SelectorErrorKind::Unfinished => write!(out, "the selector is unfinished"),
            SelectorErrorKind::UnknownPseudo => {
                write!(out, "unknown pseudo-class or pseudo-element `{found}`")
            }
            SelectorErrorKind::Unsupported => write!(out, "`{found}` is not supported"),
            SelectorErrorKind::NamespacePrefix => write!(out, "undeclared namespace prefix"),
            SelectorErrorKind::TooDeep => write!(out, "the selector nests too deeply"),
        }?;
        write!(out, " at column {column}")
    }
}

impl std::error::Error for SelectorError {}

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
    /// The name around a colon that is at fault, with that colon escaped.
    escaped: Option<String>,
}

/// What is wrong with a selector.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub enum SelectorErrorKind {
    /// A token that cannot stand here, as in `a > > b`.
    Unexpected,
    /// The selector stops short, as in `a >`.
    Unfinished,
    /// A pseudo-class or pseudo-element that CSS does not have, such as `:first`.
    UnknownPseudo,
    /// The text of a `:contains()` is not in quotes.
    UnquotedText,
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
            escaped: with_colon_escaped(selector, span.start),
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

/// `ix:nonFraction` and `md:flex` are names to HTML, but a name and a pseudo-class to CSS.
fn with_colon_escaped(selector: &str, colon: usize) -> Option<String> {
    let is_in_name = |it: char| it.is_alphanumeric() || matches!(it, '-' | '_');
    let before = selector[..colon].rsplit(|it| !is_in_name(it)).next()?;
    let rest = selector[colon..].strip_prefix(':')?;
    let after = rest.split(|it| !is_in_name(it)).next()?;
    let is_name = !before.is_empty() && !after.is_empty() && !rest[after.len()..].starts_with('(');
    is_name.then(|| format!("{before}\\:{after}"))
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
            SelectorErrorKind::UnquotedText => {
                write!(out, "`:contains()` takes its text in quotes")
            }
            SelectorErrorKind::Unsupported => write!(out, "`{found}` is not supported"),
            SelectorErrorKind::NamespacePrefix => write!(out, "undeclared namespace prefix"),
            SelectorErrorKind::TooDeep => write!(out, "the selector nests too deeply"),
        }?;
        write!(out, " at column {column}")?;
        match &self.escaped {
            Some(name) => write!(out, "; if the colon is part of a name, escape it: `{name}`"),
            None => Ok(()),
        }
    }
}

impl std::error::Error for SelectorError {}

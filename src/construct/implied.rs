//! The elements that a token opens or closes without being their tag.

use std::borrow::Cow;

use super::Namespace;
use crate::tokenizer::Span;

/// An element that a token opened or closed without being its tag.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Implied {
    /// What happened to the element.
    pub kind: ImpliedKind,
    /// Its name in lower case, as in events.
    pub name: Cow<'static, str>,
    /// Its namespace.
    pub namespace: Namespace,
}

/// What happened to an [`Implied`] element.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ImpliedKind {
    /// It was opened without a start tag, as `tbody` is by `<table><tr>`.
    Opened,
    /// It continues a formatting element that was closed early, as `b` does after `<p><b><p>`.
    Reopened,
    /// It was closed without its end tag.
    Closed,
}

/// What the latest token to imply anything implied.
#[derive(Clone, Debug, Default)]
pub(super) struct ImpliedLog {
    pub token: Span,
    pub elements: Vec<Implied>,
}

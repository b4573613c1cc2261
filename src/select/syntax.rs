//! The dialect of selectors that we ask the `selectors` crate to parse.

use std::collections::HashMap;
use std::fmt;

use cssparser::{CssStringWriter, ParseError, Parser, ToCss, match_ignore_ascii_case};
use precomputed_hash::PrecomputedHash;
use selectors::parser::{NonTSPseudoClass, SelectorParseErrorKind};

use super::error::SelectorErrorKind;
use super::pseudo::{self, PseudoClass};

/// Where a selector is written, which decides what it may contain.
#[derive(Clone, Copy)]
pub(crate) enum Dialect<'a> {
    /// A user's query. What we cannot answer is an error, even inside `:is()`.
    Query,
    /// A style sheet. What a browser accepts is valid, and matches nothing if we cannot answer it.
    Sheet(&'a Namespaces),
    /// Our own definitions and default styles, which may use the `:-internal-` pseudo-classes.
    BuiltIn(&'a Namespaces),
}

/// A sheet's `@namespace` rules: URLs by prefix, the default one under `None`.
pub(crate) type Namespaces = HashMap<Option<String>, String>;

const LONGEST_NAMESPACE: usize = 40;

type Parsed<T> = Result<T, ParseError<SelectorErrorKind>>;

impl Dialect<'_> {
    fn is_sheet(self) -> bool {
        !matches!(self, Dialect::Query)
    }

    fn namespace(self, prefix: Option<&str>) -> Option<Word> {
        let (Dialect::Sheet(namespaces) | Dialect::BuiltIn(namespaces)) = self else {
            return None;
        };
        let url = namespaces.get(&prefix.map(str::to_owned))?;
        // Each selector gets a copy, and no element is in a namespace with so long a name.
        Some(if url.len() > LONGEST_NAMESPACE { "?" } else { url }.into())
    }

    /// `stand_in` for something that browsers know and we cannot match, where that is allowed.
    fn unanswerable<T>(self, known: bool, stand_in: T) -> Parsed<T> {
        match (known, self.is_sheet()) {
            (true, true) => Ok(stand_in),
            (true, false) => Err(ParseError::custom(SelectorErrorKind::Unsupported)),
            (false, _) => Err(ParseError::custom(SelectorErrorKind::UnknownPseudo)),
        }
    }
}

impl<'i> selectors::Parser<'i> for Dialect<'_> {
    type Impl = Html;
    type Error = SelectorErrorKind;

    fn parse_nth_child_of(&self) -> bool {
        true
    }

    fn parse_is_and_where(&self) -> bool {
        true
    }

    fn parse_has(&self) -> bool {
        true
    }

    fn parse_parent_selector(&self) -> bool {
        true
    }

    fn parse_slotted(&self) -> bool {
        self.is_sheet()
    }

    fn parse_host(&self) -> bool {
        self.is_sheet()
    }

    fn parse_part(&self) -> bool {
        self.is_sheet()
    }

    fn allow_forgiving_selectors(&self) -> bool {
        self.is_sheet()
    }

    fn is_is_alias(&self, name: &str) -> bool {
        name.eq_ignore_ascii_case("-webkit-any")
    }

    fn default_namespace(&self) -> Option<Word> {
        self.namespace(None)
    }

    fn namespace_for_prefix(&self, prefix: &Word) -> Option<Word> {
        self.namespace(Some(&prefix.0))
    }

    fn parse_non_ts_pseudo_class(&self, name: &str) -> Parsed<PseudoClass> {
        let name = name.to_ascii_lowercase();
        let allowed = matches!(self, Dialect::BuiltIn(_)) || !name.starts_with("-internal-");
        match PseudoClass::named(&name).filter(|_| allowed) {
            Some(class) => Ok(class),
            None => self.unanswerable(pseudo::is_unanswerable(&name), PseudoClass::Never),
        }
    }

    fn parse_non_ts_functional_pseudo_class(
        &self,
        name: &str,
        input: &mut Parser<'i>,
        _after_part: bool,
    ) -> Parsed<PseudoClass> {
        match_ignore_ascii_case! { name,
            "lang" => Ok(PseudoClass::Lang(input.expect_ident()?.to_string())),
            "dir" => Ok(PseudoClass::Dir(input.expect_ident()?.to_string())),
            "contains" if !self.is_sheet() => match input.expect_string() {
                Ok(text) => Ok(PseudoClass::Contains(text.to_string())),
                Err(_) => Err(ParseError::custom(SelectorErrorKind::UnquotedText)),
            },
            "state" | "host-context" | "active-view-transition-type" => {
                input.expect_no_error_token()?;
                self.unanswerable(true, PseudoClass::Never)
            },
            _ => self.unanswerable(false, PseudoClass::Never),
        }
    }

    fn parse_pseudo_element(&self, name: &str) -> Parsed<PseudoElement> {
        let name = name.to_ascii_lowercase();
        self.unanswerable(pseudo::is_element(&name), PseudoElement(name))
    }

    fn parse_functional_pseudo_element(
        &self,
        name: &str,
        arguments: &mut Parser<'i>,
    ) -> Parsed<PseudoElement> {
        arguments.expect_no_error_token()?;
        let name = name.to_ascii_lowercase();
        self.unanswerable(pseudo::is_functional_element(&name), PseudoElement(name))
    }
}

impl From<SelectorParseErrorKind> for SelectorErrorKind {
    fn from(kind: SelectorParseErrorKind) -> Self {
        match kind {
            SelectorParseErrorKind::ExpectedNamespace => Self::NamespacePrefix,
            _ => Self::Unexpected,
        }
    }
}

/// The types that the parser builds its syntax tree from.
#[derive(Clone, Debug)]
pub(crate) struct Html;

impl selectors::SelectorImpl for Html {
    type ExtraMatchingData<'a> = ();
    type AttrValue = Word;
    type Identifier = Word;
    type LocalName = Word;
    type NamespaceUrl = Word;
    type NamespacePrefix = Word;
    type BorrowedNamespaceUrl = Word;
    type BorrowedLocalName = Word;
    type NonTSPseudoClass = PseudoClass;
    type PseudoElement = PseudoElement;
}

/// Any name or value in a selector.
#[derive(Clone, Debug, Default, Eq, PartialEq)]
pub(crate) struct Word(pub(super) Box<str>);

impl From<&str> for Word {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

/// A pseudo-element's name. None is in the tree, so the name only decides what may follow it.
#[derive(Clone, Eq, PartialEq)]
pub(crate) struct PseudoElement(pub(super) String);

impl selectors::parser::PseudoElement for PseudoElement {
    fn parses_as_element_backed(&self) -> bool {
        self.0.starts_with("-webkit-")
            || matches!(&*self.0, "details-content" | "file-selector-button" | "picker")
    }

    fn accepts_state_pseudo_classes(&self) -> bool {
        self.parses_as_element_backed()
            || matches!(&*self.0, "scroll-button" | "scroll-marker" | "selection")
    }

    fn is_before_or_after(&self) -> bool {
        matches!(&*self.0, "before" | "after")
    }

    fn valid_after_before_or_after(&self) -> bool {
        self.0 == "marker"
    }

    fn valid_after_slotted(&self) -> bool {
        true
    }
}

impl NonTSPseudoClass for PseudoClass {
    fn is_active_or_hover(&self) -> bool {
        false
    }

    fn is_user_action_state(&self) -> bool {
        *self == PseudoClass::Never
    }
}

// The crate demands the rest for its own matcher and serialiser, and we call neither.

impl PrecomputedHash for Word {
    fn precomputed_hash(&self) -> u32 {
        0
    }
}

impl ToCss for Word {
    fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
        fmt::Write::write_str(&mut CssStringWriter::new(out), &self.0)
    }
}

impl ToCss for PseudoClass {
    fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
        write!(out, ":{self:?}")
    }
}

impl ToCss for PseudoElement {
    fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
        write!(out, "::{}", self.0)
    }
}

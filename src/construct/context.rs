//! The element inside which a fragment is parsed.

use std::convert::Infallible;
use std::str::FromStr;

use super::{Namespace, QuirksMode, Tag};
use crate::tokenizer::State;

/// The element inside which a fragment is parsed, as when setting its `innerHTML`.
///
/// It can be read from a name such as `td`, `svg path` or `math mi`.
///
/// ```
/// use nomhtml::construct::{Context, Namespace};
///
/// assert_eq!(Context::from("svg path"), Context::new(Namespace::Svg, "path"));
/// assert_eq!(Context::from("TD"), Context::new(Namespace::Html, "td"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Context {
    /// The element's namespace.
    pub namespace: Namespace,
    /// The element's name, in ASCII lower case.
    pub name: String,
    /// The element's `encoding` attribute, which matters on MathML's `annotation-xml`.
    pub encoding: Option<String>,
    /// Whether the element has a `form` among its ancestors.
    pub in_form: bool,
    /// The mode of the element's document.
    pub quirks_mode: QuirksMode,
}

impl Context {
    /// An element without attributes or ancestors, in a document without quirks.
    pub fn new(namespace: Namespace, name: &str) -> Self {
        Self {
            namespace,
            name: name.to_ascii_lowercase(),
            encoding: None,
            in_form: false,
            quirks_mode: QuirksMode::NoQuirks,
        }
    }

    /// The state in which the tokenizer must start.
    ///
    /// Spec: `#html-fragment-parsing-algorithm`.
    pub fn initial_state(&self, scripting: bool) -> State {
        match self.html_tag() {
            Tag::Title | Tag::Textarea => State::Rcdata,
            Tag::Style | Tag::Xmp | Tag::Iframe | Tag::Noembed | Tag::Noframes => State::Rawtext,
            Tag::Noscript if scripting => State::Rawtext,
            Tag::Script => State::ScriptData,
            Tag::Plaintext => State::Plaintext,
            _ => State::Data,
        }
    }

    pub(super) fn html_tag(&self) -> Tag {
        match self.namespace {
            Namespace::Html => Tag::from_name(&self.name),
            Namespace::Svg | Namespace::MathMl => Tag::Other,
        }
    }
}

impl From<&str> for Context {
    fn from(name: &str) -> Self {
        let name = name.trim().to_ascii_lowercase();
        match name.split_once(' ') {
            Some(("svg", name)) => Self::new(Namespace::Svg, name.trim_start()),
            Some(("math", name)) => Self::new(Namespace::MathMl, name.trim_start()),
            _ => Self::new(Namespace::Html, &name),
        }
    }
}

impl FromStr for Context {
    type Err = Infallible;

    fn from_str(name: &str) -> Result<Self, Infallible> {
        Ok(name.into())
    }
}

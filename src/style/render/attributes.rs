//! What an element's attributes say about how it shows.

use foldhash::HashMap;

use super::inline::{Declared, InlineStyles};
use crate::dom::{Element, Namespace, QuirksMode};

/// Attributes past either of these are worth remembering.
const MANY_ATTRIBUTES: usize = 32;
const LONG_VALUES: usize = 1024;

/// The steps of work that it takes to look at an attribute, and to parse a byte of CSS.
const ATTRIBUTE_WORK: u64 = 4;
const CSS_WORK: u64 = 16;

/// What was made of elements' attributes. The parser can reopen one formatting element in every
/// paragraph, so attributes that are costly to read are read once for all its copies.
#[derive(Clone, Debug)]
pub(crate) struct Memo<T> {
    /// Made only when needed, as a walk is made for each link's text.
    known: Option<HashMap<usize, T>>,
}

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self { known: None }
    }
}

impl<T: Clone> Memo<T> {
    /// What `read` makes of the attributes of `element`. It also says how many bytes it parsed.
    #[inline(always)]
    pub fn get(&mut self, element: Element<'_>, read: impl FnOnce() -> (T, usize)) -> T {
        if let Some(made) = self.known.as_ref().and_then(|it| it.get(&element.attributes_key())) {
            return made.clone();
        }
        let (made, parsed) = read();
        if parsed > LONG_VALUES || element.attributes().len() > MANY_ATTRIBUTES {
            self.known.get_or_insert_default().insert(element.attributes_key(), made.clone());
        }
        made
    }
}

/// What an element's attributes say about how it shows.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stated {
    /// Hidden, unless a `display` says otherwise.
    pub is_hidden: bool,
    /// `hidden=until-found`, which hides the content whatever `display` is.
    pub is_until_found: bool,
    pub style: Declared,
}

/// Reads what is [`Stated`].
#[derive(Clone, Debug, Default)]
pub(super) struct AttributeReader<'d> {
    elements: Memo<Option<Stated>>,
    styles: InlineStyles<'d, Declared>,
    /// The steps of work done so far.
    pub work: u64,
}

impl<'d> AttributeReader<'d> {
    /// `None` if the attributes say nothing.
    #[inline(always)]
    pub fn of(&mut self, element: Element<'d>) -> Option<Stated> {
        match element.attributes().len() {
            0 => None,
            _ => self.read(element),
        }
    }

    #[inline]
    fn read(&mut self, element: Element<'d>) -> Option<Stated> {
        self.elements.get(element, || {
            let (mut stated, mut parsed) = (None::<Stated>, 0);
            self.work += ATTRIBUTE_WORK * element.attributes().len() as u64;
            for attribute in element.attributes() {
                match (attribute.name, element.namespace()) {
                    ("style", _) => {
                        parsed = attribute.value.len();
                        self.work += CSS_WORK * parsed as u64;
                        let quirks = element.document().quirks_mode() == QuirksMode::Quirks;
                        if let Some(style) = self.styles.read(attribute.value, quirks) {
                            stated.get_or_insert_default().style = style;
                        }
                    }
                    ("hidden", Namespace::Html)
                        if attribute.value.eq_ignore_ascii_case("until-found") =>
                    {
                        stated.get_or_insert_default().is_until_found = true;
                    }
                    ("hidden" | "popover", Namespace::Html) => {
                        stated.get_or_insert_default().is_hidden = true;
                    }
                    ("display", Namespace::Svg) if attribute.value == "none" => {
                        stated.get_or_insert_default().is_hidden = true;
                    }
                    _ => {}
                }
            }
            (stated, parsed)
        })
    }
}

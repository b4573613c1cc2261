//! What an element's attributes say about how it shows.

use foldhash::HashMap;

use super::inline_style::InlineStyle;
use crate::dom::{Element, Namespace};

/// Attributes past either of these are worth remembering.
const MANY_ATTRIBUTES: usize = 32;
const LONG_STYLE: usize = 1024;

/// What an element's attributes say about how it shows.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Hints {
    /// Hidden, unless a `display` says otherwise.
    pub is_hidden: bool,
    /// `hidden=until-found`, which hides the content whatever `display` is.
    pub is_until_found: bool,
    pub style: InlineStyle,
}

/// Reads [`Hints`]. The parser can reopen one formatting element in every paragraph, so attributes
/// that are costly to read are read once for all its copies.
#[derive(Debug, Default)]
pub(super) struct HintReader {
    /// Made only when needed, as a reader is made for each link's text.
    known: Option<HashMap<usize, Option<Hints>>>,
}

impl HintReader {
    /// `None` if the attributes say nothing.
    #[inline(always)]
    pub fn of(&mut self, element: Element<'_>) -> Option<Hints> {
        match element.attributes().len() {
            0 => None,
            _ => self.read(element),
        }
    }

    fn read(&mut self, element: Element<'_>) -> Option<Hints> {
        let key = element.attributes_key();
        if let Some(&hints) = self.known.as_ref().and_then(|known| known.get(&key)) {
            return hints;
        }
        let mut is_costly = element.attributes().len() > MANY_ATTRIBUTES;
        let mut hints: Option<Hints> = None;
        for attribute in element.attributes() {
            match (attribute.name, element.namespace()) {
                ("style", _) => {
                    is_costly |= attribute.value.len() > LONG_STYLE;
                    if let Some(style) = InlineStyle::parse(attribute.value) {
                        hints.get_or_insert_default().style = style;
                    }
                }
                ("hidden", Namespace::Html)
                    if attribute.value.eq_ignore_ascii_case("until-found") =>
                {
                    hints.get_or_insert_default().is_until_found = true;
                }
                ("hidden" | "popover", Namespace::Html) => {
                    hints.get_or_insert_default().is_hidden = true;
                }
                ("display", Namespace::Svg) if attribute.value == "none" => {
                    hints.get_or_insert_default().is_hidden = true;
                }
                _ => {}
            }
        }
        if is_costly {
            self.known.get_or_insert_default().insert(key, hints);
        }
        hints
    }
}

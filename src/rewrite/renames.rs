//! The renamed elements whose end tags are still to come.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::tree::Serial;
use crate::tokenizer::Event;

/// A formatting element that is closed without its tag is reopened, and its tag may still come.
/// This many such elements are remembered.
const LAPSED: usize = 256;

#[derive(Default)]
pub(super) struct Renames {
    names: HashMap<Serial, Rename>,
    lapsed: VecDeque<Serial>,
    /// Those of `html` and `body`.
    outermost: Vec<Rename>,
}

struct Rename {
    old: Box<str>,
    new: Box<str>,
    has_lapsed: bool,
}

impl Renames {
    pub fn is_empty(&self) -> bool {
        self.names.is_empty() && self.outermost.is_empty()
    }

    pub fn add(&mut self, element: Serial, old: &str, new: &str) {
        let rename = Rename { old: old.into(), new: new.into(), has_lapsed: false };
        match old {
            "html" | "body" if self.outermost.len() < 2 => self.outermost.push(rename),
            _ => _ = self.names.insert(element, rename),
        }
    }

    /// Learns that `event` closed these elements. Returns its new name, if it is the end tag of a
    /// renamed one.
    pub fn close(&mut self, event: &Event<'_>, closed: &[Serial]) -> Option<Box<str>> {
        // These two end tags close nothing, since more content may follow them.
        let is_end = |rename: &&Rename| is_end_tag_of(event, &rename.old);
        let mut name = self.outermost.iter().find(is_end).map(|rename| rename.new.clone());
        for element in closed {
            match self.names.get_mut(element) {
                Some(rename) if is_end_tag_of(event, &rename.old) => {
                    name = self.names.remove(element).map(|rename| rename.new);
                }
                Some(rename) if !rename.has_lapsed => {
                    rename.has_lapsed = true;
                    self.lapsed.push_back(*element);
                }
                _ => {}
            }
        }
        for element in self.lapsed.drain(..self.lapsed.len().saturating_sub(LAPSED)) {
            self.names.remove(&element);
        }
        name
    }
}

/// Whether `event` is an end tag for an element of this name. That of any heading ends any other.
pub(super) fn is_end_tag_of(event: &Event<'_>, name: &str) -> bool {
    let is_heading = |name: &str| matches!(name.as_bytes(), [b'h', b'1'..=b'6']);
    matches!(event, Event::EndTag(tag) if tag.name == name || (is_heading(&tag.name) && is_heading(name)))
}

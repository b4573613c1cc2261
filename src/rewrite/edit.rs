//! What the closure can do with an event.

use std::fmt;

use super::changes::{AttributeChange, Changes, Insertion, Side};
use super::tree::Tree;
use crate::stream::Context;
use crate::tokenizer::Event;

/// Changes to the current event. They are written when the closure returns; one that cannot be
/// written safely makes the [`Rewriter`](super::Rewriter) fail with a [`Refusal`](super::Refusal).
pub struct Edit<'a> {
    pub(super) changes: &'a mut Changes,
    pub(super) tree: &'a Tree,
    pub(super) event: &'a Event<'a>,
}

impl<'a> Edit<'a> {
    /// The elements that are open in the page as it came, once this event has been read.
    #[inline]
    pub fn context(&self) -> Context<'a> {
        Context::of(&self.tree.builder, self.event.span())
    }

    /// Gives a start tag this attribute. The value of one that it has is replaced where it stands.
    #[inline]
    pub fn set_attribute(&mut self, name: &str, value: &str) {
        let (name, value) = (self.changes.store(name), Some(self.changes.store(value)));
        self.changes.attributes.push(AttributeChange { name, value, is_present: false });
    }

    /// Takes an attribute from a start tag, with any duplicates that it hides.
    pub fn remove_attribute(&mut self, name: &str) {
        let name = self.changes.store(name);
        self.changes.attributes.push(AttributeChange { name, value: None, is_present: false });
    }

    /// Renames a tag. For a start tag, the end tag that closes its element is renamed too.
    pub fn rename(&mut self, name: &str) {
        self.changes.name = Some(self.changes.store(name));
    }

    /// Replaces a text. It is escaped for its place, so it stays text.
    pub fn replace_text(&mut self, text: &str) {
        self.changes.replacement = Some(self.changes.store(text));
    }

    /// Drops the event. For a start tag, that is the element with its content and its end tag, whose
    /// events the closure does not see.
    pub fn remove(&mut self) {
        (self.changes.is_touched, self.changes.removes) = (true, true);
    }

    /// Inserts text before the event. It is escaped for its place, so it stays text.
    pub fn insert_before(&mut self, text: &str) {
        self.insert(Side::Before, false, text);
    }

    /// Inserts text after the event, which for a start tag is at the start of the element's content.
    pub fn insert_after(&mut self, text: &str) {
        self.insert(Side::After, false, text);
    }

    /// Inserts markup before the event. It is not escaped, so it must be markup that you trust.
    pub fn insert_html_before(&mut self, html: &str) {
        self.insert(Side::Before, true, html);
    }

    /// Inserts markup after the event. It is not escaped, so it must be markup that you trust.
    pub fn insert_html_after(&mut self, html: &str) {
        self.insert(Side::After, true, html);
    }

    fn insert(&mut self, side: Side, is_html: bool, content: &str) {
        let content = self.changes.store(content);
        self.changes.insertions.push(Insertion { side, is_html, content });
    }
}

impl fmt::Debug for Edit<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Edit").field("changes", &self.changes).finish_non_exhaustive()
    }
}

//! Closing elements.
//!
//! Where the standard generates implied end tags and then pops up to an element, only the popping
//! is done here: each element popped is reported for whether its end tag was optional.

use super::category::Category;
use super::list::Id;
use super::mode::Mode;
use super::{ImpliedKind, RepairKind, Tag, TreeBuilder, TreeSink};

impl<Sink: TreeSink> TreeBuilder<Sink> {
    /// Takes an element off the stack: for its own end tag, unless there is a `repair`.
    #[inline(always)]
    pub(super) fn remove(&mut self, element: Id, repair: Option<RepairKind>) {
        if repair.is_some() {
            self.imply(ImpliedKind::Closed, element);
        }
        let node = self.open.remove(element).node;
        self.sink.close(node, repair, self.span);
    }

    /// The repair that it is to close an element without its end tag.
    #[inline(always)]
    pub(super) fn implied_end(&self, element: Id) -> Option<RepairKind> {
        let is_optional = self.open[element].is(Category::OptionalEndTag);
        Some(if is_optional { RepairKind::OmittedEndTag } else { RepairKind::UnclosedElement })
    }

    /// Pops the current node for its end tag.
    #[inline(always)]
    pub(super) fn pop(&mut self) {
        self.remove(self.open.top(), None);
    }

    /// Pops the current node without its end tag.
    pub(super) fn pop_implied(&mut self) {
        self.remove(self.open.top(), self.implied_end(self.open.top()));
    }

    /// Pops until `element` is the current node.
    #[inline(always)]
    pub(super) fn pop_above(&mut self, element: Id) {
        while self.open.top() != element {
            self.pop_implied();
        }
    }

    /// Pops up to and including `element`, for its end tag.
    #[inline(always)]
    pub(super) fn close(&mut self, element: Id) {
        self.pop_above(element);
        self.pop();
    }

    /// Pops up to and including `element`, without its end tag.
    pub(super) fn close_implied(&mut self, element: Id) {
        self.pop_above(self.open.below(element));
    }

    /// Acts on an end tag: closes the element found for it or, if there is none, ignores it. Says
    /// whether there was one.
    #[inline(always)]
    pub(super) fn close_found(&mut self, element: Option<Id>, name: &str) -> bool {
        match element {
            Some(element) => self.close(element),
            None => self.repair(RepairKind::IgnoredEndTag, name),
        }
        element.is_some()
    }

    /// [`close_found`](Self::close_found) for the element with this tag in the `scope`.
    #[inline(always)]
    pub(super) fn close_in_scope(&mut self, tag: Tag, scope: Category) -> bool {
        let element = self.open.find(tag, scope);
        self.close_found(element, tag.as_str())
    }

    /// If there is an element with this tag in the `scope`, closes it without its end tag. Says
    /// whether there was one.
    #[inline(always)]
    pub(super) fn close_implied_in_scope(&mut self, tag: Tag, scope: Category) -> bool {
        let element = self.open.find(tag, scope);
        element.inspect(|&element| self.close_implied(element)).is_some()
    }

    /// Spec: `#close-a-p-element`, if there is one in button scope.
    #[inline(always)]
    pub(super) fn close_p(&mut self) {
        self.close_implied_in_scope(Tag::P, Category::ButtonScope);
    }

    /// Spec: `#generate-implied-end-tags`.
    pub(super) fn generate_implied_end_tags(&mut self, except: Option<Tag>) {
        while self.open.current().is(Category::ImpliedEndTag)
            && Some(self.open.current().tag) != except
        {
            self.pop_implied();
        }
    }

    /// Spec: `#stop-parsing`.
    pub(super) fn stop_parsing(&mut self) {
        // `</body>` and `</html>` close nothing, but the mode tells that they were there.
        let with_end_tag: &[Tag] = match self.mode {
            Mode::AfterBody => &[Tag::Body],
            Mode::AfterAfterBody | Mode::AfterAfterFrameset => &[Tag::Body, Tag::Html],
            _ => &[],
        };
        while self.open.top() != Id::NONE {
            if with_end_tag.contains(&self.open.current().tag) {
                self.pop();
            } else {
                self.pop_implied();
            }
        }
    }
}

//! Formatting elements: opening them, reopening them, and the adoption agency that closes them.

use super::category::Category;
use super::list::Id;
use super::{ImpliedKind, Place, RepairKind, Tag, TreeBuilder, TreeSink};

/// How many blocks one end tag can split a formatting element around.
const OUTER_LOOP_LIMIT: usize = 8;

/// How many of the formatting elements between it and each block are kept open.
const INNER_LOOP_LIMIT: usize = 3;

impl<Sink: TreeSink> TreeBuilder<Sink> {
    /// Its attributes are those last [set aside](super::formatting::ActiveFormatting::set_aside).
    ///
    /// Spec: `#push-onto-the-list-of-active-formatting-elements`.
    #[inline(always)]
    pub(super) fn add_formatting_element(&mut self, element: Id, tag: Tag) {
        let entry = self.formatting.push(self.open[element].node, element, tag);
        self.open[element].formatting = entry;
        if let Some(surplus) = self.formatting.surplus(entry) {
            self.deactivate(surplus);
        }
    }

    /// Where the element of an entry is on the stack, if it is open.
    #[inline(always)]
    pub(super) fn open_element_of(&self, entry: Id) -> Option<Id> {
        Some(self.formatting[entry].element).filter(|&id| self.open[id].formatting == entry)
    }

    /// Removes an entry from the list of active formatting elements.
    #[inline(always)]
    pub(super) fn deactivate(&mut self, entry: Id) {
        if let Some(element) = self.open_element_of(entry) {
            self.open[element].formatting = Id::NONE;
        }
        self.formatting.remove(entry);
    }

    /// Spec: `#clear-the-list-of-active-formatting-elements-up-to-the-last-marker`.
    #[inline]
    pub(super) fn clear_formatting_to_last_marker(&mut self) {
        while self.formatting.is_after_last_marker(self.formatting.last()) {
            self.deactivate(self.formatting.last());
        }
        self.formatting.pop_marker();
    }

    /// Spec: `#reconstruct-the-active-formatting-elements`.
    #[inline(always)]
    pub(super) fn reconstruct_formatting(&mut self) {
        if self.awaits_reopening(self.formatting.last()) {
            self.reopen_formatting();
        }
    }

    #[inline(always)]
    pub(super) fn awaits_reopening(&self, entry: Id) -> bool {
        // `Id::NONE` passes for open, so the first test is predictable and nearly always decides.
        self.open_element_of(entry).is_none() && self.formatting.is_after_last_marker(entry)
    }

    #[cold]
    fn reopen_formatting(&mut self) {
        let mut entry = self.formatting.last();
        while self.awaits_reopening(self.formatting.before(entry)) {
            entry = self.formatting.before(entry);
        }
        while entry != Id::NONE {
            let tag = self.formatting[entry].tag;
            let place = self.appropriate_place(self.open.top(), tag.as_str());
            let node = self.sink.clone_element(self.formatting[entry].node, self.span);
            self.sink.move_node(place, node);
            let element = self.open.push(node, tag, "");
            self.imply(ImpliedKind::Reopened, element);
            self.open[element].formatting = entry;
            (self.formatting[entry].node, self.formatting[entry].element) = (node, element);
            entry = self.formatting.after(entry);
        }
    }

    /// Closes the last formatting element with this tag, and says whether it could.
    ///
    /// Spec: `#adoption-agency-algorithm`.
    pub(super) fn adoption_agency(&mut self, tag: Tag, closer: Option<RepairKind>) -> bool {
        let current = self.open.current();
        if current.tag == tag && current.formatting == Id::NONE {
            self.remove(self.open.top(), closer);
            return false;
        }
        for round in 0..OUTER_LOOP_LIMIT {
            let Some(entry) = self.formatting.find(tag) else {
                self.any_other_end_tag(tag, tag.as_str());
                return round > 0;
            };
            let Some(element) = self.open_element_of(entry) else {
                self.repair(RepairKind::IgnoredEndTag, tag.as_str());
                self.formatting.remove(entry);
                break;
            };
            if self.open.within(element, Category::Scope).is_none() {
                if closer.is_none() {
                    self.repair(RepairKind::IgnoredEndTag, tag.as_str());
                }
                return round > 0;
            }
            let Some(furthest_block) = self.open.furthest_block(element) else {
                self.pop_above(element);
                self.remove(element, closer);
                self.formatting.remove(entry);
                break;
            };
            if round == 0 {
                let node = Some(self.open[element].node);
                self.sink.repair(RepairKind::MisnestedTag, tag.as_str(), node, self.span);
            }
            self.split_around(element, furthest_block);
        }
        true
    }

    /// Turns `<b>1<i>2<p>3` into `<b>1<i>2</i></b><i><p><b>3`: the body of the outer loop.
    #[cold]
    fn split_around(&mut self, formatting_element: Id, furthest_block: Id) {
        let common_ancestor = self.open.below(formatting_element);
        let mut bookmark = None;
        let mut last_node = self.open[furthest_block].node;

        let mut element = self.open.below(furthest_block);
        let mut counter = 0;
        while element != formatting_element {
            let next = self.open.below(element);
            counter += 1;
            match self.open[element].formatting.found() {
                Some(entry) if counter <= INNER_LOOP_LIMIT => {
                    let clone = self.replace_with_clone(element);
                    bookmark.get_or_insert(entry);
                    self.sink.move_node(Place::Inside(clone), last_node);
                    last_node = clone;
                }
                entry => {
                    if let Some(entry) = entry {
                        self.deactivate(entry);
                    }
                    if self.open[element].tag == Tag::Option {
                        self.sink.split_option(self.open[element].node, self.span);
                    }
                    self.remove(element, self.implied_end(element));
                }
            }
            element = next;
        }

        let name = self.open[self.open.above(formatting_element)].tag.as_str();
        let place = self.appropriate_place(common_ancestor, name);
        self.sink.move_node(place, last_node);

        let block = self.open[furthest_block].node;
        let clone = self.replace_with_clone(formatting_element);
        self.sink.move_children(block, clone);
        self.sink.move_node(Place::Inside(block), clone);

        if let Some(bookmark) = bookmark {
            self.formatting.move_after(self.open[formatting_element].formatting, bookmark);
        }
        self.open.move_above(formatting_element, furthest_block);
    }

    /// Puts a clone in the place of a formatting element, on the stack and in the list.
    fn replace_with_clone(&mut self, element: Id) -> Sink::Node {
        let element = &mut self.open[element];
        self.sink.close(element.node, None, self.span);
        element.node = self.sink.clone_element(element.node, self.span);
        self.formatting[element.formatting].node = element.node;
        element.node
    }
}

//! Creating and inserting nodes.
//!
//! Spec: `#creating-and-inserting-nodes`.

use super::category::Category;
use super::content::Content;
use super::list::Id;
use super::mode::Mode;
use super::token::CommentLike;
use super::{ImpliedKind, Namespace, NewElement, Place, RepairKind, Tag, TreeBuilder, TreeSink};
use crate::tokenizer::{StartTag, State, Syntax};

impl<'a> NewElement<'a> {
    #[inline(always)]
    pub(super) fn written(namespace: Namespace, tag: Tag, token: &'a StartTag<'a>) -> Self {
        Self { namespace, tag, name: &token.name, attributes: Some(&token.attributes) }
    }

    #[inline]
    pub(super) fn implied(tag: Tag) -> Self {
        Self { namespace: Namespace::Html, tag, name: tag.as_str(), attributes: None }
    }
}

impl<Sink: TreeSink> TreeBuilder<Sink> {
    /// Where a node meant for `target` goes. `name` is the node's, to report a move with.
    ///
    /// Spec: `#appropriate-place-for-inserting-a-node`.
    #[inline(always)]
    pub(super) fn appropriate_place(&mut self, target: Id, name: &str) -> Place<Sink::Node> {
        if !Sink::BUILDS_NODES {
            Place::Inside(Sink::Node::default())
        } else if self.foster_parenting && self.open[target].is(Category::TableStructure) {
            self.foster_place(name)
        } else {
            Place::Inside(self.open[target].node)
        }
    }

    /// Spec: `#foster-parent`.
    #[cold]
    fn foster_place(&mut self, name: &str) -> Place<Sink::Node> {
        let holder = self.open.topmost_in(Category::TableScope);
        let holder = self.open[holder];
        let table = (holder.tag == Tag::Table).then_some(holder.node);
        self.sink.repair(RepairKind::MovedOutOfTable, name, table, self.span);
        table.map_or(Place::Inside(holder.node), Place::Before)
    }

    #[inline(always)]
    fn create(&mut self, element: NewElement<'_>) -> Sink::Node {
        let place = self.appropriate_place(self.open.top(), element.name);
        self.sink.insert_element(place, element, self.span)
    }

    /// Spec: `#insert-an-html-element`.
    #[inline(never)]
    pub(super) fn insert(&mut self, tag: Tag, token: &StartTag<'_>) -> Id {
        match (token.self_closing, self.syntax) {
            (false, _) => {}
            (true, Syntax::Html) => self.repair(RepairKind::IgnoredSelfClosing, &token.name),
            (true, Syntax::Xhtml) => self.closes_itself = true,
        }
        let node = self.create(NewElement::written(Namespace::Html, tag, token));
        self.open.push(node, tag, &token.name)
    }

    /// Inserts an HTML element for a start tag that is not there.
    pub(super) fn insert_implied(&mut self, tag: Tag, repair: RepairKind) -> Id {
        self.repair(repair, tag.as_str());
        let node = self.create(NewElement::implied(tag));
        let element = self.open.push(node, tag, "");
        self.imply(ImpliedKind::Opened, element);
        element
    }

    /// Inserts an HTML element and immediately pops it.
    #[inline]
    pub(super) fn insert_void(&mut self, tag: Tag, token: &StartTag<'_>) {
        self.insert_closed(NewElement::written(Namespace::Html, tag, token));
    }

    #[inline]
    pub(super) fn insert_closed(&mut self, element: NewElement<'_>) {
        let node = self.create(element);
        self.sink.close(node, None, self.span);
    }

    /// Spec: `#insert-a-foreign-element`.
    pub(super) fn insert_foreign(&mut self, namespace: Namespace, tag: Tag, token: &StartTag<'_>) {
        let element = NewElement::written(namespace, tag, token);
        if token.self_closing {
            return self.insert_closed(element);
        }
        let node = self.create(element);
        let content = Content::of(namespace, tag, || token.attributes.get("encoding"));
        let number = self.open.number(tag, &token.name);
        self.open.push_foreign(node, namespace, (tag, number), content);
    }

    /// Inserts an element whose content the tokenizer is to read in `state`.
    ///
    /// Spec: `#generic-raw-text-element-parsing-algorithm`.
    pub(super) fn insert_text_element(&mut self, tag: Tag, token: &StartTag<'_>, state: State) {
        self.insert(tag, token);
        (self.tokenizer_state, self.latest_start_tag) = (state, self.span);
        self.enter_raw_text();
    }

    pub(super) fn enter_raw_text(&mut self) {
        self.original_mode = std::mem::replace(&mut self.mode, Mode::Text);
    }

    /// Spec: `#insert-a-character`.
    #[inline(always)]
    pub(super) fn insert_text(&mut self, text: &str) {
        let place = self.appropriate_place(self.open.top(), "");
        self.sink.insert_text(place, text, self.span);
    }

    /// Spec: `#insert-a-comment`.
    pub(super) fn insert_comment(&mut self, comment: CommentLike<'_>) {
        self.insert_comment_in(self.open.current().node, comment);
    }

    pub(super) fn insert_comment_in(&mut self, parent: Sink::Node, comment: CommentLike<'_>) {
        let place = Place::Inside(parent);
        match comment {
            CommentLike::Comment(comment) => self.sink.insert_comment(place, comment),
            CommentLike::Instruction(instruction) => {
                self.sink.insert_instruction(place, instruction)
            }
        }
    }
}

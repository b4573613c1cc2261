//! Shortcuts for the outline that every document has: its doctype, `html`, `head` and `body`.
//!
//! Those three go in the nest like any other element, with the mode following them, so a small
//! document may never need the real stack. Once anything is on that stack, all of these decline.

use crate::construct::Tag::{Body, Head, Html};
use crate::construct::mode::Mode::{self, *};
use crate::construct::nest::Level;
use crate::construct::situation::{NO_KEY, Situation};
use crate::construct::token::Token;
use crate::construct::{Namespace, NewElement, Place, RepairKind, Tag, TreeBuilder, TreeSink};
use crate::tokenizer::{Doctype, Span, StartTag, State, Syntax};

impl<Sink: TreeSink> TreeBuilder<Sink> {
    #[inline(always)]
    fn is_outline_in_nest(&self) -> bool {
        self.open.depth() == 0 && self.implied.is_none() && !self.is_near_limits()
    }

    /// The initial mode reads no stack, so nothing has to be made ready for it.
    pub(in crate::construct) fn doctype_shortcut(&mut self, doctype: &Doctype<'_>) -> bool {
        let is_first = self.mode == Initial;
        if is_first {
            let _done = self.initial(Token::Doctype(doctype));
        }
        is_first
    }

    /// Opens and closes what the start tag implies of the outline, and then tries to insert its
    /// element. If it declines, the rules go on from the mode that it has reached.
    #[inline(always)]
    pub(in crate::construct) fn outline_start_tag_shortcut(
        &mut self,
        tag: Tag,
        token: &StartTag<'_>,
        key: u64,
    ) -> Option<State> {
        let is_outline = matches!(tag, Html | Head | Body);
        if !self.is_outline_in_nest() || token.self_closing && is_outline {
            return None;
        }
        if self.advance_outline(Token::Start(tag, token)) {
            return Some(State::Data);
        }
        self.start_tag_shortcut(token, key)
    }

    /// The same for text that has no U+0000.
    #[inline(always)]
    pub(in crate::construct) fn outline_text_shortcut(&mut self, text: &str) -> bool {
        if !self.is_outline_in_nest() {
            return false;
        }
        match (text.trim_ascii_start().len(), self.mode) {
            (0, Initial | BeforeHtml | BeforeHead) => true,
            (0, AfterHead | AfterBody | AfterAfterBody) => {
                self.sink.insert_text(Place::Inside(self.open.nest.top().node), text, self.span);
                true
            }
            (1.., _)
                if !text.as_bytes()[0].is_ascii_whitespace() && self.syntax == Syntax::Html =>
            {
                !self.advance_outline(Token::Characters(text)) && self.text_shortcut(text)
            }
            _ => false,
        }
    }

    /// Goes through the modes before the body, as far as a start tag or text takes them. Says
    /// whether the token was the start tag of one of the three elements, and so is done with.
    #[inline(always)]
    fn advance_outline(&mut self, token: Token<'_>) -> bool {
        let tag = if let Token::Start(tag, _) = token { tag } else { Tag::Other };
        if self.mode == Initial {
            let _reprocess = self.initial(token);
        }
        if self.mode == BeforeHtml && self.open_in_outline(Html, token)
            || self.mode == BeforeHead && tag != Html && self.open_in_outline(Head, token)
        {
            return true;
        }
        if tag.belongs_in_head() || matches!(tag, Html | Head | Tag::Noscript | Tag::Frameset) {
            return false;
        }
        if self.is_innermost(Head) {
            self.close_head(Some(RepairKind::OmittedEndTag));
        }
        self.mode == AfterHead && self.open_in_outline(Body, token)
    }

    /// Opens `element`, and says whether the token is its start tag.
    #[inline(always)]
    fn open_in_outline(&mut self, element: Tag, token: Token<'_>) -> bool {
        let (new, is_written) = match token {
            Token::Start(tag, token) if tag == element => {
                (NewElement::written(Namespace::Html, element, token), true)
            }
            _ => {
                self.repair(RepairKind::OmittedStartTag, element.as_str());
                (NewElement::implied(element), false)
            }
        };
        let parent = if element == Html { self.sink.document() } else { self.open.nest.top().node };
        let node = self.sink.insert_element(Place::Inside(parent), new, self.span);
        let place;
        (self.mode, place) = match element {
            Html => (BeforeHead, Situation::ELSEWHERE),
            Head => {
                self.head = Some(node);
                (InHead, Situation::IN_HEAD)
            }
            _ => {
                self.frameset_ok = !is_written;
                (InBody, Situation::IN_BODY)
            }
        };
        let situation = place | self.flags();
        self.open.nest.push(Level { key: NO_KEY, name: element as u32, situation, node }, true);
        is_written
    }

    /// Whether the innermost element is the outline's `element`. SVG can have an `html` too.
    #[inline(always)]
    pub(super) fn is_innermost(&self, element: Tag) -> bool {
        let level = self.open.nest.top();
        level.name == element as u32 && !level.situation.has_any(Situation::IN_SVG)
    }

    #[inline(always)]
    fn close_head(&mut self, repair: Option<RepairKind>) {
        self.mode = AfterHead;
        self.pop_nest(repair);
    }

    /// Acts on an end tag while the innermost element is one of the outline.
    #[inline(always)]
    pub(super) fn outline_end_tag_shortcut(&mut self, name: &str) -> bool {
        match (name, self.mode) {
            ("head", InHead) => self.close_head(None),
            ("body", InBody) => self.leave_body(AfterBody),
            ("html", AfterBody) => self.leave_body(AfterAfterBody),
            _ => return false,
        }
        true
    }

    /// The body stays open, but any content that follows is for the rules.
    #[inline(always)]
    fn leave_body(&mut self, mode: Mode) {
        self.mode = mode;
        let body = Level { situation: Situation::ELSEWHERE, ..*self.open.nest.top() };
        self.open.nest.pop();
        self.open.nest.push(body, true);
    }

    /// Closes `body` and `html`, if nothing else is open.
    pub(in crate::construct) fn end_of_file_shortcut(&mut self, end: Span) -> bool {
        let is_plain = self.is_outline_in_nest() && self.is_innermost(Body);
        if is_plain {
            self.sink.end_input(std::mem::replace(&mut self.span, end), None);
            self.pop_nest((self.mode == InBody).then_some(RepairKind::OmittedEndTag));
            self.pop_nest((self.mode != AfterAfterBody).then_some(RepairKind::OmittedEndTag));
        }
        is_plain
    }
}

//! The modes in and around the head, and the one for raw text.

use super::Token::{self, *};
use super::{Mode, Step};
use crate::construct::Tag::*;
use crate::construct::list::Id;
use crate::construct::{RepairKind, Tag, TreeBuilder, TreeSink};
use crate::tokenizer::{State, Syntax};

impl Tag {
    /// Whether later modes process this start tag by the rules for "in head".
    #[inline(always)]
    pub(in crate::construct) fn belongs_in_head(self) -> bool {
        matches!(
            self,
            Base | Basefont | Bgsound | Link | Meta | Noframes | Script | Style | Template | Title
        )
    }
}

impl<Sink: TreeSink> TreeBuilder<Sink> {
    /// Spec: `#the-before-head-insertion-mode`.
    pub(super) fn before_head(&mut self, token: Token<'_>) -> Step {
        match token {
            Space(_) => {}
            Comment(comment) => self.insert_comment(comment),
            Doctype(_) => self.ignore(token),
            Start(Html, _) => return self.in_body(token),
            Start(Head, token) => {
                let head = self.insert(Head, token);
                self.enter_head(head);
            }
            End(tag, _) if !matches!(tag, Head | Body | Html | Br) => self.ignore(token),
            _ => {
                let head = self.insert_implied(Head, RepairKind::OmittedStartTag);
                self.enter_head(head);
                return Step::Reprocess;
            }
        }
        Step::Done
    }

    fn enter_head(&mut self, head: Id) {
        self.head = Some(self.open[head].node);
        self.mode = Mode::InHead;
    }

    /// Spec: `#parsing-main-inhead`.
    pub(super) fn in_head(&mut self, token: Token<'_>) -> Step {
        match token {
            Space(space) => self.insert_text(space),
            Comment(comment) => self.insert_comment(comment),
            Doctype(_) | Start(Head, _) => self.ignore(token),
            Start(Html, _) => return self.in_body(token),
            Start(tag @ (Base | Basefont | Bgsound | Link | Meta), token) => {
                self.insert_void(tag, token)
            }
            Start(Title, token) => self.insert_text_element(Title, token, State::Rcdata),
            Start(Noscript, token) if !self.scripting => {
                self.insert(Noscript, token);
                self.mode = Mode::InHeadNoscript;
            }
            Start(tag @ (Noscript | Noframes | Style), token) => {
                self.insert_text_element(tag, token, State::Rawtext);
            }
            Start(Script, token) => self.insert_text_element(Script, token, State::ScriptData),
            End(Head, _) => {
                self.pop();
                self.mode = Mode::AfterHead;
            }
            Start(Template, token) => self.open_template(token),
            End(Template, _) if self.open.contains(Template) => {
                self.close(self.open.topmost(Template));
                self.leave_template();
            }
            End(tag, _) if !matches!(tag, Body | Html | Br) => self.ignore(token),
            _ => {
                self.pop_implied();
                return self.reprocess_in(Mode::AfterHead);
            }
        }
        Step::Done
    }

    /// Spec: `#parsing-main-inheadnoscript`.
    pub(super) fn in_head_noscript(&mut self, token: Token<'_>) -> Step {
        match token {
            Doctype(_) | Start(Head | Noscript, _) => self.ignore(token),
            Start(Html, _) => return self.in_body(token),
            End(Noscript, _) => {
                self.pop();
                self.mode = Mode::InHead;
            }
            Space(_)
            | Comment(_)
            | Start(Basefont | Bgsound | Link | Meta | Noframes | Style, _) => {
                return self.in_head(token);
            }
            End(tag, _) if tag != Br => self.ignore(token),
            _ => {
                self.pop_implied();
                return self.reprocess_in(Mode::InHead);
            }
        }
        Step::Done
    }

    /// Spec: `#the-after-head-insertion-mode`.
    pub(super) fn after_head(&mut self, token: Token<'_>) -> Step {
        match token {
            Space(space) => self.insert_text(space),
            Comment(comment) => self.insert_comment(comment),
            Doctype(_) | Start(Head, _) => self.ignore(token),
            Start(Html, _) => return self.in_body(token),
            Start(Body, token) => {
                self.insert(Body, token);
                self.frameset_ok = false;
                self.mode = Mode::InBody;
            }
            Start(Frameset, token) => {
                self.insert(Frameset, token);
                self.mode = Mode::InFrameset;
            }
            Start(tag, _) if tag.belongs_in_head() => {
                self.repair(RepairKind::MisplacedStartTag, tag.as_str());
                let head = self.open.push(self.head.unwrap_or_default(), Head, "");
                let step = self.in_head(token);
                self.open.remove(head);
                return step;
            }
            End(Template, _) => return self.in_head(token),
            End(tag, _) if !matches!(tag, Body | Html | Br) => self.ignore(token),
            _ => {
                self.insert_implied(Body, RepairKind::OmittedStartTag);
                self.frameset_ok = true;
                return self.reprocess_in(Mode::InBody);
            }
        }
        Step::Done
    }

    /// Spec: `#parsing-main-incdata`.
    #[inline(always)]
    pub(super) fn in_text(&mut self, token: Token<'_>) -> Step {
        match token {
            Characters(text) if self.syntax == Syntax::Xhtml => {
                self.insert_without_cdata_marks(text)
            }
            Space(text) | Characters(text) => self.insert_text(text),
            End(..) => {
                self.pop();
                self.mode = self.original_mode;
            }
            // In raw text, the only other token is the end of the file.
            _ => {
                self.pop_implied();
                return self.reprocess_in(self.original_mode);
            }
        }
        Step::Done
    }

    /// In XHTML, a CDATA section counts in raw text too, as in `<style><![CDATA[ a > b {} ]]>`.
    #[cold]
    fn insert_without_cdata_marks(&mut self, mut text: &str) {
        while !text.is_empty() {
            let (before, rest) = text.split_once("<![CDATA[").unwrap_or((text, ""));
            let (section, after) = rest.split_once("]]>").unwrap_or((rest, ""));
            for piece in [before, section].into_iter().filter(|piece| !piece.is_empty()) {
                self.insert_text(piece);
            }
            text = after;
        }
    }
}

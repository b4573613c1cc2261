//! The modes before the head and after the body.

use super::Token::{self, *};
use super::{Mode, Step};
use crate::construct::Tag::{Body, Br, Head, Html};
use crate::construct::{
    ImpliedKind, Namespace, NewElement, QuirksMode, RepairKind, TreeBuilder, TreeSink,
};
use crate::tokenizer::Syntax;

/// Whether `text` is all or a part of the `]>` that ends a doctype's own declarations.
fn is_end_of_subset(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b']' | b'>') || byte.is_ascii_whitespace())
}

impl<Sink: TreeSink> TreeBuilder<Sink> {
    /// Spec: `#the-initial-insertion-mode`.
    pub(in crate::construct) fn initial(&mut self, token: Token<'_>) -> Step {
        match token {
            Space(_) => {}
            Comment(comment) => self.insert_comment_in(self.sink.document(), comment),
            Doctype(doctype) if self.syntax == Syntax::Xhtml => {
                self.sink.append_doctype(doctype);
                self.mode = Mode::BeforeHtml;
            }
            _ if self.syntax == Syntax::Xhtml => return self.reprocess_in(Mode::BeforeHtml),
            Doctype(doctype) => {
                let is_current = doctype.name.as_deref() == Some("html")
                    && doctype.public_id.is_none()
                    && matches!(doctype.system_id.as_deref(), None | Some("about:legacy-compat"));
                if !is_current {
                    self.repair(RepairKind::LegacyDoctype, "");
                }
                self.sink.append_doctype(doctype);
                self.set_quirks_mode(QuirksMode::of(doctype));
                self.mode = Mode::BeforeHtml;
            }
            _ => {
                self.repair(RepairKind::MissingDoctype, "");
                self.set_quirks_mode(QuirksMode::Quirks);
                return self.reprocess_in(Mode::BeforeHtml);
            }
        }
        Step::Done
    }

    fn set_quirks_mode(&mut self, mode: QuirksMode) {
        self.quirks_mode = mode;
        self.sink.set_quirks_mode(mode);
    }

    /// Spec: `#the-before-html-insertion-mode`.
    pub(super) fn before_html(&mut self, token: Token<'_>) -> Step {
        match token {
            Doctype(_) => self.ignore(token),
            Comment(comment) => self.insert_comment_in(self.sink.document(), comment),
            Space(_) => {}
            // `<!DOCTYPE html [<!ENTITY a "b">]>` ends at its first `>`, which leaves this over.
            Characters(text) if self.syntax == Syntax::Xhtml && is_end_of_subset(text) => {}
            Start(Html, token) => {
                self.insert_root(NewElement::written(Namespace::Html, Html, token));
                self.mode = Mode::BeforeHead;
            }
            End(tag, _) if !matches!(tag, Head | Body | Html | Br) => self.ignore(token),
            _ => {
                self.repair(RepairKind::OmittedStartTag, Html.as_str());
                let root = self.insert_root(NewElement::implied(Html));
                self.imply(ImpliedKind::Opened, root);
                return self.reprocess_in(Mode::BeforeHead);
            }
        }
        Step::Done
    }

    /// Spec: `#parsing-main-afterbody`.
    pub(super) fn after_body(&mut self, token: Token<'_>) -> Step {
        match token {
            Space(_) | Start(Html, _) => return self.in_body(token),
            Comment(comment) => self.insert_comment_in(self.open[self.open.root()].node, comment),
            Doctype(_) => self.ignore(token),
            End(Html, _) if self.is_fragment() => self.ignore(token),
            End(Html, _) => self.mode = Mode::AfterAfterBody,
            Eof => self.stop_parsing(),
            _ => return self.return_to_body(),
        }
        Step::Done
    }

    /// Spec: `#the-after-after-body-insertion-mode`.
    pub(super) fn after_after_body(&mut self, token: Token<'_>) -> Step {
        match token {
            Comment(comment) => self.insert_comment_in(self.sink.document(), comment),
            Doctype(_) | Space(_) | Start(Html, _) => return self.in_body(token),
            Eof => self.stop_parsing(),
            _ => return self.return_to_body(),
        }
        Step::Done
    }

    fn return_to_body(&mut self) -> Step {
        self.repair(RepairKind::ContentAfterBody, "");
        self.reprocess_in(Mode::InBody)
    }
}

//! The "in body" mode, but for its end tags.
//!
//! Spec: `#parsing-main-inbody`.

use super::Token::{self, *};
use super::{Mode, Step};
use crate::construct::Tag::*;
use crate::construct::category::Category::{self, Scope};
use crate::construct::{Namespace, NewElement, QuirksMode, RepairKind, Tag, TreeBuilder, TreeSink};
use crate::tokenizer::{StartTag, State};

impl<Sink: TreeSink> TreeBuilder<Sink> {
    #[inline]
    pub(super) fn in_body(&mut self, token: Token<'_>) -> Step {
        match token {
            Null | Doctype(_) => self.ignore(token),
            Space(text) | Characters(text) => {
                self.reconstruct_formatting();
                self.insert_body_text(text);
            }
            Comment(comment) => self.insert_comment(comment),
            Start(tag, token) => self.start_tag_in_body(tag, token),
            End(tag, name) => return self.end_tag_in_body(tag, name),
            Eof if self.template_modes.is_empty() => self.stop_parsing(),
            Eof => return self.in_template(token),
        }
        Step::Done
    }

    #[inline(always)]
    pub(super) fn insert_body_text(&mut self, text: &str) {
        self.insert_text(text);
        if self.frameset_ok {
            self.frameset_ok = text.trim_ascii_start().is_empty();
        }
    }

    fn start_tag_in_body(&mut self, tag: Tag, token: &StartTag<'_>) {
        match tag {
            Html => self.repeated_html(token),
            _ if tag.belongs_in_head() => {
                let _done = self.in_head(Start(tag, token));
            }
            Body => self.repeated_body(token),
            Frameset => self.frameset_in_body(token),
            _ if tag.is(Category::Block) => {
                self.close_p();
                self.insert(tag, token);
            }
            H1 | H2 | H3 | H4 | H5 | H6 => {
                self.close_p();
                if self.open.current().is(Category::Heading) {
                    self.pop_implied();
                }
                self.insert(tag, token);
            }
            Pre | Listing => {
                self.close_p();
                self.insert(tag, token);
                self.ignores_line_feed = true;
                self.frameset_ok = false;
            }
            Form if self.is_form_forbidden() => self.ignore(Start(tag, token)),
            Form => {
                self.close_p();
                self.insert_form(token);
            }
            Li | Dd | Dt => {
                self.frameset_ok = false;
                let item = self.open.topmost_in(Category::ListItemSearchEnd);
                if matches!((tag, self.open[item].tag), (Li, Li) | (Dd | Dt, Dd | Dt)) {
                    self.close_implied(item);
                }
                self.close_p();
                self.insert(tag, token);
            }
            Plaintext => {
                self.close_p();
                self.insert(tag, token);
                self.tokenizer_state = State::Plaintext;
            }
            Button => {
                self.close_implied_in_scope(Button, Scope);
                self.insert_inline(tag, token);
                self.frameset_ok = false;
            }
            _ if tag.is(Category::Formatting) => {
                if tag == A && self.formatting.find(A).is_some() {
                    self.close_previous_link();
                }
                self.reconstruct_formatting();
                if tag == Nobr && self.open.find(Nobr, Scope).is_some() {
                    self.adoption_agency(Nobr, Some(RepairKind::UnclosedElement));
                    self.reconstruct_formatting();
                }
                let element = self.insert(tag, token);
                self.formatting.set_aside(tag, token);
                self.add_formatting_element(element, tag);
            }
            Applet | Marquee | Object => {
                self.insert_inline(tag, token);
                self.formatting.push_marker();
                self.frameset_ok = false;
            }
            Table => {
                if self.quirks_mode != QuirksMode::Quirks {
                    self.close_p();
                }
                self.insert(tag, token);
                self.frameset_ok = false;
                self.mode = Mode::InTable;
            }
            _ if tag.is(Category::VoidInline) => {
                self.reconstruct_formatting();
                self.insert_void(tag, token);
                self.frameset_ok = false;
            }
            Input | Select if self.context_tag == Select => self.ignore(Start(tag, token)),
            Input => {
                self.close_implied_in_scope(Select, Scope);
                self.reconstruct_formatting();
                self.insert_void(tag, token);
                self.frameset_ok = self.frameset_ok && is_hidden_input(token);
            }
            Param | Source | Track => self.insert_void(tag, token),
            Hr => {
                self.close_p();
                if self.open.find(Select, Scope).is_some() {
                    self.generate_implied_end_tags(None);
                }
                self.insert_void(tag, token);
                self.frameset_ok = false;
            }
            Image => {
                self.repair(RepairKind::MisplacedStartTag, &token.name);
                self.reconstruct_formatting();
                let attributes = Some(&token.attributes);
                self.insert_closed(NewElement { attributes, ..NewElement::implied(Img) });
                self.frameset_ok = false;
            }
            Textarea => {
                self.insert_text_element(tag, token, State::Rcdata);
                self.ignores_line_feed = true;
                self.frameset_ok = false;
            }
            Xmp => {
                self.close_p();
                self.reconstruct_formatting();
                self.frameset_ok = false;
                self.insert_text_element(tag, token, State::Rawtext);
            }
            Iframe => {
                self.frameset_ok = false;
                self.insert_text_element(tag, token, State::Rawtext);
            }
            Noembed => self.insert_text_element(tag, token, State::Rawtext),
            Noscript if self.scripting => self.insert_text_element(tag, token, State::Rawtext),
            Select => {
                if !self.close_implied_in_scope(Select, Scope) {
                    self.insert_inline(tag, token);
                    self.frameset_ok = false;
                }
            }
            Option | Optgroup => {
                if self.open.find(Select, Scope).is_some() {
                    self.generate_implied_end_tags((tag == Option).then_some(Optgroup));
                } else if self.open.current().tag == Option {
                    self.pop_implied();
                }
                self.insert_inline(tag, token);
            }
            Rb | Rtc | Rp | Rt => {
                if self.open.find(Ruby, Scope).is_some() {
                    self.generate_implied_end_tags(matches!(tag, Rp | Rt).then_some(Rtc));
                }
                self.insert(tag, token);
            }
            Math | Svg => {
                self.reconstruct_formatting();
                let namespace = if tag == Svg { Namespace::Svg } else { Namespace::MathMl };
                self.insert_foreign(namespace, tag, token);
            }
            Caption | Col | Colgroup | Frame | Head | Tbody | Td | Tfoot | Th | Thead | Tr => {
                self.ignore(Start(tag, token));
            }
            _ => self.insert_inline(tag, token),
        }
    }

    fn insert_inline(&mut self, tag: Tag, token: &StartTag<'_>) {
        self.reconstruct_formatting();
        self.insert(tag, token);
    }

    #[cold]
    fn repeated_html(&mut self, token: &StartTag<'_>) {
        self.ignore(Start(Html, token));
        if !self.open.contains(Template) {
            self.sink.add_missing_attributes(self.open[self.open.root()].node, &token.attributes);
        }
    }

    #[cold]
    fn repeated_body(&mut self, token: &StartTag<'_>) {
        self.ignore(Start(Body, token));
        if self.open.contains(Body) && !self.open.contains(Template) {
            self.frameset_ok = false;
            let body = self.open[self.open.topmost(Body)].node;
            self.sink.add_missing_attributes(body, &token.attributes);
        }
    }

    #[cold]
    fn frameset_in_body(&mut self, token: &StartTag<'_>) {
        let Some(body) = self.open.topmost(Body).found().filter(|_| self.frameset_ok) else {
            return self.ignore(Start(Frameset, token));
        };
        self.repair(RepairKind::MisplacedStartTag, &token.name);
        self.sink.detach(self.open[body].node);
        self.close_implied(body);
        self.insert(Frameset, token);
        self.mode = Mode::InFrameset;
    }

    /// Whether what is parsed is a template's contents.
    pub(super) fn is_in_template(&self) -> bool {
        self.open.contains(Template) || self.context_tag == Template
    }

    /// Outside templates, forms do not nest.
    pub(super) fn is_form_forbidden(&self) -> bool {
        self.form.is_some() && !self.is_in_template()
    }

    pub(super) fn insert_form(&mut self, token: &StartTag<'_>) {
        let form = self.insert(Form, token);
        if !self.is_in_template() {
            self.form = Some(form);
        }
    }

    /// Links do not nest, even where the adoption agency cannot reach the first.
    #[cold]
    fn close_previous_link(&mut self) {
        let unclosed = Some(RepairKind::UnclosedElement);
        if !self.adoption_agency(A, unclosed)
            && let Some(entry) = self.formatting.find(A)
        {
            if let Some(link) = self.open_element_of(entry) {
                self.remove(link, unclosed);
            }
            self.formatting.remove(entry);
        }
    }
}

pub(super) fn is_hidden_input(token: &StartTag<'_>) -> bool {
    token.attributes.get("type").is_some_and(|kind| kind.eq_ignore_ascii_case("hidden"))
}

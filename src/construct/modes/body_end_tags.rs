//! End tags in the "in body" mode.
//!
//! Spec: `#parsing-main-inbody`.

use super::Token::End;
use super::{Mode, Step};
use crate::construct::Tag::*;
use crate::construct::category::Category::{self, ButtonScope, ListItemScope, Scope};
use crate::construct::{Namespace, NewElement, RepairKind, Tag, TreeBuilder, TreeSink};

impl<Sink: TreeSink> TreeBuilder<Sink> {
    pub(super) fn end_tag_in_body(&mut self, tag: Tag, name: &str) -> Step {
        match tag {
            Template => return self.in_head(End(tag, name)),
            Body | Html if self.open.find(Body, Scope).is_none() => self.ignore(End(tag, name)),
            Body => self.mode = Mode::AfterBody,
            Html => {
                let body = Some(self.open[self.open.topmost(Body)].node);
                self.sink.repair(RepairKind::OmittedEndTag, Body.as_str(), body, self.span);
                return self.reprocess_in(Mode::AfterBody);
            }
            Address | Article | Aside | Blockquote | Button | Center | Dd | Details | Dialog
            | Dir | Div | Dl | Dt | Fieldset | Figcaption | Figure | Footer | Header | Hgroup
            | Listing | Main | Menu | Nav | Ol | Pre | Search | Section | Select | Summary | Ul => {
                self.close_in_scope(tag, Scope);
            }
            Form if self.is_in_template() => {
                self.close_in_scope(Form, Scope);
            }
            Form => self.close_pointed_form(),
            P => {
                let p = self.open.find(P, ButtonScope);
                let p = p.unwrap_or_else(|| self.insert_implied(P, RepairKind::MissingStartTag));
                self.close(p);
            }
            Li => {
                self.close_in_scope(Li, ListItemScope);
            }
            H1 | H2 | H3 | H4 | H5 | H6 => {
                let heading = self.open.topmost_in(Category::Heading);
                match self.open.within(heading, Scope) {
                    Some(heading) if self.open[heading].tag == tag => self.close(heading),
                    Some(heading) => self.close_implied(heading),
                    None => self.ignore(End(tag, name)),
                }
            }
            _ if tag.is(Category::Formatting) => {
                self.adoption_agency(tag, None);
            }
            Applet | Marquee | Object => {
                if self.close_in_scope(tag, Scope) {
                    self.clear_formatting_to_last_marker();
                }
            }
            Br => {
                self.repair(RepairKind::MissingStartTag, name);
                self.reconstruct_formatting();
                self.insert_closed(NewElement::implied(Br));
                self.frameset_ok = false;
            }
            _ => self.any_other_end_tag(tag, name),
        }
        Step::Done
    }

    /// Closes the topmost element of this name, unless a special element is above it.
    #[inline]
    pub(in crate::construct) fn any_other_end_tag(&mut self, tag: Tag, name: &str) {
        let element = self.open.topmost_named(Namespace::Html, tag, name);
        let element = self.open.within(element, Category::Special);
        self.close_found(element, name);
    }

    /// Closes the form of the form element pointer, and leaves open what is open inside it.
    fn close_pointed_form(&mut self) {
        let pointer = self.form.take();
        match self.open.find(Form, Scope).filter(|&form| Some(form) == pointer) {
            Some(form) => {
                self.generate_implied_end_tags(None);
                if form != self.open.top() {
                    let node = Some(self.open[form].node);
                    self.sink.repair(RepairKind::MisnestedTag, Form.as_str(), node, self.span);
                }
                self.remove(form, None);
            }
            None => self.repair(RepairKind::IgnoredEndTag, Form.as_str()),
        }
    }
}

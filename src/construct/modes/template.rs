//! The mode at the start of a template, where the first tag decides what it holds.

use super::Token::{self, *};
use super::{Mode, Step};
use crate::construct::Tag::*;
use crate::construct::{TreeBuilder, TreeSink};
use crate::tokenizer::StartTag;

impl<Sink: TreeSink> TreeBuilder<Sink> {
    /// Spec: `#parsing-main-intemplate`.
    pub(super) fn in_template(&mut self, token: Token<'_>) -> Step {
        match token {
            Space(_) | Characters(_) | Null | Comment(_) | Doctype(_) => {
                return self.in_body(token);
            }
            Start(tag, _) if tag.belongs_in_head() => return self.in_head(token),
            End(Template, _) => return self.in_head(token),
            Start(tag, _) => {
                let mode = match tag {
                    Caption | Colgroup | Tbody | Tfoot | Thead => Mode::InTable,
                    Col => Mode::InColumnGroup,
                    Tr => Mode::InTableBody,
                    Td | Th => Mode::InRow,
                    _ => Mode::InBody,
                };
                self.template_modes.pop();
                self.template_modes.push(mode);
                return self.reprocess_in(mode);
            }
            End(..) => self.ignore(token),
            Eof if !self.open.contains(Template) => self.stop_parsing(),
            Eof => {
                self.close_implied(self.open.topmost(Template));
                self.leave_template();
                return Step::Reprocess;
            }
        }
        Step::Done
    }

    pub(super) fn open_template(&mut self, token: &StartTag<'_>) {
        self.formatting.push_marker();
        self.frameset_ok = false;
        self.mode = Mode::InTemplate;
        self.template_modes.push(Mode::InTemplate);
        self.insert(Template, token);
    }

    /// What follows the closing of a template.
    pub(super) fn leave_template(&mut self) {
        self.clear_formatting_to_last_marker();
        self.template_modes.pop();
        self.reset_insertion_mode();
    }
}

//! The modes for the structure of a table.

use super::Token::{self, *};
use super::body::is_hidden_input;
use super::{Mode, Step};
use crate::construct::RepairKind::{MisplacedStartTag, MissingStartTag, OmittedStartTag};
use crate::construct::Tag::*;
use crate::construct::category::Category::{TableScope, TableStructure};
use crate::construct::{Tag, TreeBuilder, TreeSink};

impl<Sink: TreeSink> TreeBuilder<Sink> {
    /// Spec: `#parsing-main-intable`.
    pub(super) fn in_table(&mut self, token: Token<'_>) -> Step {
        let current = self.open.current();
        match token {
            // As in Chromium, text directly in a template is not table text.
            Space(_) | Characters(_) | Null if current.is(TableStructure) => {
                self.original_mode = std::mem::replace(&mut self.mode, Mode::InTableText);
                return self.in_table_text(token);
            }
            Comment(comment) => self.insert_comment(comment),
            Doctype(_) => self.ignore(token),
            Start(Caption, token) => {
                self.clear_stack_back_to([Table]);
                self.formatting.push_marker();
                self.insert(Caption, token);
                self.mode = Mode::InCaption;
            }
            Start(Colgroup, token) => {
                self.clear_stack_back_to([Table]);
                self.insert(Colgroup, token);
                self.mode = Mode::InColumnGroup;
            }
            Start(Col, _) => {
                self.clear_stack_back_to([Table]);
                self.insert_implied(Colgroup, OmittedStartTag);
                return self.reprocess_in(Mode::InColumnGroup);
            }
            Start(tag @ (Tbody | Tfoot | Thead), token) => {
                self.clear_stack_back_to([Table]);
                self.insert(tag, token);
                self.mode = Mode::InTableBody;
            }
            Start(Td | Th | Tr, _) => {
                self.clear_stack_back_to([Table]);
                self.insert_implied(Tbody, OmittedStartTag);
                return self.reprocess_in(Mode::InTableBody);
            }
            Start(Table, _) => {
                if self.close_implied_in_scope(Table, TableScope) {
                    self.reset_insertion_mode();
                    return Step::Reprocess;
                }
                self.ignore(token);
            }
            End(Table, _) => {
                if self.close_in_scope(Table, TableScope) {
                    self.reset_insertion_mode();
                }
            }
            End(
                Body | Caption | Col | Colgroup | Html | Tbody | Td | Tfoot | Th | Thead | Tr,
                _,
            ) => {
                self.ignore(token);
            }
            Start(Style | Script | Template, _) | End(Template, _) => return self.in_head(token),
            Start(Input, token) if is_hidden_input(token) => {
                self.repair(MisplacedStartTag, &token.name);
                self.insert_void(Input, token);
            }
            Start(Form, _) if self.is_form_forbidden() => self.ignore(token),
            Start(Form, token) => {
                self.repair(MisplacedStartTag, &token.name);
                self.insert_form(token);
                self.pop();
            }
            Eof => return self.in_body(token),
            _ => return self.foster_parent(token),
        }
        Step::Done
    }

    /// Processes a token as in the body, putting before the table what may not stand in it.
    pub(super) fn foster_parent(&mut self, token: Token<'_>) -> Step {
        self.foster_parenting = true;
        let step = self.in_body(token);
        self.foster_parenting = false;
        step
    }

    /// Pops until the current node has one of these tags, or is a `template` or the root.
    ///
    /// Spec: `#clear-the-stack-back-to-a-table-context` and the two like it.
    #[inline(always)]
    fn clear_stack_back_to<const N: usize>(&mut self, tags: [Tag; N]) {
        let is_context = |tag| tags.contains(&tag) || matches!(tag, Template | Html);
        while !is_context(self.open.current().tag) {
            self.pop_implied();
        }
    }

    /// Spec: `#parsing-main-incolgroup`.
    pub(super) fn in_column_group(&mut self, token: Token<'_>) -> Step {
        match token {
            Space(space) => self.insert_text(space),
            Comment(comment) => self.insert_comment(comment),
            Doctype(_) | End(Col, _) => self.ignore(token),
            Start(Html, _) | Eof => return self.in_body(token),
            Start(Col, token) => self.insert_void(Col, token),
            Start(Template, _) | End(Template, _) => return self.in_head(token),
            _ if self.open.current().tag != Colgroup => self.ignore_all_but_space(token),
            End(Colgroup, _) => {
                self.pop();
                self.mode = Mode::InTable;
            }
            _ => {
                self.pop_implied();
                return self.reprocess_in(Mode::InTable);
            }
        }
        Step::Done
    }

    /// Spec: `#parsing-main-intbody`.
    pub(super) fn in_table_body(&mut self, token: Token<'_>) -> Step {
        const SECTIONS: [Tag; 3] = [Tbody, Tfoot, Thead];
        match token {
            Start(Tr, token) => {
                self.clear_stack_back_to(SECTIONS);
                self.insert(Tr, token);
                self.mode = Mode::InRow;
            }
            Start(Th | Td, _) => {
                self.clear_stack_back_to(SECTIONS);
                self.insert_implied(Tr, MissingStartTag);
                return self.reprocess_in(Mode::InRow);
            }
            End(tag @ (Tbody | Tfoot | Thead), _) => {
                if self.close_in_scope(tag, TableScope) {
                    self.mode = Mode::InTable;
                }
            }
            Start(Caption | Col | Colgroup | Tbody | Tfoot | Thead, _) | End(Table, _) => {
                if let Some(section) = self.open.within(self.open.topmost_of(SECTIONS), TableScope)
                {
                    self.close_implied(section);
                    return self.reprocess_in(Mode::InTable);
                }
                self.ignore(token);
            }
            End(Body | Caption | Col | Colgroup | Html | Td | Th | Tr, _) => self.ignore(token),
            _ => return self.in_table(token),
        }
        Step::Done
    }

    /// Spec: `#parsing-main-intr`.
    pub(super) fn in_row(&mut self, token: Token<'_>) -> Step {
        match token {
            Start(tag @ (Th | Td), token) => {
                self.clear_stack_back_to([Tr]);
                self.insert(tag, token);
                self.mode = Mode::InCell;
                self.formatting.push_marker();
            }
            End(Tr, _) => {
                if self.close_in_scope(Tr, TableScope) {
                    self.mode = Mode::InTableBody;
                }
            }
            End(tag @ (Tbody | Tfoot | Thead), _) if self.open.find(tag, TableScope).is_none() => {
                self.ignore(token);
            }
            Start(Caption | Col | Colgroup | Tbody | Tfoot | Thead | Tr, _)
            | End(Table | Tbody | Tfoot | Thead, _) => {
                if self.close_implied_in_scope(Tr, TableScope) {
                    return self.reprocess_in(Mode::InTableBody);
                }
                self.ignore(token);
            }
            End(Body | Caption | Col | Colgroup | Html | Td | Th, _) => self.ignore(token),
            _ => return self.in_table(token),
        }
        Step::Done
    }
}

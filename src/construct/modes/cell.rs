//! The modes for the parts of a table that hold content.

use super::Token::{self, *};
use super::{Mode, Step};
use crate::construct::Tag::*;
use crate::construct::category::Category::TableScope;
use crate::construct::{TreeBuilder, TreeSink};

impl<Sink: TreeSink> TreeBuilder<Sink> {
    /// Spec: `#parsing-main-incaption`.
    pub(super) fn in_caption(&mut self, token: Token<'_>) -> Step {
        match token {
            End(Caption, _) => {
                if self.close_in_scope(Caption, TableScope) {
                    self.clear_formatting_to_last_marker();
                    self.mode = Mode::InTable;
                }
            }
            Start(Caption | Col | Colgroup | Tbody | Td | Tfoot | Th | Thead | Tr, _)
            | End(Table, _) => {
                if self.close_implied_in_scope(Caption, TableScope) {
                    self.clear_formatting_to_last_marker();
                    return self.reprocess_in(Mode::InTable);
                }
                self.ignore(token);
            }
            End(Body | Col | Colgroup | Html | Tbody | Td | Tfoot | Th | Thead | Tr, _) => {
                self.ignore(token)
            }
            _ => return self.in_body(token),
        }
        Step::Done
    }

    /// Spec: `#parsing-main-intd`.
    pub(super) fn in_cell(&mut self, token: Token<'_>) -> Step {
        match token {
            End(tag @ (Td | Th), _) => {
                if self.close_in_scope(tag, TableScope) {
                    self.clear_formatting_to_last_marker();
                    self.mode = Mode::InRow;
                }
            }
            Start(Caption | Col | Colgroup | Tbody | Td | Tfoot | Th | Thead | Tr, _) => {
                return self.close_cell();
            }
            End(Body | Caption | Col | Colgroup | Html, _) => self.ignore(token),
            End(tag @ (Table | Tbody | Tfoot | Thead | Tr), _) => {
                match self.open.find(tag, TableScope) {
                    Some(_) => return self.close_cell(),
                    None => self.ignore(token),
                }
            }
            _ => return self.in_body(token),
        }
        Step::Done
    }

    /// Spec: `#close-the-cell`.
    fn close_cell(&mut self) -> Step {
        self.close_implied(self.open.topmost_of([Td, Th]));
        self.clear_formatting_to_last_marker();
        self.reprocess_in(Mode::InRow)
    }
}

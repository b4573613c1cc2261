//! The mode for text between the parts of a table.

use std::mem::take;

use super::Step;
use super::Token::{self, *};
use crate::construct::{TreeBuilder, TreeSink};
use crate::tokenizer::Span;

impl<Sink: TreeSink> TreeBuilder<Sink> {
    /// Spec: `#parsing-main-intabletext`.
    #[inline]
    pub(super) fn in_table_text(&mut self, token: Token<'_>) -> Step {
        match token {
            Null => self.ignore(token),
            Space(space) if !self.table_text.leaves_table => self.hold_space(space),
            Space(_) | Characters(_) => {
                self.table_text.leaves_table = true;
                self.release_space();
                return self.foster_parent(token);
            }
            _ => {
                self.release_space();
                self.table_text.leaves_table = false;
                return self.reprocess_in(self.original_mode);
            }
        }
        Step::Done
    }

    #[inline]
    fn hold_space(&mut self, space: &str) {
        if Sink::BUILDS_NODES {
            let pending = &mut self.table_text;
            let start = if pending.space.is_empty() { self.span.start } else { pending.span.start };
            pending.span = Span::new(start, self.span.end);
            pending.space.push_str(space);
        }
    }

    #[inline]
    fn release_space(&mut self) {
        if !Sink::BUILDS_NODES || self.table_text.space.is_empty() {
            return;
        }
        let mut space = take(&mut self.table_text.space);
        let token_span = std::mem::replace(&mut self.span, self.table_text.span);
        if self.table_text.leaves_table {
            let _done = self.foster_parent(Space(&space));
        } else {
            self.insert_text(&space);
        }
        self.span = token_span;
        space.clear();
        self.table_text.space = space;
    }
}

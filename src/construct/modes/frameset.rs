//! The modes in and after a frameset.

use super::Token::{self, *};
use super::{Mode, Step};
use crate::construct::Tag::{Frame, Frameset, Html, Noframes};
use crate::construct::{TreeBuilder, TreeSink};

impl<Sink: TreeSink> TreeBuilder<Sink> {
    /// Spec: `#parsing-main-inframeset`.
    pub(super) fn in_frameset(&mut self, token: Token<'_>) -> Step {
        match token {
            Start(Frameset, token) => {
                self.insert(Frameset, token);
            }
            End(Frameset, _) if self.open.current().tag == Frameset => {
                self.pop();
                if !self.is_fragment() && self.open.current().tag != Frameset {
                    self.mode = Mode::AfterFrameset;
                }
            }
            Start(Frame, token) => self.insert_void(Frame, token),
            _ => return self.in_or_after_frameset(token),
        }
        Step::Done
    }

    /// Spec: `#parsing-main-afterframeset`.
    pub(super) fn after_frameset(&mut self, token: Token<'_>) -> Step {
        match token {
            End(Html, _) => self.mode = Mode::AfterAfterFrameset,
            _ => return self.in_or_after_frameset(token),
        }
        Step::Done
    }

    /// Spec: `#the-after-after-frameset-insertion-mode`.
    pub(super) fn after_after_frameset(&mut self, token: Token<'_>) -> Step {
        match token {
            Comment(comment) => self.insert_comment_in(self.sink.document(), comment),
            Space(_) => return self.in_body(token),
            _ => return self.in_or_after_frameset(token),
        }
        Step::Done
    }

    /// The entries that the three modes share.
    fn in_or_after_frameset(&mut self, token: Token<'_>) -> Step {
        match token {
            Space(space) => self.insert_text(space),
            Comment(comment) => self.insert_comment(comment),
            Start(Html, _) => return self.in_body(token),
            Start(Noframes, _) => return self.in_head(token),
            Eof => self.stop_parsing(),
            _ => self.ignore_all_but_space(token),
        }
        Step::Done
    }
}

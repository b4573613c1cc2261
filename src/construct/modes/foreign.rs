//! The rules for SVG and MathML.

use super::Step;
use super::Token::{self, *};
use crate::construct::Tag::*;
use crate::construct::category::Category;
use crate::construct::content::{Content, is_html_only};
use crate::construct::{Namespace, TreeBuilder, TreeSink};

impl<Sink: TreeSink> TreeBuilder<Sink> {
    /// Spec: `#parsing-main-inforeign`.
    #[inline(never)]
    pub(super) fn in_foreign_content(&mut self, token: Token<'_>) -> Step {
        match token {
            Null => {
                self.ignore(token);
                self.insert_text("\u{FFFD}");
            }
            Space(text) | Characters(text) => self.insert_body_text(text),
            Comment(comment) => self.insert_comment(comment),
            Doctype(_) | Eof => self.ignore(token),
            Start(tag, token) if is_html_only(tag, token) => return self.leave_foreign_content(),
            End(Br | P, _) => return self.leave_foreign_content(),
            Start(tag, token) => {
                let in_svg = self.open.current().content == Content::Svg;
                let namespace = if in_svg { Namespace::Svg } else { Namespace::MathMl };
                self.insert_foreign(namespace, tag, token);
            }
            // The root of a fragment with a foreign context.
            End(..) if self.open.current().tag == Html => self.ignore(token),
            End(tag, name) => match self.open.find_foreign(tag, name) {
                Some(element) => self.close(element),
                None => return Step::Reprocess,
            },
        }
        Step::Done
    }

    fn leave_foreign_content(&mut self) -> Step {
        while self.open.current().is(Category::Foreign)
            && !self.open.current().content.is_integration_point()
        {
            self.pop_implied();
        }
        Step::Reprocess
    }
}

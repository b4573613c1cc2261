//! What the rules come to for well-nested markup in the body.
//!
//! Nine tokens in ten meet a state in which every test in their rule fails, and all that is left is
//! to insert or to pop. That state is recognised once, after a token that may have changed it, and
//! not again for each token. A shortcut does exactly what the rule would, or declines.

use super::category::Category;
use super::list::Id;
use super::modes::Mode;
use super::{Tag, TreeBuilder, TreeSink};
use crate::tokenizer::StartTag;

impl<Sink: TreeSink> TreeBuilder<Sink> {
    /// Whether tokens go by the rules for "in body", and those have nothing to catch up on. Every
    /// shortcut needs this to be true, and leaves it true.
    #[inline]
    pub(super) fn is_steady(&self) -> bool {
        matches!(self.mode, Mode::InBody | Mode::InCell)
            && !(self.frameset_ok || self.ignores_line_feed || self.open.has_foreign())
            && !self.awaits_reopening(self.formatting.last())
    }

    /// Inserts the element if that is all there is to do, and says whether it did.
    #[inline(always)]
    pub(super) fn start_tag_shortcut(&mut self, tag: Tag, token: &StartTag<'_>) -> bool {
        let current = self.open.current();
        // These are hard to predict one by one, so they are combined without branching.
        let closes_something = (tag.is(Category::ClosesP) & self.open.contains(Tag::P))
            | (tag.is(Category::Heading) & current.is(Category::Heading))
            | (tag.is(Category::ListItem) & !current.is(Category::List));
        if tag.is(Category::PlainStartTag) & !closes_something & !token.self_closing {
            self.insert_element(tag, token);
        } else if tag.is(Category::VoidInline) {
            self.insert_void(tag, token);
        } else if tag.is(Category::Formatting)
            && self.formatting.find(tag).is_none()
            && tag != Tag::Nobr
            && !token.self_closing
        {
            let element = self.insert_element(tag, token);
            self.add_formatting_element(element, tag, token);
        } else {
            return false;
        }
        true
    }

    /// Pops the current node if that is all there is to do, and says whether it did.
    #[inline(always)]
    pub(super) fn end_tag_shortcut(&mut self, tag: Tag) -> bool {
        let current = self.open.current();
        if !((current.tag == tag) & current.is(Category::PlainEndTag)) {
            return false;
        }
        if current.formatting != Id::NONE {
            let entry = current.formatting;
            if entry != self.formatting.last() || !self.formatting.is_after_last_marker(entry) {
                return false;
            }
            self.formatting.remove(entry);
        }
        self.pop();
        true
    }
}

#[cfg(test)]
mod tests {
    use super::super::{NewElement, Place, RepairKind};
    use super::*;
    use crate::tokenizer::{EndTag, Feedback, Limits, Span, Text, name_key};

    /// Writes down what it is asked to do. A node is its line in the log.
    #[derive(Default)]
    struct Log(Vec<String>);

    impl Log {
        fn note(&mut self, operation: impl std::fmt::Debug) -> usize {
            self.0.push(format!("{operation:?}"));
            self.0.len()
        }
    }

    impl TreeSink for Log {
        type Node = usize;

        fn document(&self) -> usize {
            0
        }

        fn node_count(&self) -> u64 {
            0
        }

        fn insert_element(
            &mut self,
            place: Place<usize>,
            element: NewElement<'_>,
            _: Span,
        ) -> usize {
            self.note((place, element))
        }

        fn clone_element(&mut self, element: usize, _: Span) -> usize {
            self.note(("clone", element))
        }

        fn insert_text(&mut self, place: Place<usize>, text: &str, _: Span) {
            // The rules may cut a text in pieces.
            for character in text.chars() {
                self.note((place, character));
            }
        }

        fn move_node(&mut self, place: Place<usize>, node: usize) {
            self.note((place, node));
        }

        fn close(&mut self, element: usize, repair: Option<RepairKind>, _: Span) {
            self.note((element, repair));
        }

        fn repair(&mut self, kind: RepairKind, name: &str, node: Option<usize>, _: Span) {
            self.note((kind, name, node));
        }

        fn reset(&mut self) {}
    }

    fn random_document(seed: u64, takes_shortcuts: bool) -> Vec<String> {
        use Tag::{A, B, Dd, Desc, Dl, H1, Li, Object, Other, P, Svg, Table, Td, Ul};
        let mut random = fastrand::Rng::with_seed(seed);
        let mut tags = random.choose_multiple(Tag::ALL.iter().copied(), 2);
        tags.extend(
            random.choose_multiple([A, B, Dd, Dl, H1, Li, Object, P, Svg, Desc, Table, Td, Ul], 3),
        );
        let mut builder = TreeBuilder::with_sink(Log::default(), None, false, Limits::default());
        for _ in 0..30 {
            builder.steady &= takes_shortcuts;
            let tag = tags[random.usize(..tags.len())];
            let name = if tag == Other { "x-y" } else { tag.as_str() };
            let (name, key) = (name.into(), name_key(name));
            match random.u8(..6) {
                0 => builder.text(&Text { data: "\nx".into(), ..Default::default() }, false),
                1 | 2 => builder.end_tag(&EndTag { name, ..Default::default() }, key),
                _ if builder.mode == Mode::Text => Ok(()),
                _ => {
                    let tag = StartTag { name, ..Default::default() };
                    builder.start_tag(&tag, key).map(drop)
                }
            }
            .unwrap();
            assert_eq!(builder.steady, builder.is_steady());
        }
        builder.sink.0
    }

    #[test]
    fn shortcuts_do_what_the_rules_do() {
        for seed in 0..10_000 {
            assert_eq!(random_document(seed, true), random_document(seed, false), "seed {seed}");
        }
    }
}

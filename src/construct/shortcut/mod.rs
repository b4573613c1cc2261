//! What the rules come to for well-nested markup.
//!
//! Nearly every token meets a state in which each test in its rule fails, and all that is left is to
//! insert or to pop. So the outcomes of those tests are kept as bits, a [`Situation`], and such a
//! token touches only a small array, the [`Nest`](super::nest::Nest). Any other token first has the nest entered in the
//! real stack and list, then goes by the rules, and then the situation is worked out afresh.
//!
//! A shortcut does exactly what the rule would, or declines.

mod outline;
#[cfg(test)]
mod tests;

use super::category::Category;
use super::content::{Content, is_html_only};
use super::mode::Mode;
use super::nest::{LEVELS, Level};
use super::situation::{Rule, Situation, exact_key};
use super::token::CommentLike;
use super::{Namespace, NewElement, Place, RepairKind, Tag, TreeBuilder, TreeSink};
use crate::tokenizer::{Comment, StartTag, State, Syntax};

/// Longer white space may be only a piece of its text.
const MAX_TABLE_SPACE: usize = 4096;

impl<Sink: TreeSink> TreeBuilder<Sink> {
    /// Inserts an element with a short, well-known name if that is all there is to do.
    #[inline(always)]
    pub(super) fn start_tag_shortcut(&mut self, token: &StartTag<'_>, key: u64) -> Option<State> {
        let tag = Tag::candidate(key);
        let rule = Rule::of(tag);
        if rule.key != key || !self.allows(rule, token) {
            return None;
        }
        self.insert_in_nest(tag, (key, tag as usize), token);
        Some(rule.state)
    }

    /// The same for any other name, and in SVG.
    pub(super) fn rarer_start_tag_shortcut(
        &mut self,
        tag: Tag,
        token: &StartTag<'_>,
        key: u64,
    ) -> bool {
        let Level { situation, node: parent, .. } = *self.open.nest.top();
        if situation.has_any(Situation::IN_SVG) {
            let is_plain = Content::of(Namespace::Svg, tag, || None) == Content::Svg;
            if !is_plain || is_html_only(tag, token) || !self.open.nest.has_room() {
                return false;
            }
            let element = NewElement::written(Namespace::Svg, tag, token);
            let node = self.sink.insert_element(Place::Inside(parent), element, token.span);
            if token.self_closing {
                self.sink.close(node, None, token.span);
            } else {
                let name = self.open.number(tag, &token.name) as u32;
                self.open.nest.push(Level { key: exact_key(key), name, situation, node }, true);
            }
            return true;
        }
        let is_allowed = self.allows(Rule::of(tag), token);
        if is_allowed {
            let name = self.open.number(tag, &token.name);
            self.insert_in_nest(tag, (exact_key(key), name), token);
        }
        is_allowed
    }

    #[inline(always)]
    fn allows(&self, rule: &Rule, token: &StartTag<'_>) -> bool {
        let nest = &self.open.nest;
        let situation = nest.top().situation | Situation::SELF_CLOSING.only_if(token.self_closing);
        nest.has_room() && !situation.has_any(rule.obstacles)
    }

    #[inline(always)]
    fn insert_in_nest(&mut self, tag: Tag, (key, name): (u64, usize), token: &StartTag<'_>) {
        let (rule, outer) = (Rule::of(tag), *self.open.nest.top());
        let namespace = if tag == Tag::Svg { Namespace::Svg } else { Namespace::Html };
        let element = NewElement::written(namespace, tag, token);
        let node = self.sink.insert_element(Place::Inside(outer.node), element, token.span);
        let level = Level { key, name: name as u32, situation: rule.inside(outer.situation), node };
        self.open.nest.push(level, !rule.is_void);
        if rule.is_void {
            self.sink.close(node, None, token.span);
        }
        if rule.is_formatting {
            self.formatting.set_aside(tag, token);
        }
        if Sink::BUILDS_NODES {
            self.latest_start_tag = token.span;
        }
    }

    /// Closes the innermost element, if it has a short name with this key.
    #[inline(always)]
    pub(super) fn end_tag_shortcut(&mut self, key: u64) -> bool {
        self.open.nest.top().key == key && self.pop_nest(None)
    }

    /// The same for any name.
    pub(super) fn rarer_end_tag_shortcut(&mut self, name: &str) -> bool {
        if [Tag::Html, Tag::Head, Tag::Body].into_iter().any(|tag| self.is_innermost(tag)) {
            return self.outline_end_tag_shortcut(name);
        }
        let innermost = self.open.nest.elements().last();
        innermost.is_some_and(|level| self.open.spell(level.name as usize) == name)
            && self.pop_nest(None)
    }

    #[inline(always)]
    fn pop_nest(&mut self, repair: Option<RepairKind>) -> bool {
        self.sink.close(self.open.nest.top().node, repair, self.span);
        self.open.nest.pop();
        true
    }

    /// Inserts text that has no U+0000, if that is all there is to do.
    #[inline(always)]
    pub(super) fn text_shortcut(&mut self, text: &str) -> bool {
        use Situation as S;
        let Level { situation, node, .. } = *self.open.nest.top();
        // Text that is moved out of a table changes nothing but the nodes.
        let in_table = (S::IN_TABLE | S::IN_SECTION | S::IN_ROW).only_if(!Sink::BUILDS_NODES);
        let is_plain = situation.has_any(S::IN_BODY | S::IN_SVG | S::IN_RAW_TEXT | in_table)
            || self.is_plain_space(text, situation);
        if is_plain {
            self.sink.insert_text(Place::Inside(node), text, self.span);
            if situation.has_any(S::FRAMESET_OK) {
                self.note_first_text(text);
            }
        }
        is_plain
    }

    /// The first text in the body that is not white space rules out a frameset.
    #[cold]
    #[inline(never)]
    fn note_first_text(&mut self, text: &str) {
        let is_in_body = self.open.nest.top().situation.has_any(Situation::IN_BODY);
        if is_in_body && !text.trim_ascii_start().is_empty() {
            self.frameset_ok = false;
            self.open.nest.forget(Situation::FRAMESET_OK);
        }
    }

    /// White space stays in the head and, unless other text follows it, in a table.
    #[inline]
    fn is_plain_space(&self, text: &str, situation: Situation) -> bool {
        let may_stay = !Sink::BUILDS_NODES || self.has_whole_texts && text.len() <= MAX_TABLE_SPACE;
        may_stay && !situation.has_any(Situation::ELSEWHERE) && text.trim_ascii_start().is_empty()
    }

    pub(super) fn comment_shortcut(&mut self, comment: &Comment<'_>) -> bool {
        let Level { situation, node, .. } = *self.open.nest.top();
        let is_plain = !situation.has_any(Situation::ELSEWHERE);
        if is_plain {
            self.insert_comment_in(node, CommentLike::Comment(comment));
        }
        is_plain
    }

    /// Does what the rules would have done for the elements of the nest, so that they can go on.
    #[inline(always)]
    pub(super) fn leave_shortcuts(&mut self) {
        for index in 0..self.open.nest.elements().len() {
            self.enter_in_lists(self.open.nest.elements()[index]);
        }
        self.open.nest.restart(Sink::Node::default(), Situation::ELSEWHERE);
    }

    fn enter_in_lists(&mut self, Level { name, situation, node, .. }: Level<Sink::Node>) {
        let (name, tag) = (name as usize, Tag::ALL.get(name as usize).copied().unwrap_or_default());
        if situation.has_any(Situation::IN_SVG) {
            return self.open.push_foreign(node, Namespace::Svg, (tag, name), Content::Svg);
        }
        let element = self.open.push_numbered(node, tag, name);
        match tag {
            Tag::Table => self.mode = Mode::InTable,
            Tag::Tbody | Tag::Tfoot | Tag::Thead => self.mode = Mode::InTableBody,
            Tag::Tr => self.mode = Mode::InRow,
            Tag::Td | Tag::Th => {
                self.mode = Mode::InCell;
                self.formatting.push_marker();
            }
            _ if tag.is(Category::Formatting) => self.add_formatting_element(element, tag),
            _ if situation.has_any(Situation::IN_RAW_TEXT) => self.enter_raw_text(),
            _ => {}
        }
    }

    /// Starts an empty nest on the current node, after the rules have processed a token.
    pub(super) fn resume_shortcuts(&mut self) {
        let situation = self.place().map_or(Situation::ELSEWHERE, |place| place | self.facts());
        self.open.nest.restart(self.open.current().node, situation);
    }

    /// Shortcuts check no limits: each makes one node for a byte or more, and a nest is shallow.
    #[inline(always)]
    fn is_near_limits(&self) -> bool {
        self.limits.nodes_per_byte == 0 || self.open.depth() + LEVELS > self.limits.open_elements
    }

    /// The place of the next token, unless the rules have something to catch up on.
    #[inline(always)]
    fn place(&self) -> Option<Situation> {
        if self.is_near_limits()
            || self.ignores_line_feed
            || self.awaits_reopening(self.formatting.last())
        {
            return None;
        }
        let current = self.open.current();
        Some(match (current.content, self.mode, current.tag) {
            (Content::Html, Mode::InHead, Tag::Head) => Situation::IN_HEAD,
            (Content::Html, Mode::InBody, _) => Situation::IN_BODY,
            _ if self.frameset_ok => return None,
            (Content::Html, Mode::InCell | Mode::InCaption, _) => Situation::IN_BODY,
            (_, Mode::InTable, Tag::Table) => Situation::IN_TABLE,
            (_, Mode::InTableBody, Tag::Tbody | Tag::Tfoot | Tag::Thead) => Situation::IN_SECTION,
            (_, Mode::InRow, Tag::Tr) => Situation::IN_ROW,
            (Content::Svg, ..) => Situation::IN_SVG,
            _ => return None,
        })
    }

    #[inline(always)]
    fn facts(&mut self) -> Situation {
        use Situation as S;
        let open = &mut self.open;
        let has_item = [Tag::Li, Tag::Dd, Tag::Dt].into_iter().any(|tag| open.contains(tag)) && {
            let search_end = open.topmost_in(Category::ListItemSearchEnd);
            open[search_end].is(Category::ListItem)
        };
        S::P_IN_SCOPE.only_if(open.find(Tag::P, Category::ButtonScope).is_some())
            | S::ITEM_OPEN.only_if(has_item)
            | S::BUTTON_OPEN.only_if(open.contains(Tag::Button))
            | S::SELECT_OPEN.only_if(open.contains(Tag::Select) || self.context_tag == Tag::Select)
            | S::at(open.current().tag)
            | self.active_formatting()
            | self.flags()
    }

    /// The facts that do not depend on the open elements.
    #[inline(always)]
    fn flags(&self) -> Situation {
        use Situation as S;
        S::SCRIPTING.only_if(self.scripting)
            | S::XHTML.only_if(self.syntax == Syntax::Xhtml)
            | S::FRAMESET_OK.only_if(self.frameset_ok && self.mode == Mode::InBody)
    }

    /// The formatting elements after the last marker. If there are many, any may be among them.
    #[inline(always)]
    fn active_formatting(&self) -> Situation {
        let (mut entry, mut found) = (self.formatting.last(), Situation::NONE);
        for _ in 0..8 {
            if !self.formatting.is_after_last_marker(entry) {
                return found;
            }
            found = found | Situation::formatting(self.formatting[entry].tag);
            entry = self.formatting.before(entry);
        }
        Situation::FORMATTING
    }
}

//! The insertion modes, and the dispatcher that chooses among them.
//!
//! Each mode is a method named after it, and each arm of its `match` is one of the standard's
//! entries. The last arm, or what follows the `match`, is "anything else".

mod body;
mod body_end_tags;
mod cell;
mod document;
mod foreign;
mod frameset;
mod head;
mod table;
mod table_text;
mod template;

use super::category::Category;
use super::mode::Mode;
use super::token::Token;
use super::{RepairKind, Tag, TreeBuilder, TreeSink};

/// What remains to be done with a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub(super) enum Step {
    Done,
    Reprocess,
}

impl<Sink: TreeSink> TreeBuilder<Sink> {
    /// Spec: `#tree-construction-dispatcher`.
    #[inline(never)]
    pub(super) fn dispatch(&mut self, token: Token<'_>) {
        let is_foreign = self.open.current().content.is_foreign_to(token);
        if !is_foreign || self.in_foreign_content(token) == Step::Reprocess {
            while self.step(token) == Step::Reprocess {}
        }
    }

    /// Processes a token by the rules of the insertion mode.
    #[inline(always)]
    fn step(&mut self, token: Token<'_>) -> Step {
        match self.mode {
            Mode::Initial => self.initial(token),
            Mode::BeforeHtml => self.before_html(token),
            Mode::BeforeHead => self.before_head(token),
            Mode::InHead => self.in_head(token),
            Mode::InHeadNoscript => self.in_head_noscript(token),
            Mode::AfterHead => self.after_head(token),
            Mode::InBody => self.in_body(token),
            Mode::Text => self.in_text(token),
            Mode::InTable => self.in_table(token),
            Mode::InTableText => self.in_table_text(token),
            Mode::InCaption => self.in_caption(token),
            Mode::InColumnGroup => self.in_column_group(token),
            Mode::InTableBody => self.in_table_body(token),
            Mode::InRow => self.in_row(token),
            Mode::InCell => self.in_cell(token),
            Mode::InTemplate => self.in_template(token),
            Mode::AfterBody => self.after_body(token),
            Mode::InFrameset => self.in_frameset(token),
            Mode::AfterFrameset => self.after_frameset(token),
            Mode::AfterAfterBody => self.after_after_body(token),
            Mode::AfterAfterFrameset => self.after_after_frameset(token),
        }
    }

    #[inline(always)]
    fn reprocess_in(&mut self, mode: Mode) -> Step {
        self.mode = mode;
        Step::Reprocess
    }

    /// "Parse error. Ignore the token."
    #[inline]
    fn ignore(&mut self, token: Token<'_>) {
        match token {
            Token::Start(_, token) => self.repair(RepairKind::IgnoredStartTag, &token.name),
            Token::End(_, name) => self.repair(RepairKind::IgnoredEndTag, name),
            Token::Doctype(_) => self.repair(RepairKind::IgnoredDoctype, ""),
            _ => self.repair(RepairKind::IgnoredText, ""),
        }
    }

    /// [`ignore`](Self::ignore) for the modes that keep white space and no other characters.
    fn ignore_all_but_space(&mut self, token: Token<'_>) {
        self.ignore(token);
        if let Token::Characters(text) = token {
            let spaces = text.split(|character: char| !character.is_ascii_whitespace());
            for space in spaces.filter(|space| !space.is_empty()) {
                self.dispatch(Token::Space(space));
            }
        }
    }

    /// Spec: `#reset-the-insertion-mode-appropriately`.
    pub(super) fn reset_insertion_mode(&mut self) {
        let element = self.open.topmost_in(Category::DecidesMode);
        let is_context = self.is_fragment() && element == self.open.root();
        let tag = if is_context { self.context_tag } else { self.open[element].tag };
        self.mode = match tag {
            Tag::Td | Tag::Th if !is_context => Mode::InCell,
            Tag::Tr => Mode::InRow,
            Tag::Tbody | Tag::Thead | Tag::Tfoot => Mode::InTableBody,
            Tag::Caption => Mode::InCaption,
            Tag::Colgroup => Mode::InColumnGroup,
            Tag::Table => Mode::InTable,
            Tag::Template => self.template_modes.last().copied().unwrap_or(Mode::InTemplate),
            Tag::Head if !is_context => Mode::InHead,
            Tag::Frameset => Mode::InFrameset,
            Tag::Html if self.head.is_none() => Mode::BeforeHead,
            Tag::Html => Mode::AfterHead,
            _ => Mode::InBody,
        };
    }
}

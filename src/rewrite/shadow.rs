//! Follows the edited page, as its next reader will.
//!
//! Whether `<style>` starts raw text depends on the open elements. So an edit that changes those,
//! such as renaming an `svg`, could turn text far after it into markup. A second tree construction
//! reads the edited events, and must always tell the tokenizer the same as the first.

use super::error::{Refusal, Stop};
use super::options::Options;
use super::tree::Tree;
use crate::tokenizer::{
    Config, Event, Feedback, LimitError, Limits, Span, Text, Tokenizer, name_key,
};

/// Up to the first edit that could matter, the two pages are the same, and one tree is enough.
pub(super) struct Shadow {
    /// `None` only while a tokenizer has it.
    tree: Option<Box<Tree>>,
    /// If not, `tree` is as it was at some earlier place in the page.
    pub is_following: bool,
    limits: Limits,
}

impl Shadow {
    pub fn new(options: &Options) -> Self {
        let tree = Some(Box::new(Tree::new(options)));
        Self { tree, is_following: false, limits: options.limits }
    }

    /// Takes up the state of the first tree, which has met no edit that could matter.
    pub fn move_to(&mut self, tree: &Tree, is_following: bool) {
        self.tree().clone_from(tree);
        self.tree().elements().lists_closed.set(false);
        self.is_following = is_following;
    }

    pub fn tree(&mut self) -> &mut Tree {
        self.tree.as_mut().expect("`read` gives the tree back")
    }

    /// Reads the page from where the tree was left, and follows it from then on.
    pub fn catch_up(&mut self, html: &str) -> Result<(), LimitError> {
        self.is_following = true;
        self.read(html).map(drop)
    }

    /// Reads markup that is inserted. It must end where ordinary text may follow.
    pub fn insert_html(&mut self, html: &str) -> Result<(), Stop> {
        const PROBE: &str = "<!---->";
        let last_comment = self.read(&format!("{html}{PROBE}"))?;
        if last_comment != Some(html.len() as u64) {
            return Err(Refusal::Unfinished.into());
        }
        Ok(())
    }

    /// Reads text that is inserted at `span`.
    pub fn insert_text(&mut self, data: &str, span: Span) -> Result<(), LimitError> {
        self.tree().text(&Text { data: data.into(), span, ..Text::default() }, false)
    }

    /// Reads an event of the edited page.
    pub fn see(&mut self, event: &Event<'_>) -> Result<(), LimitError> {
        let tree = self.tree();
        match event {
            Event::StartTag(tag) => tree.start_tag(tag, name_key(&tag.name)).map(drop),
            Event::EndTag(tag) => tree.end_tag(tag, name_key(&tag.name)),
            Event::Text(text) => tree.text(text, text.data.contains('\0')),
            Event::Comment(comment) => tree.comment(comment),
            Event::Doctype(doctype) => tree.doctype(doctype),
            Event::Instruction(instruction) => tree.instruction(instruction),
            Event::CharRef(_) | Event::Error(_) => Ok(()),
        }
    }

    /// Tokenizes `html` into the tree, and returns where its last comment starts.
    fn read(&mut self, html: &str) -> Result<Option<u64>, LimitError> {
        // Spans start again at 0, and the limit on nodes goes by them.
        let count = std::mem::take(&mut self.tree().elements_mut().count);
        let tree = self.tree.take().expect("`tree` has just found it");
        let mut tokenizer =
            Tokenizer::new(Config { limits: self.limits, ..Config::default() }, *tree);
        let mut last_comment = None;
        let mut each = |event: &Event<'_>| {
            if let Event::Comment(comment) = event {
                last_comment = Some(comment.span.start);
            }
        };
        let result = tokenizer.feed(html, &mut each).and_then(|()| tokenizer.close(&mut each));
        self.tree = Some(Box::new(tokenizer.into_feedback()));
        self.tree().elements_mut().count = count;
        result.map(|()| last_comment)
    }
}

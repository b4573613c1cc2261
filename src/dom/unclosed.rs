//! What was left open at the end of the input, and so took in all that followed it.

use super::arena::Link;
use super::{Document, Node, Tag};
use crate::tokenizer::{ByName, Config, Position, Span, Tokenizer};

/// Markup that is never closed, so that nothing after its start was read as markup. See
/// [`Document::unclosed`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unclosed {
    /// What is not closed.
    pub kind: UnclosedKind,
    /// From the opening quote or `<` to the end of the source.
    pub span: Span,
    /// Where `span` starts.
    pub position: Position,
}

/// What is [`Unclosed`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum UnclosedKind {
    /// The quote of an attribute's value. The tag is dropped, with all that follows it.
    Quote,
    /// A tag or a processing instruction that lacks only its `>`. It is dropped.
    Tag,
    /// A comment.
    Comment,
    /// An element such as `script`, `title` or `textarea`, whose content is read as text.
    RawText(Tag),
}

/// What the parser notes of the input's last tokens.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ending {
    pub last_token: Span,
    pub last_comment: Span,
    /// The raw-text element that was still open, and its start tag.
    pub raw_text: Option<(Link, Span)>,
}

impl Document {
    /// The quote, tag, comment or raw-text element that the input ended in, if any. It needs no
    /// option, and reads only the end of the source.
    ///
    /// ```
    /// use nomhtml::dom::{Document, UnclosedKind};
    ///
    /// let unclosed = Document::parse("<p>seen\n<p class='x>lost</p>")?.unclosed().unwrap();
    /// assert_eq!((unclosed.kind, unclosed.position.line), (UnclosedKind::Quote, 2));
    /// # Ok::<(), nomhtml::LimitError>(())
    /// ```
    pub fn unclosed(&self) -> Option<Unclosed> {
        let (kind, start) = self.unclosed_start()?;
        let span = Span::new(start, self.source().len() as u64);
        Some(Unclosed { kind, span, position: self.position(start) })
    }

    /// The value of each attribute that was parsed, once however often its element was copied.
    #[cfg(feature = "extract")]
    pub(crate) fn parsed_values(&self) -> impl Iterator<Item = &str> {
        self.attributes.iter().map(|attribute| self.strings.get(attribute.value))
    }

    fn unclosed_start(&self) -> Option<(UnclosedKind, u64)> {
        let (Ending { last_token, last_comment, raw_text }, source) = (self.ending, self.source());
        if let Some((element, start_tag)) = raw_text {
            let tag = self.view(element).and_then(Node::as_element)?.tag();
            return Some((UnclosedKind::RawText(tag), start_tag.start));
        }
        let comment = &source[last_comment.range()];
        if comment.starts_with("<!--") && !comment.ends_with("-->") && !comment.ends_with("--!>") {
            return Some((UnclosedKind::Comment, last_comment.start));
        }
        // Besides an unfinished tag, only these give no token.
        let mut rest = &source[last_token.end as usize..];
        while let Some(after) =
            ["</>", "<![CDATA[", "]]>"].iter().find_map(|it| rest.strip_prefix(it))
        {
            rest = after;
        }
        let tag = &rest[rest.find('<')?..];
        let (kind, offset) =
            open_quote(tag).map_or((UnclosedKind::Tag, 0), |at| (UnclosedKind::Quote, at));
        Some((kind, (source.len() - tag.len() + offset) as u64))
    }
}

/// Where the quote is that an unfinished tag leaves open. The tokenizer is asked what ends the tag.
fn open_quote(tag: &str) -> Option<usize> {
    let mut tokenizer = Tokenizer::new(Config::default(), ByName::default());
    tokenizer.feed(tag, |_| ()).ok()?;
    let mut is_ended_by = |ending: &str| {
        let mut is_ended = false;
        tokenizer.feed(ending, |_| is_ended = true).is_ok() && is_ended
    };
    if is_ended_by(">") { None } else { tag.rfind(if is_ended_by("\">") { '"' } else { '\'' }) }
}

//! Checks that edited raw text still ends where it did.

use super::error::Refusal;
use crate::tokenizer::{ByName, Config, Event, State, Tokenizer};

/// The content of a script, a style sheet, a `textarea` or the like, or of a CDATA section.
#[derive(Default)]
pub(super) struct RawText {
    /// [`State::Data`] if the page is not in raw text.
    pub state: State,
    /// The element's name, as it is written out.
    pub element: String,
    /// The offset at which the content starts.
    pub start: u64,
    /// How many text events it has had.
    pub pieces: usize,
    /// Where the content starts in the output, once it has been edited.
    pub edited_from: Option<usize>,
    /// Whether `</noscript>` in it would end it too, for a browser that runs scripts.
    pub is_in_noscript: bool,
}

impl RawText {
    #[inline]
    pub fn is_open(&self) -> bool {
        self.state != State::Data
    }

    pub fn open(&mut self, state: State, element: &str, start: u64) {
        (self.state, self.start, self.pieces, self.edited_from) = (state, start, 0, None);
        element.clone_into(&mut self.element);
    }

    /// Checks that a reader takes all of `content`, and no more, as the raw text.
    pub fn check(&self, content: &str) -> Result<(), Refusal> {
        let is_whole = match self.state {
            State::Plaintext => true,
            State::Cdata => !content.contains("]]>"),
            _ => self.first_end_tag(content) == Some(content.len() as u64),
        };
        let ends_noscript =
            self.is_in_noscript && content.to_ascii_lowercase().contains("</noscript");
        if is_whole && !ends_noscript { Ok(()) } else { Err(Refusal::BreaksRawText) }
    }

    /// Where the element ends, if `content` is followed by its end tag.
    fn first_end_tag(&self, content: &str) -> Option<u64> {
        let last_start_tag = Some(self.element.clone());
        let config = Config { initial_state: self.state, last_start_tag, ..Config::default() };
        let mut tokenizer = Tokenizer::new(config, ByName::default());
        let mut first = None;
        let mut each = |event: &Event<'_>| {
            if let Event::EndTag(tag) = event {
                first.get_or_insert(tag.span.start);
            }
        };
        tokenizer.feed(&format!("{content}</{}>", self.element), &mut each).ok()?;
        first
    }
}

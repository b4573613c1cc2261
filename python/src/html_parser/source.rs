//! The text that handlers can still ask about. Lines and columns are counted only when they do.

use nomhtml::Span;
use nomhtml::tokenizer::Locator;

#[derive(Default)]
pub struct Source {
    text: String,
    /// The offset of `text` in the document.
    base: u64,
    locator: Locator,
    /// How much of `text` the locator has seen.
    located: usize,
    /// The latest start tag that is no longer in `text`.
    start_tag: Option<String>,
}

impl Source {
    pub fn push(&mut self, text: &str) {
        self.text.push_str(text);
    }

    pub fn end(&self) -> u64 {
        self.base + self.text.len() as u64
    }

    /// Whether the text ends in what may be the start of a character reference.
    pub fn ends_in_reference(&self) -> bool {
        // As far back as Python looks.
        let mut tail = self.text.bytes().rev().take(34);
        tail.find(|&byte| !byte.is_ascii_alphanumeric() && byte != b'#') == Some(b'&')
    }

    pub fn slice(&self, span: Span) -> &str {
        &self.text[(span.start - self.base) as usize..(span.end - self.base) as usize]
    }

    /// The line from 1, and the column from 0, of `offset`.
    pub fn position(&mut self, offset: u64) -> (u64, u64) {
        let end = self.located.max(offset.saturating_sub(self.base) as usize);
        let position = self.locator.advance(&self.text[self.located..end]);
        self.located = end;
        (position.line, position.column - 1)
    }

    /// The start tag at `span` or, if that is empty, the one before.
    pub fn start_tag(&self, span: Span) -> Option<&str> {
        if span.start < span.end { Some(self.slice(span)) } else { self.start_tag.as_deref() }
    }

    /// Forgets the text before `offset`, but for the start tag at `start_tag`.
    pub fn forget(&mut self, offset: u64, start_tag: Span) {
        if start_tag.start < start_tag.end {
            self.start_tag = Some(self.slice(start_tag).to_owned());
        }
        self.position(offset);
        self.text.drain(..self.located);
        self.base += std::mem::take(&mut self.located) as u64;
    }

    /// Counts offsets from 0 again. As in Python, lines go on from where they are.
    pub fn restart(&mut self) {
        self.text.clear();
        self.base = 0;
    }
}

//! Plain text, in lines.

use std::io::{self, Write};
use std::iter::repeat_n;
use std::ops::Range;

use super::reading::{Gap, Page, Reading};
use crate::dom::Element;
use crate::style::render::Spacing;

/// How much of a page's layout the text keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    /// Paragraphs, tabs between cells, and the spacing of `pre`.
    Page,
    /// Trimmed lines, none of them empty, with what controls and lone images show.
    Cell,
    /// Words with one space between them.
    OneLine,
}

/// Collects passages of text in one buffer.
pub(super) type Lines = Reading<Plain>;

#[derive(Debug)]
pub(super) struct Plain {
    layout: Layout,
    buffer: String,
    passage_start: usize,
    /// What the images of a cell stand for, while it has no words.
    alts: String,
    has_table: bool,
}

impl Page for Plain {
    #[inline(always)]
    fn is_laid_out(&self) -> bool {
        self.layout == Layout::Page
    }

    fn reads_fields(&self) -> bool {
        self.layout == Layout::Cell
    }

    fn last_char(&self) -> Option<char> {
        self.buffer[self.passage_start..].chars().next_back()
    }

    #[inline(always)]
    fn put(&mut self, gap: Gap, words: &str) {
        let buffer = &mut self.buffer;
        let has_started = buffer.len() > self.passage_start;
        match (self.layout, gap.breaks, gap.tabs) {
            (_, 0, 0) if !gap.space => {}
            (Layout::Page, breaks, tabs) if breaks > 0 || tabs > 0 => {
                buffer.extend(repeat_n('\n', if has_started { breaks as usize } else { 0 }));
                buffer.extend(repeat_n('\t', tabs as usize));
            }
            _ if !has_started => {}
            (Layout::Cell, 1.., _) => buffer.push('\n'),
            _ => buffer.push(' '),
        }
        buffer.push_str(words);
    }

    fn note_alt(&mut self, image: Element<'_>) {
        if self.layout == Layout::Cell
            && let Some(alt) = image.attribute("alt")
        {
            self.alts.extend([alt, " "]);
        }
    }
}

impl Lines {
    pub fn new(layout: Layout) -> Self {
        let (buffer, alts) = Default::default();
        Self::on(Plain { layout, buffer, passage_start: 0, alts, has_table: false })
    }

    /// Marks the place of a nested table.
    pub fn break_line(&mut self) {
        self.page.has_table = true;
        self.start_line();
    }

    /// Ends the passage, and returns where it lies in the buffer. One of nothing but no-break
    /// spaces is empty: that is how pages fill a blank cell.
    #[inline(always)]
    pub fn end_passage(&mut self) -> Range<usize> {
        if !self.page.alts.is_empty() {
            self.fall_back_on_alts();
        }
        let page = &mut self.page;
        page.has_table = false;
        if is_blank(&page.buffer[page.passage_start..]) {
            page.buffer.truncate(page.passage_start);
        }
        let start = std::mem::replace(&mut page.passage_start, page.buffer.len());
        start..page.buffer.len()
    }

    #[cold]
    fn fall_back_on_alts(&mut self) {
        let page = &mut self.page;
        let alts = std::mem::take(&mut page.alts);
        if !page.has_table && is_blank(&page.buffer[page.passage_start..]) {
            page.buffer.truncate(page.passage_start);
            self.add_text(&alts, Spacing::Collapse);
        }
    }

    /// How many bytes are in the buffer.
    #[inline]
    pub fn len(&self) -> usize {
        self.page.buffer.len()
    }

    /// Moves the only passage to `out`, but for its last character, on which the next may depend.
    pub fn drain_to(&mut self, out: &mut dyn Write) -> io::Result<usize> {
        let buffer = &mut self.page.buffer;
        let end = buffer.floor_char_boundary(buffer.len().saturating_sub(1));
        out.write_all(buffer.drain(..end).as_str().as_bytes())?;
        Ok(end)
    }

    pub fn into_string(self) -> String {
        self.page.buffer
    }
}

/// Whether `text` is only ASCII white space and no-break spaces.
#[inline]
pub(super) fn is_blank(text: &str) -> bool {
    // In UTF-8, no other character is made of these two bytes alone.
    (text.bytes()).all(|byte| matches!(byte, 0xC2 | 0xA0) || byte.is_ascii_whitespace())
}

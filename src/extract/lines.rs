//! Turns the steps of a walk into lines of text.

use std::iter::repeat_n;
use std::ops::Range;

use super::view::{Flow, Spacing};
use super::walk::Step;

/// How much of a page's layout the text keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    /// Paragraphs, tabs between cells, and the spacing of `pre`.
    Page,
    /// Trimmed lines, none of them empty.
    Cell,
    /// Words with one space between them.
    OneLine,
}

/// Collects passages of text in one buffer. White space is held back until a word follows it, so
/// that none starts or ends a passage or a line.
#[derive(Debug)]
pub(super) struct Lines {
    layout: Layout,
    buffer: String,
    passage_start: usize,
    gap: Gap,
}

/// The white space that is held back. The first of these that there is gets written.
#[derive(Clone, Copy, Debug, Default)]
struct Gap {
    breaks: u32,
    tabs: u32,
    space: bool,
}

impl Lines {
    pub fn new(layout: Layout) -> Self {
        Self { layout, buffer: String::new(), passage_start: 0, gap: Gap::default() }
    }

    #[inline(always)]
    pub fn add(&mut self, step: &Step<'_>) {
        let gap = &mut self.gap;
        match *step {
            Step::Text { text, spacing, .. } => self.add_text(text, spacing),
            Step::Open(_, look) | Step::Close(_, look) => match (look.flow, step) {
                (Flow::Inline, _) | (Flow::Break, Step::Close(..)) => {}
                (Flow::Break, _) => gap.breaks += 1,
                (Flow::Cell, Step::Open(..)) => gap.space = true,
                (Flow::Cell, _) => gap.tabs += 1,
                (Flow::Block, _) => gap.breaks = gap.breaks.max(1),
                (Flow::Paragraph, _) => gap.breaks = gap.breaks.max(2),
            },
            Step::Hidden(_) => {}
        }
    }

    /// Starts a new line, unless this one is empty.
    pub fn break_line(&mut self) {
        self.gap.breaks = self.gap.breaks.max(1);
    }

    #[inline]
    pub fn add_text(&mut self, text: &str, spacing: Spacing) {
        if spacing == Spacing::Collapse {
            return self.add_collapsed(text);
        }
        for (index, line) in text.split('\n').enumerate() {
            self.gap.breaks += u32::from(index > 0);
            if spacing == Spacing::Keep && self.layout == Layout::Page {
                self.write(line);
            } else {
                self.add_collapsed(line);
            }
        }
    }

    #[inline(always)]
    fn add_collapsed(&mut self, mut text: &str) {
        loop {
            let words = text.trim_ascii_start();
            self.gap.space |= words.len() < text.len();
            if words.is_empty() {
                return;
            }
            let (tidy, rest) = words.split_at(tidy_len(words.as_bytes()));
            self.write(tidy);
            text = rest;
        }
    }

    #[inline(always)]
    fn write(&mut self, text: &str) {
        if text.is_empty() {
            return;
        }
        let gap = std::mem::take(&mut self.gap);
        if self.buffer.len() > self.passage_start {
            let buffer = &mut self.buffer;
            match (self.layout, gap.breaks, gap.tabs) {
                (_, 0, 0) if !gap.space => {}
                (Layout::Page, breaks @ 1.., _) => buffer.extend(repeat_n('\n', breaks as usize)),
                (Layout::Page, _, tabs @ 1..) => buffer.extend(repeat_n('\t', tabs as usize)),
                (Layout::Cell, 1.., _) => buffer.push('\n'),
                _ => buffer.push(' '),
            }
        }
        self.buffer.push_str(text);
    }

    /// Ends the passage, and returns where it lies in the buffer. One of nothing but no-break
    /// spaces is empty: that is how pages fill a blank cell.
    #[inline(always)]
    pub fn end_passage(&mut self) -> Range<usize> {
        if is_blank(&self.buffer[self.passage_start..]) {
            self.buffer.truncate(self.passage_start);
        }
        let start = std::mem::replace(&mut self.passage_start, self.buffer.len());
        start..self.buffer.len()
    }

    pub fn into_string(self) -> String {
        self.buffer
    }
}

/// Whether `text` is only ASCII white space and no-break spaces.
#[inline]
pub(super) fn is_blank(text: &str) -> bool {
    // In UTF-8, no other character is made of these two bytes alone.
    (text.bytes()).all(|byte| matches!(byte, 0xC2 | 0xA0) || byte.is_ascii_whitespace())
}

/// How far `text` is words with single spaces between them, and so can be copied as it is.
#[inline]
fn tidy_len(text: &[u8]) -> usize {
    // Without a branch for each space, and with white space tested only for a suspect.
    let is_suspect = |&[byte, next]: &[u8; 2]| (byte < b' ') | ((byte == b' ') & (next <= b' '));
    let is_untidy = |pair: &[u8; 2]| is_suspect(pair) && pair[0].is_ascii_whitespace();
    for (index, pair) in text.array_windows().enumerate() {
        if is_untidy(pair) {
            return index;
        }
    }
    text.trim_ascii_end().len()
}

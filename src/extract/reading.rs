//! Turns the steps of a walk into words and the gaps between them. Plain text and Markdown differ
//! only in the [`Page`] that these are put on.

use std::fmt::Write;

use super::formula;
use super::frames::is_frame_row;
use super::seam::Seam;
use crate::dom::{Element, NodeId, Tag};
use crate::style::render::{Counters, Flow, Look, Marker, Role, Spacing, Step, shown_value};

/// Where words go.
pub(super) trait Page {
    /// Whether spaces in `pre` are kept, and rows are lines with tabs.
    fn is_laid_out(&self) -> bool;

    /// Whether what is typed or ticked in a control counts as text.
    fn reads_fields(&self) -> bool;

    /// The last character of the words put so far.
    fn last_char(&self) -> Option<char>;

    fn put(&mut self, gap: Gap, words: &str);

    /// Notes what an image stands for.
    fn note_alt(&mut self, _image: Element<'_>) {}
}

/// The white space before some words.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gap {
    pub breaks: u32,
    pub tabs: u32,
    pub space: bool,
}

impl Gap {
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.breaks == 0 && self.tabs == 0 && !self.space
    }
}

/// Reads steps onto a page. White space and markers are held back until a word follows them, so
/// that none starts or ends a passage or a line.
#[derive(Debug)]
pub(super) struct Reading<P> {
    pub page: P,
    pub gap: Gap,
    /// Whether there may be a seam or markers.
    holds_more: bool,
    seam: Seam,
    markers: String,
    counters: Counters,
    row: Option<Row>,
}

/// The table row that is being read as one line.
#[derive(Clone, Copy, Debug)]
struct Row {
    element: NodeId,
    has_cells: bool,
}

impl<P: Page> Reading<P> {
    pub fn on(page: P) -> Self {
        let (gap, seam, markers, counters) = Default::default();
        Self { page, gap, holds_more: false, seam, markers, counters, row: None }
    }

    #[inline(always)]
    pub fn add(&mut self, step: &Step<'_>) {
        match *step {
            Step::Text { text, spacing, .. } => self.add_text(text, spacing),
            Step::Open(element, look) => {
                if look.flow != Flow::Inline {
                    self.part(element, look.flow, true);
                }
                if look.role != Role::Plain {
                    self.open(element, look);
                }
            }
            Step::Close(element, look) => {
                if look.role != Role::Plain {
                    self.close(element, look);
                }
                if !matches!(look.flow, Flow::Inline | Flow::Break) {
                    self.part(element, look.flow, false);
                }
            }
            Step::Invisible(_) | Step::Hidden(_) => {}
        }
    }

    /// Parts the text at the start or the end of an element that is not inline.
    #[inline(always)]
    fn part(&mut self, element: Element<'_>, flow: Flow, is_start: bool) {
        let gap = &mut self.gap;
        let is_cell = matches!(element.tag(), Tag::Td | Tag::Th);
        match (&mut self.row, flow) {
            (Some(row), _) if is_cell && is_start => {
                gap.tabs += u32::from(std::mem::replace(&mut row.has_cells, true));
            }
            (Some(_), _) => gap.space = true,
            (None, Flow::Break) => (gap.breaks, gap.tabs) = (gap.breaks.saturating_add(1), 0),
            (None, Flow::Cell) if !is_cell || !self.page.is_laid_out() => match is_start {
                true => gap.space = true,
                false => gap.tabs += u32::from(gap.breaks == 0),
            },
            (None, Flow::Paragraph) => (gap.breaks, gap.tabs) = (gap.breaks.max(2), 0),
            (None, _) => self.start_line(),
        }
    }

    /// Starts a new line, unless this one is empty.
    #[inline(always)]
    pub fn start_line(&mut self) {
        (self.gap.breaks, self.gap.tabs) = (self.gap.breaks.max(1), 0);
    }

    fn open(&mut self, element: Element<'_>, look: Look) {
        match look.role {
            Role::Plain => {}
            Role::List => self.counters.open(element),
            Role::Item => {
                if let Some(marker) = self.counters.count(element, look).filter(|_| look.is_visible)
                {
                    self.hold_marker(marker);
                }
            }
            Role::Row => {
                if self.page.is_laid_out() && self.row.is_none() && !is_frame_row(element) {
                    self.start_line();
                    self.row = Some(Row { element: element.id(), has_cells: false });
                }
            }
            Role::Raised => {
                let after = element.next_sibling().and_then(|it| it.as_text()).unwrap_or_default();
                let seam = self.seam();
                seam.raised = seam.raised.saturating_add(1);
                seam.is_fraction = matches!(after, "/" | "⁄");
            }
            Role::Lowered => self.seam().lowered = self.seam.lowered.saturating_add(1),
            Role::Struck | Role::Button => self.seam().is_edge = true,
            _ if !look.is_visible => {}
            Role::Image => self.page.note_alt(element),
            Role::Control => self.add_control(element),
            Role::Gloss => self.add_bracket(element, "("),
            Role::Formula => {
                self.seam().is_edge = true;
                formula::spelling(element).before.iter().for_each(|sign| self.write(sign));
            }
        }
    }

    fn close(&mut self, element: Element<'_>, look: Look) {
        match look.role {
            Role::Plain | Role::Image | Role::Control => {}
            Role::List => self.counters.close(),
            // An item without words has no marker.
            Role::Item if look.is_visible && look.list_style.is_numbered() => {
                let kept = self.markers.trim_end().rfind(' ').map_or(0, |space| space + 1);
                self.markers.truncate(kept);
            }
            Role::Item => {}
            Role::Row => {
                let ends = self.row.take_if(|row| row.element == element.id()).is_some();
                // The first word of the row has taken the line break.
                if ends && self.gap.breaks == 0 && self.gap.tabs > 0 {
                    self.page.put(std::mem::take(&mut self.gap), "");
                }
            }
            Role::Raised => self.seam().raised = self.seam.raised.saturating_sub(1),
            Role::Lowered => self.seam().lowered = self.seam.lowered.saturating_sub(1),
            Role::Struck => self.seam().ends_struck = true,
            Role::Button => self.seam().is_edge = true,
            _ if !look.is_visible => {}
            Role::Gloss => self.add_bracket(element, ")"),
            Role::Formula => {
                let spelling = formula::spelling(element);
                spelling.after.iter().for_each(|sign| self.write(sign));
                self.gap.space |= spelling.ends_with_space;
                self.seam().is_edge = true;
            }
        }
    }

    /// Keeps an item's marker for its first word.
    pub fn hold_marker(&mut self, marker: Marker) {
        _ = write!(self.markers, "{marker} ");
        self.holds_more = true;
    }

    pub fn drop_markers(&mut self) {
        self.markers.clear();
    }

    fn seam(&mut self) -> &mut Seam {
        self.holds_more = true;
        &mut self.seam
    }

    fn add_control(&mut self, control: Element<'_>) {
        if control.is(Tag::Select) || self.page.reads_fields() {
            let is_button = |kind: &str| kind.eq_ignore_ascii_case("image");
            if control.attribute("type").is_some_and(is_button) {
                self.page.note_alt(control);
            }
            let value = shown_value(control);
            if !value.is_empty() {
                let has_lines = control.is(Tag::Textarea);
                self.gap.space = true;
                self.add_text(&value, if has_lines { Spacing::KeepLines } else { Spacing::Trim });
                self.gap.space = true;
            }
        }
    }

    /// Writes a bracket of a ruby's reading, if that has words.
    fn add_bracket(&mut self, gloss: Element<'_>, bracket: &str) {
        let mut texts = gloss.descendants().take(8).filter_map(|node| node.as_text());
        if texts.any(|text| !text.trim_ascii().is_empty()) {
            self.gap.space = false;
            self.write(bracket);
        }
    }

    #[inline]
    pub fn add_text(&mut self, text: &str, spacing: Spacing) {
        match spacing {
            Spacing::Collapse => self.add_collapsed(text),
            _ => self.add_spaced(text, spacing),
        }
    }

    fn add_spaced(&mut self, text: &str, spacing: Spacing) {
        match spacing {
            // MathML's invisible operators: the application of a function, and the others.
            Spacing::Trim if text == "\u{2061}" => self.gap.space = true,
            Spacing::Trim if matches!(text, "\u{2062}" | "\u{2063}" | "\u{2064}") => {}
            Spacing::Trim => self.add_collapsed(text.trim_ascii()),
            _ if self.row.is_some() => self.add_collapsed(text),
            _ => {
                for (index, line) in text.split('\n').enumerate() {
                    if index > 0 {
                        (self.gap.breaks, self.gap.tabs) = (self.gap.breaks.saturating_add(1), 0);
                    }
                    if spacing == Spacing::Keep && self.page.is_laid_out() {
                        self.write(line);
                    } else {
                        self.add_collapsed(line);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn add_collapsed(&mut self, mut text: &str) {
        loop {
            let words = skip_spaces(text);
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
    fn write(&mut self, words: &str) {
        if words.is_empty() {
            return;
        }
        if self.holds_more {
            self.write_held(words);
        }
        self.page.put(std::mem::take(&mut self.gap), words);
    }

    /// Writes the markers, or what the seam asks for, before the words `next`.
    #[inline(never)]
    pub fn write_held(&mut self, next: &str) {
        let seam = std::mem::take(&mut self.seam);
        self.holds_more = false;
        if !self.markers.is_empty() {
            self.page.put(std::mem::take(&mut self.gap), self.markers.trim_end());
            self.markers.clear();
            self.gap.space = true;
        } else if let Some(last) = self.page.last_char().filter(|_| self.gap.is_empty()) {
            match seam.separator(last, next) {
                "" => {}
                " " => self.gap.space = true,
                sign => self.page.put(self.gap, sign),
            }
        }
    }
}

/// `text` without the ASCII white space at its start, which is mostly indentation.
#[inline(always)]
fn skip_spaces(mut text: &str) -> &str {
    while text.as_bytes().first().is_some_and(u8::is_ascii_whitespace) {
        text = text.strip_prefix("        ").unwrap_or(&text[1..]);
    }
    text
}

/// How far `text` is words with single spaces between them, and so can be copied as it is.
#[inline]
fn tidy_len(text: &[u8]) -> usize {
    // Without a branch for each space, and with white space tested only for a suspect.
    let is_suspect = |&[byte, next]: &[u8; 2]| (byte < b' ') | ((byte == b' ') & (next <= b' '));
    let is_untidy =
        |pair: &[u8; 2]| pair[0] <= b' ' && is_suspect(pair) && pair[0].is_ascii_whitespace();
    // Prose is passed over in blocks, which compile to vector instructions.
    let is_tidy =
        |block: &[u8; 17]| !block.array_windows().fold(false, |any, it| any | is_suspect(it));
    let mut start = 0;
    while text[start..].first_chunk().is_some_and(is_tidy) {
        start += 16;
    }
    if text.len() - start < 17 && text.last_chunk().is_some_and(is_tidy) {
        start = text.len();
    }
    match text[start..].array_windows().position(is_untidy) {
        Some(index) => start + index,
        None => text.trim_ascii_end().len(),
    }
}

//! How a page sets a row or a label apart: by its tags, its weight or its shading.

use super::kind::{Kind, LONGEST_UNIT};
use super::sheet::{Entry, LOOKAHEAD, Sheet};
use crate::dom::Element;
use crate::extract::table::data::Section;
use crate::extract::table::shade::shade;
use crate::style::Color;

/// A run of more rows in one shade is the table's background, not a header.
const MOST_SHADED_ROWS: usize = 4;

/// What sets a row apart from those under it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mark {
    /// `thead` or `th`.
    Tag,
    Bold,
    Shade(Color),
}

/// `text` without the colon that ends a label.
pub(super) fn without_colon(text: &str) -> &str {
    match text.strip_suffix([':', '：']).map(str::trim_end) {
        Some("") | None => text,
        Some(label) => label,
    }
}

impl Sheet<'_> {
    /// The strongest mark of a line that the rows under it lack.
    pub fn mark(&self, line: usize) -> Option<Mark> {
        let stands_out = |has: fn(&Self, usize) -> bool| {
            let mut after = self.rows_after(line).peekable();
            has(self, line) && (after.peek().is_none() || after.any(|next| !has(self, next)))
        };
        if self.is_in_head(line) || stands_out(Self::is_all_th) {
            Some(Mark::Tag)
        } else if stands_out(Self::is_bold) {
            Some(Mark::Bold)
        } else {
            self.own_shade(line).map(Mark::Shade)
        }
    }

    pub fn is_in_head(&self, line: usize) -> bool {
        self.cell(self.first(line)).section() == Section::Head
    }

    pub fn is_all_th(&self, line: usize) -> bool {
        self.entries(line).all(|entry| self.cell(entry).is_header())
    }

    fn is_heavy(&self, entry: Entry) -> bool {
        self.cell(entry).is_bold() || self.cell(entry).is_header()
    }

    /// The corner of a wider header is often a note in plain type.
    pub fn is_bold(&self, line: usize) -> bool {
        let has_corner = self
            .label(line)
            .is_some_and(|corner| self.lines[line].entries > 2 || self.is_bracketed(corner));
        let mut names = self.entries(line).skip(usize::from(has_corner)).peekable();
        names.peek().is_some() && names.all(|it| it.kind == Kind::Note || self.is_heavy(it))
    }

    /// Whether it is a remark, such as `(in millions)`.
    pub fn is_bracketed(&self, entry: Entry) -> bool {
        let text = self.text(entry);
        text.starts_with(['(', '（', '[']) && text.ends_with([')', '）', ']'])
    }

    /// The colour behind all of a line's entries, unless it is white.
    pub fn shade(&self, line: usize) -> Option<Color> {
        let mut shades = self.entries(line).map(|entry| self.shade_of(entry));
        let first = shades.next()??;
        shades.all(|shade| shade == Some(first)).then_some(first)
    }

    fn shade_of(&self, entry: Entry) -> Option<Color> {
        let known = self.table.data.shades.get(entry.cell as usize).copied();
        known.unwrap_or_else(|| shade(self.cell(entry).element(), &mut self.painter.borrow_mut()))
    }

    /// A line's shade, unless the rows under it have it too or take turns with it.
    fn own_shade(&self, line: usize) -> Option<Color> {
        let shade = self.shade(line)?;
        let has_it = |&other: &usize| self.shade(other) == Some(shade);
        let run = self.rows_after(line).take_while(has_it).count();
        let is_background = run >= MOST_SHADED_ROWS
            || self.rows_after(line).take(run).any(|next| self.lines[next].is_data);
        let mut after = self.rows_after(line).skip(run);
        let is_own = match (after.next(), after.next().filter(has_it)) {
            (None, _) => run == 0,
            (Some(_), None) => true,
            // A stripe, or the header of the next list.
            (Some(between), Some(again)) => {
                !self.lines[again].is_data
                    && (self.lines[between].is_data || self.is_wide(again - 1))
            }
        };
        (is_own && !is_background).then_some(shade)
    }

    /// Whether a line's cells share classes that the rows under it lack, while those are alike.
    /// Without the style sheet, that is all there is to see of its weight or shading.
    pub fn has_own_class(&self, line: usize) -> bool {
        fn class(element: Element<'_>) -> Option<&str> {
            element.attribute("class")
        }
        let classes = |line| {
            let cells = self.entries(line).take(LOOKAHEAD).map(|entry| self.cell(entry).element());
            cells.map(|cell| (cell.parent_element().and_then(class), class(cell)))
        };
        let own = classes(line).next().unwrap_or_default();
        let after = || self.rows_after(line);
        let is_like =
            |steps| after().zip(after().skip(steps)).all(|(a, b)| classes(a).eq(classes(b)));
        own != (None, None)
            && classes(line).all(|it| it == own)
            && after().next().is_some()
            && after().all(|next| classes(next).all(|it| it != own))
            && (is_like(1) || is_like(2))
    }

    /// Whether a line is all underlined or in italics, and nothing in the rows under it is.
    pub fn has_own_emphasis(&self, line: usize) -> bool {
        let is_emphasised = |entry: Entry| {
            let cell = self.cell(entry).element();
            let inner = cell.descendants().take(LOOKAHEAD).filter_map(|it| it.as_element());
            inner.chain([cell]).any(|it| self.painter.borrow_mut().is_emphasised(it))
        };
        let mut below = self.rows_after(line).flat_map(|next| self.entries(next)).peekable();
        below.peek().is_some() && self.entries(line).all(is_emphasised) && !below.any(is_emphasised)
    }

    pub fn has_colon(&self, entry: Entry) -> bool {
        without_colon(self.text(entry)) != self.text(entry)
    }

    /// Whether it is a form whose values have their labels under them, in brackets.
    pub fn is_captioned(&self) -> bool {
        let is_caption = |it: Entry| {
            it.kind == Kind::Word && self.is_bracketed(it) && self.text(it).len() > LONGEST_UNIT + 2
        };
        let is_captions =
            |line: usize| !self.lines[line].is_single() && self.entries(line).all(is_caption);
        (2..=LOOKAHEAD).contains(&self.lines.len())
            && is_captions(1)
            && is_captions(self.lines.len() - 1)
            && !(self.is_in_head(0) || self.is_all_th(0))
    }

    /// Whether `label` is set apart from the `value` beside it as its name.
    pub fn names(&self, label: Entry, value: Entry) -> bool {
        let is_th = |entry| self.cell(entry).is_header();
        let is_plain = |entry: Entry| entry.kind == Kind::Tables || !self.is_heavy(entry);
        let is_shaded_apart =
            || self.shade_of(label).is_some_and(|own| self.shade_of(value) != Some(own));
        label.kind != Kind::Tables
            && (value.kind == Kind::Colon
                || (self.has_colon(label) && !self.has_colon(value))
                || (label.kind == Kind::Word
                    && value.kind == Kind::Symbol
                    && matches!(self.text(value), "☐" | "☑" | "☒"))
                || (is_th(label) && !is_th(value))
                || (is_plain(value) && (self.is_heavy(label) || is_shaded_apart())))
    }

    /// Whether a line is one or more labels, each marked as such and followed by its value.
    pub fn is_labelled(&self, line: usize) -> bool {
        let mut entries = self.entries(line);
        while let Some(label) = entries.next() {
            let value = entries.next().filter(|&value| self.names(label, value));
            match value {
                Some(colon) if colon.kind == Kind::Colon => _ = entries.next(),
                Some(_) => {}
                None => return false,
            }
        }
        true
    }
}

//! The page that words are read onto.

use std::rc::Rc;

use super::blocks::{Blocks, Parting};
use super::line::{Line, Markup};
use crate::extract::escape::Place;
use crate::extract::reading::{Gap, Page};

/// On how many lines one link is repeated. An `a` that is never closed can hold a whole page.
const MOST_LINKED_LINES: u32 = 16;

#[derive(Debug)]
pub(super) struct Draft {
    pub blocks: Blocks,
    line: Line,
    /// That of the words to come.
    pub markup: Markup,
    linked_lines: u32,
    /// Whether anything has been put since the link started.
    pub has_label: bool,
    /// The level of the heading that is being written.
    pub heading: Option<usize>,
    /// Whether blocks are run together, as in a table's row.
    pub joins: bool,
    /// Whether the line is a cell of a pipe table.
    pub in_cell: bool,
    /// How many bytes of words have been put.
    pub shown: usize,
}

impl Page for Draft {
    fn is_laid_out(&self) -> bool {
        false
    }

    fn reads_fields(&self) -> bool {
        self.in_cell
    }

    fn last_char(&self) -> Option<char> {
        self.line.last_char()
    }

    #[inline]
    fn put(&mut self, gap: Gap, words: &str) {
        let space = self.leave(gap);
        self.has_label |= self.line.push(space, words, &self.markup);
        self.shown += words.len();
    }
}

impl Draft {
    pub fn new() -> Self {
        Self {
            blocks: Blocks::new(),
            line: Line::default(),
            markup: Markup::default(),
            linked_lines: 0,
            has_label: false,
            heading: None,
            joins: false,
            in_cell: false,
            shown: 0,
        }
    }

    pub fn set_link(&mut self, destination: Option<Rc<str>>) {
        (self.markup.link, self.linked_lines, self.has_label) = (destination, 0, false);
    }

    pub fn put_image(&mut self, gap: Gap, image: Rc<str>) {
        let space = self.leave(gap);
        self.line.push_image(space, image, &self.markup);
        self.has_label = true;
    }

    /// Breaks the line if `gap` asks for that, and returns whether it asks for a space.
    #[inline]
    fn leave(&mut self, gap: Gap) -> bool {
        let is_joined = self.joins || self.in_cell || self.heading.is_some();
        let is_in_link = || {
            self.line
                .link()
                .zip(self.markup.link.as_ref())
                .is_some_and(|(one, other)| Rc::ptr_eq(one, other))
        };
        match gap.breaks {
            0 => {}
            _ if is_joined => {}
            1 if is_in_link() => {}
            1 if !self.line.is_empty() => self.end_line(Parting::Break),
            _ => self.end_line(Parting::Paragraph),
        }
        !gap.is_empty()
    }

    pub fn end_line(&mut self, parting: Parting) {
        if !self.line.is_empty() {
            self.count_linked_line();
            let out = self.blocks.start_line();
            if let Some(level) = self.heading {
                out.extend([&"######"[..level], " "]);
            }
            self.line.write(Place { starts_line: self.heading.is_none(), ..Place::default() }, out);
        }
        self.blocks.part(parting);
    }

    /// Moves the line to the end of a cell's text, after a space if it `is_apart`.
    #[inline]
    pub fn end_cell(&mut self, cell: &mut String, is_apart: bool) {
        if !self.line.is_empty() {
            self.count_linked_line();
            cell.extend(is_apart.then_some(' '));
            self.line.write(Place { in_table: true, ..Place::default() }, cell);
        }
    }

    fn count_linked_line(&mut self) {
        self.linked_lines += u32::from(self.has_label && self.markup.link.is_some());
        if self.linked_lines >= MOST_LINKED_LINES {
            self.markup.link = None;
        }
    }
}

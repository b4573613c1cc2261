//! `:contains("…")`: which elements hold a text.
//!
//! Searching each element's text would be quadratic where elements nest. One pass over a subtree
//! answers for every element in it: an element holds the text if, when it closes, the latest
//! occurrence began inside it. Occurrences may overlap and cross nodes, hence the method of Knuth,
//! Morris and Pratt.

use crate::dom::{Edge, Node};

const NO_BREAK_SPACE: &[u8] = "\u{a0}".as_bytes();

/// A text to look for. Any run of white space, no-break spaces too, equals any other.
pub(crate) struct Needle {
    /// With one space for each run.
    bytes: Vec<u8>,
    /// For each start of `bytes`, the length of the longest shorter start that it ends with.
    borders: Vec<usize>,
}

impl Needle {
    pub(super) fn new(text: &str) -> Self {
        let (mut bytes, mut rest) = (Vec::new(), text.as_bytes());
        while let Some(byte) = next_byte(&mut rest) {
            if byte != b' ' || bytes.last() != Some(&b' ') {
                bytes.push(byte);
            }
        }
        let mut needle = Self { borders: vec![0; bytes.len() + 1], bytes };
        for len in 1..needle.bytes.len() {
            needle.borders[len + 1] = needle.advance(needle.borders[len], needle.bytes[len]);
        }
        needle
    }

    /// How much of the needle the text ends with, if that was `matched` before this byte.
    #[inline]
    fn advance(&self, mut matched: usize, byte: u8) -> usize {
        while self.bytes.get(matched) != Some(&byte) {
            if matched == 0 {
                return 0;
            }
            matched = self.borders[matched];
        }
        matched + 1
    }

    /// Reports, for each element at or below `root`, whether it holds the needle. Returns the
    /// number of nodes and bytes that it looked at.
    pub(super) fn search<'d>(
        &self,
        root: Node<'d>,
        mut report: impl FnMut(Node<'d>, bool),
    ) -> (usize, usize) {
        let mut search =
            Search { needle: self, offset: 0, matched: 0, in_space: false, found: None };
        // Where the text of each open element starts. Those past the end have had no text yet.
        let (mut starts, mut depth) = (Vec::new(), 0);
        let (mut nodes, mut bytes) = (0, 0);
        for edge in root.traverse() {
            match edge {
                Edge::Open(node) => {
                    nodes += 1;
                    depth += usize::from(node.as_element().is_some());
                    let text = node.as_text().unwrap_or_default().as_bytes();
                    if let Some(first) = next_byte(&mut { text }) {
                        let continues_space = search.in_space && first == b' ';
                        starts.resize(depth, search.offset - usize::from(continues_space));
                        bytes += text.len();
                        search.read(text);
                    }
                }
                Edge::Close(node) if node.as_element().is_some() => {
                    depth -= 1;
                    let holds = starts.get(depth).is_some_and(|it| search.found >= Some(*it));
                    starts.truncate(depth);
                    report(node, holds || self.bytes.is_empty());
                }
                Edge::Close(_) => {}
            }
        }
        (nodes, bytes)
    }
}

struct Search<'n> {
    needle: &'n Needle,
    /// Counts the bytes that could be part of an occurrence.
    offset: usize,
    matched: usize,
    in_space: bool,
    /// The offset at which the latest occurrence began.
    found: Option<usize>,
}

impl Search<'_> {
    fn read(&mut self, mut text: &[u8]) {
        let Some(&first) = self.needle.bytes.first() else { return };
        loop {
            if self.matched == 0 && first != b' ' {
                text = &text[memchr::memchr(first, text).unwrap_or(text.len())..];
            }
            let Some(byte) = next_byte(&mut text) else { return };
            let was_in_space = std::mem::replace(&mut self.in_space, byte == b' ');
            if was_in_space && self.in_space {
                continue;
            }
            self.offset += 1;
            self.matched = self.needle.advance(self.matched, byte);
            if self.matched == self.needle.bytes.len() {
                self.found = Some(self.offset - self.matched);
            }
        }
    }
}

/// Takes the next byte, and gives a space for any white space.
#[inline]
fn next_byte(text: &mut &[u8]) -> Option<u8> {
    if let Some(rest) = text.strip_prefix(NO_BREAK_SPACE) {
        *text = rest;
        return Some(b' ');
    }
    text.split_off_first().map(|byte| if byte.is_ascii_whitespace() { b' ' } else { *byte })
}

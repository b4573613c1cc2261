//! Finds bytes quickly. This is the only module that may use `unsafe`.
//!
//! Runs in HTML are short, so the cost of a search is its start-up, not its length. The [`Index`]
//! therefore classifies a few KiB at a time with vector instructions, into one bit per byte for
//! each of the four searches that most tokens need. A search is then a shift and a count of zeros.
//! Rarer and longer searches go to `memchr`.
#![allow(unsafe_code)]

mod class;
mod classify;
mod index;
mod string;
mod suspect;
mod vector;
mod word;

use std::cell::Cell;

pub use class::Class;
use classify::Lane;
use index::Index;
pub use string::{Characters, append, append_then, inner_substring, substring};
#[cfg(feature = "probes")]
pub use vector::CHOSEN;
pub use vector::InstructionSet;
#[cfg(feature = "dom")]
pub use vector::find_in_block;
pub use word::{find_in_word, packed, packed_bytewise};

/// How far past a token to look for a suspect character, so that the text stays in the cache.
const SUSPECT_LOOKAHEAD: usize = 4096;

/// Searches one text at a time, and remembers what it has learnt about it.
#[derive(Debug)]
pub struct Scanner {
    index: Index,
    /// No special byte lies between the last one asked for and this offset.
    plain_until: Cell<usize>,
    /// The same for suspect characters.
    clean_until: Cell<usize>,
    has_flagged_name: Cell<bool>,
    pub instructions: InstructionSet,
}

impl Scanner {
    #[inline(always)]
    pub fn new(instructions: InstructionSet) -> Self {
        let (index, plain_until, clean_until) = (Index::default(), Cell::new(0), Cell::new(0));
        Self { index, plain_until, clean_until, has_flagged_name: Cell::new(false), instructions }
    }

    /// Starts on another text, whose first token is at `start` and has been searched up to `from`.
    #[inline]
    pub fn start(&self, text: &[u8], start: usize, from: usize) {
        self.index.fill(text, from, self.instructions);
        let special = || self.index.find(from, Lane::Special).unwrap_or(self.index.window().end);
        self.plain_until.set(if start == from { special() } else { 0 });
        self.clean_until.set(0);
    }

    /// The offset of the first byte of `class` from `from` on, or the text's length.
    #[inline(always)]
    pub fn find(&self, text: &[u8], from: usize, class: &Class) -> usize {
        match class.lane() {
            Some(lane) => self.find_in_lane(text, from, lane),
            None => class.find(text, from),
        }
    }

    /// As [`find`](Self::find), for the end of a name. Flags it if it may hold upper case or NUL.
    #[inline(always)]
    pub fn find_name_end(&self, text: &[u8], from: usize, ends: &Class) -> usize {
        let at = self.find_in_lane(text, from, Lane::NameBreak);
        if text.get(at).is_some_and(|&byte| ends.contains(byte)) {
            return at;
        }
        std::hint::cold_path();
        self.has_flagged_name.set(true);
        ends.find_bytewise(text, at)
    }

    /// Whether a name has been flagged since the last [`take_name_flag`](Self::take_name_flag).
    #[inline(always)]
    pub fn has_flagged_name(&self) -> bool {
        self.has_flagged_name.get()
    }

    #[inline(always)]
    pub fn take_name_flag(&self) -> bool {
        self.has_flagged_name.take()
    }

    /// Whether the text is known to hold no `&`, CR or NUL from the last token up to `end`.
    #[inline(always)]
    pub fn is_plain_until(&self, end: usize) -> bool {
        end <= self.plain_until.get()
    }

    /// The offset of the first `&`, CR or NUL from `from` on, or else some offset from `end` on.
    /// `from` must never decrease.
    #[inline(always)]
    pub fn next_special(&self, text: &[u8], from: usize, end: usize) -> usize {
        let next = match self.index.distance(from, Lane::Special) {
            None => self.find_special_further(text, from, end),
            Some(distance) => from + distance,
        };
        self.plain_until.set(next);
        next
    }

    /// The offset of the first character in `from..end` that may be a control or a noncharacter.
    /// `from` must never decrease.
    #[inline(always)]
    pub fn next_suspect(&self, text: &[u8], from: usize, end: usize) -> Option<usize> {
        if end <= self.clean_until.get() {
            return None;
        }
        let ahead = &text[..text.len().min(end + SUSPECT_LOOKAHEAD)];
        let found = suspect::find_suspect(ahead, from.max(self.clean_until.get()));
        self.clean_until.set(found);
        (found < end).then_some(found)
    }

    #[inline(never)]
    fn find_special_further(&self, text: &[u8], mut from: usize, end: usize) -> usize {
        const SPECIAL: &Class = &Class::of(b"&\r\0");
        let window = self.index.window();
        if window.contains(&from) {
            match self.index.find(from, Lane::Special) {
                Some(found) => return found,
                None => from = window.end,
            }
        }
        if from >= end { from } else { SPECIAL.find(&text[..end], from) }
    }

    #[inline(always)]
    fn find_in_lane(&self, text: &[u8], from: usize, lane: Lane) -> usize {
        match self.index.distance(from, lane) {
            None => {
                std::hint::cold_path();
                self.find_further(text, from, lane)
            }
            Some(distance) => from + distance,
        }
    }

    #[inline(never)]
    fn find_further(&self, text: &[u8], mut from: usize, lane: Lane) -> usize {
        while from < text.len() {
            if !self.index.window().contains(&from) {
                self.index.fill(text, from, self.instructions);
            }
            match self.index.find(from, lane) {
                Some(found) => return found,
                None => from = self.index.window().end,
            }
        }
        text.len()
    }
}

/// Starts to load the text that will be indexed after the window that holds `at`.
#[inline(always)]
pub fn prefetch(text: &str, at: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch may be given any address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(text.as_ptr().wrapping_add(at + classify::WINDOW).cast());
    }
    let _ = (text, at);
}

#[cfg(test)]
mod tests {
    use super::*;

    /// It is small enough for Miri, and reaches the `unsafe` code that the index's own test does not.
    #[test]
    fn searches_and_copies_agree_with_the_standard_library() {
        let text = "<p class=\"é\">fish &amp; chips\r\n".repeat(5);
        let scanner = Scanner::new(InstructionSet::default());
        let (mut copy, mut expected) = (String::new(), String::new());
        for (from, _) in text.char_indices() {
            prefetch(&text, from);
            for byte in [b'<', b'"'] {
                let end = scanner.find(text.as_bytes(), from, &Class::of(&[byte]));
                let run = text[from..].split(char::from(byte)).next().unwrap();
                assert_eq!(substring(&text, from, end), run);
                append(&mut copy, &text, from, end);
                append_then(&mut copy, &text, from, end, Characters::new('€', Some('𝕏')));
                expected.extend([run, run, "€𝕏"]);
            }
        }
        assert_eq!(copy, expected);
    }

    #[cfg(feature = "dom")]
    #[test]
    fn a_search_of_one_block_agrees_with_the_standard_library() {
        for block in "fish &amp; chips, or else peas and\u{A0}a long <b>".as_bytes().windows(16) {
            let wanted = [b'<', b'&', 0xC2];
            let expected = block.iter().position(|byte| wanted.contains(byte));
            assert_eq!(find_in_block(block.try_into().unwrap(), wanted), expected);
        }
    }
}

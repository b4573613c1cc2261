//! Finds bytes quickly. This is the only module that may use `unsafe`.
//!
//! Runs in HTML are short, so the cost of a search is its start-up, not its length. The [`Index`]
//! therefore classifies a few KiB at a time with vector instructions, into one bit per byte for
//! each of the four searches that most tokens need. A search is then a shift and a count of zeros.
//! Rarer and longer searches go to `memchr`.
#![allow(unsafe_code)]

mod class;
mod index;
mod vector;

use std::cell::Cell;

pub use class::Class;
use index::{Index, Lane};

/// Searches one text at a time, and remembers what it has learnt about it.
#[derive(Default)]
pub struct Scanner {
    index: Index,
    /// No special byte lies between the last one asked for and this offset.
    plain_until: Cell<usize>,
    has_flagged_name: Cell<bool>,
    portable: bool,
}

impl Scanner {
    /// Forgets the text. Call it before searching another one.
    #[inline]
    pub fn clear(&self) {
        self.index.clear();
        self.plain_until.set(0);
    }

    /// Does without vector instructions from now on.
    pub fn make_portable(&mut self) {
        self.portable = true;
    }

    /// The offset of the first byte of `class` from `from` on, or the text's length.
    #[inline(always)]
    pub fn find(&self, text: &[u8], from: usize, class: &Class) -> usize {
        match class.lane() {
            Some(lane) => self.find_in_lane(text, from, lane),
            None => self.find_unindexed(text, from, class),
        }
    }

    /// As [`find`](Self::find), for a text that is searched only once.
    #[inline(always)]
    pub fn find_unindexed(&self, text: &[u8], from: usize, class: &Class) -> usize {
        if self.portable {
            class.find_bytewise(text, from)
        } else {
            class.find(text, from)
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

    #[inline(never)]
    fn find_special_further(&self, text: &[u8], mut from: usize, end: usize) -> usize {
        const SPECIAL: &Class = &Class::of(b"&\r\0");
        let window = self.index.window();
        if !window.contains(&from) {
            from = self.find_unindexed(&text[..end], from, SPECIAL);
            if from < end || !window.contains(&from) {
                return from;
            }
        }
        match self.index.find(from, Lane::Special) {
            Some(found) => found,
            None if window.end < end => self.find_unindexed(&text[..end], window.end, SPECIAL),
            None => window.end,
        }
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
                self.index.fill(text, from, self.portable);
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
        _mm_prefetch::<_MM_HINT_T0>(text.as_ptr().wrapping_add(at + index::WINDOW).cast());
    }
    let _ = (text, at);
}

/// `&text[start..end]`, with fewer checks where `end` is not the end of the text.
#[inline(always)]
pub fn substring(text: &str, start: usize, end: usize) -> &str {
    let starts_character = |at: usize| text.as_bytes()[at] as i8 >= -0x40;
    if end < text.len() && start <= end && starts_character(start) && starts_character(end) {
        // SAFETY: both offsets are in the text and in order, and neither is in a character's middle.
        unsafe { text.get_unchecked(start..end) }
    } else {
        #[cold]
        #[inline(never)]
        fn checked(text: &str, start: usize, end: usize) -> &str {
            &text[start..end]
        }
        checked(text, start, end)
    }
}

/// Adds `text[start..end]` to `output`. A short run is copied as one block, without a call.
#[inline(always)]
pub fn append(output: &mut String, text: &str, start: usize, end: usize) {
    const BLOCK: usize = 64;
    let run = substring(text, start, end);
    match text.as_bytes()[start..].first_chunk::<BLOCK>() {
        Some(block) if run.len() <= BLOCK && output.capacity() - output.len() >= BLOCK => {
            // SAFETY: there is room for the block, and the string grows only by the block's first
            // bytes, which are `run` and so are whole characters.
            unsafe {
                let bytes = output.as_mut_vec();
                bytes
                    .as_mut_ptr()
                    .add(bytes.len())
                    .cast::<[u8; BLOCK]>()
                    .write(*block);
                bytes.set_len(bytes.len() + run.len());
            }
        }
        _ => {
            output.reserve(run.len() + BLOCK);
            output.push_str(run);
        }
    }
}

/// The first eight bytes of `text[start..end]` as a little-endian integer, padded with zeros.
#[inline(always)]
pub fn packed(text: &[u8], start: usize, end: usize) -> u64 {
    const MASKS: [u64; 9] = {
        let (mut masks, mut length) = ([0; 9], 1);
        while length <= 8 {
            masks[length] = u64::MAX >> (64 - 8 * length);
            length += 1;
        }
        masks
    };
    match text.get(start..start.wrapping_add(8)) {
        Some(&[a, b, c, d, e, f, g, h]) => {
            u64::from_le_bytes([a, b, c, d, e, f, g, h]) & MASKS[(end - start).min(8)]
        }
        _ => packed_bytewise(&text[start..end]),
    }
}

/// As [`packed`], for all of `bytes`.
#[inline(never)]
pub const fn packed_bytewise(bytes: &[u8]) -> u64 {
    let (mut key, mut index) = (0, 0);
    while index < bytes.len() && index < 8 {
        key |= (bytes[index] as u64) << (8 * index);
        index += 1;
    }
    key
}

/// Whether `text[start..end]` may hold a control character or a noncharacter, white space aside.
#[inline]
pub fn may_hold_bad_characters(text: &[u8], start: usize, end: usize) -> bool {
    // 0xC2 starts the C1 controls, and 0xEF and above start the noncharacters.
    let is_suspect = |byte: u8| {
        let is_control = (byte < b' ') & (byte != b'\n') & (byte != b'\t') & (byte != b'\r');
        is_control | (byte == 0x7F) | (byte == 0xC2) | (byte >= 0xEF)
    };
    // Whole blocks, without an early exit, are what the compiler vectorises.
    let padded_end = text.len().min(start + (end - start).next_multiple_of(32));
    let (blocks, tail) = text[start..padded_end].as_chunks::<32>();
    let any = |bytes: &[u8]| {
        bytes
            .iter()
            .fold(false, |any, &byte| any | is_suspect(byte))
    };
    blocks.iter().any(|block| any(block)) || any(tail)
}

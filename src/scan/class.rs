//! Sets of bytes, and searching for one without an index.

use memchr::{memchr, memchr2, memchr3};

use super::classify::Lane;

/// A set of ASCII characters. Make it a constant, so that each search is compiled for its own set.
///
/// ```
/// use nomhtml::grammar::class::{Class, SPACE};
///
/// const BRACE_OR_SPACE: &Class = &SPACE.and(b"{}");
/// assert!(BRACE_OR_SPACE.contains(b'\n'));
/// ```
pub struct Class {
    members: [bool; 256],
    highest: u8,
    search: Search,
}

#[derive(Clone, Copy)]
enum Search {
    One(u8),
    Two(u8, u8),
    Three(u8, u8, u8),
    Bytewise,
}

impl Class {
    /// The set of `bytes`.
    ///
    /// # Panics
    ///
    /// If one is not ASCII.
    pub const fn of(bytes: &[u8]) -> Self {
        let search = match *bytes {
            [a] => Search::One(a),
            [a, b] => Search::Two(a, b),
            [a, b, c] => Search::Three(a, b, c),
            _ => Search::Bytewise,
        };
        let empty = Self { members: [false; 256], highest: 0, search };
        Self { search, ..empty.and(bytes) }
    }

    /// This class with `bytes` added.
    pub const fn and(&self, bytes: &[u8]) -> Self {
        let (mut members, mut highest, mut index) = (self.members, self.highest, 0);
        assert!(bytes.is_ascii());
        while index < bytes.len() {
            members[bytes[index] as usize] = true;
            if bytes[index] > highest {
                highest = bytes[index];
            }
            index += 1;
        }
        let search = Search::Bytewise;
        Self { members, highest, search }
    }

    /// Whether every member is less than `byte`.
    #[inline(always)]
    pub(crate) fn is_all_below(&self, byte: u8) -> bool {
        self.highest < byte
    }

    /// Whether `byte` is a member.
    #[inline(always)]
    pub fn contains(&self, byte: u8) -> bool {
        match self.search {
            Search::One(only) => byte == only,
            _ => self.members[usize::from(byte)],
        }
    }

    /// The lane of the index that holds exactly this class.
    #[inline(always)]
    pub(super) fn lane(&self) -> Option<Lane> {
        match self.search {
            Search::One(b'<') => Some(Lane::LessThan),
            Search::One(b'"') => Some(Lane::Quote),
            _ => None,
        }
    }

    /// The offset of the first member from `from` on, or the text's length. It needs no index.
    #[inline(always)]
    pub(crate) fn find(&self, text: &[u8], from: usize) -> usize {
        let rest = &text[from..];
        let found = match self.search {
            Search::One(a) => memchr(a, rest),
            Search::Two(a, b) => memchr2(a, b, rest),
            Search::Three(a, b, c) => memchr3(a, b, c, rest),
            Search::Bytewise => return self.find_bytewise(text, from),
        };
        from + found.unwrap_or(rest.len())
    }

    #[inline(always)]
    pub(super) fn find_bytewise(&self, text: &[u8], mut from: usize) -> usize {
        while text.get(from).is_some_and(|&byte| !self.contains(byte)) {
            from += 1;
        }
        from
    }

    /// The offset of the first byte from `from` on that is not a member, or the text's length.
    #[inline(always)]
    pub(crate) fn skip(&self, text: &[u8], mut from: usize) -> usize {
        while text.get(from).is_some_and(|&byte| self.contains(byte)) {
            from += 1;
        }
        from
    }
}

impl std::fmt::Debug for Class {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_set()
            .entries((0..=self.highest).filter(|&it| self.contains(it)).map(char::from))
            .finish()
    }
}

//! Rules out an element's id, classes and common attributes without reading them.
//!
//! They lie all over the source, so reading them is most of the cost of looking for one. The first
//! look at an element leaves a few bits behind, and later ones mostly need only those.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::arena::Link;
use super::{Attribute, Document, Element, Node};

/// Set in every fingerprint, so that zero can mean "not taken yet".
const TAKEN: u64 = 1 << 63;

/// A fingerprint has a bit for each common attribute, and these lowest ones for ids and classes.
const WORD_BITS: u64 = 52;

/// The fingerprint of an element that was not read.
const UNKNOWN: u64 = u64::MAX;

/// One for each node that existed at the first look.
#[derive(Default)]
pub(super) struct Fingerprints(OnceLock<Box<[AtomicU64]>>);

impl Fingerprints {
    /// For an element whose attributes change.
    pub(super) fn forget(&mut self, element: Link) {
        if let Some(stored) = self.0.get_mut().and_then(|all| all.get_mut(element.index())) {
            *stored.get_mut() = 0;
        }
    }
}

impl Clone for Fingerprints {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// The bits that an id, a class or a common attribute sets in a fingerprint.
#[derive(Clone, Copy)]
pub(crate) struct Mark(u64);

impl Mark {
    /// Two bits, picked by the word's length and three of its letters.
    #[inline]
    pub(crate) fn of(word: &[u8]) -> Self {
        let letter = |byte: Option<&u8>| byte.map_or(0, |byte| u64::from(byte | 0x20));
        let letters = [word.first(), word.get(word.len() / 2), word.last()].map(letter);
        let summary = letters.iter().fold(word.len() as u64, |all, letter| all << 8 | letter);
        let hash = summary.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let bit = |byte: u64| 1 << ((byte & 0xff) * WORD_BITS / 256);
        Self(bit(hash >> 56) | bit(hash >> 48))
    }

    /// The bit of a lower-case name, if it is one that queries often ask for.
    #[inline(always)]
    pub(crate) fn of_attribute(name: &str) -> Option<Self> {
        let index = match name {
            "href" => 0,
            "src" => 1,
            "rel" => 2,
            "id" => 3,
            "class" => 4,
            "name" => 5,
            "type" => 6,
            "alt" => 7,
            "title" => 8,
            "style" => 9,
            "content" => 10,
            _ => return None,
        };
        Some(Self(1 << (WORD_BITS + index)))
    }
}

impl Document {
    /// [`Element::may_be_called`], ready for many elements.
    #[inline]
    pub(super) fn may_be_called(&self, mark: Mark) -> impl Fn(Link) -> bool {
        let blank = || (0..self.id_bound()).map(|_| AtomicU64::new(0)).collect();
        let all = self.fingerprints.0.get_or_init(blank);
        move |link| {
            let fingerprint = all.get(link.index()).map_or(UNKNOWN, |it| match it.load(Relaxed) {
                0 => self.take_fingerprint(link, it),
                taken => taken,
            });
            mark.0 & !fingerprint == 0
        }
    }

    #[inline(never)]
    fn take_fingerprint(&self, link: Link, stored: &AtomicU64) -> u64 {
        let mut fingerprint = TAKEN;
        match self.view(link).and_then(Node::as_element) {
            Some(element) if element.shared_attributes().is_none() => {
                for attribute in element.attributes() {
                    fingerprint |= Mark::of_attribute(attribute.name).map_or(0, |mark| mark.0);
                    attribute.for_each_id_or_class(|word| fingerprint |= Mark::of(word).0);
                }
            }
            // Reading a long list again for each copy would be quadratic.
            _ => fingerprint = UNKNOWN,
        }
        stored.store(fingerprint, Relaxed);
        fingerprint
    }
}

impl Element<'_> {
    /// False only if the mark's word, in any ASCII case, is neither the element's id nor one of its
    /// classes.
    #[inline]
    pub(crate) fn may_be_called(self, mark: Mark) -> bool {
        self.node.document.may_be_called(mark)(self.node.link())
    }

    /// Whether the element has the [common attribute](Mark::of_attribute), if its fingerprint has
    /// been taken. Taking it would cost more than looking.
    #[inline]
    pub(crate) fn is_known_to_have(self, attribute: Mark) -> Option<bool> {
        match self.node.document.fingerprints.0.get()?.get(self.id().index())?.load(Relaxed) {
            0 | UNKNOWN => None,
            fingerprint => Some(fingerprint & attribute.0 != 0),
        }
    }
}

impl Attribute<'_> {
    /// Visits the value of an `id`, or each word of a `class`.
    #[inline(always)]
    pub(crate) fn for_each_id_or_class(self, mut visit: impl FnMut(&[u8])) {
        match self.name {
            "id" => visit(self.value.as_bytes()),
            "class" => for_each_word(self.value.as_bytes(), &mut visit),
            _ => {}
        }
    }
}

/// Splits at ASCII white space. Class names are long, so this looks at eight bytes at a time.
#[inline(always)]
fn for_each_word(list: &[u8], visit: &mut impl FnMut(&[u8])) {
    let every = |byte: u8| u64::from_ne_bytes([byte; 8]);
    let (mut start, mut at) = (0, 0);
    while at < list.len() {
        let from = at.min(list.len().saturating_sub(8));
        if let Some(chunk) = list[from..].first_chunk() {
            // Near the end the chunk overlaps what was read, and zeros are shifted in to stop at.
            let chunk = u64::from_le_bytes(*chunk) >> (8 * (at - from));
            let at_most_space = chunk.wrapping_sub(every(b' ' + 1)) & !chunk & every(0x80);
            at += at_most_space.trailing_zeros() as usize / 8;
            if at_most_space == 0 {
                continue;
            }
        }
        if list.get(at).is_some_and(u8::is_ascii_whitespace) {
            if start < at {
                visit(&list[start..at]);
            }
            start = at + 1;
        }
        at += 1;
    }
    if start < list.len() {
        visit(&list[start..]);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn words_are_those_between_ascii_white_space() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..20_000 {
            let pieces = ["a", "bcdef", "!", "é", " ", "\n", "\u{c}", "\u{b}", "\0"];
            let list: String =
                (0..random.usize(..12)).map(|_| random.choice(pieces).unwrap()).collect();
            let mut words = Vec::new();
            super::for_each_word(list.as_bytes(), &mut |word| words.push(word.to_vec()));
            let expected: Vec<_> = list.split_ascii_whitespace().map(str::as_bytes).collect();
            assert_eq!(words, expected, "{list:?}");
        }
    }
}

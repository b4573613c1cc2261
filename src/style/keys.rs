//! The names, ids, classes and attributes of a document, as small numbers.
//!
//! A key is a hash that ignores case. Two things may get the same key, which only makes the cascade
//! try a rule in vain; in return no table has to be probed or grown.

use foldhash::HashSet;

use super::blocks::Blocks;
use crate::dom::{Document, Element, Namespace, Tag};
use crate::{Budget, LimitError};

/// The most keys of ids and classes, and of all else.
const MAX_KEYS: usize = 1 << 18;

/// Of a longer word only the start and the end are hashed.
const MAX_HASHED: usize = 48;

#[derive(Clone, Copy, Eq, PartialEq)]
pub(super) struct Key(u32);

impl Key {
    /// The key that every element has.
    pub(super) const ANY: Self = Self(Tag::Other as u32);

    pub(super) fn of_tag(tag: Tag) -> Self {
        Self(tag as u32)
    }

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// What is worth counting, from a glance at the sheets. An attribute that the glance misses has no
/// key, so rules that test it are only tried more often.
pub(super) struct Asked {
    ids_and_classes: bool,
    /// `NAME` and `VALUE`, for names with the same `slot`.
    attributes: [u8; 1024],
}

impl Asked {
    const NAME: u8 = 1;
    const VALUE: u8 = 2;

    /// The default styles ask for no id or class.
    pub(super) fn by<'a>(
        built_in: impl Iterator<Item = &'static str>,
        sheets: impl Iterator<Item = &'a str>,
    ) -> Self {
        let mut asked = Self { ids_and_classes: false, attributes: [0; 1024] };
        built_in.for_each(|css| asked.glance_at(css.as_bytes()));
        for css in sheets {
            asked.ids_and_classes = true;
            asked.glance_at(css.as_bytes());
        }
        asked
    }

    fn glance_at(&mut self, css: &[u8]) {
        for bracket in memchr::memchr_iter(b'[', css) {
            let rest = css[bracket + 1..].trim_ascii_start();
            let is_in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || b"-_".contains(byte);
            let (name, rest) = rest.split_at(rest.iter().take_while(is_in_name).count());
            let value = if rest.trim_ascii_start().starts_with(b"=") { Self::VALUE } else { 0 };
            self.attributes[Self::slot(name)] |= Self::NAME | value;
        }
    }

    /// By the length and the last letter, in any case.
    #[inline(always)]
    fn slot(name: &[u8]) -> usize {
        name.len() % 32 * 32 + name.last().map_or(0, |last| usize::from(last % 32))
    }
}

pub(super) struct Keys {
    /// Keys lie in three runs: tags, then this many for ids and classes, then as many for the rest.
    run: usize,
    asked: Asked,
    /// How often each key occurs.
    pub(super) counts: Vec<u32>,
    /// Each element's keys in document order, with `Key::ANY` last. Of the copies that share their
    /// attributes, only the first is here.
    pub(super) of_elements: Blocks<Key>,
}

impl Keys {
    pub(super) fn of(
        document: &Document,
        asked: Asked,
        budget: &Budget,
    ) -> Result<Self, LimitError> {
        let elements = document.listed_elements();
        let run = (2 * elements.len()).next_power_of_two().clamp(256, MAX_KEYS);
        let mut keys = Self {
            run,
            asked,
            counts: vec![0; Tag::ALL.len() + 2 * run],
            of_elements: Blocks::default(),
        };
        keys.counts[Key::ANY.index()] = elements.len() as u32;
        let mut rows = HashSet::default();
        for element in elements {
            if element.shared_attributes().is_none_or(|row| rows.insert(row)) {
                keys.add_all(element);
            }
        }
        budget.memory((keys.of_elements.len() * size_of::<Key>()) as u64)?;
        Ok(keys)
    }

    #[inline]
    fn add_all(&mut self, element: Element<'_>) {
        match element.tag() {
            Tag::Other => self.add(self.name(element.name())),
            tag => self.add(Key::of_tag(tag)),
        }
        if !element.is_html() {
            self.add(self.namespace(element.namespace()));
        }
        for attribute in element.attributes() {
            let name = if element.is_html() { attribute.name } else { attribute.local_name() };
            if let Some(key) = self.attribute(name, None) {
                self.add(key);
                if let Some(key) = self.attribute(name, Some(attribute.value)) {
                    self.add(key);
                }
            }
            if self.asked.ids_and_classes {
                attribute.for_each_id_or_class(|word| self.add(self.id_or_class(word)));
            }
        }
        self.of_elements.push(Key::ANY);
    }

    #[inline(always)]
    fn add(&mut self, key: Key) {
        self.counts[key.index()] = self.counts[key.index()].saturating_add(1);
        self.of_elements.push(key);
    }

    pub(super) fn count(&self, key: Key) -> u32 {
        self.counts[key.index()]
    }

    #[inline(always)]
    pub(super) fn id_or_class(&self, word: &[u8]) -> Key {
        self.key(0, hash(0, word))
    }

    /// For a name that is no [`Tag`].
    pub(super) fn name(&self, name: &str) -> Key {
        self.key(1, hash(1, name.as_bytes()))
    }

    pub(super) fn namespace(&self, namespace: Namespace) -> Key {
        self.key(1, mix(2, namespace as u64))
    }

    /// `None` if such attributes were not counted.
    #[inline(always)]
    pub(super) fn attribute(&self, name: &str, value: Option<&str>) -> Option<Key> {
        let wanted = if value.is_some() { Asked::VALUE } else { Asked::NAME };
        (self.asked.attributes[Asked::slot(name.as_bytes())] & wanted != 0).then(|| {
            let named = hash(3, name.as_bytes());
            self.key(1, value.map_or(named, |value| hash(named, value.as_bytes())))
        })
    }

    #[inline(always)]
    fn key(&self, run: usize, hash: u64) -> Key {
        Key((Tag::ALL.len() + run * self.run + ((hash >> 40) as usize & (self.run - 1))) as u32)
    }
}

#[inline(always)]
fn hash(seed: u64, word: &[u8]) -> u64 {
    let seed = seed.wrapping_add((word.len() as u64) << 8);
    if let Some(last) = word.last_chunk() {
        let chunks = word[..MAX_HASHED.min(word.len() - 1)].as_chunks().0.iter();
        let start = chunks.fold(seed, |all, chunk| mix(all, u64::from_le_bytes(*chunk)));
        return mix(start, u64::from_le_bytes(*last));
    }
    match word.first_chunk().zip(word.last_chunk()) {
        Some((first, last)) => {
            let [first, last] = [first, last].map(|it| u64::from(u32::from_le_bytes(*it)));
            mix(seed, first << 32 | last)
        }
        None => mix(seed, word.iter().fold(0, |all, byte| all << 8 | u64::from(*byte))),
    }
}

/// Setting one bit of each byte makes the two cases of a letter alike.
#[inline(always)]
fn mix(hash: u64, bytes: u64) -> u64 {
    let mixed = hash.rotate_left(29) ^ (bytes | u64::from_ne_bytes([0x20; 8]));
    (mixed ^ mixed >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

//! What the caller has asked for one event.

use std::cmp::Ordering;
use std::ops::Range;

/// The changes to one event. The buffers serve for the next.
#[derive(Debug, Default)]
pub(super) struct Changes {
    pub is_touched: bool,
    strings: String,
    pub insertions: Vec<Insertion>,
    pub attributes: Vec<AttributeChange>,
    pub name: Option<Stored>,
    pub replacement: Option<Stored>,
    pub removes: bool,
}

/// A string in [`Changes`].
pub(super) type Stored = Range<usize>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Before,
    After,
}

#[derive(Debug)]
pub(super) struct Insertion {
    pub side: Side,
    pub is_html: bool,
    pub content: Stored,
}

#[derive(Debug)]
pub(super) struct AttributeChange {
    pub name: Stored,
    /// `None` removes the attribute.
    pub value: Option<Stored>,
    /// Whether the tag turned out to have the attribute.
    pub is_present: bool,
}

impl Changes {
    #[inline]
    pub fn store(&mut self, text: &str) -> Stored {
        self.is_touched = true;
        let start = self.strings.len();
        self.strings.push_str(text);
        start..self.strings.len()
    }

    #[inline]
    pub fn get(&self, stored: &Stored) -> &str {
        &self.strings[stored.clone()]
    }

    pub fn clear(&mut self) {
        self.strings.clear();
        self.insertions.clear();
        self.attributes.clear();
        (self.is_touched, self.name, self.replacement, self.removes) = (false, None, None, false);
    }

    /// Keeps the last change to each attribute, in the order that `attribute` needs.
    pub fn sort_attributes(&mut self) {
        let name = |change: &AttributeChange| &self.strings[change.name.clone()];
        self.attributes.sort_unstable_by(|a, b| {
            compare_names(name(a), name(b)).then(b.name.start.cmp(&a.name.start))
        });
        self.attributes.dedup_by(|a, b| name(a).eq_ignore_ascii_case(name(b)));
    }

    /// The index of the change to the attribute of this name.
    pub fn attribute(&self, name: &str) -> Option<usize> {
        // As it is written, a name may hold NUL, which the events have as U+FFFD.
        if name.contains('\0') {
            return self.attribute(&name.replace('\0', "\u{FFFD}"));
        }
        self.attributes.binary_search_by(|it| compare_names(self.get(&it.name), name)).ok()
    }
}

fn compare_names(a: &str, b: &str) -> Ordering {
    let lower = |byte: u8| byte.to_ascii_lowercase();
    a.len().cmp(&b.len()).then_with(|| a.bytes().map(lower).cmp(b.bytes().map(lower)))
}

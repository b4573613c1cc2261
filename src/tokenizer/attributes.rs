//! A start tag's attributes, kept as offsets into the tag's source.

use std::borrow::Cow;
use std::fmt;

use super::Span;
use super::event::own;
use crate::grammar::Run;
use crate::scan::substring;

/// One attribute of a start tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attribute<'a> {
    /// The name, in ASCII lower case.
    pub name: &'a str,
    /// The value; `None` if the attribute is written without `=`.
    pub value: Option<&'a str>,
    /// Where the name lies.
    pub name_span: Span,
    /// Where the value lies, inside its quotes.
    pub value_span: Option<Span>,
}

/// A start tag's attributes, in source order. Of several with one name, only the first is kept.
///
/// ```
/// let attributes = nomhtml::Attributes::from_iter([("href", Some("/x")), ("hidden", None)]);
/// assert_eq!(attributes.get("HREF"), Some("/x"));
/// assert_eq!(attributes.get("hidden"), Some(""));
/// assert_eq!(attributes.find("hidden").unwrap().value, None);
/// ```
#[derive(Clone, Default)]
pub struct Attributes<'a> {
    /// Text that holds the tag, and where. It is sliced only when a part of it is asked for.
    pub(super) text: Cow<'a, str>,
    pub(super) tag: Run,
    pub(super) decoded: Cow<'a, str>,
    pub(super) slots: Slots<'a>,
    /// The offset of the tag in the document.
    pub(super) offset: u64,
}

/// Where the attributes lie. An event that must own this keeps a few without allocating.
#[derive(Clone)]
pub(super) enum Slots<'a> {
    Borrowed(&'a [Slot]),
    Few(u8, [Slot; Slots::FEW]),
    Many(Box<[Slot]>),
}

impl Slots<'_> {
    const FEW: usize = 3;

    #[inline(always)]
    pub fn copied(slots: &[Slot]) -> Self {
        if slots.len() > Self::FEW {
            return Self::Many(slots.into());
        }
        let few = std::array::from_fn(|index| slots.get(index).copied().unwrap_or_default());
        Self::Few(slots.len() as u8, few)
    }
}

impl Default for Slots<'_> {
    fn default() -> Self {
        Self::Borrowed(&[])
    }
}

impl std::ops::Deref for Slots<'_> {
    type Target = [Slot];

    #[inline(always)]
    fn deref(&self) -> &[Slot] {
        match self {
            Self::Borrowed(slots) => slots,
            Self::Few(count, slots) => &slots[..usize::from(*count)],
            Self::Many(slots) => slots,
        }
    }
}

/// Where one attribute lies.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slot {
    pub name: Piece,
    /// Ends at 0 if there is no value.
    pub value: Piece,
}

impl Slot {
    #[inline(always)]
    pub fn has_value(self) -> bool {
        self.value.end != 0
    }
}

/// Where a name or value lies in the tag's source and, if decoding changed it, in the decoded text.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Piece {
    pub start: u32,
    pub end: u32,
    pub decoded_start: u32,
    /// 0 if the source is already right.
    pub decoded_end: u32,
}

impl Piece {
    /// `run`, as it is, in the token that starts at `token_start`.
    #[inline(always)]
    pub fn of(run: Run, token_start: usize) -> Self {
        let (start, end) = ((run.start - token_start) as u32, (run.end - token_start) as u32);
        Self { start, end, ..Self::default() }
    }

    #[inline(always)]
    pub fn run(self, token_start: usize) -> Run {
        Run { start: token_start + self.start as usize, end: token_start + self.end as usize }
    }

    #[inline(always)]
    pub fn is_decoded(self) -> bool {
        self.decoded_end != 0
    }

    #[inline(always)]
    pub fn read<'a>(self, text: &'a str, token_start: usize, decoded: &'a str) -> &'a str {
        if !self.is_decoded() {
            let Run { start, end } = self.run(token_start);
            substring(text, start, end)
        } else {
            &decoded[self.decoded_start as usize..self.decoded_end as usize]
        }
    }

    #[inline(always)]
    fn span(self, offset: u64) -> Span {
        Span::new(offset + u64::from(self.start), offset + u64::from(self.end))
    }
}

impl Attributes<'_> {
    /// How many there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    /// The attributes, in source order.
    #[inline]
    pub fn iter(&self) -> AttributeIter<'_> {
        AttributeIter {
            text: &self.text,
            tag_start: self.tag.start,
            decoded: &self.decoded,
            slots: self.slots.iter(),
            offset: self.offset,
        }
    }

    /// The attribute with this name, in any ASCII case.
    #[inline]
    pub fn find(&self, name: &str) -> Option<Attribute<'_>> {
        self.iter().find(|attribute| attribute.name.eq_ignore_ascii_case(name))
    }

    /// The value of the attribute with this name, in any ASCII case; `""` if it has no value.
    #[inline]
    pub fn get(&self, name: &str) -> Option<&str> {
        Some(self.find(name)?.value.unwrap_or_default())
    }

    /// The same attributes, borrowing nothing.
    pub fn into_owned(self) -> Attributes<'static> {
        Attributes {
            text: Cow::Owned(self.source().to_owned()),
            tag: Run { start: 0, end: self.tag.end - self.tag.start },
            decoded: own(self.decoded),
            slots: Slots::copied(&self.slots),
            offset: self.offset,
        }
    }

    #[inline]
    pub(super) fn source(&self) -> &str {
        &self.text[self.tag.start..self.tag.end]
    }
}

/// A copy of one tag's attributes, whose memory serves for the next copy.
#[derive(Clone, Debug, Default)]
pub(crate) struct AttributeBuffer {
    source: String,
    decoded: String,
    slots: Vec<Slot>,
}

impl AttributeBuffer {
    #[inline(always)]
    pub fn set(&mut self, attributes: &Attributes<'_>) {
        self.slots.clear();
        if !attributes.is_empty() {
            self.slots.extend_from_slice(&attributes.slots);
            self.source.clear();
            self.source.push_str(attributes.source());
            self.decoded.clear();
            if !attributes.decoded.is_empty() {
                self.decoded.push_str(&attributes.decoded);
            }
        }
    }

    /// The attributes, with spans that count from the tag's start.
    pub fn get(&self) -> Attributes<'_> {
        Attributes {
            text: Cow::Borrowed(&self.source),
            tag: Run { start: 0, end: self.source.len() },
            decoded: Cow::Borrowed(&self.decoded),
            slots: Slots::Borrowed(&self.slots),
            offset: 0,
        }
    }
}

/// Builds attributes from names and values, as another tokenizer reports them. Nothing is decoded
/// or removed, and the spans mean nothing.
impl<N: AsRef<str>, V: AsRef<str>> FromIterator<(N, Option<V>)> for Attributes<'_> {
    fn from_iter<T: IntoIterator<Item = (N, Option<V>)>>(attributes: T) -> Self {
        // The leading space keeps an empty first piece from ending at 0.
        let mut decoded = String::from(" ");
        let mut store = |text: &str| {
            let decoded_start = decoded.len() as u32;
            decoded.push_str(text);
            Piece { start: 1, end: 1, decoded_start, decoded_end: decoded.len() as u32 }
        };
        let slots = attributes.into_iter().map(|(name, value)| Slot {
            name: store(name.as_ref()),
            value: value.map_or_else(Piece::default, |value| store(value.as_ref())),
        });
        Self { slots: Slots::Many(slots.collect()), decoded: decoded.into(), ..Self::default() }
    }
}

impl PartialEq for Attributes<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other)
    }
}

impl Eq for Attributes<'_> {}

impl fmt::Debug for Attributes<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries = self.iter().map(|each| (each.name, each.value));
        f.debug_map().entries(entries).finish()
    }
}

impl<'a> IntoIterator for &'a Attributes<'_> {
    type Item = Attribute<'a>;
    type IntoIter = AttributeIter<'a>;

    #[inline]
    fn into_iter(self) -> AttributeIter<'a> {
        self.iter()
    }
}

/// The iterator of [`Attributes::iter`].
#[derive(Clone, Debug)]
pub struct AttributeIter<'a> {
    text: &'a str,
    tag_start: usize,
    decoded: &'a str,
    slots: std::slice::Iter<'a, Slot>,
    offset: u64,
}

impl<'a> Iterator for AttributeIter<'a> {
    type Item = Attribute<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Attribute<'a>> {
        let slot = *self.slots.next()?;
        let (Slot { name, value }, has_value) = (slot, slot.has_value());
        Some(Attribute {
            name: name.read(self.text, self.tag_start, self.decoded),
            value: has_value.then(|| value.read(self.text, self.tag_start, self.decoded)),
            name_span: name.span(self.offset),
            value_span: has_value.then(|| value.span(self.offset)),
        })
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.slots.size_hint()
    }
}

impl ExactSizeIterator for AttributeIter<'_> {}

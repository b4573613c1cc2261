//! A start tag's attributes, kept as offsets into the tag's source.

use std::borrow::Cow;
use std::fmt;

use super::position::Span;
use crate::grammar::Run;
use crate::scan::substring;

/// One attribute of a start tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
    /// The tag as written.
    source: Cow<'a, str>,
    /// The offset of the tag in the document.
    offset: u64,
    storage: Storage<'a>,
}

/// The parts of the latest token that are not in the input. Its buffers are reused.
#[derive(Clone, Debug, Default)]
pub struct Store {
    /// The strings that decoding changed.
    pub decoded: String,
    /// Where each attribute lies in the tag's source.
    pub slots: Vec<Slot>,
    /// Where each lies in `decoded`, as far as it does. It may be empty if none does.
    pub changes: Vec<Slot>,
}

impl Store {
    #[inline(always)]
    pub fn name<'a>(&'a self, index: usize, source: &'a str) -> &'a str {
        let change = self.changes.get(index).map_or(Extent::NONE, |change| change.name);
        self.slots[index].name.read_changed(source, change, &self.decoded)
    }
}

/// An event's way to its attributes. One that must own them keeps a few without allocating.
#[derive(Clone)]
pub enum Storage<'a> {
    Lent(&'a Store),
    Few(u32, [Slot; Storage::FEW]),
    Owned(Box<Store>),
}

impl Storage<'_> {
    /// With more, moving an event would take a call to `memcpy`.
    const FEW: usize = 3;

    #[inline(always)]
    pub fn copied(store: &Store) -> Self {
        if store.slots.len() > Self::FEW || !store.changes.is_empty() {
            return Self::Owned(Self::boxed(store));
        }
        let slot = |index: usize| store.slots.get(index).copied().unwrap_or_default();
        Self::Few(store.slots.len() as u32, [slot(0), slot(1), slot(2)])
    }

    #[cold]
    #[inline(never)]
    fn boxed(store: &Store) -> Box<Store> {
        // `decoded` may be left from an earlier token.
        Box::new(match store.changes.is_empty() {
            true => Store { slots: store.slots.clone(), ..Store::default() },
            false => store.clone(),
        })
    }

    /// The slots, the changes and the decoded text.
    #[inline(always)]
    fn parts(&self) -> (&[Slot], &[Slot], &str) {
        let store: &Store = match self {
            Self::Lent(store) => store,
            Self::Few(count, slots) => {
                return (&slots[..(*count as usize).min(Self::FEW)], &[], "");
            }
            Self::Owned(store) => store,
        };
        (&store.slots, &store.changes, &store.decoded)
    }
}

impl Default for Storage<'_> {
    fn default() -> Self {
        Self::Few(0, Default::default())
    }
}

/// Where one attribute lies.
#[derive(Clone, Copy, Debug, Default)]
pub struct Slot {
    pub name: Extent,
    pub value: Extent,
}

/// Where a name or a value lies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    start: u32,
    end: u32,
}

impl Extent {
    pub const NONE: Self = Self { start: 0, end: 0 };

    /// `run`, counted from `origin`.
    #[inline(always)]
    pub fn of(run: Run, origin: usize) -> Self {
        Self { start: (run.start - origin) as u32, end: (run.end - origin) as u32 }
    }

    #[inline(always)]
    pub fn run(self, origin: usize) -> Run {
        Run { start: origin + self.start as usize, end: origin + self.end as usize }
    }

    #[inline(always)]
    fn is_some(self) -> bool {
        self.end != 0
    }

    #[inline(always)]
    fn read(self, text: &str) -> &str {
        substring(text, self.start as usize, self.end as usize)
    }

    #[inline(always)]
    fn read_changed<'a>(self, source: &'a str, change: Self, decoded: &'a str) -> &'a str {
        if change.is_some() { &decoded[change.run(0).range()] } else { self.read(source) }
    }

    #[inline(always)]
    fn span(self, offset: u64) -> Span {
        Span::new(offset + u64::from(self.start), offset + u64::from(self.end))
    }
}

impl<'a> Attributes<'a> {
    #[inline(always)]
    pub(super) fn new(source: &'a str, offset: u64, storage: Storage<'a>) -> Self {
        Self { source: Cow::Borrowed(source), offset, storage }
    }
}

impl Attributes<'_> {
    /// How many there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.storage.parts().0.len()
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The attributes, in source order.
    #[inline(always)]
    pub fn iter(&self) -> AttributeIter<'_> {
        let (slots, changes, decoded) = self.storage.parts();
        let (source, offset) = (&*self.source, self.offset);
        AttributeIter { source, decoded, slots: slots.iter(), changes: changes.iter(), offset }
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
        let storage = match self.storage {
            Storage::Lent(store) => Storage::copied(store),
            Storage::Few(count, slots) => Storage::Few(count, slots),
            Storage::Owned(store) => Storage::Owned(store),
        };
        Attributes { source: Cow::Owned(self.source.into_owned()), offset: self.offset, storage }
    }

    #[inline(always)]
    pub(super) fn lent(&self) -> Attributes<'_> {
        let storage = match &self.storage {
            Storage::Lent(store) => Storage::Lent(store),
            Storage::Few(count, slots) => Storage::Few(*count, *slots),
            Storage::Owned(store) => Storage::Lent(store),
        };
        Attributes::new(&self.source, self.offset, storage)
    }

    #[inline]
    pub(super) fn source(&self) -> &str {
        &self.source
    }
}

/// Builds attributes from names and values, as another tokenizer reports them. Nothing is decoded
/// or removed, and the spans mean nothing.
impl<N: AsRef<str>, V: AsRef<str>> FromIterator<(N, Option<V>)> for Attributes<'_> {
    fn from_iter<T: IntoIterator<Item = (N, Option<V>)>>(attributes: T) -> Self {
        // The leading space keeps an empty first string from ending at 0.
        let mut decoded = String::from(" ");
        let mut keep = |text: &str| {
            let start = decoded.len();
            decoded.push_str(text);
            Extent::of(Run { start, end: decoded.len() }, 0)
        };
        let slots = Vec::from_iter(attributes.into_iter().map(|(name, value)| Slot {
            name: keep(name.as_ref()),
            value: value.map_or(Extent::NONE, |value| keep(value.as_ref())),
        }));
        let store = Store { decoded, changes: slots.clone(), slots };
        Self { storage: Storage::Owned(Box::new(store)), ..Self::default() }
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
    source: &'a str,
    decoded: &'a str,
    slots: std::slice::Iter<'a, Slot>,
    changes: std::slice::Iter<'a, Slot>,
    offset: u64,
}

impl<'a> Iterator for AttributeIter<'a> {
    type Item = Attribute<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Attribute<'a>> {
        let Self { source, decoded, offset, .. } = *self;
        let Slot { name, value } = *self.slots.next()?;
        let has_value = value.is_some();
        let (name_span, value_span) = (name.span(offset), has_value.then(|| value.span(offset)));
        let (name, value) = match self.changes.next() {
            None => (name.read(source), has_value.then(|| value.read(source))),
            Some(change) => {
                std::hint::cold_path();
                let value = has_value.then(|| value.read_changed(source, change.value, decoded));
                (name.read_changed(source, change.name, decoded), value)
            }
        };
        Some(Attribute { name, value, name_span, value_span })
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.slots.size_hint()
    }
}

impl ExactSizeIterator for AttributeIter<'_> {}

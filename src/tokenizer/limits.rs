//! Bounds on what one document may cost.

use std::fmt;

/// Bounds on what one document may cost. Past one, the call returns a [`LimitError`], at the same
/// point however the input was cut. Events already delivered stand.
///
/// ```
/// let limits = nomhtml::Limits { attributes: 64, ..Default::default() };
/// assert_eq!(limits.token_bytes, 128 << 20);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Bytes in one tag, comment, doctype or instruction: 128 MiB. Values above 1 GiB mean 1 GiB.
    pub token_bytes: usize,
    /// Attributes written on one tag, duplicates included: 100,000.
    pub attributes: usize,
    /// Elements open at once: 1,000,000.
    pub open_elements: usize,
    /// Nodes created, besides those that `nodes_per_byte` allows: 1,000,000.
    pub nodes: u64,
    /// Further nodes allowed for each byte of input read so far: 4.
    pub nodes_per_byte: u64,
    /// Tables nested in one another, when extracting: 256.
    pub table_depth: usize,
    /// Boxes nested in one another, in layout: 1024.
    pub box_depth: usize,
    /// Nodes in a document that is laid out: 4,000,000. Each takes about 600 bytes.
    pub layout_nodes: usize,
    /// Grid slots in one document, when extracting: 50,000,000.
    pub grid_slots: u64,
    /// Bytes of text that one document's spans, or the keys of its records, repeat: 512 MiB.
    pub repeated_bytes: u64,
    /// Steps of work in a [`Budget`](crate::Budget), for each byte of input: 1024. For this and the
    /// next two, an input counts as at least 1 MiB.
    pub work_per_byte: u64,
    /// Bytes of memory in a [`Budget`](crate::Budget), for each byte of input: 256.
    pub memory_per_byte: u64,
    /// Bytes of output in a [`Budget`](crate::Budget), for each byte of input: 256.
    pub output_per_byte: u64,
    /// Bytes in the document: no bound.
    pub total_bytes: Option<u64>,
    /// Events delivered: no bound.
    pub events: Option<u64>,
}

impl Default for Limits {
    #[inline]
    fn default() -> Self {
        Self {
            token_bytes: 128 << 20,
            attributes: 100_000,
            open_elements: 1_000_000,
            nodes: 1_000_000,
            nodes_per_byte: 4,
            table_depth: 256,
            box_depth: 1024,
            layout_nodes: 4_000_000,
            grid_slots: 50_000_000,
            repeated_bytes: 512 << 20,
            work_per_byte: 1024,
            memory_per_byte: 256,
            output_per_byte: 256,
            total_bytes: None,
            events: None,
        }
    }
}

impl Limits {
    /// Refuses a whole input of `len` bytes, before decoding, if that is past
    /// [`total_bytes`](Self::total_bytes).
    pub fn check_total_bytes(&self, len: usize) -> Result<(), LimitError> {
        ByteCap::new(self).admit(len).1.map_or(Ok(()), Err)
    }
}

/// Keeps [`Limits::total_bytes`] for an input that arrives in chunks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ByteCap {
    max: u64,
    left: u64,
}

impl ByteCap {
    #[inline]
    pub fn new(limits: &Limits) -> Self {
        let max = limits.total_bytes.unwrap_or(u64::MAX);
        Self { max, left: max }
    }

    /// Counts `len` more bytes. Yields how many are within the cap, and the error if that is not all.
    #[inline(always)]
    pub fn admit(&mut self, len: usize) -> (usize, Option<LimitError>) {
        if let Some(left) = self.left.checked_sub(len as u64) {
            self.left = left;
            return (len, None);
        }
        let error = LimitError { limit: Limit::TotalBytes, max: self.max, offset: self.max };
        (std::mem::take(&mut self.left) as usize, Some(error))
    }

    /// As [`admit`](Self::admit), with the whole characters of `text` that are within the cap.
    #[inline(always)]
    pub fn admit_text<'a>(&mut self, text: &'a str) -> (&'a str, Option<LimitError>) {
        match self.admit(text.len()) {
            (_, None) => (text, None),
            (len, excess) => (&text[..text.floor_char_boundary(len)], excess),
        }
    }

    /// Counts `len` more bytes if they are within the cap and `take` then takes them.
    #[inline(always)]
    pub fn admit_if(&mut self, len: usize, take: impl FnOnce() -> bool) -> bool {
        let is_taken = len as u64 <= self.left && take();
        if is_taken {
            self.left -= len as u64;
        }
        is_taken
    }
}

/// One of the [`Limits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
// As one byte beside padding, it makes a `Result` that holds an event slow to move.
#[repr(u64)]
pub enum Limit {
    /// [`Limits::token_bytes`].
    TokenBytes,
    /// [`Limits::attributes`].
    Attributes,
    /// [`Limits::open_elements`].
    OpenElements,
    /// [`Limits::nodes`] and [`Limits::nodes_per_byte`].
    Nodes,
    /// [`Limits::table_depth`].
    TableDepth,
    /// [`Limits::box_depth`].
    BoxDepth,
    /// [`Limits::layout_nodes`].
    LayoutNodes,
    /// [`Limits::grid_slots`].
    GridSlots,
    /// [`Limits::repeated_bytes`].
    RepeatedBytes,
    /// [`Limits::total_bytes`].
    TotalBytes,
    /// [`Limits::events`].
    Events,
    /// [`Limits::work_per_byte`].
    Work,
    /// [`Limits::memory_per_byte`].
    Memory,
    /// [`Limits::output_per_byte`].
    Output,
    /// The memory that the system gives. No field of [`Limits`] sets it, and its `max` is 0.
    Allocation,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TokenBytes => "bytes in one tag, comment, doctype or instruction",
            Self::Attributes => "attributes on one tag",
            Self::OpenElements => "open elements",
            Self::Nodes => "nodes",
            Self::TableDepth => "tables nested in one another",
            Self::BoxDepth => "boxes nested in one another",
            Self::LayoutNodes => "nodes to lay out",
            Self::GridSlots => "grid slots",
            Self::RepeatedBytes => "bytes repeated by spans or keys",
            Self::TotalBytes => "bytes in the document",
            Self::Events => "events",
            Self::Work => "steps of work",
            Self::Memory => "bytes of memory",
            Self::Output => "bytes of output",
            Self::Allocation => "the system's memory",
        })
    }
}

/// The document went past one of the [`Limits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LimitError {
    /// Which limit.
    pub limit: Limit,
    /// The most that it allowed.
    pub max: u64,
    /// The byte offset at which the offending token starts or, for a [`Budget`](crate::Budget), the
    /// input's length.
    pub offset: u64,
}

impl fmt::Display for LimitError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { limit, max, offset } = self;
        if *limit == Limit::Allocation {
            return write!(f, "out of memory, at byte {offset}");
        }
        write!(f, "past the limit of {max} {limit}")?;
        match limit {
            Limit::Work | Limit::Memory | Limit::Output => {
                write!(f, " for {offset} bytes of input")
            }
            Limit::BoxDepth | Limit::LayoutNodes => Ok(()),
            _ => write!(f, ", at byte {offset}"),
        }
    }
}

impl std::error::Error for LimitError {}

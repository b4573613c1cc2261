//! What the rules read. The tokenizer runs the one grammar over three kinds of input: a plain
//! [`Cursor`], one that is [`Reporting`] errors, and one that is [`Resuming`] a long unfinished token.

use std::cell::{Cell, RefCell};

use super::error::ErrorCode;
use super::state::SpecState;
use crate::scan::{Class, Scanner};

/// A place in a text, which is what a rule reads. Outside this crate, that is a
/// [`Source`](super::Source).
///
/// What only some callers need, such as errors, is a method that does nothing by default. So it
/// compiles to nothing for the others. Only the terminals call the hidden methods.
pub trait Input: Copy {
    /// Whether errors are kept. Checks that only find errors are skipped if not.
    #[doc(hidden)]
    const REPORTS: bool = false;

    /// The whole text, from before this place too.
    #[doc(hidden)]
    fn text(&self) -> &[u8];

    /// The offset of this place in the text.
    fn at(self) -> usize;

    /// The same input, at offset `at`.
    #[doc(hidden)]
    fn moved_to(self, at: usize) -> Self;

    /// Whether the document ends where the text does.
    #[doc(hidden)]
    #[inline(always)]
    fn is_last(self) -> bool {
        true
    }

    /// The input at the next byte of `class`, or at its end.
    #[doc(hidden)]
    #[inline(always)]
    fn find(self, class: &Class) -> Self {
        self.moved_to(class.find(self.text(), self.at()))
    }

    /// As `find`, for the end of a name.
    #[doc(hidden)]
    #[inline(always)]
    fn find_name_end(self, ends: &Class) -> Self {
        self.find(ends)
    }

    /// The same input, with an error at offset `at`.
    #[doc(hidden)]
    #[inline(always)]
    fn with_error(self, _code: ErrorCode, _at: usize) -> Self {
        self
    }

    /// The same input, knowing that the production `name` matched from `start` to here.
    #[doc(hidden)]
    #[inline(always)]
    fn with_step(self, _start: Self, _name: &'static str, _states: &'static [SpecState]) -> Self {
        self
    }

    /// Keeps the errors and steps on the way to this input, and no others.
    #[doc(hidden)]
    #[inline(always)]
    fn commit(self) {}

    /// How far the repetition `site` got when it last started here.
    #[doc(hidden)]
    #[inline(always)]
    fn resumed(self, _site: &'static Class) -> Self {
        self
    }

    /// Notes that the repetition `site`, started at `start`, need not look before here again.
    #[doc(hidden)]
    #[inline(always)]
    fn settle(self, _site: &'static Class, _start: usize) {}
}

/// The input with nothing added, which searches with the scanner's index.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub text: &'a [u8],
    pub at: usize,
    pub is_last: bool,
    pub scanner: &'a Scanner,
}

impl Input for Cursor<'_> {
    #[inline(always)]
    fn text(&self) -> &[u8] {
        self.text
    }

    #[inline(always)]
    fn at(self) -> usize {
        self.at
    }

    #[inline(always)]
    fn moved_to(self, at: usize) -> Self {
        Self { at, ..self }
    }

    #[inline(always)]
    fn is_last(self) -> bool {
        self.is_last
    }

    #[inline(always)]
    fn find(self, class: &Class) -> Self {
        self.moved_to(self.scanner.find(self.text, self.at, class))
    }

    #[inline(always)]
    fn find_name_end(self, ends: &Class) -> Self {
        self.moved_to(self.scanner.find_name_end(self.text, self.at, ends))
    }
}

/// Where an input keeps its parse errors, each with its offset in the text.
pub type ErrorLog = RefCell<Vec<(usize, ErrorCode)>>;

/// One input's share of a log. It counts its own entries, so going back to it takes back later ones.
#[derive(Clone, Copy, Debug)]
pub struct Logged<'a, T> {
    pub log: &'a RefCell<Vec<T>>,
    pub count: usize,
}

impl<'a, T> Logged<'a, T> {
    #[inline(always)]
    pub fn new(log: &'a RefCell<Vec<T>>) -> Self {
        Self { log, count: log.borrow().len() }
    }

    #[inline(always)]
    pub fn with(self, entry: T) -> Self {
        self.commit();
        self.log.borrow_mut().push(entry);
        Self { count: self.count + 1, ..self }
    }

    #[inline(always)]
    pub fn commit(&self) {
        self.log.borrow_mut().truncate(self.count);
    }
}

/// A cursor that logs errors.
#[derive(Clone, Copy)]
pub struct Reporting<'a>(Cursor<'a>, Logged<'a, (usize, ErrorCode)>);

impl<'a> Reporting<'a> {
    #[inline(always)]
    pub fn new(cursor: Cursor<'a>, log: &'a ErrorLog) -> Self {
        Self(cursor, Logged::new(log))
    }
}

impl Input for Reporting<'_> {
    const REPORTS: bool = true;

    #[inline(always)]
    fn text(&self) -> &[u8] {
        self.0.text
    }

    #[inline(always)]
    fn at(self) -> usize {
        self.0.at
    }

    #[inline(always)]
    fn moved_to(self, at: usize) -> Self {
        Self(self.0.moved_to(at), self.1)
    }

    #[inline(always)]
    fn is_last(self) -> bool {
        self.0.is_last
    }

    #[inline(always)]
    fn find(self, class: &Class) -> Self {
        Self(self.0.find(class), self.1)
    }

    #[inline(always)]
    fn find_name_end(self, ends: &Class) -> Self {
        Self(self.0.find_name_end(ends), self.1)
    }

    #[inline(always)]
    fn with_error(self, code: ErrorCode, at: usize) -> Self {
        Self(self.0, self.1.with((at, code)))
    }

    #[inline(always)]
    fn commit(self) {
        self.1.commit();
    }
}

/// No token has more repetitions side by side or inside each other.
const MOST_BOOKMARKS: usize = 12;

/// How far each repetition got in earlier attempts at one unfinished token.
///
/// A repetition's bookmark replaces those inside it, so there are only ever a handful.
#[derive(Debug, Default)]
pub struct Bookmarks {
    marks: RefCell<Vec<Bookmark>>,
    /// Bytes passed over, for the tokenizer's count of its work.
    pub work: Cell<u64>,
}

#[derive(Debug)]
struct Bookmark {
    site: &'static Class,
    start: usize,
    reached: usize,
}

impl Bookmark {
    fn is(&self, site: &'static Class, start: usize) -> bool {
        self.start == start && std::ptr::eq(self.site, site)
    }
}

impl Bookmarks {
    #[inline]
    pub fn clear(&mut self) {
        self.marks.get_mut().clear();
    }
}

/// An input on which each repetition skips what it matched in earlier attempts. An attempt costs
/// only the new bytes, but misses the skipped outputs: it tells whether the token is finished.
#[derive(Clone, Copy)]
pub struct Resuming<'a> {
    pub text: &'a [u8],
    pub at: usize,
    pub bookmarks: &'a Bookmarks,
}

// An attempt jumps about, so it does without the index, which would be built again and again.
impl Input for Resuming<'_> {
    fn text(&self) -> &[u8] {
        self.text
    }

    fn at(self) -> usize {
        self.at
    }

    fn moved_to(self, at: usize) -> Self {
        self.bookmarks.work.update(|work| work + at.saturating_sub(self.at) as u64);
        Self { at, ..self }
    }

    fn is_last(self) -> bool {
        false
    }

    fn resumed(mut self, site: &'static Class) -> Self {
        let marks = self.bookmarks.marks.borrow();
        if let Some(mark) = marks.iter().find(|mark| mark.is(site, self.at())) {
            self.at = mark.reached;
        }
        self
    }

    fn settle(self, site: &'static Class, start: usize) {
        let reached = self.at();
        let mut marks = self.bookmarks.marks.borrow_mut();
        marks.retain(|mark| !(mark.is(site, start) || start < mark.start && mark.start < reached));
        marks.push(Bookmark { site, start, reached });
        debug_assert!(marks.len() <= MOST_BOOKMARKS, "each attempt looks through them all");
    }
}

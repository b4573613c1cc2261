//! What the rules read. The one grammar runs over three kinds of input: a plain [`Cursor`], one that
//! is [`Reporting`] errors, and one that is [`Resuming`] a long unfinished token.

use std::cell::{Cell, RefCell};

use super::ErrorCode;
use crate::scan::{Class, Scanner};

/// A place in a chunk of text.
pub trait Input: Copy {
    /// Whether errors are kept. Checks that only find errors are skipped if not.
    const REPORTS: bool = false;

    fn cursor(&self) -> &Cursor<'_>;

    /// The same input, at offset `at`.
    fn moved_to(self, at: usize) -> Self;

    /// The same input, with an error at offset `at`.
    #[inline(always)]
    fn with_error(self, _code: ErrorCode, _at: usize) -> Self {
        self
    }

    /// Keeps the errors on the way to this input, and no others.
    #[inline(always)]
    fn commit(self) {}

    /// How far the repetition `site` got when it last started here.
    #[inline(always)]
    fn resumed(self, _site: &'static Class) -> Self {
        self
    }

    /// Notes that the repetition `site`, started at `start`, need not look before here again.
    #[inline(always)]
    fn settle(self, _site: &'static Class, _start: usize) {}

    #[inline(always)]
    fn at(self) -> usize {
        self.cursor().at
    }

    /// The input at the next byte of `class`, or at its end.
    #[inline(always)]
    fn find(self, class: &Class) -> Self {
        let cursor = self.cursor();
        self.moved_to(cursor.scanner.find(cursor.text, cursor.at, class))
    }

    /// As [`find`](Self::find), for the end of a name.
    #[inline(always)]
    fn find_name_end(self, ends: &Class) -> Self {
        let cursor = self.cursor();
        self.moved_to(cursor.scanner.find_name_end(cursor.text, cursor.at, ends))
    }
}

/// The offset of an end of file that is not in sight.
pub const NOT_YET: usize = usize::MAX;

/// The input with nothing added.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub text: &'a [u8],
    pub at: usize,
    /// The length of `text` if the document ends with it, and otherwise [`NOT_YET`].
    pub eof: usize,
    pub scanner: &'a Scanner,
}

impl Input for Cursor<'_> {
    #[inline(always)]
    fn cursor(&self) -> &Cursor<'_> {
        self
    }

    #[inline(always)]
    fn moved_to(self, at: usize) -> Self {
        Self { at, ..self }
    }
}

/// Errors, each with its offset in the text.
pub type ErrorLog = RefCell<Vec<(usize, ErrorCode)>>;

/// An input that logs errors. It counts its own, so going back to it takes back later ones.
#[derive(Clone, Copy)]
pub struct Reporting<'a> {
    cursor: Cursor<'a>,
    log: &'a ErrorLog,
    logged: usize,
}

impl<'a> Reporting<'a> {
    pub fn new(cursor: Cursor<'a>, log: &'a ErrorLog) -> Self {
        let logged = log.borrow().len();
        Self { cursor, log, logged }
    }
}

impl Input for Reporting<'_> {
    const REPORTS: bool = true;

    #[inline(always)]
    fn cursor(&self) -> &Cursor<'_> {
        &self.cursor
    }

    #[inline(always)]
    fn moved_to(mut self, at: usize) -> Self {
        self.cursor.at = at;
        self
    }

    #[inline(always)]
    fn with_error(mut self, code: ErrorCode, at: usize) -> Self {
        self.commit();
        self.log.borrow_mut().push((at, code));
        self.logged += 1;
        self
    }

    #[inline(always)]
    fn commit(self) {
        self.log.borrow_mut().truncate(self.logged);
    }
}

/// No token has more repetitions side by side or inside each other.
const MOST_BOOKMARKS: usize = 12;

/// How far each repetition got in earlier attempts at one unfinished token.
///
/// A repetition's bookmark replaces those inside it, so there are only ever a handful.
#[derive(Default)]
pub struct Bookmarks {
    marks: RefCell<Vec<Bookmark>>,
    /// Bytes passed over, for the tokenizer's count of its work.
    pub work: Cell<u64>,
}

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
    pub cursor: Cursor<'a>,
    pub bookmarks: &'a Bookmarks,
}

impl Input for Resuming<'_> {
    fn cursor(&self) -> &Cursor<'_> {
        &self.cursor
    }

    fn moved_to(mut self, at: usize) -> Self {
        let passed = at.saturating_sub(self.cursor.at) as u64;
        self.bookmarks.work.update(|work| work + passed);
        self.cursor.at = at;
        self
    }

    fn resumed(mut self, site: &'static Class) -> Self {
        let marks = self.bookmarks.marks.borrow();
        if let Some(mark) = marks.iter().find(|mark| mark.is(site, self.at())) {
            self.cursor.at = mark.reached;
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

    // An attempt jumps about, so an index would be built again and again.
    fn find(self, class: &Class) -> Self {
        self.moved_to(class.find(self.cursor.text, self.cursor.at))
    }

    fn find_name_end(self, ends: &Class) -> Self {
        self.find(ends)
    }
}

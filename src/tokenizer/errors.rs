//! Collects parse errors, and puts them in order.

use std::collections::VecDeque;

use crate::grammar::ErrorCode::{self, *};
use crate::grammar::charref::is_noncharacter;
use crate::grammar::{Cursor, ErrorLog, Input, Reporting, Run};
use crate::scan::Scanner;

/// Whether errors are on, as a type, so that they cost nothing when off.
pub trait Diagnosis {
    const ON: bool;
    type Input<'a>: Input;

    fn input<'a>(cursor: Cursor<'a>, errors: &'a Errors) -> Self::Input<'a>;
}

pub struct Silent;

impl Diagnosis for Silent {
    const ON: bool = false;
    type Input<'a> = Cursor<'a>;

    #[inline(always)]
    fn input<'a>(cursor: Cursor<'a>, _: &'a Errors) -> Cursor<'a> {
        cursor
    }
}

pub struct Strict;

impl Diagnosis for Strict {
    const ON: bool = true;
    type Input<'a> = Reporting<'a>;

    #[inline(always)]
    fn input<'a>(cursor: Cursor<'a>, errors: &'a Errors) -> Reporting<'a> {
        Reporting::new(cursor, &errors.log)
    }
}

#[derive(Debug, Default)]
pub struct Errors {
    /// Found in the current text, at offsets in it.
    log: ErrorLog,
    /// Not yet delivered, at offsets in the document.
    queue: VecDeque<(u64, ErrorCode)>,
    is_unsorted: bool,
    /// Errors that sort before this belong to tokens that are finished.
    due_before: (u64, Rank),
}

/// The order of errors that are reported at the same character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// About what ended just before the character.
    #[default]
    Behind,
    /// About the character being in the input at all.
    Stream,
    /// About what the character means here.
    Syntax,
    /// About the character being taken into a name, value or text.
    Content,
}

fn rank(code: ErrorCode) -> Rank {
    match code {
        AbsenceOfDigitsInNumericCharacterReference
        | CharacterReferenceOutsideUnicodeRange
        | ControlCharacterReference
        | DuplicateAttribute
        | MissingSemicolonAfterCharacterReference
        | NoncharacterCharacterReference
        | NullCharacterReference
        | SurrogateCharacterReference => Rank::Behind,
        ControlCharacterInInputStream | NoncharacterInInputStream => Rank::Stream,
        UnexpectedNullCharacter => Rank::Content,
        _ => Rank::Syntax,
    }
}

impl Errors {
    pub fn report(&self, code: ErrorCode, at: usize) {
        self.log.borrow_mut().push((at, code));
    }

    /// Reports the characters in `run` that are errors wherever they stand.
    ///
    /// Spec: `#preprocessing-the-input-stream`.
    #[inline]
    pub fn check_characters(&self, scanner: &Scanner, text: &str, run: Run, allows_nul: bool) {
        let mut from = run.start;
        while let Some(at) = scanner.next_suspect(text.as_bytes(), from, run.end) {
            from = at + 1;
            let code = match text[at..].chars().next() {
                Some('\0') if !allows_nul => UnexpectedNullCharacter,
                Some('\0' | '\x0C') => continue,
                Some(suspect) if suspect.is_control() => ControlCharacterInInputStream,
                Some(suspect) if is_noncharacter(suspect) => NoncharacterInInputStream,
                _ => continue,
            };
            self.report(code, at);
        }
    }

    /// Moves the log to the queue. `base` is the offset of the current text in the document.
    #[inline]
    pub fn collect(&mut self, base: u64) {
        let log = self.log.get_mut();
        if !log.is_empty() {
            self.queue.extend(log.drain(..).map(|(at, code)| (base + at as u64, code)));
            self.is_unsorted = true;
        }
    }

    /// Takes back the errors of a token that will be read again.
    #[inline]
    pub fn forget_uncollected(&mut self) {
        self.log.get_mut().clear();
    }

    /// Lets out the errors about all that lies before `offset`.
    #[inline]
    pub fn release(&mut self, offset: u64) {
        if std::mem::take(&mut self.is_unsorted) {
            let queue = self.queue.make_contiguous();
            queue.sort_by_key(|&(offset, code)| (offset, rank(code)));
        }
        self.due_before = (offset, Rank::Stream);
    }

    /// The next error that has been released.
    #[inline]
    pub fn next_due(&mut self) -> Option<(u64, ErrorCode)> {
        let is_due = |&mut (offset, code): &mut _| (offset, rank(code)) < self.due_before;
        self.queue.pop_front_if(is_due)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    #[inline]
    pub fn clear(&mut self) {
        self.log.get_mut().clear();
        self.queue.clear();
        self.due_before = Default::default();
    }
}

//! Runs the grammar over one text at a time: text, then the token that ends it, and again.

mod markup;
mod resume;
mod tag;
mod text;

use std::marker::PhantomData;
use std::mem::ManuallyDrop;

use super::decode::Decoder;
use super::duplicates::Duplicates;
use super::errors::{Diagnosis, Errors};
use super::token::{Kind, Lender, Store, Token, View};
use super::{Config, Event, Feedback, Limit, LimitError, Position, Span};
use crate::grammar::text::Stop;
use crate::grammar::{Bookmarks, Cursor, NOT_YET, Run};
use crate::scan::{Scanner, prefetch};
use resume::Unfinished;
use text::Reading;

/// Why the machine stopped.
pub enum Halt {
    /// The output asked it to.
    Paused,
    /// It needs more text.
    Starved,
    Finished,
    Failed(Box<LimitError>),
}

impl From<LimitError> for Halt {
    #[cold]
    fn from(error: LimitError) -> Self {
        Self::Failed(Box::new(error))
    }
}

/// Takes each finished token, in whichever of its two forms it needs.
pub trait Output {
    fn take(&mut self, token: Token, event: Option<&Event<'_>>) -> Result<(), Halt>;
}

pub struct Machine {
    /// The offset of the current text in the document.
    pub base: u64,
    /// Where the first token that has not been delivered starts.
    pub start: usize,
    /// How far that token is known to be text.
    scanned: usize,
    /// Where the document ends in the current text, if it does.
    eof: usize,
    reading: Reading,
    /// The element whose end tag ends raw text.
    element: String,
    /// Whether the pending text holds a `</>`.
    has_gaps: bool,
    /// The length past which the pending text is cut.
    cut_length: usize,
    /// No tag of this length is past a limit.
    safe_tag_length: usize,
    unfinished: Option<Unfinished>,
    bookmarks: Bookmarks,
    duplicates: Duplicates,
    ended: bool,
    pub work: u64,
    /// The length past which text arrives in pieces.
    pub text_piece_bytes: usize,
    pub store: Store,
    pub errors: Errors,
    pub config: Config,
    pub scanner: Scanner,
}

impl Machine {
    #[inline]
    pub fn new(mut config: Config) -> Self {
        // Offsets in a token have 32 bits, and decoding can make it three times as long.
        config.limits.token_bytes = config.limits.token_bytes.min(1 << 30);
        let mut machine = Self {
            base: 0,
            start: 0,
            scanned: 0,
            eof: NOT_YET,
            reading: Reading::Data,
            element: String::new(),
            has_gaps: false,
            cut_length: 0,
            safe_tag_length: config.limits.token_bytes.min(config.limits.attributes),
            unfinished: None,
            bookmarks: Bookmarks::default(),
            duplicates: Duplicates::default(),
            ended: false,
            work: 0,
            text_piece_bytes: 16 << 20,
            store: Store::default(),
            errors: Errors::default(),
            config,
            scanner: Scanner::default(),
        };
        machine.reset();
        machine
    }

    pub fn reset(&mut self) {
        (self.base, self.start, self.scanned, self.work) = (0, 0, 0, 0);
        self.reading = Reading::new(self.config.initial_state, &self.config);
        let element = self.config.last_start_tag.as_deref();
        text::remember_element(&mut self.element, element.unwrap_or(""));
        self.has_gaps = false;
        self.cut_length = self.text_piece_bytes;
        self.unfinished = None;
        self.bookmarks.clear();
        self.ended = false;
        self.errors.clear();
    }

    /// Delivers tokens until it must stop.
    #[inline(always)]
    pub fn run<D: Diagnosis>(
        &mut self,
        text: &str,
        feedback: &mut impl Feedback,
        output: &mut impl Output,
    ) -> Halt {
        loop {
            if let Err(halt) = self.step::<D>(text, feedback, output) {
                return halt;
            }
        }
    }

    #[inline(always)]
    fn step<D: Diagnosis>(
        &mut self,
        text: &str,
        feedback: &mut impl Feedback,
        output: &mut impl Output,
    ) -> Result<(), Halt> {
        prefetch(text, self.start);
        match self.text::<D>(text, feedback, output)? {
            Some(Stop::StartTag) => self.start_tag::<D>(text, feedback, output),
            Some(Stop::EndTag) => self.end_tag::<D>(text, feedback, output),
            Some(stop) => self.rare_token::<D>(stop, text, feedback, output),
            None => Ok(()),
        }
    }

    /// Moves past the token that ends at `end`.
    #[inline(always)]
    fn finish<D: Diagnosis>(&mut self, end: usize, kind: Kind) -> Token {
        if D::ON {
            self.errors.collect(self.base);
            self.errors.release(self.base + end as u64 + u64::from(self.ended));
        }
        let start = std::mem::replace(&mut self.start, end);
        Token { start, end, kind }
    }

    /// The latest token's event. It only borrows, so there is nothing to drop.
    #[inline(always)]
    fn event<'a>(&'a self, text: &'a str, token: Token) -> ManuallyDrop<Option<Event<'a>>> {
        ManuallyDrop::new(self.view(text, token, None, &self.store).event(
            &token.kind,
            Some,
            || None,
        ))
    }

    /// The latest token, ready to become an event.
    #[inline(always)]
    pub fn view<'a, L: Lender<'a>>(
        &self,
        text: &'a str,
        token: Token,
        position: Option<Position>,
        store: L,
    ) -> View<'a, L> {
        View {
            text,
            run: Run { start: token.start, end: token.end },
            span: Span::new(self.base + token.start as u64, self.base + token.end as u64),
            position,
            store,
        }
    }

    /// The grammar's input at offset `at`.
    #[inline(always)]
    fn input<'a, D: Diagnosis>(&'a self, text: &'a str, at: usize) -> D::Input<'a> {
        let cursor = Cursor { text: text.as_bytes(), at, eof: self.eof, scanner: &self.scanner };
        D::input(cursor, &self.errors)
    }

    /// A decoder for the token at `start`.
    #[inline(always)]
    fn decoder<'a, D>(
        &'a mut self,
        text: &'a str,
    ) -> (Decoder<'a, D>, &'a mut Vec<super::attributes::Slot>) {
        self.store.decoded.clear();
        let decoder = Decoder {
            text,
            token_start: self.start,
            scanner: &self.scanner,
            errors: &self.errors,
            output: &mut self.store.decoded,
            has_nul: false,
            diagnosis: PhantomData,
        };
        (decoder, &mut self.store.slots)
    }

    /// Refuses the token at `start` if it reaches too far at `end`.
    #[inline(always)]
    fn check_length(&self, end: usize) -> Result<(), LimitError> {
        let max = self.config.limits.token_bytes;
        if end - self.start > max {
            return Err(self.past(Limit::TokenBytes, max));
        }
        Ok(())
    }

    #[cold]
    fn past(&self, limit: Limit, max: usize) -> LimitError {
        LimitError { limit, max: max as u64, offset: self.base + self.start as u64 }
    }
}

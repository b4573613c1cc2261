//! Runs the grammar over one text at a time, and turns what it finds into events.
//!
//! Nine tokens in ten are a tag or ordinary text. [`Machine::next_quickly`] tries the rules for those
//! where it is called. The rest of the grammar, and whatever an option adds, is in [`Machine::next`].

mod deliver;
mod general;
mod keep;
mod resume;
mod tag;
mod text;

use std::borrow::Cow;

use nom::Parser;
use nom::branch::alt;

use super::attributes::Store;
use super::config::Config;
use super::decode::Decoder;
use super::duplicates::{Duplicates, NameFilter};
use super::errors::{Diagnosis, Errors, Silent};
use super::limits::{Limit, LimitError, Limits};
use super::position::{Locator, Position};
use super::token::{Rare, Token};
use crate::grammar::combinator::{give, skip};
use crate::grammar::tag::{Tag, attribute, end_tag_with, start_tag_with};
use crate::grammar::text::{Content, Stop, Stretch, data};
use crate::grammar::{Bookmarks, Context, Cursor, Run, apply};
use crate::scan::{InstructionSet, Scanner, prefetch};
use keep::{element_name, keeper};

const TEXT_PIECE_BYTES: usize = 16 << 20;

/// Why the machine has no next token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
// As one byte beside padding, it makes a `Result` that holds a token slow to move.
#[repr(usize)]
pub enum Halt {
    /// It needs more text.
    Starved,
    Finished,
    /// See [`Machine::failure`].
    Failed,
}

/// Why [`Machine::common`] has no token.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Miss {
    #[default]
    Untried,
    /// The text ends inside it.
    Incomplete,
    /// It is neither a common tag nor text.
    NoText,
    Uncommon,
}

/// A token that the last text ended inside.
#[derive(Clone, Copy, Debug)]
struct Unfinished {
    allows_cdata: bool,
    /// Its length at the last attempt.
    seen: usize,
}

#[derive(Debug)]
pub struct Machine {
    /// The offset of the current text in the document.
    pub base: u64,
    /// Where the first token that has not been delivered starts.
    pub start: usize,
    /// How many bytes from there are known to be text.
    scanned: usize,
    /// Whether the document ends with the current text.
    is_last: bool,
    /// Whether the next token may be [`common`](Self::common), and needs nothing added.
    is_quick: bool,
    miss: Miss,
    content: Content,
    /// The element whose end tag ends raw text.
    element: Cow<'static, str>,
    /// Whether the pending text holds a `</>`.
    has_gaps: bool,
    /// Whether the text that was last decoded holds a NUL.
    has_nul: bool,
    /// The length past which text arrives in pieces.
    pub text_piece_bytes: usize,
    /// The same for the pending text, which may have no place to cut that early.
    cut_length: usize,
    /// Whether the pending text is wanted now, as far as it is decided.
    pub is_flushing: bool,
    /// No token of this length is past a limit, or is cut.
    safe_length: usize,
    unfinished: Option<Unfinished>,
    bookmarks: Bookmarks,
    duplicates: Duplicates,
    /// A token that waits for its errors to be delivered.
    held: Option<(Token, Rare)>,
    rare: Rare,
    /// Where the latest token starts, if positions are on.
    position: Option<Position>,
    locator: Locator,
    /// Whether `Limits::events` is kept here. A tree has no events to count.
    pub caps_events: bool,
    events: u64,
    has_ended: bool,
    pub failure: Option<LimitError>,
    pub work: u64,
    store: Store,
    errors: Errors,
    pub config: Config,
    pub scanner: Scanner,
}

impl Machine {
    #[inline(always)]
    pub fn new(mut config: Config) -> Self {
        // Offsets in a tag have 32 bits, and decoding can make it three times as long.
        config.limits.token_bytes = config.limits.token_bytes.min(1 << 30);
        // Nothing after this is a call that may unwind, so the machine is built where it will stay.
        let (instructions, element) = (InstructionSet::default(), first_element(&config));
        Self {
            base: 0,
            start: 0,
            scanned: 0,
            is_last: false,
            is_quick: false,
            miss: Miss::Untried,
            content: config.initial_state.into(),
            element,
            has_gaps: false,
            has_nul: false,
            text_piece_bytes: TEXT_PIECE_BYTES,
            cut_length: TEXT_PIECE_BYTES,
            is_flushing: false,
            safe_length: safe_length(&config.limits, TEXT_PIECE_BYTES),
            unfinished: None,
            bookmarks: Bookmarks::default(),
            duplicates: Duplicates::default(),
            held: None,
            rare: Rare::EndOfFile,
            position: None,
            locator: Locator::default(),
            caps_events: false,
            events: 0,
            has_ended: false,
            failure: None,
            work: 0,
            store: Store::default(),
            errors: Errors::default(),
            config,
            scanner: Scanner::new(instructions),
        }
    }

    #[inline(always)]
    pub fn reset(&mut self) {
        (self.base, self.start, self.scanned, self.events, self.work) = (0, 0, 0, 0, 0);
        (self.is_quick, self.has_gaps, self.is_flushing, self.has_ended) = Default::default();
        (self.unfinished, self.held, self.failure) = (None, None, None);
        (self.content, self.miss) = (self.config.initial_state.into(), Miss::Untried);
        self.element = first_element(&self.config);
        self.cut_length = self.text_piece_bytes;
        self.safe_length = safe_length(&self.config.limits, self.text_piece_bytes);
        self.locator = Locator::default();
        self.bookmarks.clear();
        self.errors.clear();
    }

    /// Moves past the next token of `text` if it is common. If not, call [`next`](Self::next).
    #[inline(always)]
    pub fn next_quickly(&mut self, text: &str) -> Option<Token> {
        if self.is_quick {
            self.common::<Silent>(text)
        } else {
            std::hint::cold_path();
            None
        }
    }

    /// Whether nothing but the text itself decides what the next token is.
    #[inline]
    fn may_be_common(&self) -> bool {
        self.content == Content::Data
            && self.scanned == 0
            && self.config.convert_charrefs
            && !self.has_ended
    }

    /// Whether each event needs something that [`common`](Self::common) does not do.
    #[inline]
    fn is_watched(&self) -> bool {
        self.config.positions || self.caps_events && self.config.limits.events.is_some()
    }

    /// The next token, if it is a tag or ordinary text, and neither long nor the last.
    #[inline(always)]
    fn common<D: Diagnosis>(&mut self, text: &str) -> Option<Token> {
        enum Common {
            StartTag(Tag<()>),
            EndTag(Tag<()>),
            Text(Stretch),
        }
        let (start, mut filter) = (self.start, NameFilter::default());
        prefetch(text, start);
        let input =
            Cursor { text: text.as_bytes(), at: start, is_last: false, scanner: &self.scanner };
        self.store.slots.clear();
        let keep = keeper(text, start, &mut self.store.slots, &mut filter, &self.config.limits);
        let rule = alt((
            end_tag_with(skip(attribute())).map(Common::EndTag),
            start_tag_with(give(attribute(), keep)).map(Common::StartTag),
            data().map(Common::Text),
        ));
        let Some((end, found)) = apply(D::input(input, &self.errors), rule) else {
            return self.missed(Miss::Incomplete);
        };
        let (run, is_safe) = (Run { start, end }, end - start <= self.safe_length);
        // An end tag's attributes have not been kept, and they can hold errors.
        let is_bare = |tag: &Tag<()>| !D::ON || tag.attribute_count == 0;
        let token = match found {
            Common::EndTag(tag) if is_safe && is_bare(&tag) => {
                self.end_tag::<D>(text, run, &tag, filter)
            }
            Common::StartTag(tag) if is_safe => self.start_tag::<D>(text, run, &tag, filter),
            Common::Text((_, Some(Stop::End))) if is_safe && end > start => {
                self.data::<D>(text, run)
            }
            Common::Text((_, None)) => return self.missed(Miss::Incomplete),
            Common::Text((_, Some(Stop::End))) if end == start => return self.missed(Miss::NoText),
            _ => return self.missed(Miss::Uncommon),
        };
        if D::ON {
            self.errors.check_characters(&self.scanner, text, run, false);
        }
        self.start = end;
        Some(token)
    }

    #[inline(always)]
    fn missed(&mut self, why: Miss) -> Option<Token> {
        std::hint::cold_path();
        self.miss = why;
        None
    }

    /// What the grammar must know about the place of the next token.
    #[inline(always)]
    pub fn context(&self, allows_cdata: bool) -> Context<'_> {
        let splits_references = !self.config.convert_charrefs;
        Context { content: self.content, element: &self.element, splits_references, allows_cdata }
    }

    /// The grammar's input at offset `at`.
    #[inline(always)]
    fn input<'a, D: Diagnosis>(&'a self, text: &'a str, at: usize) -> D::Input<'a> {
        let (text, is_last) = (text.as_bytes(), self.is_last);
        D::input(Cursor { text, at, is_last, scanner: &self.scanner }, &self.errors)
    }

    /// A decoder for the token at `start`.
    #[inline(always)]
    fn decoder<'a, D: Diagnosis>(&'a mut self, text: &'a str) -> Decoder<'a, D> {
        Decoder::new(text, &self.scanner, &self.errors, &mut self.store.decoded)
    }

    /// Refuses the token at `start` if it reaches too far at `end`.
    #[inline]
    fn check_length(&mut self, end: usize) -> Result<(), Halt> {
        let max = self.config.limits.token_bytes;
        if end - self.start > max {
            return Err(self.refuse(Limit::TokenBytes, max as u64, self.base + self.start as u64));
        }
        Ok(())
    }

    #[cold]
    fn refuse(&mut self, limit: Limit, max: u64, offset: u64) -> Halt {
        (self.failure, self.is_quick) = (Some(LimitError { limit, max, offset }), false);
        Halt::Failed
    }
}

#[inline(always)]
fn first_element(config: &Config) -> Cow<'static, str> {
    config.last_start_tag.as_deref().map_or(Cow::Borrowed(""), element_name)
}

#[inline(always)]
fn safe_length(limits: &Limits, text_piece_bytes: usize) -> usize {
    limits.token_bytes.min(limits.attributes).min(text_piece_bytes)
}

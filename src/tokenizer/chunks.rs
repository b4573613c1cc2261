//! Joins chunks. Tokens are read straight from the caller's chunk, and only the unfinished one at
//! its end is copied, to be joined with as little of the next chunk as finishes it.

use std::ops::ControlFlow;

use memchr::{memchr, memchr2};

use super::errors::Diagnosis;
use super::machine::{Halt, Machine, Output};
use super::{Config, Feedback, LimitError, Locator, Position};

/// The least of a chunk that is joined to an unfinished token. Each further join doubles the token.
const FIRST_JOIN: usize = 128;
/// Up to this much input can wait unread, as long as it has no `>` and so finishes no markup.
const MAY_WAIT: usize = 256;

/// A stretch of the document.
#[derive(Clone, Copy)]
pub struct Chunk<'a> {
    pub text: &'a str,
    /// Whether the document ends with it.
    pub last: bool,
}

#[derive(Clone, Copy)]
enum Phase {
    /// Between chunks, with this many bytes at the end of the carried text not read yet.
    Waiting {
        unread: usize,
    },
    /// Reading the carried text, which ends in this many bytes of the chunk.
    Joined {
        taken: usize,
    },
    /// Reading the chunk itself.
    Direct,
    Closed,
    Failed(LimitError),
}

/// The tokenizer, but for its feedback.
pub struct Chunks {
    phase: Phase,
    pub carried: String,
    locator: Locator,
    /// The offset in the document that the locator has reached.
    located: u64,
    /// No line ends between there and this offset.
    line_end: u64,
    pub machine: Machine,
}

impl Chunks {
    #[inline]
    pub fn new(config: Config) -> Self {
        Self {
            phase: Phase::Waiting { unread: 0 },
            carried: String::new(),
            locator: Locator::default(),
            located: 0,
            line_end: 0,
            machine: Machine::new(config),
        }
    }

    pub fn reset(&mut self) {
        self.phase = Phase::Waiting { unread: 0 };
        self.carried.clear();
        (self.locator, self.located, self.line_end) = (Locator::default(), 0, 0);
        self.machine.reset();
    }

    /// Puts `chunk` aside if it is too small to be worth reading yet, and says whether it did.
    #[inline(always)]
    pub fn defer(&mut self, chunk: &str) -> bool {
        let Phase::Waiting { unread } = &mut self.phase else {
            return false;
        };
        if *unread + chunk.len() >= MAY_WAIT {
            return false;
        }
        match chunk.as_bytes() {
            &[byte @ ..0x80] if byte != b'>' => self.carried.push(char::from(byte)),
            bytes if memchr(b'>', bytes).is_none() => self.carried.push_str(chunk),
            _ => return false,
        }
        *unread += chunk.len();
        true
    }

    /// Delivers the tokens that `chunk` finishes. After a break, it goes on in the same chunk.
    #[inline(always)]
    pub fn run<D: Diagnosis>(
        &mut self,
        chunk: Chunk<'_>,
        feedback: &mut impl Feedback,
        output: &mut impl Output,
    ) -> Result<ControlFlow<()>, LimitError> {
        let mut is_ready =
            matches!(self.phase, Phase::Direct | Phase::Joined { .. }) || self.open(chunk)?;
        while is_ready {
            let text = current(self.phase, &self.carried, chunk).text;
            match self.machine.run::<D>(text, feedback, output) {
                Halt::Paused => return Ok(ControlFlow::Break(())),
                halt => is_ready = self.go_on(halt, chunk)?,
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// The text in which the latest token lies.
    #[inline(always)]
    pub fn text<'a>(&'a self, chunk: &'a str) -> &'a str {
        current(self.phase, &self.carried, Chunk { text: chunk, last: false }).text
    }

    /// The position of `offset` in the document, which must not be before the last one asked for.
    #[inline]
    pub fn locate(&mut self, chunk: &str, offset: u64) -> Position {
        let text = current(self.phase, &self.carried, Chunk { text: chunk, last: false }).text;
        let base = self.machine.base;
        let passed = &text[(self.located - base) as usize..(offset - base) as usize];
        self.located = offset;
        if offset <= self.line_end {
            return self.locator.advance_in_line(passed);
        }
        let rest = &text.as_bytes()[(offset - base) as usize..];
        self.line_end = offset + memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()) as u64;
        self.locator.advance(passed)
    }

    /// Starts on a new chunk. Says whether there may be anything to deliver.
    #[inline(never)]
    fn open(&mut self, chunk: Chunk<'_>) -> Result<bool, LimitError> {
        match self.phase {
            Phase::Closed => return Ok(false),
            Phase::Failed(error) => return Err(error),
            _ if self.carried.is_empty() => self.phase = Phase::Direct,
            _ => self.join(chunk, 0),
        }
        self.attach(chunk)
    }

    #[inline(never)]
    fn go_on(&mut self, halt: Halt, chunk: Chunk<'_>) -> Result<bool, LimitError> {
        match halt {
            Halt::Failed(error) => Err(self.fail(*error)),
            Halt::Starved => Ok(self.refill(chunk) && self.attach(chunk)?),
            Halt::Finished | Halt::Paused => {
                self.phase = Phase::Closed;
                self.carried.clear();
                Ok(false)
            }
        }
    }

    /// Gives the machine more of the chunk until it has something to deliver, and says if it has.
    fn attach(&mut self, chunk: Chunk<'_>) -> Result<bool, LimitError> {
        loop {
            let Chunk { text, last } = current(self.phase, &self.carried, chunk);
            match self.machine.attach(text, last) {
                Ok(false) if self.refill(chunk) => {}
                Ok(is_ready) => return Ok(is_ready),
                Err(error) => return Err(self.fail(error)),
            }
        }
    }

    /// Moves on to more of the chunk, or carries what is pending and says that there is no more.
    fn refill(&mut self, chunk: Chunk<'_>) -> bool {
        let start = self.machine.start;
        if self.machine.config.errors || self.machine.config.positions {
            self.locate(chunk.text, self.machine.base + start as u64);
        }
        match self.phase {
            Phase::Joined { taken } if taken < chunk.text.len() => {
                let chunk_start = self.carried.len() - taken;
                if start < chunk_start {
                    self.join(chunk, taken);
                } else {
                    self.carried.clear();
                    self.machine.discard(chunk_start);
                    self.phase = Phase::Direct;
                }
                return true;
            }
            Phase::Joined { .. } => drop(self.carried.drain(..start)),
            _ => self.carried.push_str(&chunk.text[start..]),
        }
        self.machine.discard(start);
        self.phase = Phase::Waiting { unread: 0 };
        false
    }

    fn join(&mut self, chunk: Chunk<'_>, taken: usize) {
        let pending = self.carried.len() - self.machine.start;
        let more = chunk.text.ceil_char_boundary(FIRST_JOIN.max(taken + pending));
        self.carried.push_str(&chunk.text[taken..more]);
        self.phase = Phase::Joined { taken: more };
    }

    fn fail(&mut self, error: LimitError) -> LimitError {
        self.phase = Phase::Failed(error);
        self.carried = String::new();
        error
    }
}

/// What the machine is reading.
#[inline(always)]
fn current<'a>(phase: Phase, carried: &'a str, chunk: Chunk<'a>) -> Chunk<'a> {
    match phase {
        Phase::Joined { taken } => {
            Chunk { text: carried, last: chunk.last && taken == chunk.text.len() }
        }
        _ => chunk,
    }
}

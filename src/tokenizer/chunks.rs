//! Joins chunks. Tokens are read straight from the caller's chunk, and only the unfinished one at
//! its end is copied, to be joined with as little of the next chunk as finishes it.

use memchr::memchr;

use super::config::Config;
use super::limits::LimitError;
use super::machine::{Halt, Machine};
use super::token::Token;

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

#[derive(Clone, Copy, Debug)]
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
}

/// The tokenizer, but for its feedback.
#[derive(Debug)]
pub struct Chunks {
    phase: Phase,
    pub carried: String,
    pub machine: Machine,
}

impl Chunks {
    #[inline(always)]
    pub fn new(config: Config) -> Self {
        let phase = Phase::Waiting { unread: 0 };
        Self { phase, carried: String::new(), machine: Machine::new(config) }
    }

    pub fn reset(&mut self) {
        self.phase = Phase::Waiting { unread: 0 };
        self.carried.clear();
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

    /// Says whether `chunk` may finish any more tokens, starting on it if it is new.
    #[inline(always)]
    pub fn open(&mut self, chunk: Chunk<'_>) -> Result<bool, LimitError> {
        match self.phase {
            Phase::Direct | Phase::Joined { .. } => Ok(true),
            _ => self.start(chunk),
        }
    }

    /// The machine, and the text that it is reading.
    #[inline(always)]
    pub fn reading<'a>(&'a mut self, chunk: &'a str) -> (&'a mut Machine, &'a str) {
        let is_joined = matches!(self.phase, Phase::Joined { .. });
        (&mut self.machine, if is_joined { &self.carried } else { chunk })
    }

    /// As [`Machine::next_quickly`], but it tries nothing unless it is reading the chunk itself.
    #[inline(always)]
    pub fn next_quickly(&mut self, chunk: &str) -> Option<Token> {
        if matches!(self.phase, Phase::Direct) { self.machine.next_quickly(chunk) } else { None }
    }

    /// The next token that `chunk` finishes. Call it with the same chunk until there is none.
    pub fn next(
        &mut self,
        chunk: Chunk<'_>,
        allows_cdata: bool,
    ) -> Result<Option<Token>, LimitError> {
        let mut is_ready = self.open(chunk)?;
        while is_ready {
            let (machine, text) = self.reading(chunk.text);
            match machine.next(text, allows_cdata) {
                Ok(token) => return Ok(Some(token)),
                Err(halt) => is_ready = self.go_on(halt, chunk)?,
            }
        }
        Ok(None)
    }

    #[inline(never)]
    fn start(&mut self, chunk: Chunk<'_>) -> Result<bool, LimitError> {
        match self.phase {
            Phase::Closed => return self.outcome(),
            _ if self.carried.is_empty() => self.phase = Phase::Direct,
            _ => self.join(chunk, 0),
        }
        self.attach(chunk).map_or_else(|halt| self.go_on(halt, chunk), |()| Ok(true))
    }

    /// Gives the machine more of the chunk until it has something to deliver, and says if it has.
    #[inline(never)]
    pub fn go_on(&mut self, mut halt: Halt, chunk: Chunk<'_>) -> Result<bool, LimitError> {
        while halt == Halt::Starved {
            if !self.refill(chunk) {
                return Ok(false);
            }
            match self.attach(chunk) {
                Ok(()) => return Ok(true),
                Err(again) => halt = again,
            }
        }
        self.phase = Phase::Closed;
        self.carried.clear();
        self.outcome()
    }

    /// That nothing more is to come, or why the document failed.
    #[inline(always)]
    fn outcome(&self) -> Result<bool, LimitError> {
        let Some(failure) = &self.machine.failure else { return Ok(false) };
        std::hint::cold_path();
        Err(*failure)
    }

    #[inline(always)]
    fn attach(&mut self, chunk: Chunk<'_>) -> Result<(), Halt> {
        let is_partial = matches!(self.phase, Phase::Joined { taken } if taken < chunk.text.len());
        let (machine, text) = self.reading(chunk.text);
        machine.attach(text, chunk.last && !is_partial)
    }

    /// Moves on to more of the chunk, or carries what is pending and says that there is no more.
    #[inline(always)]
    fn refill(&mut self, chunk: Chunk<'_>) -> bool {
        let start = self.machine.start;
        match self.phase {
            Phase::Joined { taken } if taken < chunk.text.len() => {
                let chunk_start = self.carried.len() - taken;
                if start < chunk_start {
                    self.join(chunk, taken);
                } else {
                    self.machine.discard(&self.carried, chunk_start);
                    self.carried.clear();
                    self.phase = Phase::Direct;
                }
                return true;
            }
            Phase::Joined { .. } => {
                self.machine.discard(&self.carried, start);
                self.carried.drain(..start);
            }
            _ => {
                self.machine.discard(chunk.text, start);
                self.carried.push_str(&chunk.text[start..]);
            }
        }
        self.phase = Phase::Waiting { unread: 0 };
        false
    }

    #[inline(always)]
    fn join(&mut self, chunk: Chunk<'_>, taken: usize) {
        let pending = self.carried.len() - self.machine.start;
        let more = chunk.text.ceil_char_boundary(FIRST_JOIN.max(taken + pending));
        self.carried.push_str(&chunk.text[taken..more]);
        self.phase = Phase::Joined { taken: more };
    }
}

//! Gathers the many short pieces of a tree's text, so that its writer gets a few long ones.

use std::fmt::{self, Write};

use crate::{Budget, LimitError};

/// The most bytes that wait for the writer, give or take a piece.
pub(super) const BLOCK: usize = 16 << 10;

pub(super) struct Buffer<'a> {
    pub text: String,
    /// Without a writer, all the text is kept.
    writer: Option<&'a mut dyn Write>,
    full: usize,
}

impl<'a> Buffer<'a> {
    /// What `fill` writes.
    pub fn collect(capacity: usize, fill: impl FnOnce(&mut Self) -> fmt::Result) -> String {
        let mut buffer =
            Self { text: String::with_capacity(capacity), writer: None, full: usize::MAX };
        fill(&mut buffer).expect("only a writer can fail");
        buffer.text
    }

    /// Passes what `fill` writes to `writer`.
    pub fn stream(
        writer: &'a mut dyn Write,
        fill: impl FnOnce(&mut Self) -> fmt::Result,
    ) -> fmt::Result {
        let mut buffer =
            Self { text: String::with_capacity(256), writer: Some(writer), full: BLOCK };
        fill(&mut buffer)?;
        buffer.pass_on()
    }

    /// Must be called at least once for each [`BLOCK`] of the document that goes into `text`.
    #[inline(always)]
    pub fn pass_on_if_full(&mut self) -> fmt::Result {
        if self.text.len() >= self.full { self.pass_on() } else { Ok(()) }
    }

    #[cold]
    fn pass_on(&mut self) -> fmt::Result {
        let result = self.writer.as_mut().map_or(Ok(()), |writer| writer.write_str(&self.text));
        self.text.clear();
        result
    }

    /// Adds pieces of any length.
    #[inline(always)]
    pub fn write_all<const N: usize>(&mut self, pieces: [&str; N]) -> fmt::Result {
        for piece in pieces {
            if piece.len() < BLOCK { self.text.push_str(piece) } else { self.write_long(piece)? }
        }
        self.pass_on_if_full()
    }

    #[cold]
    fn write_long(&mut self, piece: &str) -> fmt::Result {
        blocks(piece).try_for_each(|block| {
            self.text.push_str(block);
            self.pass_on_if_full()
        })
    }
}

impl Write for Buffer<'_> {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        self.write_all([piece])
    }
}

/// `text` in pieces of at most a [`BLOCK`].
pub(super) fn blocks(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let block;
        (block, text) = text.split_at(text.floor_char_boundary(BLOCK));
        Some(block).filter(|block| !block.is_empty())
    })
}

/// What `write` writes, charged as memory.
pub(super) fn collect_within(
    budget: &Budget,
    write: impl FnOnce(&mut dyn Write) -> fmt::Result,
) -> Result<String, LimitError> {
    struct Charged<'a>(&'a Budget, Result<String, LimitError>);

    impl Write for Charged<'_> {
        fn write_str(&mut self, piece: &str) -> fmt::Result {
            // A string can have twice the room that it uses.
            if let Err(error) = self.0.memory(2 * piece.len() as u64) {
                self.1 = Err(error);
            }
            self.1.as_mut().map_err(|_| fmt::Error)?.write_str(piece)
        }
    }

    let mut charged = Charged(budget, Ok(String::new()));
    let _failure_is_kept = write(&mut charged);
    charged.1
}

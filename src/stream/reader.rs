//! Pull: events from any [`Read`].

use std::convert::Infallible;
use std::io::{self, Read};
use std::marker::PhantomData;
use std::{error, fmt, iter};

use super::cap::decode_within;
use super::context::{Context, InContext};
use super::modes::AnyFeedback;
use super::options::Options;
use crate::encoding::{Choice, Decoder};
use crate::tokenizer::{ByteCap, Event, ForEach, Lend, LimitError, Observer, Tokenizer, aside};

/// The buffer starts small, for small documents, and grows while reads fill it.
const FIRST_READ: usize = 1 << 10;
/// Each read ends inside a token, which must be copied and read again, so reads are large.
const LARGEST_READ: usize = 64 << 10;

/// Reads events from a file, a socket or any other source of bytes, which are decoded as
/// [`encoding`](crate::encoding) describes. It has its own buffer, and reads only when it runs out
/// of events.
///
/// ```
/// use nomhtml::{Event, Reader};
///
/// let file: &[u8] = b"<ul><li>one<li>two</ul>";
/// let mut reader = Reader::new(file);
/// let mut items = 0;
/// while let Some(event) = reader.next_event()? {
///     items += usize::from(matches!(event, Event::StartTag(tag) if tag.name == "li"));
/// }
/// assert_eq!(items, 2);
/// # Ok::<(), nomhtml::ReadError>(())
/// ```
#[must_use = "a reader does nothing until it is asked for events"]
pub struct Reader<R> {
    source: R,
    buffer: Vec<u8>,
    decoder: Decoder,
    /// The chunk that the tokenizer is reading.
    text: String,
    after_text: After,
    tokenizer: Box<Tokenizer<AnyFeedback>>,
    bytes: ByteCap,
    has_failed: bool,
}

/// What follows the current chunk.
#[derive(Clone, Copy)]
enum After {
    More,
    End,
    Excess(LimitError),
}

impl<R: Read> Reader<R> {
    /// A reader with the default [`Options`].
    pub fn new(source: R) -> Self {
        Self::with_options(source, Options::default())
    }

    /// A reader that reads as `options` say.
    pub fn with_options(source: R, options: Options) -> Self {
        Self {
            source,
            buffer: vec![0; FIRST_READ],
            decoder: options.decoder(),
            text: String::new(),
            after_text: After::More,
            tokenizer: options.tokenizer(),
            bytes: ByteCap::new(&options.limits),
            has_failed: false,
        }
    }

    /// The next event, or `None` at the end of the document. It borrows from the reader; keep it
    /// longer with [`Event::into_owned`].
    ///
    /// # Errors
    ///
    /// After [`ReadError::Io`] nothing is lost, and the next call tries the source again. After
    /// [`ReadError::Limit`] there are no more events.
    #[inline(always)]
    pub fn next_event(&mut self) -> Result<Option<Event<'_>>, ReadError> {
        match self.tokenizer.next_token_quickly(&self.text) {
            Some(token) => {
                self.tokenizer.event(&self.text, token, Lend(&mut self.has_failed, PhantomData))
            }
            None => aside(|| self.next_uncommon_event()),
        }
    }

    /// Hands `each` all the remaining events.
    ///
    /// # Errors
    ///
    /// As for [`next_event`](Self::next_event).
    pub fn for_each(&mut self, each: impl FnMut(&Event<'_>)) -> Result<(), ReadError> {
        self.push_into(ForEach(each))
    }

    /// As [`for_each`](Self::for_each), with each event's [`Context`].
    ///
    /// # Errors
    ///
    /// As for [`next_event`](Self::next_event).
    pub fn for_each_in_context(
        &mut self,
        each: impl FnMut(&Event<'_>, Context<'_>),
    ) -> Result<(), ReadError> {
        self.push_into(InContext(each))
    }

    /// A copy of the next event, with its [`Context`].
    ///
    /// # Errors
    ///
    /// As for [`next_event`](Self::next_event).
    pub fn next_in_context(&mut self) -> Result<Option<(Event<'static>, Context<'_>)>, ReadError> {
        let Some(event) = self.next_event()?.map(Event::into_owned) else {
            return Ok(None);
        };
        let context = Context::of_any(self.tokenizer.feedback(), &event);
        Ok(Some((event, context)))
    }

    #[inline(always)]
    fn push_into(&mut self, mut sink: impl Observer<AnyFeedback>) -> Result<(), ReadError> {
        while !self.has_failed {
            let last = matches!(self.after_text, After::End);
            match self.tokenizer.run_with(&self.text, last, &mut sink) {
                Ok(_) if last => break,
                Ok(_) => self.refill()?,
                Err(error) => return Err(self.fail(error)),
            }
        }
        Ok(())
    }

    /// An iterator over copies of the remaining events. It ends after any error.
    pub fn into_owned_events(mut self) -> impl Iterator<Item = Result<Event<'static>, ReadError>> {
        iter::from_fn(move || {
            let next = self.next_event().map(|event| event.map(Event::into_owned));
            self.has_failed |= next.is_err();
            next.transpose()
        })
    }

    /// The encoding, and why it was chosen. It is known at the latest at the end of the document.
    pub fn encoding(&self) -> Option<Choice> {
        self.decoder.choice()
    }

    /// Gives the source back. It may have been read past the last event.
    pub fn into_inner(self) -> R {
        self.source
    }

    #[inline(always)]
    fn next_uncommon_event(&mut self) -> Result<Option<Event<'_>>, ReadError> {
        while !self.has_failed {
            let last = matches!(self.after_text, After::End);
            match self.tokenizer.next_token(&self.text, last).map_err(|error| self.fail(error))? {
                Some(token) => {
                    return self.tokenizer.any_event(
                        &self.text,
                        token,
                        Lend(&mut self.has_failed, PhantomData),
                    );
                }
                None if last => break,
                None => self.refill()?,
            }
        }
        Ok(None)
    }

    #[inline(never)]
    fn refill(&mut self) -> Result<(), ReadError> {
        // The tokenizer is done with this chunk, and must not see it again if the read fails.
        self.text.clear();
        if let After::Excess(error) = self.after_text {
            return Err(self.fail(error));
        }
        let len = match self.source.read(&mut self.buffer) {
            Ok(len) => len,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            Err(error) => return Err(error.into()),
        };
        if len > self.text.capacity() {
            // Growing would copy what is no longer needed.
            self.text = String::with_capacity(self.buffer.len());
        }
        let (bytes, last) = (&self.buffer[..len], len == 0);
        let Ok(excess) = decode_within(&mut self.bytes, &mut self.decoder, bytes, last, |text| {
            self.text.push_str(text);
            Ok::<_, Infallible>(())
        });
        self.after_text = match excess {
            None if last => After::End,
            None => After::More,
            Some(error) => After::Excess(error),
        };
        if len == self.buffer.len() && len < LARGEST_READ {
            self.buffer = vec![0; LARGEST_READ.min(8 * len)];
        }
        Ok(())
    }

    #[cold]
    fn fail(&mut self, error: LimitError) -> ReadError {
        self.has_failed = true;
        error.into()
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}

/// Why a [`Reader`] has no next event.
#[derive(Debug)]
#[non_exhaustive]
pub enum ReadError {
    /// The source failed.
    Io(io::Error),
    /// The document went past a limit.
    Limit(LimitError),
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<LimitError> for ReadError {
    fn from(error: LimitError) -> Self {
        Self::Limit(error)
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::Limit(error) => error.fmt(f),
        }
    }
}

impl error::Error for ReadError {
    fn source(&self) -> Option<&(dyn error::Error + 'static)> {
        match self {
            Self::Io(error) => error.source(),
            Self::Limit(_) => None,
        }
    }
}

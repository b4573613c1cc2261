//! Why a page was not rewritten.

use std::{error, fmt, io};

use crate::tokenizer::LimitError;

/// Why an edit cannot be written so that it reads back as it was meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// The event has no such part, as text has no attributes.
    WrongEvent,
    /// The name of a tag or an attribute is empty, or holds white space, a quote or the like.
    InvalidName,
    /// The character cannot be written here. NUL never can be. In a name, a script or a style sheet
    /// no reference can stand for a character that the page's encoding lacks.
    Unwritable(char),
    /// The edit would move the end of a script, a style sheet or other raw text, as `</script>` does.
    BreaksRawText,
    /// The raw text is too long to arrive as one event, so an edit of it cannot be checked.
    LongRawText,
    /// The inserted HTML ends inside a tag, a comment or raw text, or the page does.
    Unfinished,
    /// Text after the edit would become markup, or markup text, as when `style` is renamed to `div`.
    ChangesReading,
    /// The page's encoding is one in which ASCII is not itself, such as UTF-16.
    Encoding,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::WrongEvent => "the edit does not apply to this kind of event",
            Self::InvalidName => "the name is not valid",
            Self::Unwritable(control @ ('\0' | '\r')) => {
                return write!(f, "{control:?} would be read back as another character here");
            }
            Self::Unwritable(character) => {
                return write!(f, "{character:?} cannot be written here in the page's encoding");
            }
            Self::BreaksRawText => "the edit would move the end of a script or other raw text",
            Self::LongRawText => "the script or other raw text is too long to edit",
            Self::Unfinished => "the edit would leave, or land in, unfinished markup",
            Self::ChangesReading => "an edit would turn this text into markup, or markup into text",
            Self::Encoding => "a page in an encoding that is not ASCII-compatible cannot be edited",
        })
    }
}

/// Why a [`Rewriter`](super::Rewriter) gave up. What it has written is the start of a right result.
#[derive(Debug)]
#[non_exhaustive]
pub enum RewriteError {
    /// The output failed.
    Io(io::Error),
    /// The document went past a limit.
    Limit(LimitError),
    /// An edit cannot be written safely.
    Refused {
        /// Why not.
        refusal: Refusal,
        /// Where the event at which that showed starts, as in its [`Span`](crate::Span).
        offset: u64,
    },
}

/// What stops the editing, before it has a place.
#[derive(Clone, Copy, Debug)]
pub(super) enum Stop {
    Limit(LimitError),
    Refused(Refusal),
}

impl Stop {
    pub fn at(self, offset: u64) -> RewriteError {
        match self {
            Self::Limit(error) => RewriteError::Limit(error),
            Self::Refused(refusal) => RewriteError::Refused { refusal, offset },
        }
    }
}

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<LimitError> for Stop {
    fn from(error: LimitError) -> Self {
        Self::Limit(error)
    }
}

impl RewriteError {
    /// The same error, for a later call.
    pub(super) fn again(&self) -> Self {
        match *self {
            Self::Io(ref error) => Self::Io(error.kind().into()),
            Self::Limit(error) => Self::Limit(error),
            Self::Refused { refusal, offset } => Self::Refused { refusal, offset },
        }
    }
}

impl From<io::Error> for RewriteError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<LimitError> for RewriteError {
    fn from(error: LimitError) -> Self {
        Self::Limit(error)
    }
}

impl fmt::Display for RewriteError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::Limit(error) => error.fmt(f),
            Self::Refused { refusal, offset } => write!(f, "{refusal}, at byte {offset}"),
        }
    }
}

impl error::Error for RewriteError {
    fn source(&self) -> Option<&(dyn error::Error + 'static)> {
        match self {
            Self::Io(error) => error.source(),
            _ => None,
        }
    }
}

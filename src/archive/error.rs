//! Why a file or a page cannot be read.

use std::{fmt, io};

use crate::tokenizer::LimitError;

/// Why a file, or one page of it, cannot be read.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The system cannot read it.
    Io(io::Error),
    /// It is past one of the [`Limits`](crate::Limits).
    Limit(LimitError),
    /// It is past [`Options::max_expansion`](super::Options::max_expansion).
    Expansion {
        /// How many bytes it was allowed to become.
        max: u64,
    },
    /// It is plainly not a page and holds none. This says what it is, such as `a PNG image`.
    NotAPage(&'static str),
    /// It is binary data of no known format. With a named encoding, it is read all the same.
    Binary,
    /// It may hold pages or tables, in a format that is not read. This says which.
    Unsupported(&'static str),
    /// It breaks the rules of its format.
    Damaged {
        /// In a WARC file, the record's number, from 1.
        record: Option<u64>,
        /// What is wrong.
        cause: String,
    },
}

impl Error {
    pub(super) fn damaged(cause: impl fmt::Display) -> Self {
        Self::Damaged { record: None, cause: cause.to_string() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::Limit(error) => error.fmt(f),
            Self::Expansion { max } => {
                write!(f, "compressed data expands past the limit of {max} bytes for its size")
            }
            Self::NotAPage(what) | Self::Unsupported(what) => write!(f, "not read: this is {what}"),
            Self::Binary => f.write_str("binary data, not HTML"),
            Self::Damaged { record: Some(record), cause } => write!(f, "record {record}: {cause}"),
            Self::Damaged { record: None, cause } => f.write_str(cause),
        }
    }
}

impl std::error::Error for Error {}

/// Gives back an [`Error`] that had to pass through [`Read`](io::Read).
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(Self::Io)
    }
}

impl From<LimitError> for Error {
    fn from(error: LimitError) -> Self {
        Self::Limit(error)
    }
}

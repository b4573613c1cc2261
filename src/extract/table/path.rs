//! Names a table by its place among the others.

use std::fmt::{self, Write};
use std::num::NonZeroUsize;
use std::str::FromStr;

/// A table's place, counting from 1: `2.1` is the first table nested in the second.
///
/// ```
/// let path: nomhtml::extract::TablePath = "2.1".parse()?;
/// assert_eq!(path.numbers(), [2, 1]);
/// assert!("0".parse::<nomhtml::extract::TablePath>().is_err());
/// # Ok::<(), nomhtml::extract::InvalidPath>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TablePath(pub(super) Vec<usize>);

impl TablePath {
    /// The numbers, from the outermost table in. There is at least one, and none is 0.
    pub fn numbers(&self) -> &[usize] {
        &self.0
    }
}

impl FromStr for TablePath {
    type Err = InvalidPath;

    fn from_str(path: &str) -> Result<Self, InvalidPath> {
        let number = |part: &str| part.parse().map(NonZeroUsize::get).or(Err(InvalidPath));
        let numbers: Result<_, _> = path.split('.').map(number).collect();
        numbers.map(Self)
    }
}

impl fmt::Display for TablePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        for number in &self.0 {
            write!(text, ".{number}")?;
        }
        f.pad(&text[1..])
    }
}

/// The text is not a [`TablePath`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InvalidPath;

impl fmt::Display for InvalidPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table's path is numbers from 1 with dots between them, such as 2.1")
    }
}

impl std::error::Error for InvalidPath {}

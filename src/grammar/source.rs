//! The way in for nom's users: a text that both our rules and nom's parsers can read.

use std::str::{CharIndices, Chars};

use nom::{AsBytes, Compare, CompareResult, FindSubstring, Needed, Offset};
use nom_locate::LocatedSpan;

use super::error::ErrorCode;
use super::input::{ErrorLog, Input, Logged};
use super::rule::Run;

/// A whole text, or a part of one, as input to the rules. It implements nom's input traits as
/// `&str` does, so nom's own parsers read it too.
///
/// Make one from a `&str` or a `LocatedSpan`. Each [`Run`] that a rule yields counts from the
/// beginning of that text, and [`Run::of`] gives it back as the same type.
///
/// ```
/// use nom::Parser;
/// use nom_locate::LocatedSpan;
/// use nomhtml::grammar::{Source, tag::start_tag};
///
/// let html = LocatedSpan::new("<a\n  href=/x>");
/// let (_, tag) = start_tag().parse(Source::from(html))?;
/// let name = tag.attributes[0].0.of(html);
/// assert_eq!((*name, name.location_line(), name.get_utf8_column()), ("href", 2, 3));
/// # Ok::<(), nom::Err<()>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Source<'a> {
    /// From the beginning of the whole text to the end of this part.
    text: &'a str,
    at: usize,
    errors: Option<Logged<'a, (usize, ErrorCode)>>,
}

impl<'a> Source<'a> {
    /// The text that is left.
    pub fn as_str(self) -> &'a str {
        &self.text[self.at..]
    }

    /// Where that text lies.
    pub fn run(self) -> Run {
        Run { start: self.at, end: self.text.len() }
    }

    /// The same input, which keeps parse errors in `log`. Read them with [`errors`](Self::errors).
    ///
    /// ```
    /// use nom::Parser;
    /// use nomhtml::grammar::{ErrorCode, ErrorLog, Source, comment::comment};
    ///
    /// let log = ErrorLog::default();
    /// let (rest, _) = comment().parse(Source::from("<!--a--!>").reporting(&log))?;
    /// assert_eq!(rest.errors(), [(8, ErrorCode::IncorrectlyClosedComment)]);
    /// # Ok::<(), nom::Err<()>>(())
    /// ```
    pub fn reporting(self, log: &'a ErrorLog) -> Self {
        Self { errors: Some(Logged::new(log)), ..self }
    }

    /// The parse errors on the way here, with their offsets, if the input is
    /// [`reporting`](Self::reporting). Those of alternatives that failed are not among them.
    pub fn errors(self) -> Vec<(usize, ErrorCode)> {
        let own = |it: Logged<'_, _>| it.log.borrow().iter().take(it.count).copied().collect();
        self.errors.map_or_else(Vec::new, own)
    }
}

impl<'a> From<&'a str> for Source<'a> {
    fn from(text: &'a str) -> Self {
        Self { text, at: 0, errors: None }
    }
}

impl<'a, X> From<LocatedSpan<&'a str, X>> for Source<'a> {
    fn from(span: LocatedSpan<&'a str, X>) -> Self {
        span.into_fragment().into()
    }
}

impl Input for Source<'_> {
    const REPORTS: bool = true;

    fn text(&self) -> &[u8] {
        self.text.as_bytes()
    }

    fn at(self) -> usize {
        self.at
    }

    // A terminal that takes any one byte takes the rest of its character too.
    fn moved_to(self, at: usize) -> Self {
        Self { at: self.text.ceil_char_boundary(at), ..self }
    }

    fn with_error(self, code: ErrorCode, at: usize) -> Self {
        Self { errors: self.errors.map(|errors| errors.with((at, code))), ..self }
    }
}

impl<'a> nom::Input for Source<'a> {
    type Item = char;
    type Iter = Chars<'a>;
    type IterIndices = CharIndices<'a>;

    fn input_len(&self) -> usize {
        self.text.len() - self.at
    }

    fn take(&self, index: usize) -> Self {
        Self { text: &self.text[..self.text.ceil_char_boundary(self.at + index)], ..*self }
    }

    fn take_from(&self, index: usize) -> Self {
        self.moved_to(self.at + index)
    }

    fn take_split(&self, index: usize) -> (Self, Self) {
        (self.take_from(index), self.take(index))
    }

    fn position<P: Fn(char) -> bool>(&self, predicate: P) -> Option<usize> {
        self.as_str().find(predicate)
    }

    fn iter_elements(&self) -> Chars<'a> {
        self.as_str().chars()
    }

    fn iter_indices(&self) -> CharIndices<'a> {
        self.as_str().char_indices()
    }

    fn slice_index(&self, count: usize) -> Result<usize, Needed> {
        self.as_str().slice_index(count)
    }
}

impl<'t> Compare<&'t str> for Source<'_> {
    fn compare(&self, other: &'t str) -> CompareResult {
        self.as_bytes().compare(other.as_bytes())
    }

    // HTML ignores the case of ASCII letters only.
    fn compare_no_case(&self, other: &'t str) -> CompareResult {
        self.as_bytes().compare_no_case(other.as_bytes())
    }
}

impl<'t> FindSubstring<&'t str> for Source<'_> {
    fn find_substring(&self, wanted: &'t str) -> Option<usize> {
        self.as_str().find(wanted)
    }
}

impl Offset for Source<'_> {
    fn offset(&self, later: &Self) -> usize {
        later.at - self.at
    }
}

impl AsBytes for Source<'_> {
    fn as_bytes(&self) -> &[u8] {
        self.as_str().as_bytes()
    }
}

impl<T: std::str::FromStr> nom::ParseTo<T> for Source<'_> {
    fn parse_to(&self) -> Option<T> {
        self.as_str().parse().ok()
    }
}

//! Pull: an iterator over a whole string.

use std::fmt;
use std::iter::FusedIterator;

use super::Options;
use super::budget::EventBudget;
use super::modes::AnyTokenizer;
use crate::tokenizer::{ByteCap, Event, LimitError};

/// The events of a whole document, with the default [`Options`].
///
/// ```
/// use nomhtml::Event;
///
/// let mut links = Vec::new();
/// for event in nomhtml::events("<a HREF='/?a&amp;b'>one</a> <a name=two>") {
///     if let Event::StartTag(tag) = event? {
///         links.extend(tag.attributes.get("href").map(String::from));
///     }
/// }
/// assert_eq!(links, ["/?a&b"]);
/// # Ok::<(), nomhtml::LimitError>(())
/// ```
pub fn events(html: &str) -> Events<'_> {
    Events::new(html, Options::default())
}

/// An iterator over the events of a whole document. It ends after an error.
///
/// The events borrow from the document alone, so they can be collected.
#[must_use = "iterators do nothing unless consumed"]
pub struct Events<'a> {
    html: &'a str,
    tokenizer: Box<AnyTokenizer>,
    budget: EventBudget,
    /// What follows the events of `html`, if that is only the part within the cap on bytes.
    excess: Option<LimitError>,
    has_failed: bool,
}

impl<'a> Events<'a> {
    /// The events of `html`, read as `options` say.
    #[inline]
    pub fn new(html: &'a str, options: Options) -> Self {
        let (html, excess) = ByteCap::new(&options.limits).admit_text(html);
        Self {
            html,
            tokenizer: Box::new(AnyTokenizer::new(&options)),
            budget: EventBudget::new(&options.limits),
            excess,
            has_failed: false,
        }
    }

    #[inline(always)]
    fn advance(&mut self) -> Result<bool, LimitError> {
        // The cap is not the end of the document, so what it cuts short is not reported.
        if !self.tokenizer.advance(self.html, self.excess.is_none())? {
            return self.excess.map_or(Ok(false), Err);
        }
        self.budget.admit(|| self.tokenizer.span(self.html))?;
        Ok(true)
    }
}

impl<'a> Iterator for Events<'a> {
    type Item = Result<Event<'a>, LimitError>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        match self.advance() {
            Ok(true) => Some(Ok(self.tokenizer.current_in(self.html))),
            Ok(false) => None,
            Err(error) => {
                self.has_failed = true;
                Some(Err(error))
            }
        }
    }
}

impl FusedIterator for Events<'_> {}

impl fmt::Debug for Events<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Events").finish_non_exhaustive()
    }
}

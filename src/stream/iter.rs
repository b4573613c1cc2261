//! Pull: an iterator over a whole string.

use std::iter::FusedIterator;

use super::modes::AnyFeedback;
use super::options::Options;
use crate::tokenizer::{ByteCap, Event, Keep, LimitError, Tokenizer};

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
#[derive(Debug)]
#[must_use = "iterators do nothing unless consumed"]
pub struct Events<'a> {
    html: &'a str,
    tokenizer: Box<Tokenizer<AnyFeedback>>,
    /// What follows the events of `html`, if that is only the part within the cap on bytes.
    excess: Option<LimitError>,
    is_over: bool,
}

impl<'a> Events<'a> {
    /// The events of `html`, read as `options` say.
    #[inline]
    pub fn new(html: &'a str, options: Options) -> Self {
        let (html, excess) = ByteCap::new(&options.limits).admit_text(html);
        Self { html, tokenizer: options.tokenizer(), excess, is_over: false }
    }
}

impl<'a> Iterator for Events<'a> {
    type Item = Result<Event<'a>, LimitError>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if self.is_over {
            return None;
        }
        let end = |error: Option<LimitError>| {
            self.is_over = true;
            error.or(self.excess)
        };
        // The cap is not the end of the document, so what it cuts short is not reported.
        self.tokenizer.next_in(self.html, self.excess.is_none(), Keep(end))
    }
}

impl FusedIterator for Events<'_> {}

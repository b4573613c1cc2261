//! Keeps one tokenizer on each thread for the next small document.
//!
//! Making a tokenizer and its buffers takes a third of the time of a 200-byte document.

use std::cell::Cell;
use std::ops::{Deref, DerefMut};

use super::Options;
use super::modes::AnyTokenizer;

/// A tokenizer that has read more than this is not kept, because its buffers may have grown.
const SMALL_DOCUMENT: u64 = 4096;

thread_local! {
    static SPARE: Cell<Option<Box<Made>>> = const { Cell::new(None) };
}

struct Made {
    options: Options,
    tokenizer: AnyTokenizer,
}

/// A tokenizer that is reset and left for the next parser when it is dropped.
pub(super) struct Recycled(Option<Box<Made>>);

impl Recycled {
    pub fn new(options: &Options) -> Self {
        // There is no spare while the thread is ending.
        let spare = SPARE.try_with(Cell::take).unwrap_or_default();
        let make = || Box::new(Made { options: *options, tokenizer: AnyTokenizer::new(options) });
        Self(Some(spare.filter(|spare| spare.options == *options).unwrap_or_else(make)))
    }
}

impl Drop for Recycled {
    fn drop(&mut self) {
        if self.longest_document() <= SMALL_DOCUMENT {
            self.reset();
            let _ = SPARE.try_with(|spare| spare.set(self.0.take()));
        }
    }
}

impl Deref for Recycled {
    type Target = AnyTokenizer;

    #[inline(always)]
    fn deref(&self) -> &AnyTokenizer {
        &self.0.as_ref().expect("only `drop` takes it").tokenizer
    }
}

impl DerefMut for Recycled {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut AnyTokenizer {
        &mut self.0.as_mut().expect("only `drop` takes it").tokenizer
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Events, Parser, events};

    #[test]
    fn a_large_document_leaves_no_spare_behind() {
        for (length, is_kept) in [(4096, true), (4097, false)] {
            let mut parser = Parser::default();
            parser.parse(&"a".repeat(length), |_| ()).unwrap();
            parser.parse("a", |_| ()).unwrap();
            drop(parser);
            assert_eq!(SPARE.take().is_some(), is_kept);
        }
    }

    #[test]
    fn nothing_of_an_abandoned_document_or_its_options_is_left() {
        let page = "<style><b>&amp;</style>&amp;";
        let fresh: Vec<_> = events(page).collect();
        for abandoned in ["<svg><b a='", "<frameset><!--", "<plaintext>a", "<template><col>&am"] {
            Parser::default().feed(abandoned, |_| ()).unwrap();
            assert_eq!(events(page).collect::<Vec<_>>(), fresh, "{abandoned}");
        }
        drop(Events::new(page, Options { convert_charrefs: false, ..Options::default() }));
        assert_eq!(events(page).collect::<Vec<_>>(), fresh);
    }
}

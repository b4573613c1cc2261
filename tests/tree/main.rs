//! Tree construction, and the document that it builds.

#![cfg(feature = "dom")]

mod ancestry;
mod construction;
mod document;
mod editing;
mod growth;
mod patches;
mod reading_back;
mod repairs;
mod unclosed;
mod xhtml;

use nomhtml::LimitError;
use nomhtml::dom::{Document, Element, Options, Parser, Tag};

fn parse_in_chunks(html: &str, size: usize, options: &Options) -> Result<Document, LimitError> {
    let mut parser = Parser::new(options);
    let mut rest = html;
    while !rest.is_empty() {
        let (chunk, after) = rest.split_at(rest.ceil_char_boundary(size));
        parser.feed(chunk)?;
        rest = after;
    }
    parser.finish()
}

fn first(document: &Document, tag: Tag) -> Element<'_> {
    document.root().elements().find(|element| element.tag() == tag).unwrap()
}

//! Prints each event of a page: `cargo run --example events < page.html`.

use std::error::Error;
use std::io::{self, Read, Write};

use nomhtml::{Event, Reader};

fn main() -> Result<(), Box<dyn Error>> {
    print_events(io::stdin(), io::stdout().lock())
}

pub(crate) fn print_events(page: impl Read, mut out: impl Write) -> Result<(), Box<dyn Error>> {
    let mut reader = Reader::new(page);
    while let Some(event) = reader.next_event()? {
        match event {
            Event::StartTag(tag) => writeln!(out, "start   {} {:?}", tag.name, tag.attributes)?,
            Event::EndTag(tag) => writeln!(out, "end     {}", tag.name)?,
            Event::Text(text) => writeln!(out, "text    {:?}", text.data)?,
            Event::Comment(comment) => writeln!(out, "comment {:?}", comment.data)?,
            Event::Doctype(doctype) => writeln!(out, "doctype {:?}", doctype.source)?,
            Event::Instruction(pi) => writeln!(out, "pi      {} {:?}", pi.target, pi.data)?,
            // These come only if the options ask for them.
            Event::CharRef(_) | Event::Error(_) => {}
        }
    }
    Ok(())
}

//! Lists the character references in a page's text as they are written:
//! `cargo run --example raw_references < page.html`.

use std::error::Error;
use std::io::{self, Read, Write};

use nomhtml::{Event, Options, Position, Reader};

fn main() -> Result<(), Box<dyn Error>> {
    print_references(io::stdin(), io::stdout().lock())
}

pub(crate) fn print_references(page: impl Read, mut out: impl Write) -> Result<(), Box<dyn Error>> {
    let options = Options { convert_charrefs: false, positions: true, ..Options::default() };
    let mut reader = Reader::with_options(page, options);
    while let Some(event) = reader.next_event()? {
        if let Event::CharRef(reference) = event
            && let Some(Position { line, column }) = reference.position
        {
            writeln!(out, "{line}:{column} {} is {:?}", reference.source, reference.data)?;
        }
    }
    Ok(())
}

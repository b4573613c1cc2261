//! Copies a page, and adds an attribute to each link: `cargo run --example mark_links < page.html`.

use std::error::Error;
use std::io::{self, BufRead};

use nomhtml::Event;
use nomhtml::rewrite::Rewriter;

fn main() -> Result<(), Box<dyn Error>> {
    let mut rewriter = Rewriter::new(io::stdout().lock(), |event, edit| {
        if matches!(event, Event::StartTag(tag) if tag.name == "a") {
            edit.set_attribute("data-mark", "1");
        }
    });
    let mut input = io::BufReader::with_capacity(64 << 10, io::stdin());
    while let chunk @ [_, ..] = input.fill_buf()? {
        let len = chunk.len();
        rewriter.feed(chunk)?;
        input.consume(len);
    }
    drop(rewriter.close()?);
    Ok(())
}

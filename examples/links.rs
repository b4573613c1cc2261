//! Collects a page's links with the iterator: `cargo run --example links < page.html`.

use std::error::Error;
use std::io;

use nomhtml::{Event, LimitError};

fn main() -> Result<(), Box<dyn Error>> {
    for link in links(&io::read_to_string(io::stdin())?)? {
        println!("{link}");
    }
    Ok(())
}

pub(crate) fn links(html: &str) -> Result<Vec<String>, LimitError> {
    let mut links = Vec::new();
    for event in nomhtml::events(html) {
        if let Event::StartTag(tag) = event?
            && tag.name == "a"
        {
            links.extend(tag.attributes.get("href").map(String::from));
        }
    }
    Ok(links)
}

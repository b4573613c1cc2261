//! Finds links that a screen reader cannot name or follow, from each tag's open elements:
//! `cargo run --example lint_links < page.html`.

use std::io;

use nomhtml::{Event, Options, Position, ReadError, Reader};

fn main() -> Result<(), ReadError> {
    let options = Options { positions: true, ..Options::default() };
    Reader::with_options(io::stdin(), options).for_each_in_context(|event, context| {
        let Event::StartTag(tag) = event else { return };
        let fault = match &*tag.name {
            "img" if tag.attributes.get("alt").is_none() => "an image without alt",
            "button" | "input" | "select" | "textarea" => "a control",
            _ => return,
        };
        if context.contains("a") {
            let Position { line, column } = tag.position.unwrap_or_default();
            let path: Vec<_> = context.open().map(|element| element.name).collect();
            println!("{line}:{column}: {fault} inside a link, in {}", path.join(" > "));
        }
    })
}

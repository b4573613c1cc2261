//! Prints a page's title and description, and stops reading once it has both:
//! `cargo run --example title < page.html`.

use std::convert::Infallible;
use std::error::Error;
use std::io::{self, Read};

use nomhtml::{EndTag, Flow, Handler, HandlerParser, StartTag, Text};

#[derive(Debug, Default)]
pub(crate) struct Summary {
    pub title: Option<String>,
    pub description: Option<String>,
    in_title: bool,
}

impl Summary {
    fn flow(&self) -> Result<Flow, Infallible> {
        Ok(match (&self.title, &self.description) {
            (Some(_), Some(_)) => Flow::Stop,
            _ => Flow::Continue,
        })
    }
}

impl Handler for Summary {
    type Error = Infallible;

    fn start_tag(&mut self, tag: &StartTag) -> Result<Flow, Infallible> {
        self.in_title = tag.name == "title";
        let name = tag.attributes.get("name").unwrap_or_default();
        if tag.name == "meta" && name.eq_ignore_ascii_case("description") {
            let content = tag.attributes.get("content").unwrap_or_default();
            self.description.get_or_insert_with(|| content.into());
        }
        self.flow()
    }

    fn end_tag(&mut self, _: &EndTag) -> Result<Flow, Infallible> {
        self.in_title = false;
        self.flow()
    }

    fn data(&mut self, text: &Text) -> Result<Flow, Infallible> {
        // The title is one event, however the chunks were cut.
        if self.in_title {
            self.title.get_or_insert_with(|| text.data.trim().into());
        }
        self.flow()
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let summary = summarise(io::stdin())?;
    println!("title: {}", summary.title.unwrap_or_default());
    println!("description: {}", summary.description.unwrap_or_default());
    Ok(())
}

pub(crate) fn summarise(mut page: impl Read) -> Result<Summary, Box<dyn Error>> {
    let mut parser = HandlerParser::new(Summary::default());
    let mut chunk = [0; 4096];
    loop {
        let len = page.read(&mut chunk)?;
        if len == 0 || parser.feed_bytes(&chunk[..len])? == Flow::Stop {
            return Ok(parser.close()?);
        }
    }
}

//! Prints a page's words with a handler: `cargo run --example visible_text < page.html`.
//!
//! Events are enough to leave out scripts and styles. To leave out hidden elements too takes the
//! tree, as in `nomhtml::extract`.

use std::convert::Infallible;
use std::error::Error;
use std::io::{self, Read};

use nomhtml::{EndTag, Flow, Handler, HandlerParser, Options, StartTag, State, Text};

const INLINE: [&str; 10] = ["a", "b", "code", "em", "i", "span", "strong", "sub", "sup", "u"];

#[derive(Default)]
struct VisibleText(String);

impl VisibleText {
    fn separate_words_at(&mut self, name: &str) -> Result<Flow, Infallible> {
        if !INLINE.contains(&name) {
            self.0.push(' ');
        }
        Ok(Flow::Continue)
    }
}

impl Handler for VisibleText {
    type Error = Infallible;

    fn start_tag(&mut self, tag: &StartTag) -> Result<Flow, Infallible> {
        self.separate_words_at(&tag.name)
    }

    fn end_tag(&mut self, tag: &EndTag) -> Result<Flow, Infallible> {
        self.separate_words_at(&tag.name)
    }

    fn data(&mut self, text: &Text) -> Result<Flow, Infallible> {
        // The text of <script>, <style>, <title> and their like is read in other states.
        if text.state == State::Data {
            self.0.push_str(&text.data);
        }
        Ok(Flow::Continue)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{}", visible_text(io::stdin())?);
    Ok(())
}

pub(crate) fn visible_text(mut page: impl Read) -> Result<String, Box<dyn Error>> {
    let mut bytes = Vec::new();
    page.read_to_end(&mut bytes)?;
    // With scripting on, the inside of <noscript> is raw text too.
    let options = Options { scripting: true, ..Options::default() };
    let text = HandlerParser::with_options(VisibleText::default(), options).parse_bytes(&bytes)?;
    Ok(text.0.split_whitespace().collect::<Vec<_>>().join(" "))
}

//! `nomhtml select`.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anyhow::{Result, anyhow};
use nomhtml::dom::{Document, Edge, Element, Options};
use nomhtml::select::Selector;
use serde_json::{Map, Value, json};

use crate::batch::{Inputs, Outcome};

const EXAMPLES: &str = "\
Examples:
  nomhtml select 'article h2' -t page.html
  nomhtml select 'a[href$=\".pdf\"]' -a href page.html
  nomhtml select 'tr:has(> th)' -c pages/
  nomhtml select img --json page.html | jq -r .attrs.alt";

/// Print the elements that match a CSS selector
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A selector, or several with commas between
    selector: String,

    /// Print each match's text, in place of its HTML
    #[arg(short, long, group = "part")]
    text: bool,

    /// Print this attribute of each match that has it
    #[arg(short, long, value_name = "NAME", group = "part")]
    attribute: Option<String>,

    /// Print how many elements match
    #[arg(short, long)]
    count: bool,

    /// Print one JSON object for each match
    #[arg(long)]
    json: bool,

    /// Trim each result and collapse its white space, so that it takes one line
    #[arg(short, long, conflicts_with = "json")]
    squeeze: bool,

    /// Read the inside of <noscript> as text, as a browser that runs scripts does
    #[arg(long)]
    scripting: bool,

    #[command(flatten)]
    inputs: Inputs,
}

/// Parses a selector given on the command line. The error shows it, and points at the place.
pub fn parse_selector(source: &str) -> Result<Selector> {
    Selector::parse(source).map_err(|error| {
        let place = Snippet::source(source).annotation(AnnotationKind::Primary.span(error.span()));
        let excerpt = Renderer::plain().render(&[Group::with_level(Level::ERROR).element(place)]);
        anyhow!("invalid selector: {error}\n{excerpt}")
    })
}

pub fn run(args: &Args) -> Result<Outcome> {
    let selector = parse_selector(&args.selector)?;
    let options =
        Options { scripting: args.scripting, limits: args.inputs.limits(), ..Options::default() };
    args.inputs.extract(|source, output| {
        let document = source.read_document(&options, output)?;
        let texts = LazyCell::new(|| Texts::of(&document, args.squeeze));
        let wanted = |element: &Element<'_>| {
            args.attribute.as_ref().is_none_or(|it| element.has_attribute(it))
        };
        let mut count = 0_u64;
        for element in document.select(&selector).filter(wanted) {
            count += 1;
            let attribute = args.attribute.as_ref().and_then(|name| element.attribute(name));
            if args.count {
            } else if args.json {
                let mut object = json!({ "tag": element.name(), "attrs": attributes(element) });
                match attribute {
                    Some(value) => object["value"] = value.into(),
                    None => object["text"] = texts.get(element).into(),
                }
                if attribute.is_none() && !args.text {
                    object["html"] = element.html().into();
                }
                output.json(&object)?;
            } else {
                let part = attribute.or_else(|| args.text.then(|| texts.get(element)));
                let result = part.map_or_else(|| element.html().into(), Cow::from);
                output.line(if args.squeeze { squeezed(&result).into() } else { result })?;
            }
        }
        match (args.count, args.json) {
            (true, true) => output.json(&json!({ "count": count }))?,
            (true, false) => output.line(count)?,
            (false, _) => {}
        }
        Ok(if count == 0 { Outcome::NothingMatched } else { Outcome::Success })
    })
}

fn attributes(element: Element<'_>) -> Map<String, Value> {
    element.attributes().map(|it| (it.name.to_owned(), it.value.into())).collect()
}

fn squeezed(text: &str) -> String {
    text.split_ascii_whitespace().collect::<Vec<_>>().join(" ")
}

/// Every node's text, found in one walk. A walk for each match would be quadratic when they nest.
struct Texts {
    all: String,
    ranges: Vec<Range<usize>>,
}

impl Texts {
    fn of(document: &Document, squeeze: bool) -> Self {
        let (mut all, mut ranges) = (String::new(), vec![0..0; document.id_bound()]);
        for edge in document.root().traverse() {
            match edge {
                Edge::Open(node) => {
                    ranges[node.id().index()].start = all.len();
                    let text = node.as_text().unwrap_or_default();
                    if squeeze {
                        // Otherwise each of many nested matches would pass over the same white space.
                        for character in text.chars() {
                            let is_space = |character: char| character.is_ascii_whitespace();
                            if !(is_space(character) && all.ends_with(is_space)) {
                                all.push(character);
                            }
                        }
                    } else {
                        all.push_str(text);
                    }
                }
                Edge::Close(node) => ranges[node.id().index()].end = all.len(),
            }
        }
        Self { all, ranges }
    }

    fn get(&self, element: Element<'_>) -> &str {
        &self.all[self.ranges[element.id().index()].clone()]
    }
}

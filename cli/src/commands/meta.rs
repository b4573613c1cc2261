//! `nomhtml meta`.

use anyhow::Result;
use nomhtml::dom;
use nomhtml::extract::{self, Address, JsonLd};
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Map, Value, json};

use crate::batch::{Inputs, Outcome, Output};

const EXAMPLES: &str = "\
Examples:
  nomhtml meta page.html
  nomhtml meta pages/ | jq -r '[.file, .title] | @tsv'";

/// Print a page's title, description, language, encoding, canonical URL, Open Graph and JSON-LD
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
}

#[derive(Serialize)]
struct Printed<'a> {
    title: Option<&'a str>,
    description: Option<&'a str>,
    language: Option<&'a str>,
    encoding: Option<&'a str>,
    canonical: Option<&'a str>,
    open_graph: Map<String, Value>,
    json_ld: Vec<Box<RawValue>>,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let options = dom::Options { limits: args.inputs.limits(), ..Default::default() };
    args.inputs.extract(|source, output| {
        let document = source.read_document(&options, output)?;
        let metadata = extract::metadata(&document, output.base().as_ref());
        let printed = Printed {
            title: metadata.title.as_deref(),
            description: metadata.description,
            language: metadata.language,
            encoding: metadata.encoding.map(|encoding| encoding.name()),
            canonical: metadata.canonical.as_ref().map(Address::as_str),
            open_graph: open_graph(&metadata.open_graph),
            json_ld: json_ld(&metadata.json_ld, output)?,
        };
        output.json(&printed)?;
        Ok(Outcome::Success)
    })
}

/// A property's content, or a list if the property is repeated.
fn open_graph(properties: &[(String, &str)]) -> Map<String, Value> {
    let mut object = Map::new();
    for (property, content) in properties {
        match object.entry(property).or_insert(Value::Null) {
            value @ Value::Null => *value = json!(content),
            Value::Array(contents) => contents.push(json!(content)),
            first => *first = json!([first.take(), content]),
        }
    }
    object
}

/// Each block as it is written, but on one line. Parsing and printing it would round long numbers.
fn json_ld(blocks: &[JsonLd<'_>], output: &mut Output) -> serde_json::Result<Vec<Box<RawValue>>> {
    let value = |(number, block): (usize, &JsonLd<'_>)| match serde_json::from_str::<&RawValue>(
        block.source,
    ) {
        // In valid JSON no line ends inside a string.
        Ok(raw) => RawValue::from_string(raw.get().split(['\r', '\n']).map(str::trim).collect()),
        Err(error) => {
            output.warn(format_args!("JSON-LD block {number} is kept as a string: {error}"));
            to_raw_value(block.source)
        }
    };
    (1..).zip(blocks).map(value).collect()
}

//! `nomhtml tree`.

use std::collections::HashMap;
use std::io::{self, Write};

use anyhow::{Result, bail};
use clap::ValueEnum;
use nomhtml::dom::{Context, Document, Edge, Element, NodeKind, Options};

use super::outline::{self, Name, Quoted};
use crate::batch::{Inputs, Outcome, Output};

const EXAMPLES: &str = "\
Examples:
  nomhtml tree page.html
  nomhtml tree --format html broken.html > repaired.html
  echo '<td>1<td>2' | nomhtml tree --fragment tr";

/// Print the document that a browser builds
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How to print it
    #[arg(long, value_enum, default_value_t = Format::Outline)]
    format: Format,

    /// Parse a fragment, as the inside of this element: td, 'svg path', 'math mi'
    #[arg(long, value_name = "CONTEXT", value_parser = context)]
    fragment: Option<Context>,

    /// Read the inside of <noscript> as text, as a browser that runs scripts does
    #[arg(long)]
    scripting: bool,

    #[command(flatten)]
    inputs: Inputs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// One node on each line, without text that is only white space
    Outline,
    /// HTML in UTF-8, which declares no other encoding and keeps the doctype
    Html,
    /// The format of html5lib's tests
    Test,
}

fn context(spelling: &str) -> Result<Context> {
    let spelling = spelling.to_ascii_lowercase();
    let is_name = |name: &str| {
        name.starts_with(|first: char| first.is_ascii_alphabetic())
            && !name.contains(['/', '>', ':'])
    };
    match spelling.split_ascii_whitespace().collect::<Vec<_>>()[..] {
        [root @ ("svg" | "math")] => Ok(Context::from(&*format!("{root} {root}"))),
        [name] | ["svg" | "math", name] if is_name(name) => Ok(Context::from(&*spelling)),
        _ => bail!("give an element's name, such as td, 'svg path' or 'math mi'"),
    }
}

pub fn run(args: &Args) -> Result<Outcome> {
    let options = Options {
        context: args.fragment.clone(),
        scripting: args.scripting,
        limits: args.inputs.limits(),
        ..Options::default()
    };
    args.inputs.run(|source, output| {
        let document = source.read_document(&options, output)?;
        output.heading()?;
        match args.format {
            Format::Outline => write_outline(&document, output)?,
            Format::Html => writeln!(output, "{}", document.root().faithful_html())?,
            Format::Test => {
                write!(output, "{}", std::fmt::from_fn(|out| document.root().write_dump(out)))?
            }
        }
        Ok(Outcome::Success)
    })
}

fn write_outline(document: &Document, output: &mut Output) -> io::Result<()> {
    // A formatting element can be reopened millions of times, so its line is made once.
    let mut shared = HashMap::<usize, Vec<u8>>::new();
    let mut depth = 0;
    for edge in document.root().traverse().with_template_contents() {
        let node = match edge {
            Edge::Open(node) => node,
            Edge::Close(node) => {
                depth -= usize::from(node.as_element().is_some());
                continue;
            }
        };
        match node.kind() {
            NodeKind::Text(text) if text.trim_ascii_start().is_empty() => continue,
            NodeKind::Document | NodeKind::Fragment => continue,
            _ => outline::indent(output, depth)?,
        }
        match node.kind() {
            NodeKind::Element(element) => {
                depth += 1;
                let Some(key) = element.shared_attributes() else {
                    write_element(element, output)?;
                    continue;
                };
                let line = shared.entry(key).or_default();
                if line.is_empty() {
                    write_element(element, line)?;
                }
                output.write_all(line)?;
            }
            NodeKind::Text(text) => end_with(text, output)?,
            NodeKind::Comment(text) => {
                output.write_all(b"#comment ")?;
                end_with(text, output)?;
            }
            NodeKind::Instruction { target, data } => {
                write!(output, "#instruction {target} ")?;
                end_with(data, output)?;
            }
            NodeKind::Doctype { name, .. } => writeln!(output, "#doctype {}", Name(name))?,
            _ => {}
        }
    }
    Ok(())
}

/// Writes a line such as `a href="/"`.
fn write_element(element: Element<'_>, output: &mut impl Write) -> io::Result<()> {
    Name(element.name()).write(output)?;
    for attribute in element.attributes() {
        output.write_all(b" ")?;
        Name(attribute.name).write(output)?;
        output.write_all(b"=")?;
        Quoted(attribute.value).write(output)?;
    }
    output.write_all(b"\n")
}

fn end_with(text: &str, output: &mut Output) -> io::Result<()> {
    Quoted(text).write(output)?;
    output.write_all(b"\n")
}

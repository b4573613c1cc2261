//! `nomhtml tree`.

use std::io::{self, Write};

use anyhow::{Result, bail};
use clap::ValueEnum;
use nomhtml::dom::{Context, Document, Edge, NodeKind, Options};

use super::outline::{self, Heading, Name, Quoted};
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
    let mut depth = 0;
    for edge in document.root().traverse().with_template_contents() {
        let node = match edge {
            Edge::Open(node) => node,
            Edge::Close(node) => {
                depth -= usize::from(node.as_element().is_some());
                continue;
            }
        };
        let mut line = |content: std::fmt::Arguments<'_>| outline::line(output, depth, content);
        match node.kind() {
            NodeKind::Element(element) => {
                line(format_args!("{}", Heading(element)))?;
                depth += 1;
            }
            NodeKind::Text(text) if text.trim_ascii().is_empty() => {}
            NodeKind::Text(text) => line(format_args!("{}", Quoted(text)))?,
            NodeKind::Comment(text) => line(format_args!("#comment {}", Quoted(text)))?,
            NodeKind::Doctype { name, .. } => line(format_args!("#doctype {}", Name(name)))?,
            NodeKind::Instruction { target, data } => {
                line(format_args!("#instruction {target} {}", Quoted(data)))?;
            }
            NodeKind::Document | NodeKind::Fragment => {}
        }
    }
    Ok(())
}

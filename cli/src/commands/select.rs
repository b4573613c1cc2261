//! `nomhtml select`.

use std::cell::LazyCell;
use std::fmt::{self, Display};
use std::io::{self, Write};

use anyhow::{Result, bail};
use nomhtml::Budget;
use nomhtml::dom::{Document, Element, Options};
use nomhtml::extract::{self, Field, Resolver, View};
use nomhtml::select::{AttributeValues, Paths, Selector, Texts};
use serde::{Serialize, Serializer};

use super::selector::parse_selector;
use super::view::warn_of_lost_markup;
use crate::batch::{Inputs, Outcome, Output};

/// The work of printing a match, and each byte of it. Matches that nest repeat each other.
const WORK_PER_MATCH: u64 = 150;
const WORK_PER_BYTE: u64 = 4;

const EXAMPLES: &str = "\
Examples:
  nomhtml select 'article h2' -t page.html
  nomhtml select 'a[href$=\".pdf\"]' -a href page.html
  nomhtml select 'tr:has(> th)' -c pages/
  nomhtml select 'th:contains(\"Total\") + td' -t report.html
  nomhtml select li.product --field title=h3 --field url=a@href --base https://shop.example/ page.html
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

    /// Print a JSON object for each match, with the visible text or an attribute of the first
    /// element in it that SELECTOR matches; may be repeated. With no SELECTOR, of the match itself
    #[arg(
        long = "field",
        value_name = "NAME=SELECTOR[@ATTRIBUTE]",
        group = "part",
        conflicts_with_all = ["count", "squeeze"]
    )]
    fields: Vec<Field>,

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

pub fn run(args: &Args) -> Result<Outcome> {
    let selector = parse_selector(&args.selector)?;
    for (index, field) in args.fields.iter().enumerate() {
        if args.fields[..index].iter().any(|earlier| earlier.name() == field.name()) {
            bail!("two fields are named `{}`", field.name());
        }
    }
    let options = Options {
        scripting: args.scripting,
        spans: args.json && !args.count && args.fields.is_empty(),
        limits: args.inputs.limits(),
        ..Options::default()
    };
    args.inputs.extract(|source, output| {
        let document = source.read_document(&options, output)?;
        warn_of_lost_markup(&document, output);
        let count = print_matches(args, &selector, &document, output)?;
        match (args.count, args.json) {
            (true, true) => output.json(&serde_json::json!({ "count": count }))?,
            (true, false) => output.line(count)?,
            (false, _) => {}
        }
        Ok(if count == 0 { Outcome::NothingMatched } else { Outcome::Success })
    })
}

/// Returns how many there are.
fn print_matches(
    args: &Args,
    selector: &Selector,
    document: &Document,
    output: &mut Output,
) -> Result<u64> {
    let label = output.json_label();
    if let Some(name) =
        args.fields.iter().map(Field::name).find(|it| label.contains(&format!("\"{it}\":")))
    {
        bail!("the key `{name}` says which page a result is from; give that field another name");
    }
    let (budget, base) = (output.budget(), output.base());
    let resolver = LazyCell::new(|| Resolver::new(document, base.as_ref()));
    let mut values = args.attribute.as_deref().map(AttributeValues::new);
    let mut texts = if args.squeeze { Texts::squeezed() } else { Texts::default() };
    let mut paths = Paths::default();
    let mut count = 0;
    for element in selector.select_within(document.root(), &budget) {
        let element = element?;
        let mut value = values.as_mut().and_then(|values| values.of(element));
        if values.is_some() && value.is_none() {
            continue;
        }
        count += 1;
        if args.count {
            continue;
        }
        let resolved;
        if let (Some(name), Some(written), Some(_)) = (&args.attribute, value, &base) {
            resolved = resolver.resolve_attribute(name, written, &budget)?;
            value = Some(&resolved);
        }
        let printed = budget.spent().output;
        if !args.fields.is_empty() {
            let values = args.fields.iter().map(|field| field.value(element, &resolver, &budget));
            let values = values.collect::<Result<Vec<_>, _>>()?;
            output.json(&Object(args.fields.iter().map(Field::name).zip(&values)))?;
        } else if args.json {
            budget.work(8 * WORK_PER_MATCH)?;
            output.json(&Match {
                tag: element.name(),
                attrs: Object(element.attributes().map(|it| (it.name, it.value))),
                value,
                text: value.is_none().then(|| texts.of(element)),
                html: (value.is_none() && !args.text).then_some(Html(element)),
                visible_text: extract::text_within(element.node(), View::default(), &budget)?,
                line: element.position().map(|position| position.line),
                path: paths.of(element),
            })?;
        } else {
            match value {
                None if args.text => output.line(texts.of(element))?,
                Some(value) if args.squeeze => print_squeezed(value, output, &budget)?,
                None if args.squeeze => print_squeezed(Html(element), output, &budget)?,
                Some(value) => output.line(value)?,
                None => output.line(Html(element))?,
            }
        }
        budget.work(WORK_PER_MATCH + WORK_PER_BYTE * (budget.spent().output - printed))?;
    }
    Ok(count)
}

/// What `--json` prints.
#[derive(Serialize)]
struct Match<'a, A> {
    tag: &'a str,
    attrs: A,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    html: Option<Html<'a>>,
    visible_text: String,
    line: Option<u64>,
    path: &'a str,
}

/// Pairs, as a JSON object.
struct Object<I>(I);

impl<K: Serialize, V: Serialize, I: Iterator<Item = (K, V)> + Clone> Serialize for Object<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.clone())
    }
}

/// An element's HTML, passed on in blocks as it is written.
struct Html<'a>(Element<'a>);

impl Display for Html<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut blocks = Blocks { pending: String::with_capacity(Blocks::SIZE), out };
        fmt::write(&mut blocks, format_args!("{}", self.0.faithful_html()))?;
        blocks.out.write_str(&blocks.pending)
    }
}

impl Serialize for Html<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// HTML comes a few bytes at a time, too few to escape, charge and buffer one by one.
struct Blocks<'a, 'f> {
    pending: String,
    out: &'a mut fmt::Formatter<'f>,
}

impl Blocks<'_, '_> {
    const SIZE: usize = 1024;
}

impl fmt::Write for Blocks<'_, '_> {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        if self.pending.len() + piece.len() > Self::SIZE {
            self.out.write_str(&self.pending)?;
            self.pending.clear();
            if piece.len() > Self::SIZE {
                return self.out.write_str(piece);
            }
        }
        self.pending.push_str(piece);
        Ok(())
    }
}

/// [`Output::line`], trimmed and with one space for each run of white space.
fn print_squeezed(line: impl Display, output: &mut Output, budget: &Budget) -> io::Result<()> {
    if let Some(label) = output.label().map(str::to_owned) {
        write!(output, "{label}:")?;
    }
    write!(Squeezer { output, budget, has_words: false, has_gap: false }, "{line}")?;
    writeln!(output)
}

struct Squeezer<'a> {
    output: &'a mut Output,
    budget: &'a Budget,
    has_words: bool,
    has_gap: bool,
}

impl Write for Squeezer<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // White space that is dropped takes time too.
        self.budget.work(WORK_PER_BYTE * bytes.len() as u64).map_err(io::Error::other)?;
        let squeeze = |buffer: &mut Vec<u8>| {
            for &byte in bytes {
                if byte.is_ascii_whitespace() {
                    self.has_gap = self.has_words;
                } else {
                    buffer.extend(std::mem::take(&mut self.has_gap).then_some(b' '));
                    buffer.push(byte);
                    self.has_words = true;
                }
            }
        };
        self.output.append(squeeze).map_err(io::Error::other)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}

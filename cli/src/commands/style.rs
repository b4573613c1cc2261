//! `nomhtml style`, and the arguments of every subcommand that runs the cascade.

use std::collections::hash_map::{Entry, HashMap};
use std::hash::Hash;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::ptr;

use anyhow::{Context, Result};
use cssparser::{EncodingSupport, stylesheet_encoding};
use nomhtml::dom::{self, Document};
use nomhtml::encoding::{Detection, Encoding, decode};
use nomhtml::select::{AttributeValues, Selector};
use nomhtml::style::{Options, RenderEvent, Style, Styles};
use nomhtml::{Budget, LimitError};
use serde_json::Value;

use super::outline::{self, Name, Quoted};
use super::selector::parse_selector;
use crate::batch::{Inputs, Outcome, Output};

/// The work of printing an element, and of spelling one value of a style.
const WORK_PER_LINE: u64 = 150;
const WORK_PER_VALUE: u64 = 400;

const EXAMPLES: &str = "\
Examples:
  nomhtml style page.html                  The render tree
  nomhtml style 'td.total' page.html       One JSON object for each match
  nomhtml style --stylesheet site.css --width 400 nav page.html";

/// Print the computed styles of the elements that match, or the render tree
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Whose styles to print; with none, the render tree. The name of a file is taken as a FILE
    selector: Option<String>,

    /// Also give sizes, margins and the other properties that layout needs
    #[arg(long)]
    boxes: bool,

    #[command(flatten)]
    sheets: SheetArgs,

    #[command(flatten)]
    inputs: Inputs,
}

/// What the cascade depends on besides the page.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct SheetArgs {
    /// A style sheet that counts after the page's own; may be repeated. Nothing is fetched
    #[arg(long, value_name = "FILE", help_heading = "Style")]
    stylesheet: Vec<PathBuf>,

    /// The screen's width
    #[arg(long, value_name = "PIXELS", default_value_t = Options::default().width, help_heading = "Style")]
    width: u32,

    /// The screen's height
    #[arg(long, value_name = "PIXELS", default_value_t = Options::default().height, help_heading = "Style")]
    height: u32,

    /// Apply `@media print` in place of `@media screen`
    #[arg(long, help_heading = "Style")]
    print: bool,
}

impl SheetArgs {
    /// Reads the sheets.
    pub fn load(&self) -> Result<Options> {
        let read = |path: &PathBuf| read_sheet(path).with_context(|| path.display().to_string());
        Ok(Options {
            sheets: self.stylesheet.iter().map(read).collect::<Result<_>>()?,
            width: self.width,
            height: self.height,
            print: self.print,
        })
    }
}

fn read_sheet(path: &Path) -> io::Result<String> {
    let bytes = std::fs::read(path)?;
    let label = stylesheet_encoding::<CharsetRule>(&bytes, None, Some(None));
    Ok(decode(&bytes, Detection { label, ..Detection::default() }).text.into_owned())
}

/// Lets cssparser read `@charset`. `None` means that there is no such rule.
struct CharsetRule;

impl EncodingSupport for CharsetRule {
    type Encoding = Option<&'static Encoding>;

    fn from_label(label: &[u8]) -> Option<Self::Encoding> {
        Encoding::for_label_no_replacement(label).map(Some)
    }

    fn utf8() -> Self::Encoding {
        Some(encoding_rs::UTF_8)
    }

    fn is_utf16_be_or_le(encoding: &Self::Encoding) -> bool {
        encoding.is_some_and(|it| it == encoding_rs::UTF_16BE || it == encoding_rs::UTF_16LE)
    }
}

pub fn run(mut args: Args) -> Result<Outcome> {
    if let Some(file) = args.selector.take_if(|argument| names_a_file(argument)) {
        args.inputs.prepend(file.into());
    }
    let selector = args.selector.as_deref().map(parse_selector).transpose()?;
    let options = args.sheets.load()?;
    let parsing = dom::Options { limits: args.inputs.limits(), ..dom::Options::default() };
    args.inputs.run(|source, output| {
        let document = source.read_document(&parsing, output)?;
        let compute = if args.boxes { Styles::compute_with_boxes } else { Styles::compute_within };
        let styles = compute(&document, &options, &output.budget())?;
        match &selector {
            Some(selector) => write_matches(&document, &styles, selector, args.boxes, output),
            None => write_render_tree(&document, &styles, args.boxes, output),
        }
    })
}

/// `page.html` is a valid selector too. It is a file if there is such a file, or if it is written
/// as one, so that a slip in its name is reported. A folder needs a `/`, since `main`, `html` and
/// `code` are common names of both folders and elements.
pub fn names_a_file(argument: &str) -> bool {
    let path = Path::new(argument);
    let is_page =
        |extension: &str| ["htm", "html", "xhtml"].contains(&&*extension.to_ascii_lowercase());
    argument == "-"
        || path.is_file()
        || argument.rsplit_once('.').is_some_and(|(stem, end)| !stem.is_empty() && is_page(end))
        || Selector::parse(argument).is_err()
            && (path.exists() || argument.contains('/') && !argument.contains(['[', '(']))
}

type Values = Vec<(&'static str, String)>;

fn spell(style: &Style, boxes: bool, budget: &Budget) -> Result<Values, LimitError> {
    let mut values: Values = style.properties().collect();
    if boxes {
        values.extend(style.box_properties());
    }
    let bytes: usize = values.iter().map(|(_, value)| value.len()).sum();
    budget.work(WORK_PER_VALUE * values.len() as u64 + bytes as u64)?;
    Ok(values)
}

/// Elements that are styled alike share one `Style`, so what is printed for it is kept by its
/// address.
struct Spelled<K, V>(HashMap<K, V>);

impl<K: Eq + Hash, V> Spelled<K, V> {
    fn get(
        &mut self,
        key: K,
        spell: impl FnOnce() -> Result<V, LimitError>,
    ) -> Result<&V, LimitError> {
        const MAX_KEPT: usize = 4096;
        if self.0.len() == MAX_KEPT {
            self.0.clear();
        }
        Ok(match self.0.entry(key) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(spell()?),
        })
    }
}

fn write_matches(
    document: &Document,
    styles: &Styles,
    selector: &Selector,
    boxes: bool,
    output: &mut Output,
) -> Result<Outcome> {
    let (budget, mut ids) = (output.budget(), AttributeValues::new("id"));
    let (label, mut spelled) = (output.json_label(), Spelled(HashMap::new()));
    let mut outcome = Outcome::NothingMatched;
    for element in selector.select_within(document.root(), &budget) {
        let element = element?;
        let style = styles.get(element);
        let members = spelled.get(ptr::from_ref(style), || {
            let values = spell(style, boxes, &budget)?;
            budget.work(WORK_PER_VALUE * values.len() as u64 / 4)?;
            Ok(values.into_iter().collect::<Value>().to_string())
        })?;
        budget.work(WORK_PER_LINE)?;
        write!(output, r#"{{{label}"tag":"#)?;
        serde_json::to_writer(&mut *output, element.name())?;
        output.write_all(br#","id":"#)?;
        serde_json::to_writer(&mut *output, &ids.of(element))?;
        // The values go on in the same object.
        writeln!(output, ",{}", &members[1..])?;
        outcome = Outcome::Success;
    }
    Ok(outcome)
}

/// Each element shows its `display`, and the values that it would not have with nothing declared.
fn write_render_tree(
    document: &Document,
    styles: &Styles,
    boxes: bool,
    output: &mut Output,
) -> Result<Outcome> {
    output.heading()?;
    let (budget, mut ids) = (output.budget(), AttributeValues::new("id"));
    let (mut spelled, mut blocks) = (Spelled(HashMap::new()), Spelled(HashMap::new()));
    let mut plain = Spelled(HashMap::new());
    let mut depth = 0;
    for event in styles.render_tree(document.root()) {
        match event {
            RenderEvent::Open(element, style) => {
                budget.work(WORK_PER_LINE)?;
                let parent = styles.get(element.parent().unwrap_or(document.root()));
                let [own_key, parent_key] = [style, parent].map(ptr::from_ref);
                let block = blocks.get((own_key, parent_key), || {
                    let own = spelled.get(own_key, || spell(style, boxes, &budget))?;
                    let plain =
                        plain.get(parent_key, || spell(&parent.inherited(), boxes, &budget))?;
                    budget.work(WORK_PER_VALUE + 16 * own.len() as u64)?;
                    let shown = own.iter().zip(plain);
                    let shown = shown.filter(|(own, plain)| own.0 == "display" || own != plain);
                    let shown: Vec<_> =
                        shown.map(|((name, value), _)| format!("{name}: {value}")).collect();
                    Ok(format!(" {{ {} }}", shown.join("; ")))
                })?;
                let name = Name(element.name());
                match ids.of(element).map(Name) {
                    Some(id) => outline::line(output, depth, format_args!("{name}#{id}{block}"))?,
                    None => outline::line(output, depth, format_args!("{name}{block}"))?,
                }
                depth += 1;
            }
            RenderEvent::Text(text, style)
                if style.white_space.preserves_breaks() || !text.trim_ascii().is_empty() =>
            {
                outline::line(output, depth, Quoted(text))?;
            }
            RenderEvent::Close(_) => depth -= 1,
            _ => {}
        }
    }
    Ok(Outcome::Success)
}

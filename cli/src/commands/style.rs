//! `nomhtml style`, and the arguments of every subcommand that runs the cascade.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cssparser::{EncodingSupport, stylesheet_encoding};
use nomhtml::dom::{self, Document, Element};
use nomhtml::encoding::{Detection, Encoding, decode};
use nomhtml::style::{Options, RenderEvent, Style, Styles};
use serde_json::{Map, Value};

use super::outline::{self, Name, Quoted};
use super::select::parse_selector;
use crate::batch::{Inputs, Outcome, Output};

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
        let styles = Styles::compute(&document, &options);
        let Some(selector) = &selector else {
            write_render_tree(&document, &styles, output)?;
            return Ok(Outcome::Success);
        };
        let mut outcome = Outcome::NothingMatched;
        for element in document.select(selector) {
            output.json(&describe(element, styles.get(element)))?;
            outcome = Outcome::Success;
        }
        Ok(outcome)
    })
}

/// `page.html` is a valid selector too. It is a file if there is such a file, or if it is written
/// as one, so that a slip in its name is reported. A folder needs a `/`, since `main`, `html` and
/// `code` are common names of both folders and elements.
fn names_a_file(argument: &str) -> bool {
    let path = Path::new(argument);
    let is_page =
        |extension: &str| ["htm", "html", "xhtml"].contains(&&*extension.to_ascii_lowercase());
    argument == "-"
        || path.is_file()
        || argument.rsplit_once('.').is_some_and(|(stem, end)| !stem.is_empty() && is_page(end))
        || nomhtml::select::Selector::parse(argument).is_err()
            && (path.exists() || argument.contains('/') && !argument.contains(['[', '(']))
}

fn describe(element: Element<'_>, style: &Style) -> Map<String, Value> {
    let identity = [("tag", element.name().into()), ("id", element.attribute("id").into())];
    let properties = style.properties().map(|(name, value)| (name, value.into()));
    identity.into_iter().chain(properties).map(|(name, value)| (name.to_owned(), value)).collect()
}

/// Each element shows its `display`, and the values that it would not have with nothing declared.
fn write_render_tree(document: &Document, styles: &Styles, output: &mut Output) -> io::Result<()> {
    output.heading()?;
    let mut depth = 0;
    for event in styles.render_tree(document.root()) {
        match event {
            RenderEvent::Open(element, style) => {
                let mut line = Name(element.name()).to_string();
                line.extend(element.attribute("id").map(|id| format!("#{}", Name(id))));
                let plain =
                    element.parent().map_or(Style::INITIAL, |it| styles.get(it).inherited());
                let shown = style.properties().zip(plain.properties());
                let shown = shown.filter(|(own, plain)| own.0 == "display" || own != plain);
                let shown: Vec<_> =
                    shown.map(|((name, value), _)| format!("{name}: {value}")).collect();
                outline::line(output, depth, format_args!("{line} {{ {} }}", shown.join("; ")))?;
                depth += 1;
            }
            RenderEvent::Text(text, style) => {
                if style.white_space.preserves_breaks() || !text.trim_ascii().is_empty() {
                    outline::line(output, depth, Quoted(text))?;
                }
            }
            RenderEvent::Close(_) => depth -= 1,
        }
    }
    Ok(())
}

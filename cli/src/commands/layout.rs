//! `nomhtml layout`.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use nomhtml::dom::{self, Document, Element};
use nomhtml::layout::{BoxKind, FontError, Fonts, Layout, Rect};
use serde::Serialize;

use super::outline::{self, Name, Quoted};
use super::selector::parse_selector;
use super::style::{SheetArgs, names_a_file};
use crate::batch::{Inputs, OutDir, Outcome, Output};

const EXAMPLES: &str = "\
Examples:
  nomhtml layout page.html                     The tree of boxes
  nomhtml layout 'td.total' page.html          One JSON object for each match
  nomhtml layout --svg page.html > page.svg    A picture of the boxes";

/// Print where the elements that match are on the page, or the tree of boxes
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Whose boxes to print; with none, the tree of boxes. The name of a file is taken as a FILE
    selector: Option<String>,

    /// Draw the page's boxes and text as SVG, with a colour for each level of nested tables
    #[arg(long)]
    svg: bool,

    /// A font to use in place of the system's; repeat it for bold, italic and other families
    #[arg(long, value_name = "FILE")]
    font: Vec<PathBuf>,

    #[command(flatten)]
    out_dir: OutDir,

    #[command(flatten)]
    sheets: SheetArgs,

    #[command(flatten)]
    inputs: Inputs,
}

#[derive(Serialize)]
struct Placed<'a> {
    tag: &'a str,
    id: Option<&'a str>,
    r#box: Option<Rect>,
}

pub fn run(mut args: Args) -> Result<Outcome> {
    if let Some(file) = args.selector.take_if(|argument| names_a_file(argument)) {
        args.inputs.prepend(file.into());
    }
    if let Some(selector) = args.selector.as_ref().filter(|_| args.svg) {
        return Err(anyhow!(
            "--svg draws the whole page and takes no selector, and there is no file named {selector}"
        ));
    }
    ensure!(args.svg || !args.out_dir.is_given(), "--out-dir is for the pictures of --svg");
    let selector = args.selector.as_deref().map(parse_selector).transpose()?;
    let options = args.sheets.load()?;
    let fonts = if args.font.is_empty() { Fonts::system() } else { Fonts::from_files(&args.font) };
    let fonts = fonts.map_err(|error| match error {
        FontError::NoFont => anyhow!("{error}; install one, or give one with --font FILE"),
        _ => error.into(),
    })?;
    let parsing = dom::Options { limits: args.inputs.limits(), ..dom::Options::default() };
    args.inputs.run(|source, output| {
        let document = source.read_document(&parsing, output)?;
        let budget = output.budget();
        let layout = Layout::compute_within(&document, &options, &fonts, &budget)?;
        let Some(selector) = &selector else {
            if args.out_dir.is_given() {
                let suffix = |(): &()| ".svg".to_owned();
                args.out_dir
                    .write_each(output, &[()], suffix, |(), file| Ok(layout.write_svg(file)?))?;
            } else if args.svg {
                output.heading().and_then(|()| layout.write_svg(&mut *output))?;
            } else {
                output.heading().and_then(|()| write_tree(&document, &layout, output))?;
            }
            return Ok(Outcome::Success);
        };
        let (mut outcome, mut ids) = (Outcome::NothingMatched, Ids::default());
        for element in selector.select_within(document.root(), &budget) {
            let element = element?;
            let r#box = layout.get(element).map(rounded);
            output.json(&Placed { tag: element.name(), id: ids.of(element), r#box })?;
            outcome = Outcome::Success;
        }
        Ok(outcome)
    })
}

/// The copies of a reopened formatting element share their attributes, which are searched once.
#[derive(Default)]
struct Ids<'d>(HashMap<usize, Option<&'d str>>);

impl<'d> Ids<'d> {
    fn of(&mut self, element: Element<'d>) -> Option<&'d str> {
        let search = || element.attribute("id");
        element
            .shared_attributes()
            .map_or_else(search, |key| *self.0.entry(key).or_insert_with(search))
    }
}

/// To a hundredth of a pixel. Adding zero drops the sign of -0.
fn rounded(rect: Rect) -> Rect {
    let round = |length: f32| ((f64::from(length) * 100.0).round() / 100.0) as f32 + 0.0;
    Rect {
        x: round(rect.x),
        y: round(rect.y),
        width: round(rect.width),
        height: round(rect.height),
    }
}

fn write_tree(document: &Document, layout: &Layout, output: &mut Output) -> io::Result<()> {
    let mut ids = Ids::default();
    for it in layout.boxes() {
        let name = match (it.text(), it.element.and_then(|id| document.element(id))) {
            (Some(text), _) => Quoted(text).to_string(),
            (_, Some(element)) => {
                let id = ids.of(element).map(|id| format!("#{}", Name(id)));
                format!("{}{}", Name(element.name()), id.unwrap_or_default())
            }
            _ if it.kind == BoxKind::RowGroup => "(row group)".to_owned(),
            _ => format!("({:?})", it.kind).to_lowercase(),
        };
        let Rect { x, y, width, height } = rounded(it.rect);
        outline::line(output, it.depth, format_args!("{name} at {x},{y} size {width}x{height}"))?;
    }
    Ok(())
}

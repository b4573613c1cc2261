//! A page as GitHub's Markdown.
//!
//! It comes from the same walk and the same reading as the plain text. `writer` adds the markup,
//! `draft` collects each `line`, and `blocks` sets lines in their quotes and lists.

mod address;
mod blocks;
mod draft;
mod line;
mod listing;
mod table;
mod writer;

use std::io::{self, Write};

use super::frames::is_data_table;
use super::lines::{Layout, Lines};
use super::losses::{Hiding, Loss};
use super::resolve::Resolver;
use super::text::BLOCK;
use crate::dom::{Node, Tag};
use crate::style::render::{Step, View, Walk};
use crate::{Budget, LimitError};
use writer::Writer;

/// What a reader sees at and below `root`, as GitHub's Markdown. Unless it is empty, it ends with a
/// line feed.
///
/// It has the words of [`text()`](super::text()), with their headings, emphasis, lists, quotes, code,
/// links, images and tables. The page's text never becomes markup or raw HTML, and a link that could
/// run a script is only text.
///
/// ```
/// use nomhtml::{dom::Document, extract};
///
/// let document = Document::parse("<h2>Tides</h2><ol start=3><li><a href=high>High</a> at <b>6*2</b>")?;
/// let resolver = extract::Resolver::new(&document, Some(&"https://example.com/".parse()?));
/// let markdown = extract::markdown(document.root(), extract::View::default(), &resolver)?;
/// assert_eq!(markdown, "## Tides\n\n3. [High](https://example.com/high) at **6\\*2**\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If it passes the [budget](crate::dom::Document::budget) of the document, or its limits on tables.
pub fn markdown(root: Node<'_>, view: View<'_>, resolver: &Resolver) -> Result<String, LimitError> {
    let (budget, mut all) = (root.document().budget(), String::new());
    let keep = |block: &mut String| {
        budget.memory(block.len() as u64)?;
        if all.is_empty() {
            std::mem::swap(&mut all, block)
        } else {
            all.push_str(block)
        }
        Ok(())
    };
    convert(root, view, resolver, &budget, None, keep, |error| error)?;
    Ok(all)
}

/// Writes [`markdown()`] as it is made. If most of the text was left out because the page hides it,
/// that is returned. What is written is charged to `budget` as work; to charge it as output is for
/// the caller.
///
/// # Errors
///
/// If writing fails, or with a [`LimitError`] inside if a limit is passed.
pub fn write_page_markdown(
    root: Node<'_>,
    view: View<'_>,
    resolver: &Resolver,
    budget: &Budget,
    out: &mut dyn Write,
) -> io::Result<Option<Loss>> {
    let mut hiding = Hiding::default();
    let write = |block: &mut String| out.write_all(block.as_bytes());
    let shown = convert(root, view, resolver, budget, Some(&mut hiding), write, io::Error::other)?;
    Ok(hiding.loss(root, view, shown))
}

/// Gives the Markdown to `take` in blocks, and returns about how many bytes of it are words.
fn convert<'d, E>(
    root: Node<'d>,
    view: View<'_>,
    resolver: &Resolver,
    budget: &Budget,
    mut hiding: Option<&mut Hiding<'d>>,
    mut take: impl FnMut(&mut String) -> Result<(), E>,
    refuse: fn(LimitError) -> E,
) -> Result<usize, E> {
    let (mut walk, mut writer) = (Walk::at(root, view), Writer::new(resolver, budget));
    let mut pass_on = |out: &mut String, least: usize| {
        if out.len() < least {
            return Ok(());
        }
        budget.work(out.len() as u64).map_err(refuse)?;
        take(out).map(|()| out.clear())
    };
    while let Some(step) = walk.next() {
        match step {
            Step::Open(element, look) | Step::Close(element, look)
                if Writer::is_idle(element, look) =>
            {
                continue;
            }
            Step::Open(table, _) if table.is(Tag::Table) && is_data_table(table) => {
                let read = table::read(table, &mut walk, view, &mut writer, budget);
                let (tables, cells) = read.map_err(refuse)?;
                for table in tables.all() {
                    let tidy = cells.tidy(table, budget).map_err(refuse)?;
                    cells.write(&tidy, &mut writer, |out| pass_on(out, BLOCK))?;
                }
            }
            Step::Open(pre, _)
                if matches!(
                    pre.html_tag(),
                    Tag::Listing | Tag::Plaintext | Tag::Pre | Tag::Xmp
                ) =>
            {
                let mut lines = Lines::new(Layout::Page);
                let is_inside = |step: &Step<'_>| !matches!(step, Step::Close(it, _) if *it == pre);
                walk.by_ref().take_while(is_inside).for_each(|step| lines.add(&step));
                let draft = writer.end_block();
                draft.shown += lines.len();
                listing::push(pre, &lines.into_string(), &mut draft.blocks);
            }
            Step::Invisible(_) | Step::Hidden(_) => hiding.iter_mut().for_each(|it| it.note(step)),
            _ => writer.add(step, walk.look()).map_err(refuse)?,
        }
        pass_on(&mut writer.reading.page.blocks.out, BLOCK)?;
    }
    budget.work(walk.work()).map_err(refuse)?;
    let draft = writer.end_block();
    draft.blocks.finish();
    pass_on(&mut draft.blocks.out, 0)?;
    Ok(draft.shown)
}

//! Rewriting a page into a buffer, against lol_html. lol_html reads the inside of `<noscript>` as
//! text, so ours runs with scripting on.

use anyhow::Result;
use lol_html::html_content::Element;
use lol_html::{HandlerResult, HtmlRewriter, Settings, element};
use nomhtml::encoding::Detection;
use nomhtml::rewrite::{Edit, Options, Rewriter};
use nomhtml::{Event, Parser, StartTag};

use crate::bench::entrant::{Answer, Entrant};
use crate::bench::pages::Page;
use crate::bench::visit::{Part, Visit};

const PREFIX: &str = "/out?to=";

fn ours(page: &Page, mut each: impl FnMut(&StartTag<'_>, &mut Edit<'_>)) -> Result<Vec<u8>> {
    let encoding = Detection { label: Some(encoding_rs::UTF_8), ..Detection::default() };
    let options = Options { scripting: true, encoding, ..Options::default() };
    let each = |event: &Event<'_>, edit: &mut Edit<'_>| {
        if let Event::StartTag(tag) = event {
            each(tag, edit);
        }
    };
    let mut rewriter = Rewriter::with_options(Vec::with_capacity(page.text.len()), each, options);
    rewriter.feed(page.text.as_bytes())?;
    Ok(rewriter.close()?)
}

fn theirs(
    page: &Page,
    selector: &str,
    each: impl FnMut(&mut Element<'_, '_>) -> HandlerResult,
) -> Result<Vec<u8>> {
    let mut output = Vec::with_capacity(page.text.len());
    let settings = Settings::new().append_element_content_handler(element!(selector, each));
    let mut rewriter = HtmlRewriter::new(settings, |bytes: &[u8]| output.extend_from_slice(bytes));
    rewriter.write(page.text.as_bytes())?;
    rewriter.end()?;
    Ok(output)
}

/// lol_html spells an edited tag anew, so the outputs are compared by their events.
fn visit_events(output: &[u8], visit: &mut Visit) -> Result<()> {
    visit.unchecked(output.len() as u64);
    if visit.is_checked() {
        Parser::default().parse(str::from_utf8(output)?, |event| visit.event(event))?;
    }
    Ok(())
}

/// Each puts a prefix before every `href`.
pub fn links() -> [Entrant; 2] {
    let nomhtml = Entrant::new("nomhtml", |page, visit| {
        let output = ours(page, |tag, edit| {
            if let Some(href) = tag.attributes.get("href") {
                edit.set_attribute("href", &[PREFIX, href].concat());
            }
        });
        visit_events(&output?, visit)
    });
    let lol_html = Entrant::new("lol_html", |page, visit| {
        let output = theirs(page, "[href]", |element| {
            let href = element.get_attribute("href").unwrap_or_default();
            Ok(element.set_attribute("href", &[PREFIX, &href].concat())?)
        });
        visit_events(&output?, visit)
    });
    [nomhtml, lol_html].map(|entrant| entrant.giving(Answer::Browser))
}

/// Each reads every element's name, and copies the page.
pub fn elements() -> [Entrant; 2] {
    let nomhtml = Entrant::new("nomhtml", |page, visit| {
        let output = ours(page, |tag, _| visit.part(Part::StartTag, &*tag.name))?;
        visit.part(Part::Text, output);
        Ok(())
    });
    let lol_html = Entrant::new("lol_html", |page, visit| {
        let output = theirs(page, "*", |element| {
            visit.part(Part::StartTag, element.tag_name());
            Ok(())
        })?;
        visit.part(Part::Text, output);
        Ok(())
    });
    [nomhtml, lol_html].map(|entrant| entrant.giving(Answer::Browser))
}

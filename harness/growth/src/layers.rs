//! What is run on each page. A layer added to the library gets a line here.

use std::io::{self, Write};
use std::sync::LazyLock;

use anyhow::Result;
use nomhtml::dom::{self, Document};
use nomhtml::extract::{self, CellDetails, LinkOptions, Records, Resolver, Tables, Url, View};
use nomhtml::layout::{Fonts, Layout};
use nomhtml::select::Selector;
use nomhtml::style::Styles;
use nomhtml::{Budget, Limits, Parser};

/// One job that the library does on a page, from its text to its output.
#[derive(Debug)]
pub struct Layer {
    /// The name in the results.
    pub name: &'static str,
    /// The job. An error is a refusal.
    pub run: fn(Page<'_>) -> Result<()>,
}

/// What a [`Layer`] works on.
#[derive(Clone, Copy, Debug)]
pub struct Page<'a> {
    /// The page.
    pub html: &'a str,
    /// What to select in it.
    pub selector: &'a str,
    /// What the job and its output are charged to.
    pub budget: &'a Budget,
}

impl Layer {
    /// Every layer.
    pub const ALL: &[Self] = &[
        Self { name: "events", run: events },
        Self { name: "rewrite", run: rewrite },
        Self { name: "html", run: html },
        Self { name: "select", run: select },
        Self { name: "style", run: style },
        Self { name: "text", run: text },
        Self { name: "markdown", run: markdown },
        Self { name: "links", run: links },
        Self { name: "meta", run: meta },
        Self { name: "grids", run: grids },
        Self { name: "records", run: records },
        Self { name: "tidy", run: tidy },
        Self { name: "check", run: check },
        Self { name: "layout", run: layout },
    ];
}

impl Page<'_> {
    fn document(self) -> Result<Document> {
        Ok(Document::parse_with(
            self.html,
            &dom::Options { spans: true, ..extract::parse_options() },
        )?)
    }

    fn output(self) -> impl Write {
        self.budget.charging(io::sink())
    }

    fn tables(self, document: &Document) -> Result<Tables<'_>> {
        Ok(extract::tables_within(document, &Default::default(), self.budget)?)
    }
}

fn base() -> Option<&'static Url> {
    static BASE: LazyLock<Option<Url>> = LazyLock::new(|| "https://example.org/a/b".parse().ok());
    BASE.as_ref()
}

fn events(page: Page<'_>) -> Result<()> {
    let options = nomhtml::Options { errors: true, positions: true, ..Default::default() };
    Ok(Parser::new(options).parse(page.html, |_| {})?)
}

fn rewrite(page: Page<'_>) -> Result<()> {
    nomhtml::rewrite::rewrite_str(page.html, |event, edit| {
        if let nomhtml::Event::StartTag(tag) = event {
            tag.attributes.iter().skip(1).for_each(|it| edit.remove_attribute(it.name));
            edit.rename(&tag.name);
        }
    })?;
    Ok(())
}

fn html(page: Page<'_>) -> Result<()> {
    Ok(write!(page.output(), "{}", page.document()?.root().faithful_html())?)
}

fn select(page: Page<'_>) -> Result<()> {
    let (document, selector) = (page.document()?, Selector::parse(page.selector)?);
    for element in selector.select_within(document.root(), page.budget) {
        let text = extract::text_within(element?.node(), View::default(), page.budget)?;
        page.output().write_all(text.as_bytes())?;
    }
    Ok(())
}

fn style(page: Page<'_>) -> Result<()> {
    let document = page.document()?;
    let styles = Styles::compute_within(&document, &Default::default(), page.budget)?;
    std::hint::black_box(styles.render_tree(document.root()).count());
    extract::write_text(document.root(), View::default().with_styles(&styles), &mut page.output())?;
    Ok(())
}

fn text(page: Page<'_>) -> Result<()> {
    let document = page.document()?;
    std::hint::black_box(extract::losses(&document));
    extract::write_text(document.root(), View::default(), &mut page.output())?;
    Ok(())
}

fn markdown(page: Page<'_>) -> Result<()> {
    let document = page.document()?;
    let (root, resolver) = (document.root(), Resolver::new(&document, base()));
    extract::write_page_markdown(
        root,
        View::default(),
        &resolver,
        page.budget,
        &mut page.output(),
    )?;
    Ok(())
}

fn links(page: Page<'_>) -> Result<()> {
    let document = page.document()?;
    let (resolver, options) = (Resolver::new(&document, base()), LinkOptions { resources: true });
    for link in extract::links_within(document.root(), &resolver, options, page.budget) {
        let link = link?;
        write!(page.output(), "{} {}", link.address, link.text_within(page.budget)?)?;
    }
    Ok(())
}

fn meta(page: Page<'_>) -> Result<()> {
    let document = page.document()?;
    Ok(serde_json::to_writer(
        page.output(),
        &extract::metadata_within(&document, base(), page.budget)?,
    )?)
}

fn grids(page: Page<'_>) -> Result<()> {
    let document = page.document()?;
    let (tables, view) = (page.tables(&document)?, View::default());
    std::hint::black_box((tables.headings(view), tables.matching(|text| text.contains("xy"))));
    let details = CellDetails { resolver: &Resolver::new(&document, base()), view };
    Ok(extract::write_json(tables.top_level(), Some(details), &mut page.output())?)
}

fn records(page: Page<'_>) -> Result<()> {
    let document = page.document()?;
    let (tables, limits) = (page.tables(&document)?, Limits::default());
    let records =
        Records::new_within(tables.top_level(), |_| Default::default(), &limits, page.budget)?;
    Ok(records.write_list(&mut page.output())?)
}

fn tidy(page: Page<'_>) -> Result<()> {
    let document = page.document()?;
    let tables = page.tables(&document)?;
    for tidy in extract::tidy_tables(tables.all(), |_| Default::default(), page.budget)? {
        extract::write_flat_csv(&tidy.flat(page.budget)?, Default::default(), page.output())?;
    }
    Ok(())
}

fn check(page: Page<'_>) -> Result<()> {
    let options = dom::Options { spans: true, repairs: true, errors: true, ..Default::default() };
    let document = Document::parse_with(page.html, &options)?;
    let checked = extract::Checked::compute(&document, &options.limits, page.budget)?;
    std::hint::black_box(checked.findings().count());
    Ok(())
}

fn layout(page: Page<'_>) -> Result<()> {
    static FONTS: LazyLock<Fonts> =
        LazyLock::new(|| Fonts::from_bytes([dejavu::sans::regular()]).expect("it is a font"));
    let layout =
        Layout::compute_within(&page.document()?, &Default::default(), &FONTS, page.budget)?;
    Ok(layout.write_svg(page.output())?)
}

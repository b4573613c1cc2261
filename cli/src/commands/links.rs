//! `nomhtml links`.

use anyhow::Result;
use nomhtml::extract::{self, HostPattern, Link, LinkFilter, LinkOptions, Resolver, Schemes};
use nomhtml::{Budget, LimitError, dom};
use serde::Serialize;

use super::view::warn_of_losses;
use crate::batch::{Inputs, Outcome};

const EXAMPLES: &str = "\
Examples:
  nomhtml links --base https://example.com/docs/ page.html
  nomhtml links --base https://example.com/ --host '*.example.com' pages/
  nomhtml links --resources page.html
  nomhtml links --scheme mailto,tel --json page.html

Nothing is ever fetched. The exit status is 1 if no link is printed.";

/// Print a page's links, one on each line
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Also print other schemes than http and https, and values that are not URLs
    #[arg(long, conflicts_with = "scheme")]
    all: bool,

    /// Also print images, media, scripts, frames, <link> elements and the target of a refresh
    #[arg(long)]
    resources: bool,

    /// Print only these schemes
    #[arg(long, value_delimiter = ',')]
    scheme: Vec<String>,

    /// Print only links to these hosts; *.example.com also takes the hosts under it
    #[arg(long, value_delimiter = ',')]
    host: Vec<HostPattern>,

    /// Print a JSON object for each link, with its text, rel, element and line
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    inputs: Inputs,
}

#[derive(Serialize)]
struct LinkJson<'a> {
    url: &'a str,
    href: &'a str,
    text: String,
    rel: Option<&'a str>,
    tag: &'a str,
    attribute: &'a str,
    line: Option<u64>,
}

impl<'a> LinkJson<'a> {
    fn new(link: &'a Link<'_>, budget: &Budget) -> Result<Self, LimitError> {
        Ok(Self {
            url: link.address.as_str(),
            href: link.href,
            text: link.text_within(budget)?,
            rel: link.rel(),
            tag: link.element.name(),
            attribute: link.attribute,
            line: link.element.position().map(|position| position.line),
        })
    }
}

impl Args {
    fn filter(&self) -> LinkFilter {
        let bare = |scheme: &String| scheme.trim_end_matches([':', '/']).to_owned();
        let schemes = match &self.scheme[..] {
            _ if self.all => Schemes::All,
            [] => Schemes::Web,
            schemes => Schemes::Only(schemes.iter().map(bare).collect()),
        };
        let hosts = self.host.clone();
        LinkFilter { schemes, hosts }
    }
}

pub fn run(args: &Args) -> Result<Outcome> {
    let filter = args.filter();
    let options =
        dom::Options { spans: args.json, limits: args.inputs.limits(), ..Default::default() };
    args.inputs.extract(|source, output| {
        let document = source.read_document(&options, output)?;
        let base = output.base();
        let resolver = Resolver::new(&document, base.as_ref());
        let mut outcome = Outcome::NothingMatched;
        let (wanted, budget) = (LinkOptions { resources: args.resources }, output.budget());
        for link in extract::links_within(document.root(), &resolver, wanted, &budget) {
            let link = link?;
            if !filter.allows(&link.address) {
                continue;
            }
            outcome = Outcome::Success;
            if args.json {
                output.json(&LinkJson::new(&link, &budget)?)?;
            } else {
                output.line(&link.address)?;
            }
        }
        warn_of_losses(&document, output);
        Ok(outcome)
    })
}

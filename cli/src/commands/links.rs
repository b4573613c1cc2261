//! `nomhtml links`.

use anyhow::Result;
use nomhtml::dom;
use nomhtml::extract::{self, HostPattern, Link, LinkFilter, Resolver, Schemes};
use serde::Serialize;

use crate::batch::{Inputs, Outcome};

const EXAMPLES: &str = "\
Examples:
  nomhtml links --base https://example.com/docs/ page.html
  nomhtml links --base https://example.com/ --host '*.example.com' pages/
  nomhtml links --scheme mailto,tel --json page.html

Nothing is ever fetched. The exit status is 1 if no link is printed.";

/// Print a page's links, one on each line
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Also print other schemes than http and https, and values that are not URLs
    #[arg(long, conflicts_with = "scheme")]
    all: bool,

    /// Print only these schemes
    #[arg(long, value_delimiter = ',')]
    scheme: Vec<String>,

    /// Print only links to these hosts; *.example.com also takes the hosts under it
    #[arg(long, value_delimiter = ',')]
    host: Vec<HostPattern>,

    /// Print a JSON object for each link, with its text, rel and line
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
    line: Option<u64>,
}

impl<'a> From<&'a Link<'_>> for LinkJson<'a> {
    fn from(link: &'a Link<'_>) -> Self {
        Self {
            url: link.address.as_str(),
            href: link.href,
            text: link.text(),
            rel: link.rel(),
            line: link.element.position().map(|position| position.line),
        }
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
        let links = extract::links(document.root(), &resolver);
        for link in links.filter(|link| filter.allows(&link.address)) {
            outcome = Outcome::Success;
            if args.json {
                output.json(&LinkJson::from(&link))?;
            } else {
                output.line(&link.address)?;
            }
        }
        Ok(outcome)
    })
}

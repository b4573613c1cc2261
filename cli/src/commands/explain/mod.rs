//! `nomhtml explain`.

mod drawing;

use std::io::Read;

use anyhow::Result;
use nomhtml::encoding::decode;
use nomhtml::{Explanation, Limits, Options};
use serde::Serialize;

use crate::batch::{Inputs, Outcome, warn_of_guess};

const EXAMPLES: &str = "\
Examples:
  printf '<a href=/x>one<!--two--!>' | nomhtml explain
  nomhtml explain --json page.html | jq -r '.states[]' | sort -u";

/// Show each token with the grammar's rules that matched it, and the standard's states
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Print JSON Lines, with one object for each token
    #[arg(long)]
    json: bool,

    /// Read the inside of <noscript> as raw text, as a browser that runs scripts does
    #[arg(long)]
    scripting: bool,

    #[command(flatten)]
    inputs: Inputs,
}

pub fn run(args: &Args) -> Result<Outcome> {
    // The cap is on the bytes as they are read, and their text may be longer.
    let limits = Limits { total_bytes: None, ..args.inputs.limits() };
    args.inputs.run(|mut source, output| {
        let options = Options {
            syntax: source.syntax(),
            scripting: args.scripting,
            limits,
            ..Options::default()
        };
        let (cap, mut bytes) = (args.inputs.limits().total_bytes.unwrap_or(u64::MAX), Vec::new());
        (&mut source).take(cap.saturating_add(1)).read_to_end(&mut bytes)?;
        args.inputs.limits().check_total_bytes(bytes.len())?;
        let decoded = decode(&bytes, source.detection());
        warn_of_guess(Some(decoded.choice), output);
        if !args.json {
            output.heading()?;
        }
        for explanation in nomhtml::explain(&decoded.text, options) {
            match args.json {
                true => output.json(&Token::new(&explanation?, &decoded.text))?,
                false => drawing::draw(&explanation?, &decoded.text, output)?,
            }
        }
        Ok(Outcome::Success)
    })
}

#[derive(Serialize)]
struct Token<'a> {
    r#type: &'a str,
    start: u64,
    end: u64,
    line: u64,
    column: u64,
    source: &'a str,
    rules: Vec<Rule>,
    /// Those of all the rules, each once.
    states: Vec<&'static str>,
    errors: Vec<Error>,
}

#[derive(Serialize)]
struct Rule {
    rule: &'static str,
    start: usize,
    end: usize,
    depth: usize,
    states: Vec<&'static str>,
}

#[derive(Serialize)]
struct Error {
    code: &'static str,
    offset: u64,
}

impl<'a> Token<'a> {
    fn new(token: &Explanation, html: &'a str) -> Self {
        let rules = Vec::from_iter(token.steps.iter().map(|step| Rule {
            rule: step.rule,
            start: step.run.start,
            end: step.run.end,
            depth: step.depth,
            states: step.states.iter().map(|state| state.anchor()).collect(),
        }));
        let mut states = Vec::new();
        for &state in rules.iter().flat_map(|rule| &rule.states) {
            if !states.contains(&state) {
                states.push(state);
            }
        }
        let errors =
            token.errors.iter().map(|it| Error { code: it.code.as_str(), offset: it.offset });
        Self {
            r#type: token.kind,
            start: token.span.start,
            end: token.span.end,
            line: token.position.line,
            column: token.position.column,
            source: &html[token.span.range()],
            rules,
            states,
            errors: errors.collect(),
        }
    }
}

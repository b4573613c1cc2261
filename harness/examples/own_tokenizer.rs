//! Tests a tokenizer of your own, and races it against the others.
//!
//! ```sh
//! cargo run --release -p nomhtml-harness --example own_tokenizer -- [DIR]
//! ```
//!
//! In your crate, add `nomhtml-harness` as a development dependency and do the same in a test.

use std::{env, io};

use clap::Parser;
use nomhtml_harness::bench;
use nomhtml_harness::run::Run;
use nomhtml_harness::{Case, Failure, Gap, Implementation, Token};

/// The tokenizer that everyone writes first: a tag is whatever lies between `<` and `>`.
struct Naive;

impl Implementation for Naive {
    fn name(&self) -> &str {
        "naive"
    }

    fn tokenize(&self, case: &Case) -> Result<Vec<Token>, Failure> {
        let (mut tokens, mut held) = (Vec::new(), String::new());
        for chunk in case.chunks() {
            held.push_str(chunk);
            let mut rest = held.as_str();
            while let Some((text, after)) = rest.split_once('<')
                && let Some((inside, after)) = after.split_once('>')
            {
                tokens.extend([Token::text(text), tag(inside)]);
                rest = after;
            }
            held = rest.to_owned();
        }
        tokens.push(Token::text(held));
        Ok(tokens)
    }

    fn gaps(&self) -> &[Gap] {
        &[Gap::InitialStates, Gap::BrowserModes, Gap::Scripting, Gap::References, Gap::LineEnds]
    }
}

fn tag(inside: &str) -> Token {
    match inside.strip_prefix('/') {
        Some(name) => Token::EndTag { name: name.to_ascii_lowercase() },
        None => Token::StartTag {
            name: inside.to_ascii_lowercase(),
            attrs: Vec::new(),
            self_closing: false,
        },
    }
}

fn main() -> anyhow::Result<()> {
    let report = Run::against(&Naive).seed(1).cases(2000).run()?;
    println!("{} of {} cases differ. The first kinds:\n", report.failed, report.cases);
    for finding in report.findings.iter().take(3) {
        println!("{finding}");
    }

    // With arguments, this program is `nomhtml-diff bench` with one more entrant.
    if env::args_os().len() > 1 {
        let mut workloads = bench::workloads();
        for workload in &mut workloads {
            workload.enter(&Naive);
        }
        bench::run(&bench::Args::parse(), workloads, &mut io::stdout())?;
    }
    Ok(())
}

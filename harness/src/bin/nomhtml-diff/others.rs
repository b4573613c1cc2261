//! The arguments that name other implementations.

use std::time::Duration;

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use nomhtml_harness::Implementation;
use nomhtml_harness::peers::{self, Chromium, OutsideCommand};

const DEFAULT_TIMEOUT: u64 = 10;
/// How long an implementation in this process may take over one input, shrinking included.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(clap::Args, Default)]
pub struct Others {
    /// Judge this tokenizer or parser against nomhtml
    #[arg(long, value_name = "NAME", value_parser = names())]
    against: Vec<String>,
    /// Judge a program against nomhtml. It reads {"chunks": [...]} and prints an array of events
    /// or a tree, a line for each case
    #[arg(long, value_name = "CMD")]
    against_command: Vec<String>,
    /// How long a program may take to start, and to answer a case [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u64).range(1..=86_400))]
    command_timeout: Option<u64>,
}

fn names() -> PossibleValuesParser {
    let compiled_in = peers::all().into_iter().map(|peer| peer.name().to_owned());
    PossibleValuesParser::new(compiled_in.chain([Chromium::NAME.to_owned()]))
}

impl Others {
    /// The built-in implementations that were named, then the commands, which this starts.
    pub fn start(&self) -> Result<Vec<Box<dyn Implementation>>> {
        let mut others = Vec::new();
        for name in &self.against {
            others.push(match peers::by_name(name) {
                Some(compiled_in) => compiled_in,
                None => Box::new(Chromium::find()?),
            });
        }
        for command in &self.against_command {
            others.push(Box::new(OutsideCommand::start(command, self.timeout())?));
        }
        Ok(others)
    }

    fn timeout(&self) -> Duration {
        Duration::from_secs(self.command_timeout.unwrap_or(DEFAULT_TIMEOUT))
    }

    /// A command has its own timeout, and can meet it several times over one input.
    pub fn patience(&self) -> Duration {
        PATIENCE + self.timeout() * if self.has_command() { 8 } else { 0 }
    }

    pub fn has_built_in(&self) -> bool {
        !self.against.is_empty()
    }

    pub fn has_command(&self) -> bool {
        !self.against_command.is_empty()
    }
}

//! The arguments that name other implementations.

use std::time::Duration;

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use nomhtml_harness::Implementation;
use nomhtml_harness::peers::{self, OutsideCommand};

const DEFAULT_TIMEOUT: u64 = 10;

#[derive(clap::Args, Default)]
pub struct Others {
    /// Judge this tokenizer against nomhtml
    #[arg(long, value_name = "NAME", value_parser = names())]
    against: Vec<String>,
    /// Judge a program against nomhtml. It reads {"chunks": [...]} and prints an array of events,
    /// a line for each case
    #[arg(long, value_name = "CMD")]
    against_command: Vec<String>,
    /// How long a program may take to start, and to answer a case [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u64).range(1..=86_400))]
    command_timeout: Option<u64>,
}

fn names() -> PossibleValuesParser {
    PossibleValuesParser::new(peers::all().iter().map(|peer| peer.name().to_owned()))
}

impl Others {
    /// The built-in implementations that were named, then the commands, which this starts.
    pub fn start(&self) -> Result<Vec<Box<dyn Implementation>>> {
        let mut others =
            Vec::from_iter(self.against.iter().filter_map(|name| peers::by_name(name)));
        let timeout = Duration::from_secs(self.command_timeout.unwrap_or(DEFAULT_TIMEOUT));
        for command in &self.against_command {
            others.push(Box::new(OutsideCommand::start(command, timeout)?));
        }
        Ok(others)
    }

    pub fn has_built_in(&self) -> bool {
        !self.against.is_empty()
    }

    pub fn has_command(&self) -> bool {
        !self.against_command.is_empty()
    }
}

//! `nomhtml completions`.

use anyhow::Result;
use clap_complete::Shell;

use crate::batch::{Outcome, print_result};

const EXAMPLES: &str = "\
Examples:
  nomhtml completions bash > ~/.local/share/bash-completion/completions/nomhtml
  nomhtml completions fish > ~/.config/fish/completions/nomhtml.fish";

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell that will load the script
    shell: Shell,
}

pub fn run(args: &Args, mut whole: clap::Command) -> Result<Outcome> {
    // clap_complete panics if it cannot write, as on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut whole, "nomhtml", &mut script);
    print_result(&script);
    Ok(Outcome::Success)
}

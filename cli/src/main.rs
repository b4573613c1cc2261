//! The `nomhtml` command: arguments and output only.
//!
//! A subcommand is a file in `commands` with an `Args` that flattens [`batch::Inputs`], and a `run`
//! that passes [`batch::Inputs::run`] what to do with one file.

mod batch;
mod commands;

use std::env;
use std::ffi::OsString;
use std::process::{self, ExitCode};

use clap::{CommandFactory, Parser};

use batch::Outcome;

/// It asks for huge pages and reuses freed ones. With the system's allocator, a large file spends
/// two fifths of its time on page faults.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const EXAMPLES: &str = "\
Examples:
  nomhtml tokens page.html                 One JSON object for each tag, text and comment
  nomhtml select 'h2 > a' -a href page.html
  nomhtml text --encoding gbk report.html  The text that a reader sees
  nomhtml tables --format csv --table 2.1 report.xls
  nomhtml meta pages/                      Every file in a folder, on all cores

Exit status: 0 for success, 1 for \"nothing matched\" or \"findings\", 2 for an error.";

/// Reads HTML as a browser does: events, the tree, selectors, styles, text, links and tables.
#[derive(Parser)]
#[command(name = "nomhtml", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|error| {
        // The message may quote an argument, such as a file's name that starts with a dash.
        let has_controls = |it: OsString| it.to_string_lossy().contains(char::is_control);
        if !error.use_stderr() || !env::args_os().any(has_controls) {
            error.exit();
        }
        batch::print_message(error.to_string().trim_end());
        process::exit(2)
    });
    let outcome = cli.command.run(Cli::command).unwrap_or_else(|error| {
        batch::print_message(&format!("{error:#}"));
        Outcome::Failed
    });
    outcome.into()
}

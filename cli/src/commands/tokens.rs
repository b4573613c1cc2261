//! `nomhtml tokens`.

use std::io::{BufRead, BufReader};
use std::num::NonZeroUsize;

use anyhow::Result;
use clap::ValueEnum;
use nomhtml::{Event, Limits, Modes, Options, Parser};

use crate::batch::{Inputs, Outcome, Output, Source, warn_of_guess};

const EXAMPLES: &str = "\
Examples:
  nomhtml tokens page.html
  nomhtml tokens --errors --positions page.html
  nomhtml tokens page.html | jq -r 'select(.name == \"img\").attrs.src // empty'";

const READ_SIZE: usize = 64 << 10;

/// Print a document's events as JSON Lines, as it is read
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Feed the parser this many bytes at a time; the output is the same
    #[arg(long, value_name = "BYTES")]
    chunk_size: Option<NonZeroUsize>,

    /// Print each character reference in text as its own event
    #[arg(long)]
    raw_charrefs: bool,

    /// Print parse errors as events
    #[arg(long)]
    errors: bool,

    /// Add each event's byte offsets, line and column
    #[arg(long)]
    positions: bool,

    /// Read the inside of <noscript> as raw text, as a browser that runs scripts does
    #[arg(long)]
    scripting: bool,

    /// What decides where raw text and CDATA sections start
    #[arg(long, value_enum, default_value_t = ModesArg::Browser)]
    modes: ModesArg,

    /// Events in one file [default: no limit]
    #[arg(long, value_name = "N", help_heading = "Limits")]
    max_events: Option<u64>,

    #[command(flatten)]
    inputs: Inputs,
}

#[derive(Clone, Copy, ValueEnum)]
enum ModesArg {
    /// The open elements, as in a browser
    Browser,
    /// The tag's name alone, as in Python's html.parser
    ByName,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let options = Options {
        modes: match args.modes {
            ModesArg::Browser => Modes::Browser,
            ModesArg::ByName => Modes::ByName,
        },
        scripting: args.scripting,
        convert_charrefs: !args.raw_charrefs,
        errors: args.errors,
        positions: args.positions,
        limits: Limits { events: args.max_events, ..args.inputs.limits() },
        ..Options::default()
    };
    args.inputs.stream(|source, output| {
        let options = Options { syntax: source.syntax(), encoding: source.detection(), ..options };
        print_events(source, options, args.chunk_size, output)?;
        Ok(Outcome::Success)
    })
}

fn print_events(
    source: Source,
    options: Options,
    chunk_size: Option<NonZeroUsize>,
    output: &mut Output,
) -> Result<()> {
    let mut parser = Parser::new(options);
    let label = output.json_label();
    let mut source = BufReader::with_capacity(READ_SIZE, source);
    // The bytes that do not make a whole chunk yet.
    let mut remainder = Vec::new();
    loop {
        let bytes = source.fill_buf()?;
        let len = bytes.len();
        // One closure for every call, so that the tokenizer's loop is compiled once.
        let mut print =
            |event: &Event<'_>| _ = output.append(|line| write_line(&label, event, line));
        if len == 0 {
            parser.parse_bytes(&remainder, &mut print)?;
            warn_of_guess(parser.encoding(), output);
            return Ok(());
        }
        if let Some(size) = chunk_size {
            remainder.extend(bytes);
            for chunk in remainder.chunks_exact(size.get()) {
                parser.feed_bytes(chunk, &mut print)?;
            }
            remainder.drain(..remainder.len() - remainder.len() % size);
        } else {
            parser.feed_bytes(bytes, &mut print)?;
        }
        source.consume(len);
        // The next read may wait on a pipe.
        output.pass_on();
        output.budget().output(0)?;
    }
}

#[inline(always)]
fn write_line(label: &str, event: &Event<'_>, line: &mut Vec<u8>) {
    line.push(b'{');
    if !label.is_empty() {
        line.extend_from_slice(label.as_bytes());
    }
    event.write_json_fields(line);
    line.extend_from_slice(b"}\n");
}

//! Counts the tags in a stream, of which it accepts at most 10 MB:
//! `cargo run --example size_cap < page.html`.

use std::io::{self, Read};
use std::process::ExitCode;

use nomhtml::{Event, Limits, Options, ReadError, Reader};

fn main() -> ExitCode {
    match count_tags(io::stdin(), 10_000_000) {
        Ok(count) => {
            println!("{count} start tags");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

/// Unlike `Read::take`, the cap is an error: a page that is cut short does not pass for a whole one.
pub(crate) fn count_tags(page: impl Read, max_bytes: u64) -> Result<usize, ReadError> {
    let limits = Limits { total_bytes: Some(max_bytes), ..Limits::default() };
    let mut reader = Reader::with_options(page, Options { limits, ..Options::default() });
    let mut count = 0;
    while let Some(event) = reader.next_event()? {
        count += usize::from(matches!(event, Event::StartTag(_)));
    }
    Ok(count)
}

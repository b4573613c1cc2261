//! How a command ends.

use std::io;

/// How a command that ran to its end turned out.
pub enum Verdict {
    Clean,
    Findings,
}

impl Verdict {
    pub fn clean_if(is_clean: bool) -> Self {
        if is_clean { Self::Clean } else { Self::Findings }
    }
}

pub fn exit_code(outcome: anyhow::Result<Verdict>) -> u8 {
    match outcome {
        Ok(Verdict::Clean) => 0,
        Ok(Verdict::Findings) => 1,
        Err(error) if is_closed_pipe(&error) => 0,
        Err(error) => {
            eprintln!("nomhtml-diff: {error:#}");
            2
        }
    }
}

/// A reader that has gone away ends the output, and changes no verdict.
pub fn unless_closed(written: io::Result<()>) -> io::Result<()> {
    written.or_else(
        |error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) },
    )
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let error = error.downcast_ref::<io::Error>();
    error.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

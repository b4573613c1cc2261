//! Runs the `nomhtml` command. Each subcommand has a module here, so that they link once.

mod batch;
mod containers;
mod explain;
mod extract;
mod files;
mod layout;
mod prose;
mod select;
mod style;
mod tables;
mod tokens;
mod tree;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;

/// How a run ended.
#[derive(Debug, PartialEq)]
struct Run {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Run {
    /// The standard output of a run that must have succeeded without a message.
    #[track_caller]
    fn success(self) -> String {
        assert_eq!((self.code, &*self.stderr), (0, ""));
        self.stdout
    }
}

/// The command, with all three streams piped.
fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nomhtml"));
    command.args(arguments).stdin(Stdio::piped());
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Runs the command with `input` on its standard input.
fn nomhtml(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    nomhtml_in(Path::new("."), arguments, input)
}

/// Runs the command in `folder`, with `input` on its standard input.
fn nomhtml_in(folder: &Path, arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut child = command(arguments).current_dir(folder).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = thread::scope(|scope| {
        // The command may end without reading all of it.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    Run {
        code: output.status.code().expect("no signal ends the command"),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

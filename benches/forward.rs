//! Makes a plain `cargo bench` run the package in this folder.
//!
//! The benches are a package of their own so that the library's tests need not build its peers.

use std::process::{Command, ExitCode};
use std::{env, io};

fn main() -> io::Result<ExitCode> {
    let (flag, options): (Vec<_>, Vec<_>) = env::args_os().skip(1).partition(|it| it == "--bench");
    // `cargo test --all-targets` runs this too, without the flag.
    if flag.is_empty() {
        return Ok(ExitCode::SUCCESS);
    }
    let status = Command::new(env!("CARGO"))
        .args(["bench", "--package", "nomhtml-benches", "--"])
        .args(options)
        .status()?;
    Ok(ExitCode::from(u8::from(!status.success())))
}

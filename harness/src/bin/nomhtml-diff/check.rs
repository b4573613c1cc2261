//! `nomhtml-diff check`.

use crate::Verdict;

/// Compare tokenizers on files and on generated cases
#[derive(clap::Args, Default)]
pub struct Arguments {}

pub fn run(_: Arguments) -> anyhow::Result<Verdict> {
    anyhow::bail!("`check` is not written yet")
}

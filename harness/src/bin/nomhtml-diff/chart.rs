//! `nomhtml-diff chart`.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use nomhtml_harness::bench::Chart;
use serde::de::DeserializeOwned;

use crate::verdict::Verdict;

/// Draw the output of `bench --json` as an SVG chart
#[derive(clap::Args)]
pub struct Arguments {
    /// Files of JSON Lines
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

pub fn run(arguments: Arguments) -> Result<Verdict> {
    let mut timings = Vec::new();
    for path in &arguments.files {
        timings.extend(read_json_lines(path)?);
    }
    write!(io::stdout(), "{}", Chart(&timings))?;
    Ok(Verdict::Clean)
}

/// Reads results that this program printed earlier.
pub fn read_json_lines<T: DeserializeOwned>(path: &Path) -> Result<Vec<T>> {
    let name = path.display();
    let bytes = fs::read(path).with_context(|| name.to_string())?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let values = serde_json::Deserializer::from_str(&text).into_iter();
    let values: Vec<T> = (values.collect::<Result<_, _>>())
        .with_context(|| format!("{name}: not the output of --json"))?;
    ensure!(!values.is_empty(), "{name}: it holds no results");
    Ok(values)
}

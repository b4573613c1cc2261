//! The `nomhtml-growth` command. It is a program of its own, because its allocator counts, which
//! would slow the benchmarks of `nomhtml-diff`.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use clap::builder::PossibleValuesParser;
use nomhtml_growth::{self as growth, Bounds, Layer, Measure, Shape, Verdict};

#[global_allocator]
static ALLOCATOR: growth::Allocator = growth::Allocator;

/// Looks for small pages that cost a layer of nomhtml too much time or memory.
///
/// Exits with 0 if there is none, 1 if there are findings, and 2 on an error.
#[derive(Parser)]
#[command(name = "nomhtml-growth", version)]
struct Arguments {
    /// Shapes to try in place of generated ones: what is between [[ and ]] repeats, and § counts
    #[arg(value_name = "SHAPE")]
    given: Vec<String>,

    /// How many shapes to generate
    #[arg(long, value_name = "N", default_value_t = 1000)]
    shapes: u64,

    /// Which shapes to generate
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// Try only these layers
    #[arg(long, value_delimiter = ',', value_parser = PossibleValuesParser::new(Layer::ALL.iter().map(|it| it.name)))]
    layer: Vec<String>,

    /// How often a shape's parts repeat in its smallest page; fewer is quicker, and sees less
    #[arg(long, value_name = "N", default_value_t = Bounds::PROMISED.repeats)]
    repeats: usize,

    /// Measure every shape at 1 MB, and not only those whose small pages look costly
    #[arg(long)]
    full_size: bool,

    /// Judge by counts alone, and not by time
    #[arg(long)]
    counts: bool,

    /// Write each shape to DIR as a page of 1 MB, and try nothing
    #[arg(long, value_name = "DIR")]
    write: Option<PathBuf>,

    /// Read these real pages, and show the largest share of a budget that each layer uses
    #[arg(long, value_name = "FILE", num_args = 1..)]
    pages: Vec<PathBuf>,
}

/// How one layer did on all the shapes.
#[derive(Default)]
struct Tally {
    measured: u64,
    findings: u64,
    most_seconds: f64,
    most_memory: usize,
}

impl Arguments {
    fn layers(&self) -> impl Iterator<Item = &'static Layer> {
        Layer::ALL
            .iter()
            .filter(|it| self.layer.is_empty() || self.layer.iter().any(|name| name == it.name))
    }

    fn shapes(&self) -> impl Iterator<Item = Shape> {
        let generated = if self.given.is_empty() { self.shapes } else { 0 };
        let given = self.given.iter().map(Shape::from);
        given.chain((0..generated).map(|index| growth::shape(self.seed, index)))
    }

    fn check_shapes(&self, out: &mut impl Write) -> Result<bool> {
        let bounds = if self.counts { Bounds::BY_COUNTS } else { Bounds::PROMISED };
        let bounds = Bounds { repeats: self.repeats.max(1), ..bounds };
        let judge = if self.full_size { Bounds::judge_at_full_size } else { Bounds::judge };
        let (mut tallies, mut count) = (BTreeMap::<_, Tally>::new(), 0);
        for shape in self.shapes() {
            count += 1;
            for layer in self.layers() {
                let tally = tallies.entry(layer.name).or_default();
                let measure = match judge(&bounds, layer, &shape) {
                    Verdict::Projected => continue,
                    Verdict::Measured(measure) => measure,
                    Verdict::Exceeds(excess) => {
                        writeln!(out, "{excess}")?;
                        tally.findings += 1;
                        excess.measures[1].clone()
                    }
                };
                tally.measured += 1;
                tally.most_seconds = tally.most_seconds.max(measure.time.as_secs_f64());
                tally.most_memory = tally.most_memory.max(measure.memory);
            }
        }
        writeln!(out, "{count} shapes. Those not measured at 1 MB were judged by their growth.")?;
        writeln!(out, "layer            measured  findings  most seconds  most MB")?;
        for (name, Tally { measured, findings, most_seconds, most_memory }) in &tallies {
            let megabytes = most_memory / 1_000_000;
            writeln!(
                out,
                "{name:16} {measured:8}  {findings:8}  {most_seconds:12.2}  {megabytes:7}"
            )?;
        }
        Ok(tallies.values().all(|tally| tally.findings == 0))
    }

    /// A real page should not come within a tenth of a budget.
    fn check_pages(&self, out: &mut impl Write) -> Result<bool> {
        let mut is_clean = true;
        for layer in self.layers() {
            let mut most = (0.0, &self.pages[0]);
            for path in &self.pages {
                let bytes = std::fs::read(path).with_context(|| path.display().to_string())?;
                let html = nomhtml::encoding::decode(&bytes, Default::default()).text;
                let measure = Measure::of(layer, &html, "*");
                if measure.has_panicked || measure.refusal.is_some() {
                    writeln!(out, "{}: {}: {measure}", layer.name, path.display())?;
                    is_clean = false;
                }
                if measure.share > most.0 {
                    most = (measure.share, path);
                }
            }
            writeln!(out, "{:16} {:5.2}%  {}", layer.name, most.0 * 100.0, most.1.display())?;
            is_clean &= most.0 < 0.1;
        }
        Ok(is_clean)
    }

    fn run(&self) -> Result<bool> {
        let Some(folder) = &self.write else {
            let check = if self.pages.is_empty() { Self::check_shapes } else { Self::check_pages };
            return check(self, &mut io::stdout());
        };
        std::fs::create_dir_all(folder)?;
        for (index, shape) in self.shapes().enumerate() {
            std::fs::write(
                folder.join(format!("{index}.html")),
                shape.page_of_len(growth::FULL_SIZE),
            )?;
        }
        Ok(true)
    }
}

fn main() -> ExitCode {
    match Arguments::parse().run() {
        Ok(is_clean) => u8::from(!is_clean).into(),
        Err(error) => {
            eprintln!("nomhtml-growth: {error:#}");
            2.into()
        }
    }
}

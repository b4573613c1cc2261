//! `nomhtml-diff bench`.

use std::io::Write;

use anyhow::{Context, Result};
use nomhtml::tokenizer::probes::InstructionSet;

use super::{PageSet, Selection, Timing, Workload, race, recipes};

/// What to time, and on what.
#[derive(Debug, clap::Parser)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// How many turns each implementation gets; the best counts
    #[arg(short, long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Scan with these instructions, such as AVX2, and not with the best that the processor has
    #[arg(long, value_name = "NAME")]
    instruction_set: Option<String>,
    /// Print the workloads, their implementations, and the generated sets
    #[arg(long)]
    list: bool,
    /// Print JSON Lines
    #[arg(long)]
    json: bool,
}

/// Times the chosen ones of `workloads`, and prints the results as they come.
pub fn run(args: &Args, workloads: Vec<Workload>, out: &mut impl Write) -> Result<()> {
    if args.list {
        return list(&workloads, out);
    }
    if let Some(name) = &args.instruction_set {
        let set = InstructionSet::available().find(|set| set.name().eq_ignore_ascii_case(name));
        let names =
            Vec::from_iter(InstructionSet::available().map(InstructionSet::name)).join(", ");
        set.with_context(|| format!("this processor has no {name}, only {names}"))?
            .use_everywhere();
    }
    let workloads = args.selection.workloads(workloads)?;
    let sources = args.selection.sources()?;
    if cfg!(debug_assertions) {
        eprintln!("warning: this is a debug build; time one made with --release");
    }
    for source in sources {
        let set = source.load()?;
        for workload in &workloads {
            let timings = race(workload, &set, args.rounds)?;
            if args.json {
                for timing in &timings {
                    writeln!(out, "{}", serde_json::to_string(timing)?)?;
                }
            } else {
                print_table(&set, workload, &timings, out)?;
            }
            out.flush()?;
        }
    }
    Ok(())
}

fn list(workloads: &[Workload], out: &mut impl Write) -> Result<()> {
    for workload in workloads {
        let names: Vec<_> = workload.entrants.iter().map(|each| &*each.name).collect();
        let (name, about) = (workload.name, workload.about);
        writeln!(out, "{name:<12}{about}\n{:12}{}", "", names.join(", "))?;
    }
    let sets: Vec<_> = recipes().iter().map(|recipe| recipe.name).collect();
    Ok(writeln!(out, "\nGenerated sets: {}", sets.join(", "))?)
}

/// Each speed is also given as a multiple of the fastest peer's or, with no peer, of the first.
fn print_table(
    set: &PageSet,
    workload: &Workload,
    timings: &[Timing],
    out: &mut impl Write,
) -> Result<()> {
    let peers = timings.iter().filter(|timing| !timing.is_ours());
    let fastest_peer = peers.min_by(|a, b| a.seconds.total_cmp(&b.seconds));
    let Some(base) = fastest_peer.or(timings.first()) else {
        return Ok(());
    };
    let (pages, kilobytes) = (set.pages.len(), set.bytes().div_ceil(1000));
    let (set, workload) = (&set.name, workload.name);
    writeln!(out, "{workload} on {set} ({pages} pages, {kilobytes} kB)")?;
    for timing in timings {
        let (name, speed) = (&timing.implementation, timing.mb_per_s);
        let (ratio, checksum) =
            (base.seconds / timing.seconds, timing.checksum.as_deref().unwrap_or("-"));
        writeln!(out, "  {name:<20}{speed:>9.1} MB/s{ratio:>8.2}x   {checksum}")?;
    }
    Ok(())
}

//! The most heap memory in use at once while a page is parsed to a DOM, summed over the pages.
//!
//! It is a program of its own because counting allocations would slow the timed ones. Spare capacity
//! counts, as do both copies of a buffer while it grows; the allocator's own overhead does not.

mod sets;

use anyhow::{Context, Result};
use nomhtml_harness::bench::{Entrant, PageSet, Visit, workloads};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

fn main() -> Result<()> {
    let tree = workloads().into_iter().find(|each| each.name == "tree");
    let entrants = tree.context("no `tree` workload")?.entrants;
    for set in sets::read()? {
        for entrant in &entrants {
            let per_byte = peaks(entrant, &set)? as f64 / set.bytes() as f64;
            let label = format!("memory/{}/{}", entrant.name, set.name);
            println!("{label:<32}{per_byte:>6.2} bytes for each byte of input");
        }
    }
    Ok(())
}

fn peaks(entrant: &Entrant, set: &PageSet) -> Result<usize> {
    let mut sum = 0;
    for page in &set.pages {
        let mut job = entrant.prepare(page)?;
        let before = HEAP.current_usage();
        HEAP.reset_peak_usage();
        job(&mut Visit::default())?;
        sum += HEAP.peak_usage() - before;
    }
    Ok(sum)
}

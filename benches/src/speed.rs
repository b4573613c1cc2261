//! Every workload of `nomhtml-diff bench`, with criterion's statistics and saved baselines.
//!
//! `cargo bench -- tokens/` runs one workload.

mod sets;

use std::time::Duration;

use anyhow::Result;
use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput};
use nomhtml_harness::bench::{Runner, workloads};

fn main() -> Result<()> {
    let mut criterion = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    let sets = sets::read()?;
    for workload in workloads() {
        let mut group = criterion.benchmark_group(workload.name);
        group.sampling_mode(SamplingMode::Flat);
        for set in &sets {
            group.throughput(Throughput::BytesDecimal(set.bytes() as u64));
            // Made on first use, so that a workload that is filtered out costs nothing.
            let mut runners = None;
            for (index, entrant) in workload.entrants.iter().enumerate() {
                group.bench_function(BenchmarkId::new(&entrant.name, &set.name), |bencher| {
                    let line_up = || Runner::line_up(&workload, set).expect("the entrants agree");
                    let runner = &mut runners.get_or_insert_with(line_up)[index];
                    bencher.iter(|| runner.pass().expect("it worked when checked"));
                });
            }
        }
    }
    criterion.final_summary();
    Ok(())
}

//! The generated and exhaustive checks, and nothing else: the only judge in mutation testing.

use std::io::{self, Write};
use std::process;
use std::time::Duration;

use nomhtml_harness::generate::Focus;
use nomhtml_harness::property::Property;
use nomhtml_harness::run::Run;
use nomhtml_harness::subject::Subject;

/// More than shrinking may take, and a hundred times what any one case needs.
const PATIENCE: Duration = Duration::from_secs(15);

fn assert_clean(run: Run<'_>, least_cases: u64) {
    let run = run.stop_at_first().on_hang(PATIENCE, |report| {
        // What `eprintln!` captures is lost on exit.
        let _ = writeln!(io::stderr(), "{}", report.findings[0]);
        process::exit(1);
    });
    let report = run.run().unwrap();
    if let Some(finding) = report.findings.first() {
        panic!("{finding}");
    }
    assert!(report.cases >= least_cases, "only {} cases", report.cases);
}

/// One test, with the quickest checks first, so that a fault ends it early.
#[test]
fn no_generated_or_exhaustive_case_fails() {
    assert_clean(Run::ours().seed(1).cases(10_000), 10_000);
    assert_clean(Run::ours().seed(1).focus(Focus::Trees).cases(3_000), 3_000);
    assert_clean(Run::new(Subject::Ours(Property::GRAMMAR)).exhaust(1), 80_000);
    assert_clean(Run::ours().seed(2).cases(50_000), 50_000);
}

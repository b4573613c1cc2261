//! The generated and exhaustive checks, and nothing else: the only judge in mutation testing.

use nomhtml_harness::property::Property;
use nomhtml_harness::run::Run;
use nomhtml_harness::subject::Subject;

fn assert_clean(run: Run<'_>, least_cases: u64) {
    let report = run.stop_at_first().run().unwrap();
    if let Some(finding) = report.findings.first() {
        panic!("{finding}");
    }
    assert!(report.cases >= least_cases, "only {} cases", report.cases);
}

/// One test, with the quickest checks first, so that a fault ends it early.
#[test]
fn no_generated_or_exhaustive_case_fails() {
    assert_clean(Run::ours().seed(1).cases(10_000), 10_000);
    assert_clean(Run::new(Subject::Ours(Property::GRAMMAR)).exhaust(1), 80_000);
    assert_clean(Run::ours().seed(2).cases(100_000), 100_000);
}

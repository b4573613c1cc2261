//! The generated and exhaustive checks, and nothing else: the only judge in mutation testing.
//!
//! Each test has its quickest checks first, so that a fault ends it early.

use std::io::{self, Write};
use std::process;
use std::time::Duration;

use nomhtml_harness::compare::Difference;
use nomhtml_harness::exhaust::{encodings, repairs, trees, xhtml};
use nomhtml_harness::fuzz::{GENERATED, Target};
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

fn assert_passes(outcome: Result<u64, Difference>, least_pages: u64) {
    assert!(outcome.unwrap_or_else(|difference| panic!("{difference}")) >= least_pages);
}

#[test]
fn grammar() {
    assert_clean(Run::new(Subject::Ours(Property::GRAMMAR)).exhaust(0), 2_000);
    assert_clean(Run::ours().seed(4).cases(200), 200);
    assert_clean(Run::new(Subject::Ours(Property::GRAMMAR)).seed(1).cases(5_000), 5_000);
    assert_clean(Run::new(Subject::Ours(Property::GRAMMAR)).exhaust(1), 200_000);
    assert_clean(Run::ours().seed(2).cases(10_000), 10_000);
}

#[test]
fn construct() {
    assert_eq!(trees::unheard_of_tags(), [""; 0]);
    assert_eq!(trees::misspelt_namespaces(), [""; 0]);
    let trees = || Run::new(Subject::Ours(&[Property::TREE])).focus(Focus::Trees);
    assert_clean(trees().seed(1).cases(1_000), 1_000);
    assert_passes(xhtml::check(), 100);
    assert_passes(repairs::check(), 10_000);
    assert_clean(trees().exhaust_trees(1), 50_000);
    assert_clean(Run::ours().seed(3).focus(Focus::Trees).cases(2_000), 2_000);
    let properties = [Property::REFERENCE, Property::TREE];
    assert_clean(
        Run::new(Subject::Ours(&properties)).seed(2).focus(Focus::Trees).cases(20_000),
        20_000,
    );
}

#[test]
fn encoding() {
    assert_passes(encodings::check(), 500);
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2_000 {
        let mut data = [GENERATED; 120];
        random.fill(&mut data[1..]);
        Target::Bytes.fuzz(&data);
    }
}

//! nomhtml passes what the harness can run in a few seconds.

use std::fs;
use std::path::Path;

use nomhtml_harness::fuzz::{GENERATED, Target};
use nomhtml_harness::generate::Focus;
use nomhtml_harness::run::Run;

fn cases_without_findings(run: Run<'_>) -> u64 {
    let report = run.run().unwrap();
    let findings = String::from_iter(report.findings.iter().map(ToString::to_string));
    assert!(findings.is_empty(), "{findings}");
    report.cases
}

#[test]
fn the_corpus_replays() {
    assert!(cases_without_findings(Run::ours().seed(1).focus(Focus::Trees).corpus()) > 700);
}

#[test]
fn trees_equal_the_reference() {
    let run = Run::ours().seed(1).focus(Focus::Trees).cases(20_000);
    assert_eq!(cases_without_findings(run), 20_000);
}

#[test]
fn fuzz_targets_pass_generated_and_saved_inputs() {
    let mut random = fastrand::Rng::with_seed(1);
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    for &(target, name) in Target::ALL {
        assert!(root.join(format!("fuzz/fuzz_targets/{name}.rs")).exists());
        let generated = (0..500).map(|_| {
            let mut data = vec![GENERATED; 300];
            random.fill(&mut data[1..]);
            data
        });
        let folders = [root.join("corpus/pages"), root.join("corpus/fuzz").join(name)];
        let files = folders.into_iter().flat_map(fs::read_dir).flatten();
        let saved = files.map(|file| fs::read(file.unwrap().path()).unwrap());
        for data in generated.chain(saved) {
            target.fuzz(&data);
        }
    }
}

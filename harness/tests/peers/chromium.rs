//! Chromium as a party and as the second judge. These pass with a note where it is not installed.

use nomhtml_harness::generate::Focus;
use nomhtml_harness::peers::Chromium;
use nomhtml_harness::register::register;
use nomhtml_harness::run::Run;
use nomhtml_harness::subject::{Judgement, Subject};

/// The register describes this version. Another has other deviations.
fn chromium() -> Option<Chromium> {
    let found =
        Chromium::find().ok().filter(|it| it.version().is_ok_and(|it| it.starts_with("156.")));
    found.or_else(|| {
        eprintln!("skipped: Chromium 156 is not installed");
        None
    })
}

#[test]
fn chromium_deviates_only_as_registered_and_settles_the_faults_of_html5ever() {
    let Some(chromium) = chromium() else { return };
    for entry in register().divergences.iter().filter(|entry| entry.witness.options.tree) {
        let judgement = Subject::Other(&chromium).judge(&entry.witness, false).unwrap();
        if entry.implementation == Chromium::NAME {
            assert!(
                matches!(judgement, Judgement::Known(id) if id == entry.id),
                "{}: {judgement:?}",
                entry.id
            );
        } else if entry.right.ends_with("as Chromium 156 shows") {
            assert_eq!(judgement, Judgement::Passed, "{}", entry.id);
        }
    }

    let report = Run::against(&chromium).seed(1).cases(3_000).run().unwrap();
    assert!(report.findings.is_empty(), "{}", report.findings[0]);

    let ours = Run::ours().seed(1).focus(Focus::Trees).cases(1_000);
    let report = ours.second_judge(&chromium).run().unwrap();
    assert!(report.findings.is_empty() && report.referred > 0, "{report:?}");
}

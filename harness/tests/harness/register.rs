//! Every entry of the register still reproduces, and explains only its own fault.

use nomhtml_harness::property::Property;
use nomhtml_harness::reference::{Html5ever, Repair};
use nomhtml_harness::register::{Divergence, register};
use nomhtml_harness::run::Run;
use nomhtml_harness::subject::{Judgement, Subject};
use nomhtml_harness::{Case, Failure, Implementation, Token, ours, peers};

fn is_repaired(entry: &Divergence) -> bool {
    Repair::ALL.iter().any(|(_, id)| *id == entry.id)
}

#[test]
fn each_repair_alone_mends_its_witness() {
    assert_eq!(register().version, 1);
    for (_, id) in Repair::ALL {
        let entry = register().divergences.iter().find(|entry| entry.id == *id);
        let witness = &entry.expect("every repair is registered").witness;
        let ours = ours::tree(witness).unwrap();
        for &(repair, other) in Repair::ALL {
            let html5ever = Html5ever { unrepaired: Some(repair), ..Html5ever::default() };
            assert_eq!(html5ever.tree(witness) != ours, other == *id, "{id} without {other}");
        }
    }
}

#[test]
fn each_other_witness_is_explained_by_its_own_entry() {
    for entry in register().divergences.iter().filter(|entry| !is_repaired(entry)) {
        // Outside commands are tested where they are started.
        let Some(implementation) = peers::by_name(&entry.implementation) else {
            continue;
        };
        let subject = match entry.witness.options.tree {
            true => Subject::Ours(Property::ALL),
            false => Subject::Other(&*implementation),
        };
        let judgement = subject.judge(&entry.witness, false).unwrap();
        let is_explained =
            matches!(judgement, Judgement::Known(id) | Judgement::Undecided(id) if id == entry.id);
        assert!(is_explained, "{}: {judgement:?}", entry.id);
    }
}

/// html5ever with its BOM fault, and a new one in the same cases.
struct TwoFaults;

impl Implementation for TwoFaults {
    fn name(&self) -> &str {
        "two faults"
    }

    fn tokenize(&self, case: &Case) -> Result<Vec<Token>, Failure> {
        let mut tokens = Html5ever::DEFAULT_OPTIONS.tokens(case);
        tokens.retain(|token| token.kind() != "comment");
        Ok(tokens)
    }

    fn sidestep(&self, case: &Case) -> Option<(&'static str, Case)> {
        Html5ever::DEFAULT_OPTIONS.sidestep(case)
    }
}

#[test]
fn a_known_fault_does_not_hide_a_new_one() {
    let case = Case::from_chunks(["a", "\u{feff}<!---->"]);
    let judgement = Subject::Other(&TwoFaults).judge(&case, false).unwrap();
    assert!(matches!(judgement, Judgement::Failed(_)));
}

#[test]
fn known_faults_are_counted_and_are_no_findings() {
    let report = Run::against(&Html5ever::DEFAULT_OPTIONS).seed(1).cases(3_000).run().unwrap();
    assert!(report.findings.is_empty());
    assert!(report.known["html5ever-bom-at-every-feed"] > 0);
}

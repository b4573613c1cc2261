//! Every fault is found and counted, however rare beside another, and known ones match only themselves.

use std::collections::BTreeSet;

use nomhtml_harness::known::{Known, KnownFault};
use nomhtml_harness::reference::Html5ever;
use nomhtml_harness::run::{Report, Run};
use nomhtml_harness::subject::Subject;
use nomhtml_harness::{Answers, Case, Failure, Implementation, Token, ours};

type Fault = fn(&mut Token);

/// html5ever, with faults planted in its tokens.
struct Planted<'a>(&'a [Fault]);

impl Implementation for Planted<'_> {
    fn name(&self) -> &str {
        "planted"
    }

    fn tokenize(&self, case: &Case) -> Result<Vec<Token>, Failure> {
        let mut tokens = Html5ever::default().tokens(case);
        self.0.iter().for_each(|fault| tokens.iter_mut().for_each(fault));
        Ok(tokens)
    }
}

fn in_text(token: &mut Token, from: &str, to: &str) {
    if let Token::Text { data } = token {
        *data = data.replace(from, to);
    }
}

/// In more than one case in ten.
const FREQUENT: Fault = |token| in_text(token, "\n", "\r\n");
/// In fewer than one in a thousand, and with the same kind of difference.
const RARE: Fault = |token| in_text(token, "∉a", "¬in;a");

fn run(faults: &[Fault], seed: u64, cases: u64, known: &Known) -> Report {
    Run::against(&Planted(faults)).seed(seed).cases(cases).known(known.clone()).run().unwrap()
}

fn witnesses(report: &Report) -> Vec<&str> {
    report.findings.iter().map(|finding| &*finding.case.input).collect()
}

#[test]
fn a_rare_fault_is_found_beside_a_frequent_one_and_only_the_frequent_one_becomes_known() {
    let first = run(&[FREQUENT], 1, 2_000, &Known::default());
    assert_eq!((witnesses(&first), first.findings[0].count), (vec!["\n"], first.failed));
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("known.json");
    Known { faults: first.findings.iter().map(KnownFault::from).collect() }.save(&file).unwrap();
    let known = Known::load(&file).unwrap();

    let both = run(&[FREQUENT, RARE], 2, 8_000, &Known::default());
    let counts = Vec::from_iter(both.findings.iter().map(|finding| finding.count));
    assert_eq!(witnesses(&both), ["\n", "∉a"]);
    assert!(
        counts[0] >= 800 && counts[1] <= 8 && counts[0] + counts[1] >= both.failed,
        "{counts:?}"
    );

    let same = run(&[FREQUENT], 3, 4_000, &known);
    assert!(same.findings.is_empty() && same.stale.is_empty() && same.known.len() == 1);
    assert_eq!(witnesses(&run(&[FREQUENT, RARE], 2, 8_000, &known)), ["∉a"]);
    assert_eq!(run(&[], 3, 10, &known).stale, [known.faults[0].name.clone()]);

    let changed = run(&[|token| in_text(token, "\n", "?")], 3, 200, &known);
    assert_eq!((witnesses(&changed), changed.stale.len()), (vec!["\n"], 1));
}

#[test]
fn a_known_fault_does_not_hide_its_like_in_the_same_field() {
    let faults: [Fault; 2] = [|it| in_text(it, "\n", " "), |it| in_text(it, "\x0C", " ")];
    let first = run(&faults[..1], 1, 500, &Known::default());
    let known = Known { faults: first.findings.iter().map(KnownFault::from).collect() };
    assert_eq!(witnesses(&run(&faults, 2, 1_000, &known)), ["\x0C"]);
}

#[test]
fn a_fault_is_found_in_a_token_that_always_has_another() {
    let faults: [Fault; 1] = [|token| {
        if let Token::Doctype { force_quirks, public_id, .. } = token {
            *force_quirks ^= true;
            *public_id = None;
        }
    }];
    let report = run(&faults, 1, 1_000, &Known::default());
    let causes = BTreeSet::from_iter(report.findings.iter().map(|finding| &*finding.cause));
    assert_eq!(
        causes,
        ["force-quirks flag", "doctype identifiers"].into(),
        "{:?}",
        witnesses(&report)
    );
}

#[test]
fn shrinking_does_not_slip_into_a_fault_that_the_case_does_not_have() {
    /// It makes text of an unfinished tag, and loses every `<br>`.
    struct Slippery;
    impl Implementation for Slippery {
        fn name(&self) -> &str {
            "slippery"
        }

        fn tokenize(&self, case: &Case) -> Result<Vec<Token>, Failure> {
            let input = if case.input.rfind('<') <= case.input.rfind('>') {
                case.input.replace("<br>", "")
            } else {
                case.input.clone() + "<!>"
            };
            Html5ever::default().tokenize(&Case::new(input))
        }
    }
    let page = [Ok(("page".into(), "<p>a<br><i>".into()))].into_iter();
    assert_eq!(witnesses(&Run::against(&Slippery).pages(page).run().unwrap()), ["<br>"]);
}

/// A parser that gives only trees, and takes the `<style>` of SVG for HTML's.
struct RawSvgStyle;

impl Implementation for RawSvgStyle {
    fn name(&self) -> &str {
        "raw"
    }

    fn tokenize(&self, _: &Case) -> Result<Vec<Token>, Failure> {
        unreachable!("it answers with trees")
    }

    fn answers(&self) -> Answers {
        Answers::Tree
    }

    fn tree(&self, case: &Case) -> Result<String, Failure> {
        let mut case = case.whole();
        case.input = case.input.replace("<svg><style>", "<style>");
        Ok(ours::tree(&case).unwrap())
    }
}

#[test]
fn a_live_case_differs_only_where_live_content_does() {
    let difference = |input: &str, live| {
        let mut case = Case::new(input);
        case.options.live = live;
        Subject::Other(&RawSvgStyle).difference(&case).unwrap().map(|it| (it.property, it.cause()))
    };
    assert_eq!(difference("<svg><style><img>", false), Some(("tree", "structure".into())));
    assert_eq!(difference("<img onload><svg><style><img>", true), None);
    assert_eq!(
        difference("<svg><style><img onerror>", true),
        Some(("live", "misses the handler onerror".into()))
    );
}

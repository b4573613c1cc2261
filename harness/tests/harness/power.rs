//! Planted faults are found, named and shrunk; and the generators reach what they should.

use std::collections::HashSet;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use nomhtml::ErrorCode;
use nomhtml_harness::finding::Finding;
use nomhtml_harness::generate::{self, Focus};
use nomhtml_harness::ours::Nomhtml;
use nomhtml_harness::reference::Html5ever;
use nomhtml_harness::run::{Report, Run};
use nomhtml_harness::subject::Subject;
use nomhtml_harness::{Case, Failure, Implementation, Token};

/// html5ever, behind something that spoils each chunk.
struct Planted(fn(&str) -> String);

impl Implementation for Planted {
    fn name(&self) -> &str {
        "planted"
    }

    fn tokenize(&self, case: &Case) -> Result<Vec<Token>, Failure> {
        Html5ever::default().tokenize(&Case::from_chunks(case.chunks().map(self.0)))
    }
}

/// The findings of generated cases alone, with no help from the corpus.
fn findings(implementation: &dyn Implementation) -> Vec<Finding> {
    let run = Run::against(implementation).seed(1).cases(3_000);
    let findings = run.known_too(true).run().unwrap().findings;
    for finding in &findings {
        assert!(finding.case.input.chars().count() <= 24, "{finding}");
    }
    findings
}

fn assert_finds(implementation: &dyn Implementation, property: &str, chunks: &[&str]) {
    let findings = findings(implementation);
    let is_expected =
        |it: &Finding| it.difference.property == property && it.case == Case::from_chunks(chunks);
    assert!(findings.iter().any(is_expected), "{findings:#?}");
}

#[test]
fn line_ends_normalised_chunk_by_chunk() {
    let planted = Planted(|chunk| chunk.replace("\r\n", "\n").replace('\r', "\n"));
    assert_finds(&planted, "chunked", &["\r", "\n"]);
}

#[test]
fn a_reference_that_is_cut() {
    let planted =
        Planted(|chunk| chunk.strip_suffix("&l").map_or(chunk.into(), |it| format!("{it}&amp;l")));
    assert_finds(&planted, "chunked", &["&l", "t"]);
}

#[test]
fn a_comment_that_does_not_end_at_dashes_and_a_bang() {
    let planted = Planted(|chunk| match chunk.contains("<!--") {
        true => chunk.replace("--!>", "--! >"),
        false => chunk.into(),
    });
    assert!(findings(&planted).iter().any(|it| it.case.input.contains("--!>")));
}

#[test]
fn a_panic() {
    let planted = Planted(|chunk| {
        assert!(!chunk.contains("]]"), "planted");
        chunk.into()
    });
    assert_finds(&planted, "crash", &["]]"]);
}

#[test]
fn a_hang() {
    static REPORTED: OnceLock<Report> = OnceLock::new();
    let planted = Planted(|chunk| {
        if chunk.contains("]]") {
            REPORTED.wait();
        }
        chunk.into()
    });
    let pages = [Ok(("page".into(), "a]]".into()))].into_iter();
    let run = Run::against(&planted).pages(pages);
    let report = run.on_hang(Duration::ZERO, |report| REPORTED.set(report).unwrap()).run().unwrap();
    let finding = &REPORTED.wait().findings[0];
    assert_eq!((finding.difference.property, &*finding.case.input), ("hang", "a]]"));
    assert_eq!(finding.origin, "page");
    assert_eq!(report.stopped_early.unwrap(), "a case hung");
}

#[test]
fn an_answer_that_belongs_to_the_case_before() {
    static BEFORE: Mutex<String> = Mutex::new(String::new());
    let planted = Planted(|chunk| std::mem::replace(&mut BEFORE.lock().unwrap(), chunk.into()));
    let difference = Subject::Other(&planted).difference(&Case::new("a")).unwrap();
    assert_eq!(difference.unwrap().property, "unstable");
}

#[test]
fn the_bom_fault_of_html5ever() {
    assert_finds(&Html5ever::DEFAULT_OPTIONS, "chunked", &["a", "\u{feff}"]);
}

#[test]
fn no_fault_no_finding() {
    assert!(findings(&Planted(str::to_owned)).is_empty());
}

#[test]
fn generated_cases_raise_every_parse_error() {
    let mut missing: HashSet<_> = ErrorCode::ALL.iter().map(|code| code.as_str()).collect();
    for index in 0..10_000 {
        let mut case = generate::case(1, index, Focus::Tokens);
        case.options.errors = true;
        for token in Nomhtml.tokenize(&case).unwrap() {
            if let Token::Error { code, .. } = token {
                missing.remove(&*code);
            }
        }
    }
    assert_eq!(missing, HashSet::new());
}

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use nomhtml_harness::ours::Nomhtml;
use nomhtml_harness::peers::OutsideCommand;
use nomhtml_harness::run::Run;
use nomhtml_harness::{Case, compare};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/adapters");

fn start(program: &str, script: &str) -> Option<OutsideCommand> {
    if Command::new(program).arg("--version").output().is_err() {
        eprintln!("skipped: {program} is not installed");
        return None;
    }
    let command = format!("{program} '{FOLDER}/{script}'");
    Some(OutsideCommand::start(&command, Duration::from_secs(60)).unwrap())
}

#[test]
fn html_parser_agrees_on_ordinary_markup_and_not_on_line_ends() {
    let Some(python) = start("python3", "html_parser.py") else {
        return;
    };
    let differs = |chunks: &[&str]| {
        compare::between(&Nomhtml, &python, &Case::from_chunks(chunks)).unwrap().is_some()
    };
    assert!(!differs(&["<!DOCTYPE html><A hr", "ef=x b b=2>é &am", "p; <br/><!--c--></a>"]));
    assert!(differs(&["a\r\nb"]));
}

#[test]
fn parse5_gives_no_finding() {
    if !Path::new(FOLDER).join("node_modules/parse5").exists() {
        return eprintln!("skipped: run `npm install` in {FOLDER}");
    }
    let Some(parse5) = start("node", "parse5.js") else {
        return;
    };
    let report = Run::against(&parse5).seed(1).cases(500).run().unwrap();
    assert!(report.findings.is_empty(), "{}", report.findings[0]);
}

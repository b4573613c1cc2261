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

/// Each adapter, what it needs, and a witness of one of its parser's faults.
const ADAPTERS: &[(&str, &str, &str)] = &[
    ("parse5_tree.js", "parse5", "<select><a>"),
    ("htmlparser2.js", "htmlparser2", "<p"),
    ("html5lib_tree.py", "html5lib", "<svg></p><xmp><a>"),
    ("lexbor_tree.py", "selectolax", "<table><image>"),
    ("libxml2_tree.py", "lxml", "<svg><style><a>"),
    ("turbohtml_tokens.py", "turbohtml", "<?a \0>"),
    ("justhtml_stream.py", "justhtml", "</a '><a>"),
];

#[test]
fn each_adapter_agrees_on_ordinary_markup_and_shows_a_fault_of_its_parser() {
    let page = "<!DOCTYPE html><html><head><title>t</title></head><body><p z=1 a>é\n&amp; <br><!--c--></p></body></html>";
    for &(script, package, witness) in ADAPTERS {
        let is_python = script.ends_with(".py");
        let import = || Command::new("python3").args(["-c", &format!("import {package}")]).output();
        let is_installed = match is_python {
            true => import().is_ok_and(|it| it.status.success()),
            false => Path::new(FOLDER).join("node_modules").join(package).exists(),
        };
        if !is_installed {
            eprintln!("skipped: {package} is not installed");
            continue;
        }
        let Some(parser) = start(if is_python { "python3" } else { "node" }, script) else {
            continue;
        };
        let difference = |input| compare::between(&Nomhtml, &parser, &Case::new(input)).unwrap();
        assert_eq!(difference(page), None, "{script}");
        assert!(difference(witness).is_some_and(|it| !it.streams.is_empty()), "{script}");
    }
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

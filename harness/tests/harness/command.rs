//! `nomhtml-diff`, as its users call it.

use std::fs;
use std::io::{self, BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

const BOM_CASE: &str = r#"{"chunks": ["<p>one ", "\ufefftwo</p>"]}"#;
const STOCK: &str = "--against html5ever-defaults --include-known";

/// The exit code, standard output and standard error. `words` are split at spaces, `paths` are not.
fn run(words: &str, paths: &[&str]) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nomhtml-diff"));
    let output = command.args(words.split(' ')).args(paths).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn parsed(json: &str) -> Value {
    serde_json::from_str(json).unwrap()
}

#[test]
fn a_seed_reproduces_its_run_and_a_finding_replays() {
    let check = || run(&format!("check --cases 2000 --seed 5 --json -j1 {STOCK}"), &[]);
    let (code, out, _) = check();
    let findings = &parsed(&out)["findings"];
    assert_eq!((code, &findings[0]["property"]), (1, &json!("chunked")));
    assert_eq!(*findings, parsed(&check().1)["findings"]);

    let finding = findings[0].to_string();
    assert_eq!(run(&format!("replay {STOCK}"), &[&finding]).0, 1);
    assert_eq!(run("replay", &[&finding]).0, 0);
}

#[test]
fn with_paths_no_cases_are_generated_and_a_bad_one_stops_no_other() {
    let page = concat!(env!("CARGO_MANIFEST_DIR"), "/../corpus/pages/article.html");
    let (code, out, _) = run("check --json --trees", &[page]);
    let report = parsed(&out);
    assert_eq!((code, &report["cases"], &report["findings"]), (0, &json!(15), &json!([])));

    let (code, out, error) = run("check --json", &["absent.html", page]);
    assert_eq!((code, &parsed(&out)["cases"]), (2, &json!(15)));
    assert!(error.contains("absent.html"), "{error}");
}

#[test]
fn shrink_prints_saves_and_exports() {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("saved.jsonl");
    let shrink = || run(&format!("shrink {STOCK} --save"), &[saved.to_str().unwrap(), BOM_CASE]);
    // The second time, the file holds the case already.
    let (_, (code, out, _)) = (shrink(), shrink());
    assert_eq!((code, &parsed(&out)["chunks"]), (1, &json!(["a", "\u{feff}"])));
    assert_eq!(fs::read_to_string(saved).unwrap(), out);

    let (_, out, _) = run(&format!("shrink --html5lib {STOCK}"), &[BOM_CASE]);
    assert_eq!(parsed(&out)["tests"][0]["output"], json!([["Character", "a\u{feff}"]]));
}

#[test]
fn known_faults_are_written_read_and_reported_when_they_are_gone() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("known.json");
    let file = file.to_str().unwrap();
    assert_eq!(run(&format!("check --cases 1000 --seed 1 {STOCK} --write-known"), &[file]).0, 1);
    let (code, out, _) = run(&format!("check --cases 300 --seed 2 {STOCK} --known"), &[file]);
    assert!(code == 0 && out.contains("known: text in"), "{out}");
    let (code, _, error) = run("check --cases 1 --against html5ever --known", &[file]);
    assert!(code == 0 && error.contains("no longer reproduces"), "{error}");

    fs::write(file, r#"{"version": 2, "faults": []}"#).unwrap();
    let (code, _, error) = run("check --known", &[file]);
    assert!(code == 2 && error.contains("version 2"), "{error}");
}

#[test]
fn a_tree_that_comes_alive_when_it_is_parsed_again_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("page.html");
    fs::write(&page, "<form><math><mtext></form><form><mglyph><style></math><img src onerror>")
        .unwrap();
    let page = page.to_str().unwrap();
    let (code, out, _) = run("check --live --json", &[page]);
    assert_eq!(
        (code, &parsed(&out)["reparsed"][0]["cause"]),
        (0, &json!("invents the handler onerror"))
    );
    let (code, out, _) = run("check --reparse --json", &[page]);
    assert_eq!((code, &parsed(&out)["findings"][0]["property"]), (1, &json!("reparse")));
}

#[test]
fn exhaust_says_what_it_covered() {
    let (code, out, _) = run("exhaust --depth 0", &[]);
    assert!(out.contains("behave as their classes") && out.contains("suffixes tell"), "{out}");
    assert!(code == 0 && out.contains("85 states") && out.contains("comment end bang"), "{out}");
}

#[test]
fn errors_name_the_file_and_the_cause() {
    let manifest = concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml");
    for (command, cause) in [("replay", "not a case"), ("conformance", "no html5lib tests")] {
        let (code, _, error) = run(command, &[manifest]);
        assert!(code == 2 && error.contains(manifest) && error.contains(cause), "{error}");
    }
}

#[test]
fn a_hung_command_does_not_outlive_a_harness_that_is_killed() {
    let script = "echo started >&2; sleep 60; echo outlived >&2";
    let mut harness = Command::new(env!("CARGO_BIN_EXE_nomhtml-diff"))
        .args(["check", "--seed=1", "--against-command", script])
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut messages = BufReader::new(harness.stderr.take().unwrap());
    messages.skip_until(b'\n').unwrap();
    harness.kill().unwrap();
    harness.wait().unwrap();
    assert_eq!(io::read_to_string(messages).unwrap(), "");
}

#[test]
fn findings_are_kept_when_a_command_is_given_up() {
    let folder = tempfile::tempdir().unwrap();
    let mark = folder.path().join("started").display().to_string();
    // It starts only once, and answers only the first line.
    let script = format!("mkdir '{mark}' && read -r line && echo '[]'");
    let (code, out, error) = run("check --json --against-command", &[&script]);
    assert_eq!((code, &parsed(&out)["findings"][0]["property"]), (1, &json!("crash")));
    assert!(error.contains("ended early") && error.contains("Seed "), "{error}");
}

#[test]
fn an_interrupted_run_reports_what_it_found() {
    // The first case that has any events is a finding, and the fiftieth line interrupts.
    let script = "n=0; while read -r line; do
        n=$((n + 1)); [ $n = 50 ] && kill -s INT $PPID; echo '[]'; done";
    let (code, out, error) = run("check --json --seconds 600 --against-command", &[script]);
    assert_eq!((code, &parsed(&out)["findings"][0]["property"]), (1, &json!("reference")));
    assert!(error.contains("interrupted"), "{error}");
}

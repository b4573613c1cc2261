//! Runs the commands in the `cases.jsonl` files of `../shared`, if that folder is there.
//!
//! Each line runs `nomhtml ARGS... FILE`, and pipes it through `nomhtml THEN...` if it has `then`.

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use regex::Regex;
use serde_json::Value;

#[test]
fn reading() {
    run_all("reading");
}

#[test]
fn records() {
    run_all("records");
}

fn run_all(set: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/cases").join(set);
    if !folder.is_dir() {
        // Not `eprintln!`, which the test runner would hide.
        let _ = writeln!(io::stderr(), "skipped: there is no {}", folder.display());
        return;
    }
    let lines = fs::read_to_string(folder.join("cases.jsonl")).unwrap();
    let lines: Vec<_> = lines.lines().filter(|line| !line.trim().is_empty()).collect();
    assert!(!lines.is_empty());
    let failure = |line: &&str| {
        let fault = run(&folder, &serde_json::from_str(line).unwrap()).err()?;
        Some(format!("{line}\n    {fault}"))
    };
    let failures: Vec<_> = lines.iter().filter_map(failure).collect();
    let (failed, all) = (failures.len(), lines.len());
    assert!(failures.is_empty(), "{failed} of {all} cases fail:\n{}", failures.join("\n"));
}

fn run(folder: &Path, case: &Value) -> Result<(), String> {
    let command = |key: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_nomhtml"));
        command.args(strings(&case[key])).current_dir(folder).stdin(Stdio::null());
        command
    };
    let mut first = command("args");
    first.arg(case["file"].as_str().unwrap());
    let output = if case.get("then").is_some() {
        let mut first = first.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let output = command("then").stdin(first.stdout.take().unwrap()).output().unwrap();
        if !first.wait().unwrap().success() {
            return Err("the first command fails".into());
        }
        output
    } else {
        first.output().unwrap()
    };
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    let code = output.status.code().map(i64::from);
    let fault = |key: &str| Err(format!("{key} fails: exit {code:?}, {stdout:?}, {stderr:?}"));
    if code != Some(case["exit"].as_i64().unwrap_or(0)) {
        return fault("exit");
    }
    let mut checks = case.as_object().unwrap().iter();
    match checks.find(|(key, wanted)| !passes(key, wanted, &stdout, &stderr)) {
        Some((key, _)) => fault(key),
        None => Ok(()),
    }
}

fn passes(key: &str, wanted: &Value, stdout: &str, stderr: &str) -> bool {
    let json = || serde_json::from_str::<Value>(stdout);
    let lines = || stdout.lines().filter(|line| !line.is_empty());
    match key {
        "file" | "args" | "then" | "exit" => true,
        "words" => stdout.split_whitespace().eq(strings(wanted)),
        "lines" => lines().eq(strings(wanted)),
        "json" => json().is_ok_and(|json| covers(&json, wanted)),
        "jsonl" => (lines().map(serde_json::from_str::<Value>).collect::<Result<Value, _>>())
            .is_ok_and(|json| covers(&json, wanted)),
        "holds" => {
            json().is_ok_and(|json| wanted.as_array().unwrap().iter().all(|it| holds(&json, it)))
        }
        "has" => strings(wanted).all(|text| stdout.contains(text)),
        "lacks" => !strings(wanted).any(|text| stdout.contains(text)),
        "stderr" => Regex::new(wanted.as_str().unwrap()).unwrap().is_match(stderr),
        _ => panic!("unknown check {key}"),
    }
}

fn strings(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().unwrap().iter().map(|item| item.as_str().unwrap())
}

/// Whether `value` is `wanted`, but for further keys in objects.
fn covers(value: &Value, wanted: &Value) -> bool {
    match (value, wanted) {
        (Value::Object(value), Value::Object(wanted)) => {
            wanted.iter().all(|(key, wanted)| value.get(key).is_some_and(|it| covers(it, wanted)))
        }
        (Value::Array(value), Value::Array(wanted)) => {
            value.len() == wanted.len() && value.iter().zip(wanted).all(|(a, b)| covers(a, b))
        }
        _ => value == wanted,
    }
}

/// Whether `wanted` is `value` or in it, at any depth.
fn holds(value: &Value, wanted: &Value) -> bool {
    value == wanted
        || match value {
            Value::Object(object) => object.values().any(|it| holds(it, wanted)),
            Value::Array(array) => array.iter().any(|it| holds(it, wanted)),
            _ => false,
        }
}

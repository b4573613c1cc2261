//! `nomhtml-diff` against commands that answer in each way that the protocol allows, and wrongly.

use std::process::Command;

use serde_json::{Value, json};

/// The exit code, and standard output and error together.
fn run(arguments: &[&str]) -> (i32, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_nomhtml-diff")).args(arguments).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

/// Replays a case against a command that says `hello`, and then `answer` to everything.
fn replay(case: Value, hello: Value, answer: &str) -> (i32, String) {
    let script = format!(
        "read -r line; echo '{hello}'; while read -r line; do printf '%s\\n' '{answer}'; done"
    );
    run(&["replay", &case.to_string(), "--against-command", &script])
}

#[test]
fn a_tree_is_compared_with_or_without_its_last_line_feed() {
    let (case, hello) = (json!({"chunks": [""]}), json!({"answers": "tree"}));
    for tree in ["| <html>\n|   <head>\n|   <body>", "| <html>\n|   <head>\n|   <body>\n"] {
        assert_eq!(replay(case.clone(), hello.clone(), &json!(tree).to_string()).0, 0);
    }
    let (code, out) = replay(case, hello, r#""| <html>""#);
    assert!(code == 1 && out.starts_with("tree: "), "{out}");
}

#[test]
fn a_command_chooses_its_modes_and_scripting() {
    let tag = |name| json!({"type": "start_tag", "name": name});
    let in_svg = json!([tag("svg"), tag("style"), tag("b")]).to_string();
    let case = json!({"chunks": ["<svg><style><b>"]});
    assert_eq!(replay(case.clone(), json!([]), &in_svg).0, 1);
    assert_eq!(replay(case.clone(), json!({"modes": "browser"}), &in_svg).0, 0);
    assert_eq!(replay(case, json!({"gaps": ["by-name-modes"]}), &in_svg).0, 0);

    let raw = json!([tag("noscript"), {"type": "text", "data": "<b>"}]).to_string();
    assert_eq!(
        replay(json!({"chunks": ["<noscript><b>"]}), json!({"gaps": ["no-scripting"]}), &raw).0,
        0
    );
}

#[test]
fn what_was_not_compared_neither_passes_nor_is_blamed() {
    for case in [
        json!({"chunks": [""], "tree": true}),
        json!({"chunks": ["<svg><style><b>"], "modes": "browser"}),
    ] {
        let (code, out) = replay(case, json!([]), "[]");
        assert!(code == 2 && out.starts_with("not compared"), "{out}");
    }
}

#[test]
fn a_surrogate_pair_may_be_split_over_two_texts_and_a_lone_half_is_no_crash() {
    let half = |escape| format!(r#"{{"type":"text","data":"{escape}"}}"#);
    let case = json!({"chunks": ["😀"]});
    assert_eq!(
        replay(case.clone(), json!([]), &format!("[{},{}]", half(r"\ud83d"), half(r"\ude00"))).0,
        0
    );
    let (code, out) = replay(case, json!([]), &format!("[{}]", half(r"\ud83d")));
    assert!(
        code == 1 && out.starts_with("reference") && out.contains("lone surrogate D83D"),
        "{out}"
    );
}

#[test]
fn an_error_that_the_command_reports_is_a_crash() {
    let (code, out) = replay(json!({"chunks": ["a"]}), json!([]), r#"{"error":"out of range"}"#);
    assert!(code == 1 && out.starts_with("crash") && out.contains("out of range"), "{out}");
}

#[test]
fn a_line_too_many_is_blamed_on_its_own_case() {
    // It is right about a text in one chunk, but answers twice if that has a `q`.
    let script = r#"read -r line; echo '{"gaps":["chunks"]}'; while read -r line; do
        text=${line#*[}; text=${text%]*}; answer="[{\"type\":\"text\",\"data\":$text}]"
        echo "$answer"; case $text in *q*) echo "$answer";; esac; done"#;
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in
        [("1.html", "one"), ("2.html", "a quiz"), ("3.html", "three"), ("4.html", "four")]
    {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let (code, out) = run(&[
        "check",
        "--json",
        "--seed=1",
        "--against-command",
        script,
        folder.path().to_str().unwrap(),
    ]);
    let findings = &serde_json::from_str::<Value>(&out).unwrap()["findings"];
    assert_eq!(
        (code, findings.as_array().unwrap().len(), &findings[0]["chunks"]),
        (1, 1, &json!(["q"])),
        "{out}"
    );
    assert!(findings[0]["message"].as_str().unwrap().contains("more than one line"));
}

#[test]
fn generated_cases_carry_their_answers_and_replay() {
    for (flags, is_expected) in
        [(&[][..], Value::is_array as fn(&Value) -> bool), (&["--trees"], Value::is_string)]
    {
        let (code, out) = run(&[&["generate", "--cases=3"], flags].concat());
        assert_eq!((code, out.lines().count()), (0, 3));
        for line in out.lines() {
            assert!(is_expected(&serde_json::from_str::<Value>(line).unwrap()["expected"]));
            assert_eq!(run(&["replay", line]).0, 0);
        }
    }
}

//! The runner of the html5lib suites can fail a case, and reads what the harness exports.

use std::fs;
use std::path::Path;

use nomhtml_harness::register::register;
use nomhtml_harness::{Case, conformance};

/// The suite, and how many cases passed, failed and were excused.
fn score(file: &str, contents: &str) -> (&'static str, [u64; 3]) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(file), contents).unwrap();
    let [(suite, score)] = &conformance::run(folder.path()).unwrap()[..] else {
        panic!("one file is one suite");
    };
    (suite, [score.passed, score.failed, score.excused])
}

#[test]
fn tokens_and_error_places_are_compared() {
    let tests = r#"{"tests": [
        {"input": "</>", "output": [], "errors": [{"code": "missing-end-tag-name", "line": 1, "col": 3}]},
        {"input": "</>", "output": [], "errors": [{"code": "missing-end-tag-name", "line": 1, "col": 2}]},
        {"input": "</>", "output": []},
        {"input": "<a b=c>", "output": [["StartTag", "a", {"b": "d"}]]},
        {"input": "<?a", "output": [["Comment", "?a"]]}
    ]}"#;
    assert_eq!(score("a.test", tests), ("tokenizer", [1, 3, 1]));
}

#[test]
fn trees_and_encodings_are_compared() {
    let tree =
        |node| format!("#data\n<b>\n#errors\n#document-fragment\np\n#document\n| {node}\n\n");
    assert_eq!(score("a.dat", &(tree("<b>") + &tree("<i>"))), ("tree-construction", [1, 1, 0]));
    let encoding = |label| format!("#data\n<meta charset=gbk>\n#encoding\n{label}\n\n");
    assert_eq!(score("a.dat", &(encoding("GBK") + &encoding("big5"))), ("encoding", [1, 1, 0]));
}

#[test]
fn exported_tests_pass() {
    let case = Case::new("<!doctype a><a b=1 b/>\r\n&amp<?go d?></a><!--c");
    let test = conformance::tokenizer_test(&case).unwrap();
    assert_eq!(score("a.test", &test), ("tokenizer", [1, 0, 0]));

    let case = Case::new("<title><b></title><svg xlink:href=a>");
    assert_eq!(conformance::tokenizer_test(&case), None);
    assert_eq!(score("a.dat", &conformance::tree_test(&case)), ("tree-construction", [1, 0, 0]));
}

#[test]
fn the_public_suites_pass_and_need_every_excuse() {
    let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared");
    if !shared.exists() {
        return eprintln!("skipped: the html5lib tests are not at {}", shared.display());
    }
    let scores = conformance::run(&shared.join("html5lib-tests")).unwrap();
    let instructions = conformance::run(&shared.join("cases")).unwrap();
    assert_eq!((scores.len(), instructions.len()), (3, 1));
    for (suite, score) in scores.iter().chain(&instructions) {
        assert!(score.failed == 0, "{suite}: {:#?}", score.failures);
    }
    let excused: u64 = scores.iter().map(|(_, score)| score.excused).sum();
    let named: usize = register().excuses.iter().map(|excuse| excuse.inputs.len()).sum();
    assert_eq!(excused, named as u64);
}

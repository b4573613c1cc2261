//! `nomhtml select`.

use crate::nomhtml;

const PAGE: &str = "<a href=/x>one <b>\n1</b></a><a>two</a>";

fn select(arguments: &[&str]) -> String {
    nomhtml(&[&["select"], arguments].concat(), PAGE).success()
}

#[test]
fn parts_of_a_match() {
    assert_eq!(select(&["a"]), "<a href=\"/x\">one <b>\n1</b></a>\n<a>two</a>\n");
    assert_eq!(select(&["a, b", "-t"]), "one \n1\n\n1\ntwo\n");
    assert_eq!(select(&["a", "-ts"]), "one 1\ntwo\n");
    assert_eq!(select(&["a", "-a", "HREF"]), "/x\n");
    assert_eq!(select(&["a", "-c"]), "2\n");
    assert_eq!(select(&["a", "-c", "-a", "href"]), "1\n");
}

#[test]
fn json() {
    let line =
        |arguments: &[&str]| select(&[arguments, &["--json"]].concat()).trim_end().to_owned();
    assert_eq!(line(&["a + a"]), r#"{"tag":"a","attrs":{},"text":"two","html":"<a>two</a>"}"#);
    assert_eq!(line(&["a + a", "-t"]), r#"{"tag":"a","attrs":{},"text":"two"}"#);
    assert_eq!(line(&["a", "-a", "href"]), r#"{"tag":"a","attrs":{"href":"/x"},"value":"/x"}"#);
    assert_eq!(line(&["a", "-c"]), r#"{"count":2}"#);
}

#[test]
fn no_match_exits_with_1() {
    let run = nomhtml(&["select", "p"], PAGE);
    assert_eq!((run.code, &*run.stdout), (1, ""));
    let run = nomhtml(&["select", "p", "-c"], PAGE);
    assert_eq!((run.code, &*run.stdout), (1, "0\n"));
}

#[test]
fn an_invalid_selector_is_shown_with_the_place() {
    let run = nomhtml(&["select", "a > > b"], PAGE);
    assert_eq!((run.code, &*run.stdout), (2, ""));
    let expected =
        "nomhtml: invalid selector: unexpected `>` at column 5\n  |\n1 | a > > b\n  |     ^\n";
    assert_eq!(run.stderr, expected);
}

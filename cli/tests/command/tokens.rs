//! `nomhtml tokens`.

use std::io::{BufRead, BufReader, Write};

use nomhtml::{Events, Options};

use crate::{command, nomhtml};

const EVERY_KIND: &str =
    "<!DOCTYPE html><a href=/x hidden href=y>a &amp; b</a><!-- c --><?go now?>";
const AWKWARD: &str = "\u{FEFF}<!doctype a public 'p\"' 's\\'><P É=\"é\r\n\0\" b=''/>😀&notit;\r\n\x01\
                       <svg><![CDATA[<b>]]></svg><script><!--<script></script>--></script><!--";

#[test]
fn prints_each_kind_of_event() {
    let expected = r#"{"type":"doctype","name":"html","public_id":null,"system_id":null,"force_quirks":false}
{"type":"error","code":"duplicate-attribute","line":1,"column":38}
{"type":"start_tag","name":"a","attrs":{"href":"/x","hidden":null},"self_closing":false}
{"type":"text","data":"a "}
{"type":"charref","source":"&amp;","data":"&"}
{"type":"text","data":" b"}
{"type":"end_tag","name":"a"}
{"type":"comment","data":" c "}
{"type":"pi","target":"go","data":"now"}
"#;
    let run = nomhtml(&["tokens", "--raw-charrefs", "--errors"], EVERY_KIND);
    assert_eq!(run.success(), expected);
}

#[test]
fn positions_are_on_every_event() {
    let expected = r#"{"type":"text","data":"é\n","start":0,"end":4,"line":1,"column":1}
{"type":"error","code":"eof-in-tag","line":2,"column":3,"start":6,"end":6}
"#;
    let run = nomhtml(&["tokens", "--positions", "--errors"], "é\r\n<a");
    assert_eq!(run.success(), expected);
}

#[test]
fn prints_what_serde_does() {
    let plain = Options::default();
    let raw = Options { convert_charrefs: false, errors: true, ..plain };
    let placed = Options { positions: true, errors: true, ..plain };
    let cases: [(&[&str], _); 3] = [
        (&["tokens"], plain),
        (&["tokens", "--raw-charrefs", "--errors"], raw),
        (&["tokens", "--positions", "--errors"], placed),
    ];
    for (arguments, options) in cases {
        for html in [EVERY_KIND, AWKWARD] {
            let expected: String = Events::new(html, options)
                .map(|event| serde_json::to_string(&event.unwrap()).unwrap() + "\n")
                .collect();
            assert_eq!(nomhtml(arguments, html).success(), expected);
        }
    }
}

#[test]
fn the_chunk_size_changes_nothing() {
    let long = AWKWARD.replace("<!--", "").repeat(700);
    let legacy = b"<title>\xbf\xe2\xb4\xe6</title><meta charset=gbk>\xb1\xa8\xb1";
    for input in [AWKWARD.as_bytes(), long.as_bytes(), legacy] {
        let flags = ["tokens", "--errors", "--positions"];
        let whole = nomhtml(&flags, input).success();
        for size in ["1", "2", "3", "7", "4096", "70000", "1000000000000"] {
            let arguments = [&flags[..], &["--chunk-size", size]].concat();
            assert!(nomhtml(&arguments, input).success() == whole, "size {size}");
        }
    }
}

#[test]
fn invalid_utf_8_is_replaced() {
    let run = nomhtml(&["tokens", "--encoding", "utf-8"], b"a\xffb\xe2\x82");
    let expected = "{\"type\":\"text\",\"data\":\"a\u{FFFD}b\u{FFFD}\"}\n";
    assert_eq!(run.success(), expected);
}

#[test]
fn modes_and_scripting_decide_what_is_text() {
    let is_text = |flags: &[&str], html: &str| {
        let output = nomhtml(&[&["tokens"], flags].concat(), html).success();
        output.contains(r#""data":"<b>""#)
    };
    assert!(!is_text(&[], "<svg><style><b>"));
    assert!(is_text(&["--modes", "by-name"], "<svg><style><b>"));
    assert!(!is_text(&[], "<noscript><b>"));
    assert!(is_text(&["--scripting"], "<noscript><b>"));
}

#[test]
fn a_limit_is_an_error_that_names_its_flag_and_keeps_earlier_events() {
    let html = "<i><i><i><b a b c d e f g h i j k l>";
    for (flag, max) in [
        ("--max-token-bytes", "10"),
        ("--max-attributes", "10"),
        ("--max-open-elements", "4"),
        ("--max-total-bytes", "10"),
        ("--max-events", "2"),
    ] {
        let run = nomhtml(&["tokens", flag, max], html);
        assert_eq!(run.code, 2, "{flag}");
        assert!(run.stdout.starts_with(r#"{"type":"start_tag","name":"i""#));
        let start = format!("nomhtml: (standard input): past the limit of {max} ");
        assert!(run.stderr.starts_with(&start) && run.stderr.contains(flag), "{run:?}");
        assert_eq!(run, nomhtml(&["tokens", flag, max, "--chunk-size", "1"], html));
    }
}

#[test]
fn a_tag_is_printed_before_the_pipe_has_more() {
    let mut child = command(&["tokens"]).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    for name in ["a", "b"] {
        write!(child.stdin.as_mut().unwrap(), "<{name}>").unwrap();
        let line = lines.next().unwrap().unwrap();
        assert!(line.contains(&format!(r#""name":"{name}""#)));
    }
    assert!(child.wait().unwrap().success());
}

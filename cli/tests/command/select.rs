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
    assert_eq!(select(&["a", "-s"]), "<a href=\"/x\">one <b> 1</b></a>\n<a>two</a>\n");
    assert_eq!(
        select(&["a", "-a", "href", "--base", "https://a.example/"]),
        "https://a.example/x\n"
    );
    assert_eq!(select(&["a", "-c"]), "2\n");
    assert_eq!(select(&["a", "-c", "-a", "href"]), "1\n");
}

#[test]
fn json() {
    let line =
        |arguments: &[&str]| select(&[arguments, &["--json"]].concat()).trim_end().to_owned();
    let place = r#""visible_text":"two","line":2,"path":"html > body > a:nth-child(2)"}"#;
    let start = r#"{"tag":"a","attrs":{},"text":"two","#;
    assert_eq!(line(&["a + a"]), format!(r#"{start}"html":"<a>two</a>",{place}"#));
    assert_eq!(line(&["a + a", "-t"]), format!("{start}{place}"));
    let start = r#"{"tag":"a","attrs":{"href":"/x"},"value":"/x","visible_text":"one 1","line":1,"#;
    assert!(line(&["a", "-a", "href"]).starts_with(start));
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

#[test]
fn fields() {
    let page =
        "<li id=7><a href=../a title=../a>A<i hidden>x</i></a><a href='mailto:a@b'>B</a><li>C";
    let fields = ["name=a", "url=a@href", "tip=a@title", "id=@id", "all=", "mail=[href*='@']"];
    let mut arguments = vec!["select", "li", "--base", "https://a.example/b/"];
    arguments.extend(fields.iter().flat_map(|field| ["--field", field]));
    let expected = concat!(
        r#"{"name":"A","url":"https://a.example/a","tip":"../a","id":"7","all":"AB","mail":"B"}"#,
        "\n",
        r#"{"name":null,"url":null,"tip":null,"id":null,"all":"C","mail":null}"#,
        "\n",
    );
    assert_eq!(nomhtml(&arguments, page).success(), expected);
    assert_eq!(select(&["[href]", "--field", "url=@href"]), "{\"url\":\"/x\"}\n");
}

#[test]
fn a_faulty_field_is_an_error_that_names_the_cause() {
    for (fields, cause) in [
        (&["h3"][..], "NAME=SELECTOR"),
        (&["a[rel=next]"], "NAME=SELECTOR"),
        (&["a=b >"], "unfinished"),
        (&["a=b", "a=i"], "two fields are named `a`"),
    ] {
        let mut arguments = vec!["select", "a"];
        arguments.extend(fields.iter().flat_map(|field| ["--field", field]));
        let run = nomhtml(&arguments, PAGE);
        assert!(run.code == 2 && run.stderr.contains(cause), "{run:?}");
    }
}

#[test]
fn a_colon_in_a_name_gets_a_hint_that_works() {
    let page = "<ix:nonFraction>12</ix:nonFraction>";
    let run = nomhtml(&["select", "td, ix:nonFraction"], page);
    assert!(run.code == 2 && run.stderr.contains(r"`ix\:nonFraction`"), "{run:?}");
    assert_eq!(nomhtml(&["select", "-t", r"ix\:nonFraction"], page).success(), "12\n");
}

#[test]
fn html_that_outgrows_the_budget_is_refused_as_it_is_written() {
    let page = format!("<p><b a='{}'>{}", " ".repeat(50_000), "<p>x".repeat(50_000));
    for flags in [&[][..], &["--json"], &["-s"]] {
        let limits = ["select", "body", "--max-output-per-byte", "1", "--max-work-per-byte", "32"];
        let run = nomhtml(&[&limits, flags].concat(), &page);
        assert!(run.code == 2 && run.stderr.contains("-per-byte"), "{}", run.stderr);
    }
}

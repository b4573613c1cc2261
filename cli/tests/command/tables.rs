//! The flags of `tables` that find a table and tidy it. The rules are tested on the library.

use super::nomhtml;

const PAGE: &str = "<h2>Results</h2><table><tr><td>The shop<tr><td><b>By item</b><table>\
    <tr><td colspan=3>Net&nbsp;sales<tr><td>Item<td colspan=2>2031\
    <tr><td>Bolt<sup class=n>a</sup><td>$<td>7,400</table></table>\
    <p><b>Staff</b><p>Not bold.<table><tr><td>name<td>town<tr><td>Ann<td><table><td>a<td>b<tr><td>c<td>d";

#[test]
fn a_table_is_found_by_its_text_and_tidied() {
    for pattern in ["Net sales", "$ 7,400", "(?i)^item$|nothing"] {
        let run = nomhtml(&["tables", "--match", pattern, "--tidy", "--remove", ".n"], PAGE);
        assert_eq!((run.code, &*run.stdout), (0, "Item,2031\nBolt,\"$7,400\"\n"), "{pattern}");
        assert!(run.stderr.contains("titles and notes are not in the CSV: \"Net"), "{run:?}");
    }
    let run = nomhtml(&["tables", "--match", "(a"], PAGE);
    assert!(run.code == 1 && run.stderr.contains("not a regular expression"), "{run:?}");
}

#[test]
fn an_outline_has_the_heading_before_each_table() {
    let outline = nomhtml(&["tables", "--list"], PAGE).success();
    let headings = outline.lines().map(|line| line.split(['[', ']']).nth(1));
    assert_eq!(Vec::from_iter(headings), [Some("Results"), Some("By item"), Some("Staff"), None]);
}

#[test]
fn a_header_can_be_named_at_any_depth() {
    let records = |flags: &[&str]| {
        nomhtml(&[&["tables", "--table", "2", "--format", "records"], flags].concat(), PAGE)
    };
    assert_eq!(records(&[]).success(), "{\"name\":\"town\",\"Ann\":{\"a\":\"b\",\"c\":\"d\"}}\n");
    assert_eq!(
        records(&["--header-rows", "1", "--header-rows", "*.1=1"]).success(),
        "[{\"name\":\"Ann\",\"town\":[{\"a\":\"c\",\"b\":\"d\"}]}]\n"
    );
    assert_eq!(records(&["--header-rows", "0.1=1"]).code, 2);
}

#[test]
fn an_outline_pads_no_line_to_a_very_long_path() {
    let page = "<table></table>".to_owned() + &"<table><td>".repeat(200);
    let outline = nomhtml(&["tables", "--list"], page).success();
    assert!(outline.lines().next().unwrap().len() < 60, "{outline}");
}

#[test]
fn csv_keeps_amounts_and_lets_no_formula_through() {
    let page = "<table><tr><td>-$1.2B<td>x;=1+1<tr><td>-5<td>2+cmd|x!A0<tr><td>a<td>b";
    let csv = nomhtml(&["tables", "--format", "csv"], page).success();
    assert_eq!(csv, "-$1.2B,x;'=1+1\n\"-5\",\"2+cmd|x!A0\"\na,b\n");
}

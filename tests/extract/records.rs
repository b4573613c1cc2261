use nomhtml::extract::{self, Records, TableOptions};
use nomhtml::{Limit, Limits};
use serde_json::Value;

use super::{parse, tangled_pages};

/// The records of one table, with `'` for `"`.
fn records(rows: &str, header_rows: Option<usize>) -> String {
    let document = parse(&format!("<table>{rows}"));
    let tables = extract::tables(&document, &Default::default()).unwrap();
    let records = Records::new(tables.top_level(), header_rows, &Limits::default()).unwrap();
    let mut json = Vec::new();
    records.write_each(&mut json).unwrap();
    String::from_utf8(json).unwrap().replace('"', "'")
}

#[track_caller]
fn assert_records(cases: &[(&str, &str)]) {
    for &(rows, expected) in cases {
        assert_eq!(records(rows, None), expected, "{rows}");
    }
}

#[test]
fn a_header_is_found_however_it_is_marked() {
    let expected = "[{'a':'1','b':'2'}]";
    assert_records(&[
        ("<th>a<th>b<tr><td>1<td>2", expected),
        ("<td>1<td>2<thead><td>a<td>b", expected),
        ("<td><b>a</b> <td><strong>b</strong><tr><td>1<td>2", expected),
        ("<tr style=font-weight:700><td>a<td>b<tr><td>1<td>2", expected),
        ("<tr><tr><th colspan=2>a<th>b<tr><td colspan=2>1<td>2<tr>", expected),
        ("<th>a<th>b<tr><th>1<td>2", expected),
        ("<th>a<th>b<tr><th>1<th>2", expected),
        ("<td>a<td>b<td>c<tr><td>1<td>2", "[{'a':'1','b':'2','c':''}]"),
        ("<th>a<tr><td>1<tr><td>2", "[{'a':'1'},{'a':'2'}]"),
    ]);
    assert_eq!(records("<td>a<td>b<tr><td>1<td>2", Some(1)), expected);
}

#[test]
fn keys_are_joined_and_kept_apart() {
    assert_records(&[
        (
            "<th rowspan=2>a<th colspan=2>b<tr><th>c<br>d<th>e<tr><td>1<td>2<td>3",
            "[{'a':'1','b / c d':'2','b / e':'3'}]",
        ),
        (
            "<th><th>a<th>a<th>a (2)<tr><td>1<td>2<td>3<td>4<td>5",
            "[{'column 1':'1','a':'2','a (3)':'3','a (2)':'4','column 5':'5'}]",
        ),
        (
            "<th>a<th>b<tr><th colspan=2>group<tr><td>1<td>2",
            "[{'a':'group','b':'group'},{'a':'1','b':'2'}]",
        ),
        (
            "<th>a<th>b<th>c<tr><th>d<td><td><tr><th>e<td>1<td>2",
            "[{'a':'d','b':'','c':''},{'a':'e','b':'1','c':'2'}]",
        ),
    ]);
}

#[test]
fn labels_and_values_are_one_object() {
    assert_records(&[
        ("<td>a<td>1<tr><td>a<td>2<tr><td>b", "{'a':'1','a (2)':'2','b':''}"),
        ("<th>a<td><tr><th>b<td><b>2</b><tr><td><td>", "{'a':'','b':'2'}"),
        ("<th colspan=2>title<tr><th>a<td>1", "{'title':'','a':'1'}"),
    ]);
}

#[test]
fn rows_without_a_header_are_all_data() {
    assert_records(&[
        ("", "[]"),
        ("<th>a", "[{'column 1':'a'}]"),
        ("<th>a<th>b", "[{'column 1':'a','column 2':'b'}]"),
        ("<td>a<tr><td>b", "[{'column 1':'a'},{'column 1':'b'}]"),
        (
            "<td>a<td>1<td>2<tr><td>b",
            "[{'column 1':'a','column 2':'1','column 3':'2'},\
             {'column 1':'b','column 2':'','column 3':''}]",
        ),
    ]);
}

#[test]
fn nested_tables_are_in_place_and_once() {
    assert_records(&[
        (
            "<th>a<tr><td rowspan=2><table><td>b<td>1</table><tr><td>2",
            "[{'a':{'b':'1'},'column 2':''},{'a':'','column 2':'2'}]",
        ),
        (
            "<td>a<td>note<table><td>b<td>1</table>",
            "{'a':{'text':'note','tables':[{'path':'1.1','caption':null,'records':{'b':'1'}}]}}",
        ),
    ]);
}

#[test]
fn no_value_is_lost() {
    for (index, html) in tangled_pages(6000).enumerate() {
        let document = parse(&html);
        let options = TableOptions { blank_spans: index % 2 == 0, ..Default::default() };
        let tables = extract::tables(&document, &options).unwrap();
        let header_rows = (index % 3 == 0).then_some(index % 4);
        let (mut records, mut grids, mut markdown) = (Vec::new(), Vec::new(), Vec::new());
        let planned = Records::new(tables.top_level(), header_rows, &options.limits).unwrap();
        planned.write_list(&mut records).unwrap();
        extract::write_json(tables.top_level(), None, &mut grids).unwrap();
        for table in tables.all() {
            extract::write_markdown(table, header_rows, &mut markdown).unwrap();
        }

        // Parsing drops all but one of the values that share a key.
        let reread = |json: &[u8]| serde_json::from_slice::<Value>(json).unwrap().to_string();
        let markdown = String::from_utf8(markdown).unwrap().replace('\\', "");
        for output in [reread(&records), reread(&grids), markdown] {
            for table in tables.all() {
                let texts = table.cells().map(|cell| cell.text()).chain(table.caption());
                for word in texts.flat_map(str::lines) {
                    assert!(output.contains(word), "{word} of {html} is not in {output}");
                }
            }
        }
    }
}

#[test]
fn long_keys_on_many_rows_meet_the_limit() {
    let document = parse(&format!("<table><th>{}{}", "k".repeat(100_000), "<tr><td>".repeat(6000)));
    let tables = extract::tables(&document, &Default::default()).unwrap();
    let error = Records::new(tables.top_level(), None, &Limits::default()).unwrap_err();
    assert_eq!(error.limit, Limit::RepeatedBytes);
}

#[test]
fn nesting_does_not_overflow_the_stack() {
    let document = parse(&"<table><td>".repeat(50_000));
    let limits = Limits { table_depth: usize::MAX, ..Limits::default() };
    let options = TableOptions { limits, ..Default::default() };
    let tables = extract::tables(&document, &options).unwrap();
    let mut json = Vec::new();
    let records = Records::new(tables.top_level(), None, &limits).unwrap();
    records.write_each(&mut json).unwrap();
    assert_eq!(json.len(), r#"[{"column 1":}]"#.len() * 50_000 + 2);
}

#[test]
fn a_bold_row_under_th_cells_is_data() {
    assert_records(&[(
        "<th>a<th>b<th>c<tr style=font-weight:700><td>all<td>3<td>4<tr><td>x<td>1<td>2",
        "[{'a':'all','b':'3','c':'4'},{'a':'x','b':'1','c':'2'}]",
    )]);
}

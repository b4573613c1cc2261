use nomhtml::extract::{self, Records, TableOptions, Tidy, TidyOptions};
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
            "[{'a':'group','b':''},{'a':'1','b':'2'}]",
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
        (
            "<th colspan=2>title<tr><th>a<td>1",
            "{'path':'1','caption':null,'titles':['title'],'records':{'a':'1'},'notes':[]}",
        ),
        ("<td>a:<td>1<td>b：<td>x<tr><td>c:<td>y", "{'a':'1','b':'x','c':'y'}"),
        ("<td>a<td>:<td>x<tr><td>b<td>:<td>y", "{'a':'x','b':'y'}"),
        (
            "<td>a<td>x<tr><td colspan=2>b<tr><td colspan=2><table><td>c<td>1",
            "{'a':'x','b':{'c':'1'}}",
        ),
    ]);
}

#[test]
fn rows_without_a_header_are_all_data() {
    assert_records(&[
        ("", "[]"),
        ("<td>a<tr><td>b", "['a','b']"),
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
            "<th>a<th>c<tr><td rowspan=2><table><td>b<td>1</table><td>2<tr><td>3",
            "[{'a':{'b':'1'},'c':'2'},{'a':'','c':'3'}]",
        ),
        (
            "<th>a<th>b<tr><td>1<td>2<tr><td colspan=2><table><td>c<td>3</table><tr><td>4<td>5",
            "[{'a':'1','b':'2','details':{'c':'3'}},{'a':'4','b':'5','details':''}]",
        ),
        ("<td>a<td><table><td><table><td>text", "{'a':'text'}"),
        (
            "<td>a<td>note<table><td>b<td>1</table>",
            "{'a':{'text':'note','tables':[{'path':'1.1','caption':null,'titles':[],'records':{'b':'1'}}]}}",
        ),
    ]);
}

/// Seeded tables of words, amounts and signs in no order. Each `#` becomes a number that occurs once.
fn tangled_statements(count: usize) -> impl Iterator<Item = String> {
    const PIECES: &str = "<tr>|<tr>|<tr>|<tr>|<tr bgcolor=silver>|<tr style=font-weight:700>|<td>|<td>|\
        <td>w#x|<td>w#x|<td>w#x:|<th>w#x|<td>#.5|<td>#.5|<td>(#.5|<td>)|<td>$|<td>%|<td>:|<td>2031|\
        <td colspan=2>#.5|<td colspan=2>w#x|<td colspan=9>w#x|<td colspan=2>(w#x)|<td rowspan=2>w#x|\
        <td rowspan=2>#.5|<td>-|<td>same|<td>(a)|<td>(a) w#x|<td>(w#x w#x)|<td>#%|<td>☐|\
        <td><sup>#</sup>|<td><sup>m#</sup>|\
        <td><u>w#x</u>|</table><table>|<td colspan=9><table>|</table>|<thead>|<tbody>";
    let pieces: Vec<_> = PIECES.split('|').collect();
    let mut random = fastrand::Rng::with_seed(17);
    (0..count).map(move |_| {
        let piece =
            |at: usize| random.choice(&pieces).unwrap().replace('#', &(at + 100).to_string());
        "<table>".to_owned() + &(0..40).map(piece).collect::<String>()
    })
}

#[test]
fn no_value_is_lost() {
    for (index, html) in tangled_pages(2000).chain(tangled_statements(3000)).enumerate() {
        let document = parse(&html);
        let options = TableOptions { blank_spans: index % 2 == 0, ..Default::default() };
        let tables = extract::tables(&document, &options).unwrap();
        let header_rows = (index % 3 == 0).then_some(index % 4);
        let (mut records, mut grids, mut markdown) = (Vec::new(), Vec::new(), Vec::new());
        let (budget, mut csv) = (document.budget(), Vec::new());
        let planned = Records::new(tables.top_level(), header_rows, &options.limits).unwrap();
        planned.write_list(&mut records).unwrap();
        extract::write_json(tables.top_level(), None, &mut grids).unwrap();
        for table in tables.all() {
            extract::write_markdown(table, header_rows, &mut markdown).unwrap();
            let tidy = Tidy::new(table, &TidyOptions { header_rows }, &budget).unwrap();
            let flat = tidy.flat(&budget).unwrap();
            extract::write_flat_csv(&flat, Default::default(), &mut csv).unwrap();
            let beside = flat.left_out().map(|it| it.text()).chain(table.caption().map(Into::into));
            beside.for_each(|text| csv.extend(text.bytes()));
        }

        // Parsing drops all but one of the values that share a key.
        let reread = |json: &[u8]| serde_json::from_slice::<Value>(json).unwrap().to_string();
        let markdown = String::from_utf8(markdown).unwrap().replace('\\', "");
        for output in [reread(&records), reread(&grids), markdown, String::from_utf8(csv).unwrap()]
        {
            for table in tables.all() {
                let texts = table.cells().map(|cell| cell.text()).chain(table.caption());
                for word in texts.flat_map(str::lines) {
                    let word = word.trim_end_matches(':');
                    assert!(output.contains(word), "{word} of {html} is not in {output}");
                }
            }
        }
    }
}

#[test]
fn long_keys_on_many_rows_meet_the_limit() {
    let document =
        parse(&format!("<table><th>{}{}", "k".repeat(100_000), "<tr><td>x".repeat(6000)));
    let tables = extract::tables(&document, &Default::default()).unwrap();
    let error = Records::new(tables.top_level(), None, &Limits::default()).err();
    assert_eq!(error.map(|it| it.limit), Some(Limit::RepeatedBytes));
}

#[test]
fn nesting_does_not_overflow_the_stack() {
    let document = parse(&"<table><td>a<td>".repeat(50_000));
    let limits = Limits { table_depth: usize::MAX, ..Limits::default() };
    let options = TableOptions { limits, ..Default::default() };
    let tables = extract::tables(&document, &options).unwrap();
    let mut json = Vec::new();
    let records = Records::new(tables.top_level(), None, &limits).unwrap();
    records.write_each(&mut json).unwrap();
    assert_eq!(json.len(), r#"{"a":}"#.len() * 49_999 + r#"["a"]"#.len() - 2);
}

#[test]
fn a_bold_row_under_th_cells_is_data() {
    assert_records(&[(
        "<th>a<th>b<th>c<tr style=font-weight:700><td>all<td>3<td>4<tr><td>x<td>1<td>2",
        "[{'a':'all','b':'3','c':'4'},{'a':'x','b':'1','c':'2'}]",
    )]);
}

#[test]
fn a_header_without_rows_gives_none() {
    assert_records(&[
        ("<th>a", "[]"),
        ("<th>a<th>b", "[]"),
        ("<tr bgcolor=tan><td>a<td>b<tr><td>", "[]"),
    ]);
}

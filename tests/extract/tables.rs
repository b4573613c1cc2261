use nomhtml::extract::{self, Cell, Table, TableOptions};
use nomhtml::{Limit, Limits};

use super::{parse, tangled_pages};

/// `a,b/c,d` for a grid of two rows.
fn sketch(table: Table<'_>) -> String {
    let rows = table.rows().map(|row| Vec::from_iter(row).join(","));
    Vec::from_iter(rows).join("/")
}

/// Each table as `path=grid`.
fn sketches(html: &str, options: &TableOptions<'_>) -> String {
    let document = parse(html);
    let tables = extract::tables(&document, options).unwrap();
    let sketches = tables.all().map(|it| format!("{}={}", it.path(), sketch(it)));
    Vec::from_iter(sketches).join(" ")
}

#[test]
fn grids_are_as_a_browser_lays_them_out() {
    for (html, expected) in [
        ("<td colspan=99>a<tr><td>b<td colspan=0>c", "1=a,a/b,c"),
        ("<td colspan=2>a<td>b<tr><td>c", "1=a,a,b/c,,"),
        ("<td rowspan=0>a<td>b<tr><tr><td>c<tbody><td>d", "1=a,b/a,/a,c/d,"),
        ("<td>a<td rowspan=3>b<tr><td colspan=2>c<tr><td>d<td>e", "1=a,b,/c,c,/d,b,e"),
        ("<tfoot><td>a<tfoot><td>b<thead><td>c<thead><td>d", "1=c/b/d/a"),
        ("<thead hidden><td>x<tbody><td>a<thead><td>b", "1=b/a"),
        ("<td rowspan=2>a<td hidden>x<tr hidden><td>x<tr><td>b", "1=a,/a,b"),
        ("<tr><tr>", "1="),
        ("<td>a<table><td>b</table>c<table><td>d</table>", "1=a\nc 1.1=b 1.2=d"),
        ("<td>a<table hidden><td>x</table>b", "1=ab"),
        ("<td><table><td>a</table><thead><td><table><td>b</table>", "1=/ 1.1=b 1.2=a"),
        ("<caption><table><td>a</table></caption><td>b", "1=b 2=a"),
        ("<td><pre> a  b\n\n c</pre><td>&nbsp;<br>&nbsp;<td>&nbsp;d", "1=a b\nc,,\u{a0}d"),
        ("<form><tr><td>a<svg><td><text>b</text></td></svg></tr></form>", "1=a\nb"),
    ] {
        let found = sketches(&format!("<table>{html}"), &TableOptions::default());
        assert_eq!(found, expected, "{html}");
    }
}

#[test]
fn spanned_slots_can_be_blank() {
    let options = TableOptions { blank_spans: true, ..Default::default() };
    assert_eq!(sketches("<table><td rowspan=2 colspan=2>a<td>b<tr><td>c", &options), "1=a,,b/,,c");
}

#[test]
fn what_is_hidden_is_counted_once() {
    let document = parse(
        "<div hidden><table><td><table></table></table></div>\
         <table><td hidden><tbody hidden><tr><td><tr><td></table>",
    );
    let hidden = extract::tables(&document, &Default::default()).unwrap().left_out();
    assert_eq!((hidden.tables, hidden.rows, hidden.cells), (1, 2, 1));
}

#[test]
fn each_limit_allows_exactly_what_it_says() {
    let document = parse("<table><td colspan=3>ab<td><table><td><tr><td></table></table>");
    let exact = Limits { table_depth: 2, grid_slots: 6, repeated_bytes: 4, ..Limits::default() };
    for (limits, expected) in [
        (exact, None),
        (Limits { table_depth: 1, ..exact }, Some(Limit::TableDepth)),
        (Limits { grid_slots: 5, ..exact }, Some(Limit::GridSlots)),
        (Limits { repeated_bytes: 3, ..exact }, Some(Limit::RepeatedBytes)),
    ] {
        let result = extract::tables(&document, &TableOptions { limits, ..Default::default() });
        assert_eq!(result.err().map(|error| error.limit), expected);
    }
}

#[test]
fn only_repairs_that_cost_data_are_spills() {
    for (html, count) in [
        ("<table><font><tr><td>a</td></tr>&nbsp;</font><input><br></table>", 0),
        ("<table><tr><td>a", 0),
        ("<table><tr>a</table>", 1),
        ("<table><font><tr><td>a</td>b</table>", 1),
        ("<table><tr><div><b>a</b></div></table>", 1),
        ("<table><tr><td>a</td><table></table><td>b</table>", 2),
        ("<table><tr><td>a</table><tr><td>b<td>99</table>", 1),
    ] {
        assert_eq!(extract::spills(&parse(html)).len(), count, "{html}");
    }
}

#[test]
fn every_cell_and_table_can_be_found_where_it_says_it_is() {
    for html in tangled_pages(2000) {
        let document = parse(&html);
        let tables = extract::tables(&document, &Default::default()).unwrap();
        assert_eq!(tables.all().count(), html.matches("<table>").count(), "{html}");
        for table in tables.all() {
            assert_eq!(tables.get(&table.path()), Some(table), "{html}");
            for cell in table.cells() {
                assert_eq!(table.cell(cell.row(), cell.column()), Some(cell), "{html}");
                assert!(cell.tables().all(|nested| nested.host() == Some(cell)), "{html}");
            }
            assert!(table.cells().is_sorted_by_key(Cell::section), "{html}");
        }
    }
}

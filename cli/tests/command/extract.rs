//! `text`, `links`, `meta`, `tables` and `check`. The rules themselves are tested on the library.

use std::fs;

use serde_json::{Value, json};

use super::{nomhtml, nomhtml_in};

const SAMPLE: &[u8] = include_bytes!("../../../samples/orders.html");

fn json(arguments: &[&str], input: impl AsRef<[u8]>) -> Value {
    serde_json::from_str(&nomhtml(arguments, input).stdout).unwrap()
}

#[test]
fn the_sample_gives_its_inner_tables() {
    assert_eq!(
        nomhtml(&["tables", "--list"], SAMPLE).success(),
        "1        2 x 2   line 7    Customer | Café Müller | Account | 00731\n\
         2        3 x 2   line 11   Order | Lines | A-100 | A-101\n\
         2.1      4 x 4   line 14   Item | Price (€) | Lots | net\n\
         2.1.1    3 x 2   line 18   Lot | Count | 007 | 40\n\
         2.2      3 x 3   line 26   Item | Count | Price (€) | Jalapeños\n"
    );
    assert_eq!(
        nomhtml(&["tables", "--table", "2.2", "--format", "csv"], SAMPLE).success(),
        "Item,Count,Price (€)\nJalapeños,12,\"1,20\"\nJalapeños,-2,\"1,20\"\n"
    );
    let records = json(&["tables", "--table", "2.1", "--format", "records"], SAMPLE);
    let lots = json!([{"Lot": "007", "Count": "40"}, {"Lot": "012", "Count": "15"}]);
    assert_eq!(records[0]["Lots"], lots);
    assert_eq!(records[0]["Price (€) / gross"], "4,82");
}

#[test]
fn a_choice_that_is_ambiguous_or_empty_lists_the_paths() {
    for (arguments, code) in [
        (["tables", "--format", "csv"], 2),
        (["tables", "--table", "3"], 1),
        (["tables", "--select", "#none"], 1),
    ] {
        let run = nomhtml(&arguments, SAMPLE);
        assert_eq!(run.code, code);
        assert!(run.stderr.contains("1, 2, 2.1, 2.1.1, 2.2"), "{run:?}");
    }
}

#[test]
fn markdown_prints_each_chosen_table_once() {
    let arguments = ["tables", "--format", "markdown", "--select", "td table"];
    let markdown = nomhtml(&arguments, SAMPLE).success();
    let headings = markdown.lines().filter_map(|line| line.strip_prefix("## Table "));
    assert_eq!(Vec::from_iter(headings), ["2.1", "2.1.1", "2.2"]);
    assert!(markdown.contains("| 4,82 | (table 2.1.1) |"), "{markdown}");
}

#[test]
fn files_in_a_folder_neither_collide_nor_are_replaced_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let names = ["jan/r.html", "feb/r.html", "feb/r.xls"];
    for name in names {
        let path = folder.path().join("in").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, format!("<table><tr><td>{name}")).unwrap();
    }
    let run = |arguments: &[&str]| nomhtml_in(folder.path(), arguments, "");
    let read = |name| fs::read_to_string(folder.path().join(format!("out/{name}-1.csv"))).unwrap();

    run(&["tables", "--out-dir", "out", "in"]).success();
    assert_eq!(names.map(read), names.map(|name| format!("{name}\n")));

    let refused = run(&["tables", "--out-dir", "out", "--bom", "in"]);
    assert!(refused.code == 2 && refused.stderr.contains("--force"));
    assert_eq!(read(names[0]), "jan/r.html\n");
    run(&["tables", "--out-dir", "out", "--bom", "--force", "in"]).success();
    assert_eq!(read(names[0]), "\u{FEFF}jan/r.html\n");

    let rows = run(&["tables", "--format", "csv", "in/jan"]).success();
    assert_eq!(rows.replace('\\', "/"), "in/jan/r.html,jan/r.html\n");
    let line: Value = serde_json::from_str(&run(&["tables", "in/jan"]).success()).unwrap();
    assert_eq!(line["tables"][0]["grid"], json!([["jan/r.html"]]));

    // A path that climbs must not lead out of the folder.
    let arguments = ["tables", "--out-dir", "o", "r.html", "../feb/r.html"];
    nomhtml_in(&folder.path().join("in/jan"), &arguments, "").success();
    assert!(folder.path().join("in/jan/o/_up/feb/r.html-1.csv").exists());
}

#[test]
fn tables_says_what_is_in_no_grid() {
    let html = "<table><tr><td>a</td>\nlost<tr hidden><td>b</table>";
    let run = nomhtml(&["tables"], html);
    assert_eq!(run.code, 0);
    assert!(run.stderr.contains("line 2: text is moved out"), "{run:?}");
    assert!(run.stderr.contains("left out as hidden: 1 row"), "{run:?}");
    assert_eq!(json(&["tables", "--hidden"], html)[0]["grid"], json!([["a"], ["b"]]));
}

#[test]
fn cells_come_with_their_details() {
    let html = "<table><tr><td>\n<tfoot><tr><th rowspan=9 id=t><a href=x>go</a>";
    let tables = json(&["tables", "--cells", "--base", "http://a.example"], html);
    let expected = json!({
        "row": 1, "col": 0, "rowspan": 1, "colspan": 1, "header": true, "section": "foot",
        "line": 2, "text": "go", "attrs": {"rowspan": "9", "id": "t"},
        "links": [{"url": "http://a.example/x", "text": "go"}],
    });
    assert_eq!(tables[0]["cells"][1], expected);
}

#[test]
fn style_sheets_count_only_with_css() {
    let html = "<style>.old { display: none } i { display: block } td { color: red }</style>\
                <table><tr class=old><td>gone<tr><td>a<i>b</i>";
    assert_eq!(nomhtml(&["text"], html).success(), "gone\nab\n");
    assert_eq!(nomhtml(&["text", "--css"], html).success(), "a b\n");
    assert_eq!(nomhtml(&["text", "--css", "--hidden"], html).success(), "gone\na b\n");
    let table = &json(&["tables", "--css"], html)[0];
    assert_eq!(table["grid"], json!([["a\nb"]]));
    assert_eq!(table["cells"][0]["style"]["color"], "rgb(255, 0, 0)");
}

#[test]
fn a_limit_names_its_flag() {
    let wide = "<td colspan=1000>".repeat(300) + &"<tr>".repeat(300);
    let long = format!("<td colspan=1000 rowspan=0>{}<td>{}", "x".repeat(1000), "<tr>".repeat(999));
    for (html, flag) in [
        ("<table><td>".repeat(257), "--max-table-depth"),
        (format!("<table>{wide}"), "--max-grid-slots"),
        (format!("<table>{long}"), "--max-repeated-bytes"),
    ] {
        let run = nomhtml(&["tables"], html);
        assert_eq!((run.code, &*run.stdout), (2, ""));
        assert!(run.stderr.contains(flag) && !run.stderr.contains("byte 0"), "{run:?}");
    }
}

#[test]
fn links_are_filtered_and_described() {
    let html = "<a href=/a>a</a><a href=//b.example>\n<a href=mailto:c@d.example rel=me>C  c</a>";
    let links = |flags: &str| {
        let arguments = "links --base https://a.example".split(' ');
        nomhtml(&Vec::from_iter(arguments.chain(flags.split_whitespace())), html)
    };
    assert_eq!(links("").success(), "https://a.example/a\nhttps://b.example/\n");
    assert_eq!(links("--host B.example").success(), "https://b.example/\n");
    assert_eq!(links("--all").success().lines().count(), 3);
    assert_eq!(links("--host example").code, 1);
    let link: Value = serde_json::from_str(&links("--scheme mailto: --json").success()).unwrap();
    let url = "mailto:c@d.example";
    let expected = json!({
        "url": url, "href": url, "text": "C c", "rel": "me", "tag": "a", "attribute": "href",
        "line": 2,
    });
    assert_eq!(link, expected);
}

#[test]
fn meta_loses_neither_a_repeated_property_nor_a_broken_block() {
    let html = "<html lang=de><meta charset=latin1><link rel='x Canonical' href=/c>\
        <meta property=og:image content=1><meta name=OG:image content=2>\
        <meta property=og:type content=t><meta property=fb:app_id content=9>\
        <script type=application/ld+json>{\"a\": 1}</script>\
        <script type=application/ld+json>{,}</script>";
    let arguments = ["meta", "--base", "https://a.example"];
    let expected = json!({
        "title": null, "description": null, "language": "de", "encoding": "windows-1252",
        "canonical": "https://a.example/c", "refresh": null,
        "tags": {"og:image": "2", "fb:app_id": "9"},
        "links": [{"rel": "x canonical", "url": "https://a.example/c"}],
        "open_graph": {"og:image": ["1", "2"], "og:type": "t"}, "json_ld": [{"a": 1}, "{,}"],
    });
    assert_eq!(json(&arguments, html), expected);
    assert!(nomhtml(&arguments, html).stderr.contains("block 2"));
}

#[test]
fn meta_keeps_long_numbers_in_json_ld() {
    let numbers = "123456789012345678901234567890,\r\n  0.10000000000000000001,1e400";
    let html = format!("<script type=application/ld+json>\n[{numbers}]\n</script>");
    let printed = nomhtml(&["meta"], &html).success();
    let expected = "[[123456789012345678901234567890,0.10000000000000000001,1e400]]}\n";
    assert!(printed.ends_with(expected), "{printed}");
}

#[test]
fn check_passes_optional_tags_and_gives_depths() {
    let html = "<!doctype html><table><tr><td><table><tr><td></table></table>";
    let report = nomhtml(&["check"], html).success();
    assert!(report.contains(":1:31: note: table 1.1 is at depth 2"), "{report}");
}

#[test]
fn check_finds_each_kind_of_fault() {
    let html = "<!doctype html><p a a>\n</span>\n<table><tr><td><td rowspan=2>\n\
                <tr><td colspan=2><div></td>\nx</table>";
    assert_eq!(nomhtml(&["check", "--json"], html).code, 1);
    let report = json(&["check", "--json"], html);
    let findings = report["findings"].as_array().unwrap().iter();
    let findings = findings.map(|it| (it["code"].as_str().unwrap(), it["line"].as_u64().unwrap()));
    let expected = [
        ("duplicate-attribute", 1),
        ("ignored-end-tag", 2),
        ("overlapping-cells", 4),
        ("unclosed-element", 4),
        ("moved-out-of-table", 5),
    ];
    assert_eq!(Vec::from_iter(findings), expected);
}

#[test]
fn check_stays_short_on_one_long_line() {
    let html = format!("<!doctype html><body>{}", "é\u{1b}</x>".repeat(5000));
    let run = nomhtml(&["check"], html);
    assert_eq!(run.code, 1);
    assert!(run.stdout.lines().count() < 400);
    assert!(run.stdout.lines().all(|line| line.chars().count() < 120));
    assert!(run.stdout.contains("5000 ignored-end-tag") && !run.stdout.contains('\u{1b}'));
}

use std::fs;
use std::io::Write;
use std::path::Path;

use super::{Run, nomhtml_in};

/// From Debian's `fonts-dejavu-core`.
const FONT: &str = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";

fn lacks_font() -> bool {
    let is_missing = !Path::new(FONT).exists();
    if is_missing {
        // `eprintln!` would be captured.
        let _ = writeln!(std::io::stderr(), "SKIPPED: there is no {FONT}");
    }
    is_missing
}

/// Runs `nomhtml layout` with that font alone.
fn layout(arguments: &[&str], page: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("page.html"), page).unwrap();
    nomhtml_in(folder.path(), &[&["layout", "--font", FONT], arguments].concat(), page)
}

#[test]
fn each_match_has_its_box_or_null() {
    if lacks_font() {
        return;
    }
    let page = "<!doctype html><p id=a style='width: 10%'>a<p hidden>";
    let expected = r#"{"tag":"p","id":"a","box":{"x":8.0,"y":16.0,"width":38.4,"height":19.0}}
{"tag":"p","id":null,"box":null}
"#;
    assert_eq!(layout(&["p", "--width", "400"], page).success(), expected);
    assert_eq!(layout(&["table"], page).code, 1);
}

#[test]
fn without_a_selector_it_prints_the_tree() {
    if lacks_font() {
        return;
    }
    let expected = r#"html at 0,0 size 1280x35
  body at 8,8 size 1264x19
    (table) at 8,8 size 4.45x19
      (row group) at 8,8 size 4.45x19
        (row) at 8,8 size 4.45x19
          span#a at 8,8 size 4.45x19
            "i" at 8,8 size 4.45x19
"#;
    let page = "<!doctype html><span id=a style='display: table-cell'>i</span>";
    assert_eq!(layout(&["page.html"], page).success(), expected);
}

#[test]
fn it_draws_the_page() {
    if lacks_font() {
        return;
    }
    let svg = layout(&["--svg", "page.html"], "a &lt;b>").success();
    assert!(svg.starts_with("<svg ") && svg.ends_with(">a &lt;b&gt;</text>\n</svg>\n"), "{svg}");
    assert!(layout(&["--svg", "p"], "").stderr.contains("takes no selector"));
}

#[test]
fn a_bad_font_and_a_deep_or_large_page_are_errors_that_name_the_cause() {
    if lacks_font() {
        return;
    }
    let run = layout(&["--font", "page.html"], "<p>");
    assert_eq!(run.code, 2);
    assert!(run.stderr.contains("page.html: not a TrueType or OpenType font"), "{run:?}");
    let run = layout(&[], &"<div>".repeat(2000));
    assert_eq!(run.code, 2);
    assert!(run.stderr.contains("1024 boxes nested in one another; --max-box-depth"), "{run:?}");
    let run = layout(&["--max-layout-nodes", "100"], &"<p>a".repeat(50));
    assert_eq!(run.code, 2);
    assert!(run.stderr.contains("100 nodes to lay out; --max-layout-nodes"), "{run:?}");
    layout(&["--max-layout-nodes", "110"], &"<p>a".repeat(50)).success();
}

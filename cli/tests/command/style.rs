//! `nomhtml style`.

use std::fs;

use crate::{nomhtml, nomhtml_in};

#[test]
fn a_selector_gives_an_object_for_each_match() {
    let expected = concat!(
        r#"{"tag":"h1","id":"a","display":"block","visibility":"visible","white-space":"normal","#,
        r#""color":"rgb(0, 0, 0)","background-color":"rgba(0, 0, 0, 0)","font-size":"32px","#,
        r#""font-weight":"700","font-style":"normal","text-align":"start"}"#,
        "\n",
    );
    assert_eq!(nomhtml(&["style", "[id]"], "<h1 id=a>").success(), expected);
    assert_eq!(nomhtml(&["style", "p"], "<h1>").code, 1);
    assert_eq!(nomhtml(&["style", "p:bogus"], "<h1>").code, 2);
}

#[test]
fn with_no_selector_it_prints_the_render_tree() {
    let page = "<p id=a bgcolor=red style=color:red>x <b>y</b><i hidden>z</i>";
    let expected = r#"html { display: block }
  body { display: block }
    p#a { display: block; color: rgb(255, 0, 0) }
      "x "
      b { display: inline; font-weight: 700 }
        "y"
"#;
    assert_eq!(nomhtml(&["style"], page).success(), expected);
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("report.xls"), page).unwrap();
    assert_eq!(nomhtml_in(folder.path(), &["style", "report.xls"], "").success(), expected);
    let missing = nomhtml_in(folder.path(), &["style", "missing.html"], page);
    assert_eq!(missing.code, 2);
    assert!(missing.stderr.starts_with("nomhtml: missing.html: "), "{}", missing.stderr);
}

#[test]
fn a_stylesheet_is_read_in_its_own_encoding() {
    let folder = tempfile::tempdir().unwrap();
    let css = ".caf\u{e9} {\r\n display: none }";
    let utf_16 = format!("\u{feff}{css}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let declared = b"@charset \"macintosh\"; .caf\x8e { display: none }".to_vec();
    for bytes in [css.into(), format!("\u{feff}{css}").into_bytes(), utf_16, declared] {
        fs::write(folder.path().join("a.css"), bytes).unwrap();
        let run = nomhtml_in(
            folder.path(),
            &["style", "p", "--stylesheet", "a.css"],
            "<p class=caf&eacute;>",
        );
        assert!(run.success().contains(r#""id":null,"display":"none""#));
    }
    let missing = nomhtml_in(folder.path(), &["style", "--stylesheet", "b.css"], "");
    assert_eq!(missing.code, 2);
    assert!(missing.stderr.starts_with("nomhtml: b.css: "), "{}", missing.stderr);
}

#[test]
fn boxes_adds_the_properties_of_layout() {
    let page = "<p style='margin: 0 1em'>";
    assert!(!nomhtml(&["style", "p"], page).success().contains("margin"));
    let line = nomhtml(&["style", "p", "--boxes"], page).success();
    let object: serde_json::Value = serde_json::from_str(&line).unwrap();
    assert_eq!([&object["display"], &object["margin-left"]], ["block", "16px"]);
}

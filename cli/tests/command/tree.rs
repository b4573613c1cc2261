//! `nomhtml tree`.

use crate::nomhtml;

#[test]
fn the_outline_has_a_node_on_each_line() {
    let page = "<!doctype html><template><b>t</template> <p id='a\"'>x\ny<!--c--><?go now?>";
    let expected = r#"#doctype html
html
  head
    template
      b
        "t"
  body
    p id="a\""
      "x\ny"
      #comment "c"
      #instruction go "now"
"#;
    assert_eq!(nomhtml(&["tree"], page).success(), expected);
}

#[test]
fn the_outline_stops_indenting() {
    let outline = nomhtml(&["tree"], "<div>".repeat(1000)).success();
    assert_eq!(outline.lines().last().unwrap(), " ".repeat(200) + "[1001] div");
}

#[test]
fn formats_fragments_and_scripting() {
    let tree = |arguments: &[&str], page| {
        nomhtml(&[&["tree", "--format"], arguments].concat(), page).success()
    };
    assert_eq!(tree(&["html"], "<p>a"), "<html><head></head><body><p>a</p></body></html>\n");
    assert_eq!(tree(&["test", "--fragment", "tr"], "<td>a"), "| <td>\n|   \"a\"\n");
    assert_eq!(tree(&["test", "--fragment", "svg g"], "<a/>"), "| <svg a>\n");
    let scripted = tree(&["test", "--fragment", "p", "--scripting"], "<noscript><b>");
    assert_eq!(scripted, "| <noscript>\n|   \"<b>\"\n");
}

#[test]
fn a_fragment_s_context_is_an_element_s_name() {
    let in_svg = nomhtml(&["tree", "--format", "html", "--fragment", "svg"], "<a/><g/>");
    assert_eq!(in_svg.success(), "<a></a><g></g>\n");
    for context in ["<tr>", "", "a b", "svg:path"] {
        assert_eq!(nomhtml(&["tree", "--fragment", context], "").code, 2, "{context}");
    }
}

#[test]
fn half_a_million_nested_tables_need_a_higher_limit() {
    let page = "<table><td>".repeat(500_000);
    let refused = nomhtml(&["select", "-c", "table td"], &page);
    assert!(refused.code == 2 && refused.stderr.contains("--max-open-elements"), "{refused:?}");
    let arguments = ["select", "-c", "table td", "--max-open-elements", "2000002"];
    assert_eq!(nomhtml(&arguments, &page).success(), "500000\n");
}

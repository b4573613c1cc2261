//! The list of boxes, and its picture.

use nomhtml::layout::BoxKind;

use crate::lay_out;

fn svg(html: &str) -> String {
    let mut svg = Vec::new();
    lay_out(html).1.write_svg(&mut svg).unwrap();
    String::from_utf8(svg).unwrap()
}

#[test]
fn boxes_come_in_order_with_anonymous_ones_and_text() {
    use BoxKind::*;
    let (_, layout) =
        lay_out("<ol start=7><li>a <b>b</b>  c</ol><i style='display: table-cell'>d</i>");
    let boxes =
        layout.boxes()[2..].iter().map(|it| (it.depth, it.kind, it.element.is_some(), it.text()));
    let expected = [
        (2, Block, true, None),
        (3, Block, true, None),
        (4, Text, false, Some("7. ")),
        (4, Text, false, Some("a ")),
        (4, Inline, true, None),
        (5, Text, false, Some("b")),
        (4, Text, false, Some(" c")),
        (2, Table, false, None),
        (3, RowGroup, false, None),
        (4, Row, false, None),
        (5, Cell, true, None),
        (6, Text, false, Some("d")),
    ];
    assert_eq!(boxes.collect::<Vec<_>>(), expected);
}

#[test]
fn page_text_stays_text() {
    let svg = svg(
        "<p style='font-family: \"&quot;><script>\"'>&lt;/text>&lt;script>&amp;\u{1}\u{ffff}]]>",
    );
    assert!(
        svg.contains(">&lt;/text&gt;&lt;script&gt;&amp;\u{fffd}\u{fffd}]]&gt;</text>"),
        "{svg}"
    );
    assert!(!svg.contains("<script"), "{svg}");
}

#[test]
fn what_is_hidden_is_not_drawn() {
    let svg =
        svg("<p style='visibility: hidden'>secret</p><input type=password value=secret>shown");
    assert!(svg.contains("shown") && !svg.contains("secret"), "{svg}");
}

#[test]
fn each_level_of_tables_has_its_colour() {
    let svg =
        svg("<table><td><table><td><table><td>a</table></table><td><table><td>b</table></table>");
    let tables = svg.lines().filter(|line| line.contains(r#"stroke-width="2""#));
    let colors: Vec<_> = tables.filter_map(|line| line.split("stroke=").nth(1)).collect();
    let [outer, middle, inner, second_middle] = colors[..] else { panic!("{svg}") };
    assert!(outer != middle && middle != inner && inner != outer && middle == second_middle);
}

use serde_json::{Value, json};

use crate::nomhtml;

#[test]
fn rules_are_drawn_under_the_source() {
    let expected = "\
1:1 comment
  <!--库␊--!>
  -----------  comment: tag-open-state, markup-declaration-open-state, comment-start-state, comment-state
         ----    close: comment-end-dash-state, comment-end-state, comment-end-bang-state
            ^  error: incorrectly-closed-comment

";
    let drawn = nomhtml(&["explain", "--encoding", "utf-8"], "<!--库\n--!>").success();
    assert_eq!(drawn, expected);
}

#[test]
fn a_long_token_shows_only_the_rows_where_a_rule_starts() {
    let drawn = nomhtml(&["explain"], format!("{0}&amp;{0}", "a".repeat(10_000))).success();
    assert!(
        drawn.lines().count() < 12 && drawn.contains("named-character-reference-state"),
        "{drawn}"
    );
}

#[test]
fn json_has_the_rules_with_their_spans() {
    let printed = nomhtml(&["explain", "--json"], "x<a b=c b>").success();
    let tokens: Vec<Value> = printed.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!([&tokens[0]["type"], &tokens[1]["source"]], ["text", "<a b=c b>"]);
    let value = json!({
        "rule": "unquoted_value", "start": 6, "end": 7, "depth": 2,
        "states": ["attribute-value-(unquoted)-state"],
    });
    assert_eq!(tokens[1]["rules"][4], value);
    assert_eq!(tokens[1]["errors"], json!([{"code": "duplicate-attribute", "offset": 9}]));
}

//! Live content: the scripts, event handlers and `javascript:` addresses in an answer.

use std::collections::BTreeSet;

use crate::Token;
use crate::dump::{self, Kind};

/// The attributes whose address a browser follows or loads.
const ADDRESSES: &[&str] =
    &["href", "src", "action", "formaction", "data", "xlink:href", "xlink href"];

/// `a script`, `a javascript: address`, and each handler by its name.
pub type Live = BTreeSet<String>;

pub fn in_tokens(tokens: &[Token]) -> Live {
    let mut live = Live::new();
    for token in tokens {
        if let Token::StartTag { name, attrs, .. } = token {
            live.extend(element(name));
            live.extend(attrs.iter().filter_map(|(name, value)| attribute(name, value)));
        }
    }
    live
}

pub fn in_tree(tree: &str) -> Live {
    let live = dump::lines(tree).filter_map(|(_, line)| match Kind::of(line) {
        Kind::Element => element(line[1..line.len() - 1].trim_start_matches("svg ")),
        Kind::Attribute => line.split_once("=\"").and_then(|(name, value)| attribute(name, value)),
        _ => None,
    });
    live.collect()
}

fn element(name: &str) -> Option<String> {
    (name == "script").then(|| "a script".into())
}

fn attribute(name: &str, value: &str) -> Option<String> {
    let event = name.strip_prefix("on").unwrap_or_default();
    if event.len() >= "cut".len() && event.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return Some(format!("the handler {name}"));
    }
    // As the URL Standard reads a scheme.
    let address = value.trim_start_matches(|it| it <= ' ').chars();
    let scheme = address.filter(|it| !matches!(it, '\t' | '\n' | '\r')).take("javascript:".len());
    (ADDRESSES.contains(&name) && String::from_iter(scheme).eq_ignore_ascii_case("javascript:"))
        .then(|| "a javascript: address".into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Case, Implementation, ours};

    #[test]
    fn tokens_and_trees_hold_the_same_live_content() {
        for (input, expected) in [
            ("<a href=' Java&#9;Script:x' title=javascript:y on one>", "a javascript: address"),
            ("<svg><script>", "a script"),
            ("<!--<script>--><b ONERROR>&lt;script>", "the handler onerror"),
        ] {
            let case = Case::new(input);
            assert_eq!(in_tree(&ours::tree(&case).unwrap()), Live::from([expected.into()]));
            assert_eq!(
                in_tokens(&ours::Nomhtml.tokenize(&case).unwrap()),
                Live::from([expected.into()])
            );
        }
    }
}

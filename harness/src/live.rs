//! Live content: the scripts, event handlers and `javascript:` addresses in an answer.

use std::collections::{BTreeMap, BTreeSet};

use crate::Token;
use crate::dump::{self, Kind};

/// The attributes whose address a browser follows or loads.
const ADDRESSES: &[&str] =
    &["href", "src", "action", "formaction", "data", "xlink:href", "xlink href"];

/// How many there are of `a script`, of `a javascript: address`, and of each handler by its name.
pub type Live = BTreeMap<String, usize>;

pub fn in_tokens(tokens: &[Token]) -> Live {
    let tags = tokens.iter().filter_map(|token| match token {
        Token::StartTag { name, attrs, .. } => Some((name, attrs)),
        _ => None,
    });
    let attributes = tags.clone().flat_map(|tag| tag.1).map(|(name, value)| (&**name, &**value));
    count(tags.map(|tag| &**tag.0), attributes)
}

pub fn in_tree(tree: &str) -> Live {
    let lines = || dump::lines(tree).map(|(_, line)| line);
    let elements = lines().filter(|line| matches!(Kind::of(line), Kind::Element));
    let attributes = lines().filter(|line| matches!(Kind::of(line), Kind::Attribute));
    count(
        elements.map(|line| line[1..line.len() - 1].trim_start_matches("svg ")),
        attributes.filter_map(|line| line.split_once("=\"")),
    )
}

/// Equal attributes count once, since a tree repeats those of each formatting element that it reopens.
fn count<'a>(
    elements: impl Iterator<Item = &'a str>,
    attributes: impl Iterator<Item = (&'a str, &'a str)>,
) -> Live {
    let scripts = elements.filter(|&name| name == "script").map(|_| "a script".to_owned());
    let distinct = BTreeSet::from_iter(
        attributes.filter_map(|(name, value)| Some((attribute(name, value)?, value))),
    );
    let mut live = Live::new();
    for kind in scripts.chain(distinct.into_iter().map(|(kind, _)| kind)) {
        *live.entry(kind).or_default() += 1;
    }
    live
}

/// The kinds of which `one` has more than `other`.
pub fn surplus<'a>(one: &'a Live, other: &'a Live) -> impl Iterator<Item = &'a String> {
    one.iter().filter(|&(kind, count)| other.get(kind) < Some(count)).map(|(kind, _)| kind)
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
        for (input, kind, count) in [
            ("<a href=' Java&#9;Script:x' title=javascript:y on one>", "a javascript: address", 1),
            ("<script></script><svg><script>", "a script", 2),
            ("<!--<script>--><b ONERROR>&lt;script>", "the handler onerror", 1),
            ("<p><b oncut=1><i oncut=2><p>reopened", "the handler oncut", 2),
        ] {
            let (case, expected) = (Case::new(input), Live::from([(kind.into(), count)]));
            assert_eq!(in_tree(&ours::tree(&case).unwrap()), expected);
            assert_eq!(in_tokens(&ours::Nomhtml.tokenize(&case).unwrap()), expected);
        }
    }

    #[test]
    fn one_script_does_not_hide_another() {
        let [one, two] = [1, 2].map(|count| Live::from([("a script".into(), count)]));
        assert_eq!(Vec::from_iter(surplus(&two, &one)), ["a script"]);
        assert_eq!(surplus(&one, &two).chain(surplus(&two, &two)).count(), 0);
    }
}

//! Fenced code.

use super::blocks::Blocks;
use super::line::fence;
use crate::dom::{Element, Tag};

/// How highlighters name a language in a class.
const PREFIXES: [&str; 4] = ["language-", "lang-", "highlight-source-", "highlight-"];
/// How much of an element's attributes is searched. A parent's are read for each listing in it.
const MOST_ATTRIBUTES: usize = 16;
const LONGEST_CLASS: usize = 512;

pub(super) fn push(listing: Element<'_>, code: &str, blocks: &mut Blocks) {
    if code.trim().is_empty() {
        return;
    }
    let fence = fence(code, 3);
    let first = [&fence, language(listing).unwrap_or_default()].concat();
    let lines = code.trim_end().split(['\n', '\r']);
    blocks.push_block([&*first].into_iter().chain(lines).chain([&*fence]));
}

/// The language named on the `code` inside, on the listing, or on the two elements around it.
fn language(listing: Element<'_>) -> Option<&str> {
    let code = listing.child_elements().find(|it| it.is(Tag::Code));
    let around = listing.ancestors().take(2).filter_map(|it| it.as_element());
    let is_name = |name: &&str| {
        let is_allowed = |it: char| it.is_ascii_alphanumeric() || "+#-_.".contains(it);
        !name.is_empty() && name.chars().all(is_allowed)
    };
    code.into_iter().chain([listing]).chain(around).find_map(|it| named_by(it).filter(is_name))
}

fn named_by(element: Element<'_>) -> Option<&str> {
    let attributes = element.attributes().take(MOST_ATTRIBUTES);
    attributes.filter(|it| it.value.len() <= LONGEST_CLASS).find_map(|it| match it.name {
        "data-lang" | "data-language" => Some(it.value),
        "class" => in_classes(it.value, element.is(Tag::Pre) || element.is(Tag::Code)),
        _ => None,
    })
}

fn in_classes(classes: &str, is_listing: bool) -> Option<&str> {
    if let Some((_, rest)) = classes.split_once("brush:") {
        return rest.split([' ', ';']).find(|word| !word.is_empty());
    }
    let mut words = classes.split_ascii_whitespace();
    // On an element around the listing, `lang-` is more often the language of the prose.
    let prefixes = || PREFIXES.into_iter().filter(|&it| is_listing || it != "lang-");
    let prefixed = words.clone().find_map(|word| prefixes().find_map(|it| word.strip_prefix(it)));
    prefixed.or_else(|| match (words.next()?, words.next()) {
        ("sourceCode" | "hljs", name) if is_listing => name,
        ("rust", _) if is_listing => Some("rust"),
        _ => None,
    })
}

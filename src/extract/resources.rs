//! The addresses in a page that are not links: what it loads, and where it sends the browser.

use crate::dom::{Element, Namespace, Tag};

/// Calls `found` with the name of each attribute of `element` that holds such an address, and that.
pub(super) fn each<'d>(element: Element<'d>, mut found: impl FnMut(&'d str, &'d str)) {
    use Tag::*;
    let is_image = |kind: &str| kind.eq_ignore_ascii_case("image");
    let names: &[&str] = match (element.namespace(), element.tag()) {
        (Namespace::Svg, Image | Script | Use) => &["href", "xlink:href"],
        (Namespace::Svg | Namespace::MathMl, _) => return,
        (_, Img | Source) => &["src", "srcset"],
        (_, Audio | Embed | Frame | Iframe | Script | Track) => &["src"],
        (_, Input) if element.attribute("type").is_some_and(is_image) => &["src"],
        (_, Video) => &["src", "poster"],
        (_, Object) => &["data"],
        (_, Link) => &["href", "imagesrcset"],
        (_, Body | Table | Td | Th) => &["background"],
        (_, Meta) => {
            return refresh_target(element).into_iter().for_each(|it| found("content", it));
        }
        _ => return,
    };
    for attribute in element.attributes().filter(|it| names.contains(&it.name)) {
        let value = attribute.value.trim_ascii();
        if attribute.name.ends_with("srcset") {
            candidates(value).for_each(|address| found(attribute.name, address));
        } else if !value.is_empty() && !value.starts_with('#') {
            found(attribute.name, attribute.value);
        }
    }
}

/// The addresses in a `srcset`. They may hold commas.
///
/// Spec: `#parsing-a-srcset-attribute`.
pub(super) fn candidates(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|it: char| it == ',' || it.is_ascii_whitespace());
        let address = rest.split_ascii_whitespace().next()?;
        rest = &rest[address.len()..];
        if !address.ends_with(',') {
            let mut in_brackets = false;
            let ends_descriptors = |character| {
                in_brackets = character == '(' || in_brackets && character != ')';
                character == ',' && !in_brackets
            };
            rest = rest.find(ends_descriptors).map_or("", |end| &rest[end..]);
        }
        Some(address.trim_end_matches(','))
    })
}

/// The address, as written, in a `<meta http-equiv=refresh>`.
///
/// Spec: `#shared-declarative-refresh-steps`.
pub(super) fn refresh_target(meta: Element<'_>) -> Option<&str> {
    meta.attribute("http-equiv").filter(|it| it.eq_ignore_ascii_case("refresh"))?;
    let content = meta.attribute("content")?.trim_ascii();
    let rest = content.trim_start_matches(|it: char| it.is_ascii_digit() || it == '.');
    let is_parted = rest.starts_with(|it: char| it == ';' || it == ',' || it.is_ascii_whitespace());
    if rest.len() == content.len() || !is_parted {
        return None;
    }
    let rest = rest.trim_ascii_start();
    let rest = rest.strip_prefix([';', ',']).unwrap_or(rest).trim_ascii_start();
    let named = rest.split_at_checked(3).filter(|(name, _)| name.eq_ignore_ascii_case("url"));
    let value = named.and_then(|(_, rest)| rest.trim_ascii_start().strip_prefix('='));
    let value = value.map_or(rest, str::trim_ascii_start);
    let target = match value.chars().next()? {
        quote @ ('\'' | '"') => value[1..].split(quote).next()?,
        _ => value,
    };
    Some(target).filter(|target| !target.is_empty())
}

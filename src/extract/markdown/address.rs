//! The addresses of links and images, as Markdown spells them.

use std::fmt::Write;

use crate::dom::Element;
use crate::extract::escape::starts_reference;
use crate::extract::resolve::{Address, Resolver};
use crate::extract::resources::candidates;

/// Any other scheme could run a script or start a program.
const SAFE_SCHEMES: [&str; 8] = ["https", "http", "mailto", "tel", "sms", "ftp", "irc", "xmpp"];

/// What goes between the brackets after a link's text; `None` if it is not safe to follow.
pub(super) fn destination(address: &Address, resolver: &Resolver) -> Option<String> {
    let is_safe = match address.scheme() {
        None => matches!(address, Address::Relative(_)),
        Some("file") => resolver.base().is_some_and(|base| base.scheme() == "file"),
        Some(scheme) => SAFE_SCHEMES.contains(&scheme),
    };
    is_safe.then(|| escaped(address.as_str()))
}

fn escaped(address: &str) -> String {
    let is_suspect = |byte: u8| {
        (byte <= b' ')
            | matches!(byte, b'(' | b')' | b'<' | b'>' | b'\\' | b'|' | b'&' | b'`' | 0x7F)
    };
    if !address.bytes().fold(false, |any, byte| any | is_suspect(byte)) {
        return address.to_owned();
    }
    let mut out = String::with_capacity(address.len() + 8);
    for (at, character) in address.char_indices() {
        match character {
            '&' if starts_reference(&address[at + 1..], Default::default()) => {
                out.push_str("&amp;")
            }
            '(' | ')' | '\\' | '|' => out.extend(['\\', character]),
            ..=' ' | '<' | '>' | '`' | '\x7F' => _ = write!(out, "%{:02X}", u32::from(character)),
            _ => out.push(character),
        }
    }
    out
}

/// The address of an image as written. A page that loads images lazily has a placeholder in `src`,
/// or nothing, and the address in another attribute.
pub(super) fn image_source(image: Element<'_>) -> Option<&str> {
    let is_address = |value: &&str| {
        let value = value.trim_ascii();
        !value.is_empty() && !value.get(..5).is_some_and(|it| it.eq_ignore_ascii_case("data:"))
    };
    let single = |name| image.attribute(name).filter(is_address);
    let first = |name| candidates(image.attribute(name)?).find(is_address);
    single("src").or_else(|| single("data-src")).or_else(|| first("srcset"))
}

/// Whether an image is a spacer or a counter of visits.
pub(super) fn is_speck(image: Element<'_>) -> bool {
    ["width", "height"].into_iter().any(|side| matches!(image.attribute(side), Some("0" | "1")))
}

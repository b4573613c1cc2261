//! The addresses of links and images, as Markdown spells them.

use std::fmt::Write;

use crate::dom::Element;
use crate::extract::escape::starts_reference;
use crate::extract::resolve::{Address, Resolver};
use crate::extract::resources::candidates;

/// Any other scheme could run a script or start a program.
const SAFE_SCHEMES: [&str; 8] = ["https", "http", "mailto", "tel", "sms", "ftp", "irc", "xmpp"];

/// Appends what goes between the brackets after a link's text. Returns whether the address is safe to
/// follow; if not, nothing is appended.
pub(super) fn push_destination(written: &str, resolver: &Resolver, out: &mut String) -> bool {
    if let Some(prefix) = resolver.plain_prefix(written) {
        push_escaped(prefix, out);
        out.push_str(written);
        return true;
    }
    let address = resolver.resolve(written);
    let is_safe = match address.scheme() {
        None => matches!(address, Address::Relative(_)),
        Some("file") => resolver.base().is_some_and(|base| base.scheme() == "file"),
        Some(scheme) => SAFE_SCHEMES.contains(&scheme),
    };
    if is_safe {
        push_escaped(address.as_str(), out);
    }
    is_safe
}

fn push_escaped(mut address: &str, out: &mut String) {
    let is_suspect = |byte: u8| {
        matches!(byte, 0..=b' ' | b'&' | b'(' | b')' | b'<' | b'>' | b'\\' | b'`' | b'|' | 0x7F)
    };
    while let Some(at) = address.bytes().position(is_suspect) {
        let (suspect, rest) = (address.as_bytes()[at], &address[at + 1..]);
        out.push_str(&address[..at]);
        match suspect {
            b'&' if starts_reference(rest, Default::default()) => out.push_str("&amp;"),
            b'&' => out.push('&'),
            b'(' | b')' | b'\\' | b'|' => out.extend(['\\', suspect.into()]),
            _ => _ = write!(out, "%{suspect:02X}"),
        }
        address = rest;
    }
    out.push_str(address);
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
    single("data-src").or_else(|| single("src")).or_else(|| first("srcset"))
}

/// Whether an image is a spacer or a counter of visits.
pub(super) fn is_speck(image: Element<'_>) -> bool {
    ["width", "height"].into_iter().any(|side| matches!(image.attribute(side), Some("0" | "1")))
}

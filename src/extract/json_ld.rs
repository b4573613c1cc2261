//! The JSON in a `<script type="application/ld+json">`, as pages really write it.

use std::fmt::Write;

use serde_json::value::RawValue;

/// What pages put around the JSON, from the days of XHTML and of browsers without scripts.
const WRAPPERS: [&str; 6] = ["<![CDATA[", "]]>", "<!--", "-->", ";", "\u{FEFF}"];

/// A `<script type="application/ld+json">`.
///
/// Pages often wrap the JSON in a comment or a CDATA section, end it with `;`, leave a comma before
/// a closing bracket, or break a line inside a string. Its methods read all of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JsonLd<'d> {
    /// The script's text.
    pub source: &'d str,
}

impl JsonLd<'_> {
    /// The block as a JSON value.
    ///
    /// # Errors
    ///
    /// If it is not JSON, as on many a page.
    pub fn parse(self) -> serde_json::Result<serde_json::Value> {
        serde_json::from_str(self.to_raw()?.get())
    }

    /// Why the block cannot be read, if it cannot.
    pub fn error(self) -> Option<serde_json::Error> {
        serde_json::from_str::<&RawValue>(self.source).err().and_then(|_| self.to_raw().err())
    }

    /// The block as JSON text on one line. Unlike [`parse`](Self::parse), it rounds no number.
    ///
    /// # Errors
    ///
    /// If it is not JSON. The error's line and column are those in the [`source`](Self::source).
    pub fn to_raw(self) -> serde_json::Result<Box<RawValue>> {
        match serde_json::from_str::<&RawValue>(self.source) {
            Ok(raw) if memchr::memchr2(b'\r', b'\n', raw.get().as_bytes()).is_none() => {
                Ok(raw.to_owned())
            }
            Ok(raw) => RawValue::from_string(on_one_line(raw.get())),
            Err(error) => RawValue::from_string(mended(self.source)).map_err(|_| error),
        }
    }
}

/// In valid JSON no line ends inside a string.
fn on_one_line(json: &str) -> String {
    let (mut line, mut start) = (String::with_capacity(json.len()), 0);
    for end in memchr::memchr2_iter(b'\r', b'\n', json.as_bytes()).chain([json.len()]) {
        line.push_str(json[start..end].trim_ascii());
        start = end;
    }
    line
}

fn mended(mut rest: &str) -> String {
    let after_wrapper =
        |text: &'_ str| WRAPPERS.iter().find(|it| text.starts_with(**it)).map(|it| it.len());
    let mut json = String::with_capacity(rest.len());
    while let Some(character) = rest.chars().next() {
        if let Some(len) = after_wrapper(rest) {
            rest = &rest[len..];
        } else if let Some(comment) = rest.strip_prefix("//") {
            // On a page with its line breaks taken out, the JSON follows the wrapper.
            rest = comment.trim_ascii_start();
            if after_wrapper(rest).is_none() {
                rest = comment.split_once('\n').map_or("", |(_, after)| after);
            }
        } else if let Some(comment) = rest.strip_prefix("/*") {
            json.push(' ');
            rest = comment.split_once("*/").map_or("", |(_, after)| after);
        } else if character == '"' {
            rest = copy_string(&rest[1..], &mut json);
        } else {
            if matches!(character, ']' | '}') {
                json.truncate(json.trim_ascii_end().len());
                let values =
                    json.strip_suffix(',').filter(|it| !it.trim_ascii_end().ends_with(['[', '{']));
                json.truncate(values.unwrap_or(&json).len());
            }
            json.push(if character.is_ascii_whitespace() { ' ' } else { character });
            rest = &rest[character.len_utf8()..];
        }
    }
    json
}

/// Copies a string, whose opening quote has been read, and returns what follows it.
fn copy_string<'s>(text: &'s str, json: &mut String) -> &'s str {
    json.push('"');
    let mut is_escaped = false;
    for (at, character) in text.char_indices() {
        match character {
            '\n' => json.push_str("\\n"),
            ..' ' => _ = write!(json, "\\u{:04x}", u32::from(character)),
            _ => json.push(character),
        }
        if character == '"' && !is_escaped {
            return &text[at + 1..];
        }
        is_escaped = character == '\\' && !is_escaped;
    }
    ""
}

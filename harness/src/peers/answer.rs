//! Reads the line with which an outside command answers a case.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::Token;
use crate::token::normalize;

/// Half of a surrogate pair, which a Rust string cannot hold, is read as a character from here on.
const STAND_INS: u32 = 0xF_0000;
const SURROGATES: std::ops::RangeInclusive<u32> = 0xD800..=0xDFFF;

/// Why a line is no answer.
pub enum Refusal {
    /// The command said that the case made its parser fail.
    Error(String),
    Nonsense(String),
}

pub fn events(line: &[u8]) -> Result<Vec<Token>, Refusal> {
    read(line, "array of events").or_else(|refusal| {
        // JavaScript and Java may cut a text between the halves of a pair.
        let mut tokens = normalize(read::<Vec<Token>>(
            &with_stand_ins(line).ok_or(refusal)?,
            "array of events",
        )?);
        for token in &mut tokens {
            if let Token::Text { data } = token {
                *data = without_stand_ins(data);
            }
        }
        Ok(tokens)
    })
}

pub fn tree(line: &[u8]) -> Result<String, Refusal> {
    read(line, "string with a tree").or_else(|refusal| {
        Ok(without_stand_ins(&read::<String>(
            &with_stand_ins(line).ok_or(refusal)?,
            "string with a tree",
        )?))
    })
}

pub fn read<T: DeserializeOwned>(line: &[u8], expected: &str) -> Result<T, Refusal> {
    #[derive(Deserialize)]
    struct Error {
        error: String,
    }
    serde_json::from_slice(line).map_err(|why| match serde_json::from_slice(line) {
        Ok(Error { error }) if line.trim_ascii_start().starts_with(b"{") => Refusal::Error(error),
        _ => {
            let start = String::from_utf8_lossy(&line[..line.len().min(60)]);
            Refusal::Nonsense(format!("printed no {expected} ({why}, in {:?})", start.trim_end()))
        }
    })
}

/// The JSON with a stand-in for each lone `\uD800` and its like, if it has any.
fn with_stand_ins(line: &[u8]) -> Option<Vec<u8>> {
    let unit = |text: &str| u32::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let (mut rest, mut out) = (str::from_utf8(line).ok()?, String::new());
    while let Some(at) = rest.find('\\') {
        let (before, escape) = rest.split_at(at);
        out.push_str(before);
        let length = match (unit(escape), escape.get(6..).and_then(unit)) {
            (Some(0xD800..0xDC00), Some(0xDC00..0xE000)) => 12,
            (Some(half), _) if SURROGATES.contains(&half) => {
                out.extend(char::from_u32(STAND_INS + half));
                rest = &escape[6..];
                continue;
            }
            _ => escape.ceil_char_boundary(2),
        };
        out.push_str(&escape[..length]);
        rest = &escape[length..];
    }
    out.push_str(rest);
    (out.as_bytes() != line).then(|| out.into_bytes())
}

/// Joins the halves that have met, and spells out those that are still alone.
fn without_stand_ins(text: &str) -> String {
    let mut units = Vec::new();
    for character in text.chars() {
        match u32::from(character).checked_sub(STAND_INS).filter(|it| SURROGATES.contains(it)) {
            Some(half) => units.push(half as u16),
            None => units.extend(&*character.encode_utf16(&mut [0; 2])),
        }
    }
    let spell = |it: Result<char, std::char::DecodeUtf16Error>| match it {
        Ok(character) => character.to_string(),
        Err(half) => format!("(lone surrogate {:X})", half.unpaired_surrogate()),
    };
    char::decode_utf16(units).map(spell).collect()
}

//! One replayable case: an input, its cuts, and how it is to be read.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::io::Write;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, ensure};
use nomhtml::State;
use nomhtml::encoding::{self, Detection};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::BOM;

/// The version of the stored form.
const FORMAT: u32 = 1;
/// What a finding or `generate` adds to a case. These keys are passed over, so that it replays as it is printed.
const FINDING_KEYS: [&str; 7] =
    ["property", "message", "streams", "cause", "origin", "count", "expected"];

/// An input, its cuts, and how it is to be read.
///
/// It is stored as JSON, in which whatever has its default value is left out:
///
/// ```
/// let case = nomhtml_harness::Case::from_chunks(["a\r", "\n"]);
/// assert_eq!(case.to_json(), r#"{"version":1,"chunks":["a\r","\n"]}"#);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct Case {
    /// The whole document.
    pub input: String,
    /// The byte offsets at which the input is cut, in order. A repeated one makes an empty chunk.
    /// One inside a character counts only where bytes are fed.
    pub cuts: Vec<usize>,
    /// How the input is to be read.
    pub options: Options,
}

/// How an input is to be read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// The state in which the input starts.
    #[serde(with = "StateName", skip_serializing_if = "is_default")]
    pub initial_state: State,
    /// The name of the element whose end tag leaves `initial_state`.
    #[serde(skip_serializing_if = "is_default")]
    pub last_start_tag: Option<String>,
    /// What decides how the text after a start tag is read.
    #[serde(skip_serializing_if = "is_default")]
    pub modes: Modes,
    /// Whether `<noscript>` starts raw text.
    #[serde(skip_serializing_if = "is_default")]
    pub scripting: bool,
    /// Whether references in text are events of their own.
    #[serde(skip_serializing_if = "is_default")]
    pub raw_charrefs: bool,
    /// Whether parse errors are events.
    #[serde(skip_serializing_if = "is_default")]
    pub errors: bool,
    /// Whether events have a line and column.
    #[serde(skip_serializing_if = "is_default")]
    pub positions: bool,
    /// Whether the trees are compared too.
    #[serde(skip_serializing_if = "is_default")]
    pub tree: bool,
    /// Whether a difference counts only if one side has a script, an event handler or a
    /// `javascript:` address that the other lacks.
    #[serde(skip_serializing_if = "is_default")]
    pub live: bool,
    /// The element in which the tree is parsed as a fragment: `td`, `svg desc`, `math mi`.
    #[serde(skip_serializing_if = "is_default")]
    pub fragment: Option<String>,
    /// A limit on the bytes in one token, to be tried besides the default.
    #[serde(skip_serializing_if = "is_default")]
    pub max_token_bytes: Option<usize>,
    /// A limit on the attributes of one tag, to be tried besides the default.
    #[serde(skip_serializing_if = "is_default")]
    pub max_attributes: Option<usize>,
    /// A size for the pieces of a long text, to be tried besides the default.
    #[serde(skip_serializing_if = "is_default")]
    pub text_piece_bytes: Option<usize>,
}

/// What decides how the text after a start tag is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Modes {
    /// The tag's name alone. `<![CDATA[` is always a bogus comment.
    #[default]
    ByName,
    /// Tree construction, as in a browser.
    Browser,
}

impl Case {
    /// `input` in one chunk, with the default options.
    pub fn new(input: impl Into<String>) -> Self {
        Self { input: input.into(), ..Self::default() }
    }

    /// These chunks, with the default options.
    pub fn from_chunks(chunks: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut case = Self::default();
        for chunk in chunks {
            case.input.push_str(chunk.as_ref());
            case.cuts.push(case.input.len());
        }
        case.cuts.pop();
        case
    }

    /// Reads a file of one or more stored cases. A `path` that starts with `{` is the JSON itself.
    pub fn load(path: &Path) -> anyhow::Result<Vec<Self>> {
        let name = path.display().to_string();
        let json = if name.starts_with('{') { name.clone() } else { read_json(path)? };
        let cases = serde_json::Deserializer::from_str(&json).into_iter();
        let cases: Result<Vec<Self>, _> = cases.collect();
        let cases = cases.with_context(|| format!("{name}: not a case"))?;
        ensure!(!cases.is_empty(), "{name}: the file holds no case");
        Ok(cases)
    }

    /// Adds to a file, a line each, those of `cases` that it does not hold yet.
    pub fn save<'a>(cases: impl IntoIterator<Item = &'a Self>, path: &Path) -> anyhow::Result<()> {
        let name = || path.display().to_string();
        let json = if path.is_file() { read_json(path)? } else { String::new() };
        let held: Result<HashSet<Self>, _> =
            serde_json::Deserializer::from_str(&json).into_iter().collect();
        let mut held = held.with_context(|| format!("{}: not a file of cases", name()))?;
        let new = cases.into_iter().filter(|&case| held.insert(case.clone()));
        let mut lines = String::from_iter(new.map(|case| case.to_json() + "\n"));
        if lines.is_empty() {
            return Ok(());
        }
        if !json.is_empty() && !json.ends_with('\n') {
            lines.insert(0, '\n');
        }
        let file = fs::OpenOptions::new().create(true).append(true).open(path);
        file.and_then(|mut file| file.write_all(lines.as_bytes())).with_context(name)
    }

    /// The start of the chunks, quoted and escaped, with a bar at each cut.
    pub fn sketch(&self) -> String {
        const LONGEST: usize = 64;
        let chunks = self.byte_chunks().take(LONGEST).map(|chunk| match str::from_utf8(chunk) {
            Ok(text) => format!("{text:?}"),
            Err(_) => format!("\"{}\"", chunk.escape_ascii()),
        });
        let mut sketch = chunks.collect::<Vec<_>>().join(" | ");
        if let Some((end, _)) = sketch.char_indices().nth(LONGEST) {
            sketch = format!("{}… ({} bytes)", &sketch[..end], self.input.len());
        }
        sketch + &self.options.fragment.as_ref().map_or(String::new(), |it| format!(" in <{it}>"))
    }

    /// The stored form, on one line.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a case holds only strings and numbers")
    }

    /// The input as text, cut between characters. There is always at least one chunk.
    pub fn chunks(&self) -> impl Iterator<Item = &str> {
        let cuts = self.cuts.iter().copied();
        let cuts = cuts.filter(|&cut| self.input.is_char_boundary(cut));
        ranges(cuts, self.input.len()).map(|range| &self.input[range])
    }

    /// The input as UTF-8, cut at every cut.
    pub fn byte_chunks(&self) -> impl Iterator<Item = &[u8]> {
        ranges(self.cuts.iter().copied(), self.input.len())
            .map(|range| &self.input.as_bytes()[range])
    }

    /// The same case with other cuts.
    pub fn with_cuts(&self, cuts: impl IntoIterator<Item = usize>) -> Self {
        Self {
            input: self.input.clone(),
            cuts: cuts.into_iter().collect(),
            options: self.options.clone(),
        }
    }

    /// The same case in one chunk.
    pub fn whole(&self) -> Self {
        self.with_cuts([])
    }

    /// The same case, cut after every `size` bytes.
    pub fn cut_every(&self, size: usize) -> Self {
        self.with_cuts((size..self.input.len()).step_by(size))
    }

    /// The same case with `range` of the input replaced. The cuts move with their text.
    pub fn splice(&self, range: Range<usize>, replacement: &str) -> Self {
        let new_end = range.start + replacement.len();
        let mut case = self.with_cuts(self.cuts.iter().map(|&cut| {
            if cut < range.end { cut.min(new_end) } else { cut - range.end + new_end }
        }));
        case.input.replace_range(range, replacement);
        case
    }
}

/// The text of a file of JSON, which an editor may have given a byte order mark.
pub(crate) fn read_json(path: &Path) -> anyhow::Result<String> {
    let bytes = fs::read(path).with_context(|| path.display().to_string())?;
    Ok(encoding::decode(&bytes, utf8()).text.trim_start_matches(BOM).into())
}

/// Reads bytes as UTF-8, unless they start with another byte order mark.
pub(crate) fn utf8() -> Detection {
    Detection { label: encoding::for_label("utf-8").ok(), guess: false, ..Detection::default() }
}

/// The pieces into which `cuts` divide `0..length`.
pub(crate) fn ranges(
    cuts: impl Iterator<Item = usize>,
    length: usize,
) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    cuts.chain([length]).map(move |end| std::mem::replace(&mut start, end)..end)
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "State", rename_all = "kebab-case")]
enum StateName {
    Data,
    Rcdata,
    Rawtext,
    ScriptData,
    Plaintext,
    Cdata,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: Option<u32>,
    chunks: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    cuts_inside_characters: Vec<usize>,
    #[serde(flatten)]
    options: Options,
    #[serde(flatten, skip_serializing)]
    others: BTreeMap<String, IgnoredAny>,
}

impl From<Case> for Stored {
    fn from(case: Case) -> Self {
        let cuts = case.cuts.iter().copied();
        Self {
            version: Some(FORMAT),
            chunks: case.chunks().map(str::to_owned).collect(),
            cuts_inside_characters: cuts.filter(|&cut| !case.input.is_char_boundary(cut)).collect(),
            options: case.options,
            others: BTreeMap::new(),
        }
    }
}

impl TryFrom<Stored> for Case {
    type Error = String;

    fn try_from(stored: Stored) -> Result<Self, String> {
        if let Some(version) = stored.version.filter(|&version| version != FORMAT) {
            return Err(format!(
                "the case has version {version}, and this program reads version {FORMAT}"
            ));
        }
        if let Some(key) = stored.others.keys().find(|key| !FINDING_KEYS.contains(&key.as_str())) {
            return Err(format!("a case has no key `{key}`"));
        }
        let mut case = Self::from_chunks(&stored.chunks);
        case.options = stored.options;
        case.cuts.extend(stored.cuts_inside_characters);
        case.cuts.sort_unstable();
        match case.cuts.last() {
            Some(&cut) if cut > case.input.len() => {
                Err(format!("the cut at byte {cut} is past the end of the input"))
            }
            _ => Ok(case),
        }
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_case_survives_being_stored() {
        let mut case = Case::new("aé\r\n").with_cuts([0, 2, 4, 4]);
        case.options.initial_state = State::ScriptData;
        case.options.modes = Modes::Browser;
        assert_eq!(case.chunks().collect::<Vec<_>>(), ["", "aé\r", "", "\n"]);
        assert_eq!(case.byte_chunks().nth(1), Some(&b"a\xC3"[..]));
        assert_eq!(serde_json::from_str::<Case>(&case.to_json()).unwrap(), case);
    }

    #[test]
    fn another_version_a_stray_cut_or_a_mistyped_key_is_refused() {
        let refusal = |json| serde_json::from_str::<Case>(json).unwrap_err().to_string();
        assert!(refusal(r#"{"version":2,"chunks":[]}"#).contains("version 2"));
        assert!(refusal(r#"{"chunks":["a"],"cuts_inside_characters":[9]}"#).contains("byte 9"));
        assert!(refusal(r#"{"chunks":["a"],"mode":"browser"}"#).contains("`mode`"));
    }

    #[test]
    fn cuts_move_with_their_text() {
        let case = Case::from_chunks(["ab", "cd", "ef"]).splice(1..3, "");
        assert_eq!(case, Case::from_chunks(["a", "d", "ef"]));
    }
}

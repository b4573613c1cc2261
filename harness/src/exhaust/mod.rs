//! Complete checks: every short continuation from every state of the standard's tokenizer, every
//! element in every insertion mode, and every way of declaring an encoding.
//!
//! The cases here are a test set in the manner of Chow's W-method: a way into each state, then
//! every short string, then each of the suffixes that tell the states apart. [`premises`] checks
//! what the method takes for granted.

pub mod encodings;
pub mod premises;
pub mod repairs;
mod states;
mod strings;
pub mod trees;
pub mod xhtml;

use crate::Case;
use crate::generate::{self, named_references};
pub use states::{Entry, entries};
use strings::continuations;
pub use strings::{CLASSES, SUFFIXES};

/// What the tokenizer reads several characters at a time: what leads up to it, the word, and an end.
#[rustfmt::skip]
const KEYWORDS: &[[&str; 3]] = &[
    ["<!", "doctype", " d>"], ["<!doctype d ", "public", " 'p'>"], ["<!doctype d ", "system", " 's'>"],
    ["<svg><!", "[CDATA[", "<t>]]>"], ["<?", "xml", " d>"], ["<?", "xml-stylesheet", " d>"],
    ["<script>", "</script", "><t>"], ["<script><!--", "<script", "></script><t>"],
    ["<script><!--<script>", "</script", "></script><t>"], ["<title>", "</title", "><t>"], ["&", "#x", "41;"],
];

/// From one entry: every ASCII character, and every string of up to `depth` characters of the
/// [`CLASSES`], each with every suffix. Each item is one input, cut in one or more ways.
pub fn from_entry(entry: Entry, depth: u32) -> impl Iterator<Item = Vec<Case>> + Send {
    let ascii = ('\0'..='\x7F').filter(move |it| depth > 0 && !CLASSES.contains(it));
    continuations(depth).chain(ascii.map(String::from)).flat_map(move |continuation| {
        let completion = Some(entry.completion).filter(|it| !it.is_empty());
        let suffixes = completion.into_iter().chain(SUFFIXES.iter().copied()).enumerate();
        suffixes.flat_map(move |(index, suffix)| {
            let case = entry.case(&[&continuation, suffix].concat());
            // The proof needs each input whole and with its errors. The other readings check the
            // machinery, on which the suffix hardly bears.
            let is_varied = index < 3 && continuation.chars().all(|it| CLASSES.contains(&it));
            let readings =
                cuttings(case, entry.prefix.len(), is_varied.then_some(continuation.len()));
            readings.into_iter().skip(usize::from(!is_varied))
        })
    })
}

/// Every keyword, in each case: whole, and with each of its characters replaced by each class.
pub fn keywords() -> impl Iterator<Item = Vec<Case>> + Send {
    KEYWORDS.iter().flat_map(|&[before, word, after]| {
        let spellings = [word.to_owned(), word.to_ascii_uppercase(), word.to_ascii_lowercase()];
        let misspellings = (0..word.len()).flat_map(move |at| {
            CLASSES.iter().map(move |it| format!("{}{it}{}", &word[..at], &word[at + 1..]))
        });
        spellings.into_iter().chain(misspellings).flat_map(move |word| {
            let mut case = Case::new([before, &word, after].concat());
            if before.starts_with("<svg>") {
                case.options.modes = crate::Modes::Browser;
            }
            cuttings(case, before.len(), Some(word.len()))
        })
    })
}

/// Every named reference, and every numeric one that is near a change of meaning, in text and in
/// an attribute.
pub fn references() -> impl Iterator<Item = Vec<Case>> + Send {
    let planes = (1..=0x11).map(|plane| plane * 0x1_0000 - 3..plane * 0x1_0000 + 1);
    let ranges = [0..0x101, 0xD7FF..0xD801, 0xDFFF..0xE001, 0xFDCF..0xFDF1];
    let numbers = ranges.into_iter().chain(planes).flatten();
    let numeric = numbers.flat_map(|it: u32| [format!("#{it};"), format!("#x{it:X}")]);
    let named = named_references().iter().map(|&name| name.to_owned());
    named.chain(numeric).flat_map(|name| {
        let suffix = format!(" <t a='&{name}=' b=&{name}>&{}", &name[..name.len() - 1]);
        cuttings(Case::new(["&", &name, &suffix].concat()), 1, Some(name.len()))
    })
}

/// Every kind of token, long enough and cut often enough for quadratic work to stand out.
pub fn long_tokens() -> impl Iterator<Item = Vec<Case>> + Send {
    generate::long_runs(48 << 10).map(|input| vec![Case::new(input).cut_every(64)])
}

/// Awkward characters at every offset around the ends of the scanner's block, its look-ahead and
/// its window, in each kind of run.
pub fn edges() -> impl Iterator<Item = Vec<Case>> + Send {
    const RUNS: [[&str; 2]; 4] =
        [["<i>", "<p>"], ["<i><a b=\"", "\">"], ["<i><a", ">"], ["<i><!--", "-->"]];
    const AWKWARD: [&str; 4] = ["\u{80}\r\n", "\u{ffff}&lt;", "&amp;A", "\0<b>"];
    let offsets = [64, 4096, 8192].into_iter().flat_map(|edge| edge - 6..edge + 4);
    offsets.flat_map(|offset| {
        RUNS.into_iter().flat_map(move |[opening, closing]| {
            AWKWARD.map(|awkward| {
                let mut case = Case::new(format!("{opening:x<offset$}{awkward}x{closing}"));
                case.options.errors = true;
                vec![case]
            })
        })
    })
}

/// A case with errors and positions off and on. Each is whole and, if a `length` is given, also cut
/// once at each place in that many bytes from `start`.
fn cuttings(case: Case, start: usize, length: Option<usize>) -> [Vec<Case>; 2] {
    [false, true].map(|reports| {
        let mut whole = case.clone();
        (whole.options.errors, whole.options.positions) = (reports, reports);
        let places = length.into_iter().flat_map(|length| start..=start + length);
        let places = places.filter(|&at| whole.input.is_char_boundary(at));
        let mut cases = Vec::from_iter(places.map(|at| whole.with_cuts([at])));
        cases.push(whole);
        cases
    })
}

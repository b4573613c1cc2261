//! A bounded proof: every short continuation from every state of the standard's tokenizer.

mod states;

use nomhtml::State;

use crate::generate::{self, named_references};
use crate::{Case, Options};
pub use states::{Entry, entries};

/// One character of each class that some state tells apart.
#[rustfmt::skip]
pub const CLASSES: &[char] = &[
    '\t', '\n', '\x0C', '\r', ' ', '\0', '!', '"', '#', '&', '\'', '-', '/', ';', '<', '=', '>', '?',
    ']', '_', '`', '1', 'a', 'F', 'x', 'S', '\x01', 'é', '\u{ffff}',
];

/// The end of the input, and three endings after which no two states have given the same events.
fn suffixes(initial_state: State) -> &'static [&'static str] {
    match initial_state {
        // The three levels of escape are left by the first, second and third end tag.
        State::ScriptData => &[
            "",
            "></script><script></script>a</script>",
            "-><script></script>a</script>",
            "-<script></script>a</script>",
        ],
        State::Rcdata | State::Rawtext | State::Plaintext => &["", ">&lt;</s>", "b=c></s>"],
        State::Cdata => &["", ">&lt;", "]>&lt;]]>"],
        State::Data => &["", ">a\"b'>-->", "->a'b\">-->", "1 b=c'd\"e>-->"],
    }
}

/// Every continuation of up to `depth` characters from one entry, with every suffix. Each item is
/// one input: cut once at each place in and around the continuation, and whole.
pub fn from_entry(entry: Entry, depth: u32) -> impl Iterator<Item = Vec<Case>> + Send {
    let last_start_tag = match entry.initial_state {
        State::ScriptData => Some("script".into()),
        State::Rcdata | State::Rawtext | State::Plaintext => Some("s".into()),
        State::Data | State::Cdata => None,
    };
    let options =
        Options { initial_state: entry.initial_state, last_start_tag, ..Options::default() };
    continuations(depth).flat_map(move |continuation| {
        let completion = Some(entry.completion).filter(|it| !it.is_empty());
        let suffixes = suffixes(entry.initial_state).iter().copied();
        let options = options.clone();
        suffixes
            .chain(completion)
            .flat_map(move |suffix| cuttings([entry.prefix, &continuation, suffix], &options))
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
        cuttings(["&", &name, &suffix], &Options::default())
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

/// The input with errors and positions off and on, each cut at every place in its middle part.
fn cuttings([prefix, middle, suffix]: [&str; 3], options: &Options) -> [Vec<Case>; 2] {
    [false, true].map(|reports| {
        let mut whole = Case::new([prefix, middle, suffix].concat());
        whole.options = Options { errors: reports, positions: reports, ..options.clone() };
        let places = middle.char_indices().map(|(at, _)| at).chain([middle.len()]);
        let mut cases = Vec::with_capacity(middle.len() + 2);
        cases.extend(places.map(|at| whole.with_cuts([prefix.len() + at])));
        cases.push(whole);
        cases
    })
}

fn continuations(depth: u32) -> impl Iterator<Item = String> {
    let base = CLASSES.len();
    (0..=depth).flat_map(move |length| {
        (0..base.pow(length)).map(move |number| {
            String::from_iter((0..length).map(|place| CLASSES[number / base.pow(place) % base]))
        })
    })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_state_has_an_entry() {
        let states: HashSet<_> = entries().map(|entry| entry.state).collect();
        assert_eq!(states.len(), 85);
    }

    #[test]
    fn continuations_are_all_there_once() {
        let all: HashSet<_> = continuations(2).collect();
        assert_eq!(all.len(), 1 + CLASSES.len() + CLASSES.len().pow(2));
    }
}

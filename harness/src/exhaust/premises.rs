//! Checks what makes a finite set of cases a proof: that the suffixes tell the states apart, and
//! that one character can stand for its class.

use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};

use nomhtml::Event;
use rayon::prelude::*;

use super::states::{Entry, entries};
use super::strings::continuations;
use crate::difference::Difference;
use crate::finding::Finding;
use crate::{Case, Token, ours};

/// The characters that the suffixes hold, and the ways in do not.
const MARKS: [char; 4] = ['7', '8', '9', '\n'];
/// Ends of keywords, which no short string over the classes would stumble on.
const ENDS: &[&str] = &["script>", "/script>", "s>", "/s>", "lt;", "in;", "--"];

/// How well a set of suffixes tells the entries apart.
#[derive(Clone, Debug)]
pub struct Separation {
    /// How many pairs of entries some suffix tells apart.
    pub separated: usize,
    /// The pairs that neither the suffixes nor a search for a better one tell apart.
    pub alike: Vec<[Entry; 2]>,
    /// The pairs that the suffixes miss, each with a string that tells it apart. There must be none.
    pub missed: Vec<([Entry; 2], String)>,
}

/// Compares every two entries. Where `suffixes` show no difference, each is tried again after
/// every string of up to two characters, and after the end of each keyword.
pub fn separation(suffixes: &[&str]) -> Separation {
    let entries = Vec::from_iter(entries());
    let futures = futures(&entries, suffixes);
    let pairs = (0..entries.len()).flat_map(|one| (0..one).map(move |other| [other, one]));
    let (close, separated): (Vec<_>, Vec<_>) = pairs.partition(|&[a, b]| futures[a] == futures[b]);
    let mut separation =
        Separation { separated: separated.len(), alike: Vec::new(), missed: Vec::new() };
    let search = |pair: [usize; 2]| {
        let pair = pair.map(|index| entries[index]);
        let ends = ENDS.iter().copied().chain(pair.map(|it| it.completion));
        let mut strings = (continuations(2).chain(ends.map(String::from)))
            .flat_map(|start| suffixes.iter().map(move |suffix| start.clone() + suffix));
        (pair, strings.find(|it| future(&pair[0], "", it) != future(&pair[1], "", it)))
    };
    for (pair, string) in close.into_par_iter().map(search).collect::<Vec<_>>() {
        match string {
            Some(string) => separation.missed.push((pair, string)),
            None => separation.alike.push(pair),
        }
    }
    separation
}

fn futures(entries: &[Entry], suffixes: &[&str]) -> Vec<Vec<String>> {
    let of = |entry| suffixes.iter().map(|suffix| future(entry, "", suffix)).collect();
    entries.iter().map(of).collect()
}

/// What `suffix` leads to after an entry and `middle`, less all that only repeats those: the errors
/// from there on, the kinds and flags of the tokens, and the fields that the marks end up in.
fn future(entry: &Entry, middle: &str, suffix: &str) -> String {
    let case = with_errors(entry.case(&[middle, suffix].concat()));
    let start = (case.input.len() - suffix.len()) as u64;
    let marks = |text: &str| String::from_iter(text.matches(MARKS));
    let mut seen = String::new();
    let mut each = |event: &Event<'_>| {
        let _ = match (event, Token::from(event)) {
            (Event::Error(error), _) if error.offset < start => Ok(()),
            (Event::Error(error), _) => write!(seen, "!{} {};", error.code, error.offset - start),
            (_, Token::Text { data }) => write!(seen, "{}", marks(&data)),
            (_, Token::StartTag { name, attrs, self_closing }) => {
                let attrs = attrs.iter().map(|(name, value)| [marks(name), marks(value)]);
                let attrs = Vec::from_iter(attrs.filter(|it| !it.concat().is_empty()));
                write!(seen, "<{} {attrs:?} {self_closing}>", marks(&name))
            }
            (_, Token::Doctype { name, public_id, system_id, force_quirks }) => {
                let parts = [name, public_id, system_id].map(|it| marks(&it.unwrap_or_default()));
                write!(seen, "<doctype {parts:?} {force_quirks}>")
            }
            (_, Token::Pi { target, data }) => {
                write!(seen, "<?{} {} {}>", marks(&target), marks(&data), data.contains('?'))
            }
            (_, other) => write!(seen, "<{} {}>", other.kind(), marks(&other.to_string())),
        };
    };
    let _ = ours::engine(&case.options, ours::config(&case.options)).whole(&case.input, &mut each);
    // That line feed was already there.
    if entry.prefix.ends_with('\r') { seen.replacen('\n', "", 1) } else { seen }
}

fn with_errors(mut case: Case) -> Case {
    case.options.errors = true;
    case
}

/// The character that stands for one beyond ASCII. The standard tells apart only the controls and
/// the noncharacters among those, and only to report them.
fn class(character: char) -> char {
    match u32::from(character) {
        0x80..=0x9F => '\u{80}',
        0xFDD0..=0xFDEF => '\u{ffff}',
        code if code & 0xFFFE == 0xFFFE => '\u{ffff}',
        _ => 'é',
    }
}

/// The scalars beyond ASCII: all, or those near a change of class or of length and one in 1,009.
pub fn scalars(all: bool) -> Vec<char> {
    let is_telling = |&it: &char| {
        let code = u32::from(it);
        code < 0x180
            || code % 1009 == 0
            || [0x800, 0xD800, 0xE000, 0xFDD0, 0xFDF0, 0xFEFF, 0x2028, 0x212A]
                .iter()
                .any(|&edge| code.abs_diff(edge) < 3)
            || (code + 3) & 0xFFFF < 5
    };
    ('\u{80}'..=char::MAX).filter(|it| all || is_telling(it)).collect()
}

/// Checks that after every entry, each of `scalars` gives the events that its class gives, with
/// itself in that character's place. What follows it are enough of `suffixes` to identify the state.
/// Returns the number of inputs read.
pub fn classes(scalars: &[char], suffixes: &[&str]) -> Result<u64, Box<Finding>> {
    let entries = Vec::from_iter(entries());
    let futures = futures(&entries, suffixes);
    let check = |entry: &Entry| {
        let reached = Vec::from_iter(suffixes.iter().map(|suffix| future(entry, "é", suffix)));
        let mut read = 0;
        for index in identifying(&reached, &futures) {
            read += same_as_class(entry, scalars, suffixes[index])?;
        }
        Ok(read)
    };
    entries.par_iter().map(check).sum()
}

/// The indices of few suffixes that tell the state with the futures `reached` from every other.
fn identifying(reached: &[String], others: &[Vec<String>]) -> Vec<usize> {
    let mut others = Vec::from_iter(others.iter().filter(|&other| other != reached));
    let mut chosen = Vec::new();
    while !others.is_empty() {
        let left_over =
            |&index: &usize| others.iter().filter(|it| it[index] == reached[index]).count();
        let Some(best) = (0..reached.len()).min_by_key(left_over) else { break };
        others.retain(|it| it[best] == reached[best]);
        chosen.push(best);
    }
    chosen
}

fn same_as_class(entry: &Entry, scalars: &[char], suffix: &str) -> Result<u64, Box<Finding>> {
    let options = with_errors(entry.case("")).options;
    let mut engine = ours::engine(&options, ours::config(&options));
    let mut input = String::new();
    let mut digest = |character: char| {
        input.clear();
        input.extend([entry.prefix, character.encode_utf8(&mut [0; 4]), suffix]);
        let mut hasher = DefaultHasher::new();
        engine.reset();
        let outcome =
            engine.whole(&input, &mut |event| hash_but_for(character, event, &mut hasher));
        (hasher.finish(), outcome)
    };
    let expected = ['é', '\u{80}', '\u{ffff}'].map(|class| (class, digest(class)));
    // A byte order mark at the very start is a class of its own.
    let is_mark = |character| character == '\u{feff}' && entry.prefix.is_empty();
    let Some(&odd) =
        scalars.iter().find(|&&it| !is_mark(it) && !expected.contains(&(class(it), digest(it))))
    else {
        return Ok(scalars.len() as u64);
    };
    let message =
        format!("a character does not behave as its class: {odd:?} is not like {:?}", class(odd));
    let case = with_errors(entry.case(&format!("{odd}{suffix}")));
    Err(Box::new(Finding::new(
        case,
        Difference::new("classes", message),
        format!("the {} state", entry.state),
    )))
}

/// Hashes an event, leaving out the last `character` of each string.
fn hash_but_for(character: char, event: &Event<'_>, hasher: &mut DefaultHasher) {
    std::mem::discriminant(event).hash(hasher);
    let mut add = |text: &str| {
        let (before, after) = text.rsplit_once(character).unzip();
        (before.unwrap_or(text), after).hash(hasher);
    };
    match event {
        Event::StartTag(tag) => {
            add(&tag.name);
            add(if tag.self_closing { "/" } else { "" });
            for attribute in tag.attributes.iter() {
                add(attribute.name);
                add(attribute.value.unwrap_or_default());
            }
        }
        Event::EndTag(tag) => add(&tag.name),
        Event::Text(text) => add(&text.data),
        Event::CharRef(reference) => add(&reference.data),
        Event::Comment(comment) => add(&comment.data),
        Event::Instruction(it) => [&it.target, &it.data].into_iter().for_each(|it| add(it)),
        Event::Doctype(it) => {
            add(if it.force_quirks { "quirks" } else { "" });
            for part in [&it.name, &it.public_id, &it.system_id] {
                add(part.as_deref().unwrap_or(">"));
            }
        }
        Event::Error(error) => add(error.code.as_str()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exhaust::SUFFIXES;

    #[test]
    fn the_suffixes_tell_apart_all_states_that_differ() {
        let Separation { missed, alike, .. } = separation(SUFFIXES);
        let names = |pair: &[Entry; 2]| pair.map(|it| it.prefix);
        assert_eq!(Vec::from_iter(missed.iter().map(|(pair, string)| (names(pair), string))), []);
        assert_eq!(Vec::from_iter(alike.iter().map(names)), [[""; 2]; 0]);
    }

    #[test]
    fn too_few_suffixes_are_noticed() {
        assert!(!separation(&SUFFIXES[..3]).missed.is_empty());
    }

    #[test]
    fn characters_behave_as_their_classes_and_one_in_the_wrong_class_is_noticed() {
        assert!(classes(&['\u{81}', 'ÿ', '\u{feff}', '\u{fdd0}', '😀'], SUFFIXES).unwrap() > 400);
        let finding = classes(&['<'], SUFFIXES).unwrap_err();
        assert_eq!(finding.difference.property, "classes");
    }
}

//! The steps that put the plainest thing of its kind in place of another.

use std::ops::Range;

use nomhtml::Event;

use super::{Shrinker, Step};
use crate::reference::Html5ever;
use crate::{Case, Token, elements, guard, ours};

/// A longer input has its characters replaced only all at once.
const LONG: usize = 256;

/// One reference of each kind, the plainest first.
#[rustfmt::skip]
const REFERENCES: &[&str] = &[
    "&lt", "&lt;", "&amp", "&not", "&pi;", "&nGt;", "&Afr;", "&#9", "&#9;", "&#x9", "&#0", "&#1", "&#13", "&#65", "&#128",
    "&#129", "&#233", "&#x80", "&#xD800", "&#xFFFE", "&#x1F600", "&#x110000",
];

/// Ways to write much the same thing: each, and the plainer one.
#[rustfmt::skip]
const SYNTAX: &[(&str, &str)] = &[
    ("<?", "<!"), ("</", "<!"), ("</", "<"), ("'", "\""), ("\"", ""), ("system", "public"),
    ("<math", "<svg"), ("<math><mi>", "<svg><desc>"), ("<textarea", "<title"), ("<title", "<xmp"),
    ("<style", "<xmp"), ("<script", "<xmp"), ("<plaintext", "<xmp"),
];

impl Shrinker<'_> {
    fn replace(&mut self, range: Range<usize>, plainer: &str) -> bool {
        self.attempt(self.best.splice(range, plainer), Step::Substitution)
    }

    fn replace_each(&mut self, ranges: &[Range<usize>], plainer: &str) -> bool {
        let ranges = ranges.iter().rev();
        let candidate = ranges.fold(self.best.clone(), |case, it| case.splice(it.clone(), plainer));
        self.attempt(candidate, Step::Substitution)
    }

    /// Replaces a word everywhere, as a start tag and its end tag must change together, or else in
    /// one place.
    pub(super) fn replace_words(&mut self) {
        if self.best.input.len() > LONG {
            return;
        }
        let mut index = 0;
        loop {
            let input = self.best.input.clone();
            let words = words(&input);
            let Some(range) = words.get(index) else { return };
            index += 1;
            let (before, word) = (&input[..range.start], &input[range.clone()]);
            if before.ends_with('&') || before.ends_with("&#") {
                self.replace_reference(before.rfind('&').unwrap_or(0)..range.end);
                continue;
            }
            let is_same = |it: &&Range<usize>| input[(*it).clone()].eq_ignore_ascii_case(word);
            let all = Vec::from_iter(words.iter().filter(is_same).cloned());
            let lower_case = word.to_ascii_lowercase();
            let mut plainer = vec!["a"];
            if before.ends_with('<') || before.ends_with("</") {
                plainer.extend(["b", "x", "p", "div", "br"]);
                plainer.extend(elements::representative(word));
            }
            plainer.push(&lower_case);
            let _ = (plainer.into_iter().take_while(|it| *it != word))
                .any(|it| self.replace_each(&all, it) || self.replace(range.clone(), it));
        }
    }

    fn replace_reference(&mut self, mut range: Range<usize>) {
        range.end += usize::from(self.best.input[range.end..].starts_with(';'));
        let written = self.best.input[range.clone()].to_owned();
        let tokens = Html5ever::default().tokens(&Case::new(&written));
        if let [Token::Text { data }] = &tokens[..]
            && *data != written
            && self.replace(range.clone(), data)
        {
            return;
        }
        // A cut inside a reference must stay inside it, wherever that is in the plainer one.
        let cut = self.best.cuts.iter().position(|&it| range.start < it && it < range.end);
        for plainer in REFERENCES.iter().take_while(|it| **it != written) {
            let mut candidate = self.best.splice(range.clone(), plainer);
            for place in 1..cut.map_or(2, |_| plainer.len()) {
                if let Some(cut) = cut {
                    candidate.cuts[cut] = range.start + place;
                }
                if candidate.cuts.is_sorted() && self.attempt(candidate.clone(), Step::Substitution)
                {
                    return;
                }
            }
        }
    }

    pub(super) fn replace_syntax(&mut self) {
        for (syntax, plainer) in SYNTAX {
            let places = self.best.input.match_indices(syntax).map(|(at, it)| at..at + it.len());
            let places = Vec::from_iter(places.take(LONG));
            let _ = self.replace_each(&places, plainer)
                || places.into_iter().take(4).any(|range| self.replace(range, plainer));
        }
    }

    /// Names that need only differ from each other cannot be made plain one at a time.
    pub(super) fn rename_attributes(&mut self) {
        let (Case { input, options, .. }, mut renamings) = (&self.best, Vec::new());
        let mut each = |event: &Event<'_>| {
            if let Event::StartTag(tag) = event {
                let spans = tag.attributes.iter().map(|it| it.name_span.range());
                renamings.extend(spans.zip('a'..='z'));
            }
        };
        // It may be our own tokenizer that panics on the case.
        let _ =
            guard::catch(|| ours::engine(options, ours::config(options)).whole(input, &mut each));
        let rename =
            |case: Case, (span, name): (Range<usize>, char)| match case.input.get(span.clone()) {
                Some(_) => case.splice(span, &name.to_string()),
                None => case,
            };
        let candidate = renamings.into_iter().rev().fold(self.best.clone(), rename);
        self.attempt(candidate, Step::Substitution);
    }

    /// Makes the characters that do not matter look so.
    pub(super) fn replace_characters(&mut self) {
        let mut distinct = Vec::from_iter(self.best.input.chars());
        distinct.sort_unstable();
        distinct.dedup();
        for character in distinct.into_iter().take(LONG) {
            let places = self.best.input.match_indices(character);
            let places = Vec::from_iter(places.map(|(at, it)| at..at + it.len()));
            let everywhere = places.len() > 1
                && places.len() < 64 * LONG
                && plainer_than(character).any(|it| self.replace_each(&places, &it));
            if !everywhere && self.best.input.len() <= LONG {
                for range in places.into_iter().rev() {
                    let _ = plainer_than(character).any(|it| self.replace(range.clone(), &it));
                }
            }
        }
    }

    /// Moves each cut as far to the front as it can go.
    pub(super) fn advance_cuts(&mut self) {
        if self.best.input.len() > LONG {
            return;
        }
        for index in 0..self.best.cuts.len() {
            let earliest = index.checked_sub(1).map_or(0, |it| self.best.cuts[it]);
            let _ = (earliest..self.best.cuts[index]).any(|place| {
                let mut candidate = self.best.clone();
                candidate.cuts[index] = place;
                self.attempt(candidate, Step::Substitution)
            });
        }
    }
}

/// `a`, and then the characters that stand for the classes of this one, from the widest class on.
fn plainer_than(character: char) -> impl Iterator<Item = String> {
    let classes: &[char] = match character {
        'a'..='z' => &['a', 'b'],
        'A'..='Z' => &['a', character.to_ascii_lowercase(), 'A'],
        '0'..='9' => &['a', '0', '1'],
        '\t' | '\n' | '\x0C' | '\r' => &['a', ' ', '\n'],
        '\0' | ' ' => &['a'],
        '\x01'..='\x1F' | '\x7F' => &['a', '0', '\x01'],
        '!'..='~' => &['a', ' ', '0'],
        '\u{10000}'.. => &['a', '0', 'é', '€', '😀'],
        '\u{800}'.. => &['a', '0', 'é', 'É', '€'],
        _ => &['a', '0', 'é', 'É'],
    };
    let plainer = classes.iter().take_while(|&&it| it != character);
    Vec::from_iter(plainer.map(char::to_string)).into_iter()
}

/// The runs of letters and digits.
fn words(input: &str) -> Vec<Range<usize>> {
    let mut words: Vec<Range<usize>> = Vec::new();
    for (at, _) in input.match_indices(|it: char| it.is_ascii_alphanumeric()) {
        match words.last_mut() {
            Some(word) if word.end == at => word.end += 1,
            _ => words.push(at..at + 1),
        }
    }
    words
}

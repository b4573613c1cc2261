//! What is wrong in an answer, in terms that do not depend on the rest of the input.
//!
//! Shrinking holds on to one symptom, so that a rare fault does not turn into a frequent one.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use crate::reference::Html5ever;
use crate::{Case, Token, dump};

/// The symptom of two answers that do not have the same kinds of event or node in the same places.
const STRUCTURE: &str = "structure";

/// The text of a flag that is set.
const SET: char = '\u{e000}';

/// Each symptom of a difference, such as `attributes` or `structure`, with its effect.
pub type Symptoms = BTreeMap<String, Effect>;

/// What a symptom does to the right answer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Effect {
    /// The fields, and kinds of event, of which the wrong answer has less.
    lost: BTreeSet<&'static str>,
    /// Those of which it has more.
    gained: BTreeSet<&'static str>,
    /// The classes of the characters that it has, and that neither the input nor the right one has.
    invented: BTreeSet<char>,
    /// The spaces, signs and controls that a field loses. A wrong structure loses them by chance.
    lost_marks: BTreeSet<char>,
}

impl Effect {
    /// Whether the two are the same, apart from which characters are lost.
    pub fn is_like(&self, other: &Self) -> bool {
        (&self.lost, &self.gained, &self.invented) == (&other.lost, &other.gained, &other.invented)
    }

    /// Whether it spoils a mark that `earlier` did not, as another fault of the same field would.
    pub fn spoils_more_than(&self, earlier: &Self) -> bool {
        !self.lost_marks.is_subset(&earlier.lost_marks)
    }
}

/// An event or a node.
struct Item {
    depth: usize,
    kind: &'static str,
    fields: Vec<(&'static str, String)>,
}

pub fn of_tokens(input: &str, right: &[Token], wrong: &[Token]) -> Symptoms {
    of_items(input, &token_items(right), &token_items(wrong))
}

pub fn of_trees(input: &str, right: &str, wrong: &str) -> Symptoms {
    of_items(input, &node_items(right), &node_items(wrong))
}

fn of_items(input: &str, right: &[Item], wrong: &[Item]) -> Symptoms {
    let place = |item: &Item| (item.depth, item.kind);
    let mut names = BTreeSet::new();
    if right.iter().map(place).eq(wrong.iter().map(place)) {
        let [left, other] = [right, wrong].map(|items| items.iter().flat_map(|it| &it.fields));
        names.extend(left.zip(other).filter(|(a, b)| a != b).map(|(field, _)| field.0));
    }
    if names.is_empty() {
        names.insert(STRUCTURE);
    }
    names.into_iter().map(|name| (name.into(), effect(input, right, wrong, name))).collect()
}

fn effect(input: &str, right: &[Item], wrong: &[Item], symptom: &str) -> Effect {
    let mut surplus = HashMap::<(&str, Option<char>), i64>::new();
    let mut given = HashSet::<char>::from_iter(input.chars().flat_map(char::to_lowercase));
    given.insert(SET);
    if input.contains('&') {
        // A reference that is decoded where it should not be invents nothing.
        let as_text = Html5ever::default().tokens(&Case::new(input.replace('<', " ")));
        if let [Token::Text { data }] = &as_text[..] {
            given.extend(data.chars().flat_map(char::to_lowercase));
        }
    }
    for (items, sign) in [(right, -1), (wrong, 1)] {
        for item in items {
            *surplus.entry((item.kind, None)).or_default() += sign;
            for (field, text) in &item.fields {
                if symptom == STRUCTURE || symptom == *field {
                    // A doctype that is lost or gained is one effect, whichever parts it has.
                    let is_whole = symptom == STRUCTURE && item.kind == "doctype";
                    let field = if is_whole { item.kind } else { *field };
                    text.chars()
                        .for_each(|it| *surplus.entry((field, Some(it))).or_default() += sign);
                }
                if sign < 0 {
                    given.extend(text.chars().flat_map(char::to_lowercase));
                }
            }
        }
    }
    let mut effect = Effect::default();
    for ((field, character), count) in surplus {
        if count < 0 {
            effect.lost.insert(field);
            let is_mark = |it: &char| it.is_ascii() && !it.is_ascii_alphanumeric();
            effect.lost_marks.extend(character.filter(|it| symptom != STRUCTURE && is_mark(it)));
        } else if count > 0 {
            effect.gained.insert(field);
            let is_new = |it: &char| !it.to_lowercase().all(|it| given.contains(&it));
            effect.invented.extend(character.filter(is_new).map(class));
        }
    }
    effect
}

fn class(character: char) -> char {
    match character {
        _ if character.is_ascii_alphanumeric() => 'a',
        '\0'..='\x7F' | char::REPLACEMENT_CHARACTER => character,
        _ => 'é',
    }
}

/// Text stands between every two pieces of markup, so that losing all of one is no other symptom
/// than losing a part.
fn token_items(tokens: &[Token]) -> Vec<Item> {
    let text = |data: &str| Item { depth: 0, kind: "text", fields: vec![("text", data.into())] };
    let flag = |is_set: bool| String::from_iter(is_set.then_some(SET));
    let mut items = vec![text("")];
    for token in tokens {
        let fields = match token {
            Token::Text { data } | Token::Charref { data, .. } => {
                items.pop();
                items.push(text(data));
                continue;
            }
            Token::Error { .. } => continue,
            Token::StartTag { name, attrs, self_closing } => {
                let pairs = attrs.iter().flat_map(|(name, value)| [name, "=", value, " "]);
                vec![
                    ("tag name", name.clone()),
                    ("attributes", pairs.collect()),
                    ("self-closing flag", flag(*self_closing)),
                ]
            }
            Token::EndTag { name } => vec![("tag name", name.clone())],
            Token::Comment { data } => vec![("comment text", data.clone())],
            Token::Pi { target, data } => vec![("instruction", format!("{target} {data}"))],
            Token::Doctype { name, public_id, system_id, force_quirks } => {
                let part =
                    |it: &Option<String>| it.as_ref().map_or(String::new(), |it| format!("\"{it}"));
                vec![
                    ("doctype name", part(name)),
                    ("doctype identifiers", format!("{} {}", part(public_id), part(system_id))),
                    ("force-quirks flag", flag(*force_quirks)),
                ]
            }
        };
        items.extend([Item { depth: 0, kind: token.kind(), fields }, text("")]);
    }
    items
}

fn node_items(tree: &str) -> Vec<Item> {
    let mut items: Vec<Item> = Vec::new();
    for (depth, line) in dump::lines(tree) {
        let (kind, field) = match (dump::Kind::of(line), items.last_mut()) {
            (dump::Kind::Attribute, Some(Item { kind: "element", fields, .. })) => {
                fields[1].1.push_str(line);
                continue;
            }
            (dump::Kind::Element, _) => ("element", "tag name"),
            (dump::Kind::Text, _) => ("text node", "text"),
            (dump::Kind::Comment, _) => ("comment", "comment text"),
            (dump::Kind::Doctype, _) => ("doctype", "doctype parts"),
            _ => ("other", STRUCTURE),
        };
        let fields = vec![(field, line.into()), ("attributes", String::new())];
        items.push(Item { depth, kind, fields });
    }
    items
}

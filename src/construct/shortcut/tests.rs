//! Compares the shortcuts with the rules.

use super::Situation;
use crate::construct::mode::Mode;
use crate::construct::{Context, NewElement, Place, RepairKind, Tag, TreeBuilder, TreeSink};
use crate::tokenizer::{
    Comment, Doctype, EndTag, Feedback, Limits, Span, StartTag, Syntax, Text, name_key,
};

/// Writes down what it is asked to do. A node is its line in the log.
#[derive(Default)]
struct Log(Vec<String>);

impl Log {
    fn note(&mut self, operation: impl std::fmt::Debug) -> usize {
        self.0.push(format!("{operation:?}"));
        self.0.len()
    }
}

impl TreeSink for Log {
    type Node = usize;

    fn document(&self) -> usize {
        0
    }

    fn node_count(&self) -> u64 {
        0
    }

    fn insert_element(&mut self, place: Place<usize>, element: NewElement<'_>, _: Span) -> usize {
        self.note((place, element.namespace, element.tag, element.name))
    }

    fn clone_element(&mut self, element: usize, _: Span) -> usize {
        self.note(("clone", element))
    }

    fn insert_text(&mut self, place: Place<usize>, text: &str, _: Span) {
        // The rules may cut a text in pieces.
        for character in text.chars() {
            self.note((place, character));
        }
    }

    fn insert_comment(&mut self, place: Place<usize>, _: &Comment<'_>) {
        self.note(("comment", place));
    }

    fn move_node(&mut self, place: Place<usize>, node: usize) {
        self.note((place, node));
    }

    fn close(&mut self, element: usize, repair: Option<RepairKind>, _: Span) {
        self.note((element, repair));
    }

    fn repair(&mut self, kind: RepairKind, name: &str, node: Option<usize>, _: Span) {
        self.note((kind, name, node));
    }

    fn reset(&mut self) {}
}

const OUTLINE: [&str; 6] = ["html", "head", "body", "frameset", "noscript", "title"];
const OPENINGS: [&str; 12] = [
    "",
    "",
    "",
    "html",
    "p",
    "head",
    "body",
    "body",
    "body p",
    "table tbody tr td",
    "body svg",
    "body b b b select",
];

/// What the builder does and answers, for tags that are mostly well nested.
fn random_document(seed: u64, takes_shortcuts: bool) -> Vec<String> {
    let mut random = fastrand::Rng::with_seed(seed);
    let common =
        "a b button dd desc dl h1 li object option p script svg x-y longer-name table".split(' ');
    let mut names = random.choose_multiple(common, 3);
    names.extend(random.choose_multiple(Tag::ALL[1..].iter().map(|tag| tag.as_str()), 3));
    if names.contains(&"table") {
        names.extend(["tbody", "tr", "td"]);
    }
    let outline_names = random.usize(..4);
    names.extend(random.choose_multiple(OUTLINE, outline_names));
    let context = (random.u8(..8) == 0).then(|| Context::from(names[4]));
    let syntax = if random.u8(..8) == 0 { Syntax::Xhtml } else { Syntax::Html };
    let builder = TreeBuilder::with_sink(Log::default(), context, random.bool(), Limits::default());
    let mut builder = builder.with_syntax(syntax);
    builder.has_whole_texts = true;
    // The shortcuts for the outline keep no log, so they decline.
    builder.keep_implied(!takes_shortcuts);
    if random.bool() {
        builder.doctype(&Doctype { name: Some("html".into()), ..Default::default() }).unwrap();
    }

    let mut opening = OPENINGS[random.usize(..OPENINGS.len())].split_whitespace();
    let (mut written, mut answers, mut after_text) = (Vec::new(), Vec::new(), false);
    for _ in 0..random.choice([2, 5, 40, 40]).unwrap() {
        if !takes_shortcuts {
            builder.open.nest.restart(0, Situation::ELSEWHERE);
        }
        let in_raw_text = builder.mode == Mode::Text
            || builder.open.nest.top().situation.has_any(Situation::IN_RAW_TEXT);
        let any_name = names[random.usize(..names.len())];
        let (choice, name) = match (opening.next(), random.u8(..16)) {
            (Some(name), _) => (u8::MAX, name),
            (None, choice @ 3..7) => (choice, written.pop().unwrap_or(any_name)),
            (None, choice) => (choice, any_name),
        };
        let key = name_key(name);
        match choice {
            0 | 1 if after_text => continue,
            0 | 1 => {
                let data =
                    if choice == 0 { ["\n<![CDATA[x", "x"][random.usize(..2)] } else { "\n " }
                        .into();
                builder.text(&Text { data, ..Default::default() }, false)
            }
            2..7 => builder.end_tag(&EndTag { name: name.into(), ..Default::default() }, key),
            _ if in_raw_text => continue,
            7 => builder.comment(&Comment::default()),
            _ => {
                written.push(name);
                let attributes = [("a", Some("1"))].into_iter().take(random.usize(..2)).collect();
                let self_closing = choice == 8;
                let tag =
                    StartTag { name: name.into(), attributes, self_closing, ..Default::default() };
                builder.start_tag(&tag, key).map(|state| answers.push(format!("{state:?}")))
            }
        }
        .unwrap();
        after_text = choice < 2;
        let ancestry = builder.ancestry();
        let innermost = ancestry.innermost().map(|it| (it.namespace, it.name.len()));
        let seen = (builder.allows_cdata(), ancestry.depth(), innermost, builder.frameset_ok);
        answers.push(format!("{seen:?}"));
    }
    builder.end_of_file(0).unwrap();
    [builder.sink.0, answers].concat()
}

#[test]
fn shortcuts_do_what_the_rules_do() {
    for seed in 0..20_000 {
        assert_eq!(random_document(seed, true), random_document(seed, false), "seed {seed}");
    }
}

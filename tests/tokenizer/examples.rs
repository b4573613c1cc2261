//! Runs the `input ⇒ events` examples that stand beside the grammar's rules.

use std::fs;

use nomhtml::construct::Browser;
use nomhtml::tokenizer::{Config, Tokenizer};
use nomhtml::{Attribute, Event};

fn spell(event: &Event<'_>) -> String {
    match event {
        Event::StartTag(tag) => {
            let spell = |Attribute { name, value, .. }| match value {
                Some(value) => format!(" {name}={value:?}"),
                None => format!(" {name}"),
            };
            let attributes: String = tag.attributes.iter().map(spell).collect();
            let solidus = if tag.self_closing { "/" } else { "" };
            format!("<{}{attributes}{solidus}>", tag.name)
        }
        Event::EndTag(tag) => format!("</{}>", tag.name),
        Event::Text(text) => format!("{:?}", text.data),
        Event::CharRef(reference) => reference.source.to_string(),
        Event::Comment(comment) => format!("comment({:?})", comment.data),
        Event::Instruction(it) => format!("instruction({:?} {:?})", it.target, it.data),
        Event::Doctype(doctype) => {
            let parts = [&doctype.name, &doctype.public_id, &doctype.system_id]
                .map(|part| part.as_ref().map_or("-".to_owned(), |part| format!("{part:?}")));
            let quirks = if doctype.force_quirks { " quirks" } else { "" };
            format!("doctype({}{quirks})", parts.join(" "))
        }
        Event::Error(error) => format!("!{}", error.code),
    }
}

#[test]
fn the_examples_beside_the_rules_hold() {
    let mut count = 0;
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/grammar")).unwrap() {
        let source = fs::read_to_string(file.unwrap().path()).unwrap();
        let examples = source.lines().filter_map(|line| {
            line.strip_prefix("/// - `")?.strip_suffix('`')?.split_once("` ⇒ `")
        });
        for (input, expected) in examples {
            let config = Config { errors: true, ..Config::default() };
            let mut tokenizer = Tokenizer::new(config, Browser::default());
            let mut events = Vec::new();
            let mut keep = |event: &Event<'_>| events.push(spell(event));
            tokenizer.feed(input, &mut keep).unwrap();
            tokenizer.close(&mut keep).unwrap();
            assert_eq!(events.join(" "), expected, "{input}");
            count += 1;
        }
    }
    assert!(count >= 30, "found only {count} examples");
}

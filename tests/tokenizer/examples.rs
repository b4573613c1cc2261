//! Runs the `input ⇒ events` examples that stand beside the grammar's rules.

use nomhtml::{Attribute, Event, Events, Options};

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
    let examples = crate::grammar::examples();
    assert!(examples.len() >= 30, "found only {} examples", examples.len());
    for (input, expected) in examples {
        let events = Events::new(&input, Options { errors: true, ..Options::default() });
        let spelt = Vec::from_iter(events.map(|event| spell(&event.unwrap())));
        assert_eq!(spelt.join(" "), expected, "{input}");
    }
}

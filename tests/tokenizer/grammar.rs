//! The grammar from outside: its examples, its table of states and errors, and its top rule.

use std::collections::{BTreeMap, BTreeSet};
use std::{env, fs};

use nom::Parser;
use nom::combinator::recognize;
use nom::multi::many0;
use nom::sequence::preceded;
use nomhtml::grammar::{Context, Source, SpecState, leaf::spaces, tag::attribute, token};
use nomhtml::{ErrorCode, Event, Events, Options};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The Rust files in a folder of `src`, by their paths from there.
pub fn sources(folder: &str) -> Vec<(String, String)> {
    let files = fs::read_dir(format!("{ROOT}/src/{folder}")).unwrap().map(|it| it.unwrap().path());
    let read = |path: std::path::PathBuf| {
        let name = path.file_name().unwrap().to_str().unwrap();
        (format!("{folder}/{name}"), fs::read_to_string(&path).unwrap())
    };
    let mut sources: Vec<_> =
        files.filter(|it| it.extension() == Some("rs".as_ref())).map(read).collect();
    sources.sort();
    sources
}

/// The `input ⇒ events` examples that stand beside the rules.
pub fn examples() -> Vec<(String, String)> {
    let example = |line: &str| {
        let (input, events) =
            line.strip_prefix("/// - `")?.strip_suffix('`')?.split_once("` ⇒ `")?;
        Some((input.to_owned(), events.to_owned()))
    };
    sources("grammar").iter().flat_map(|(_, source)| source.lines().filter_map(example)).collect()
}

/// For each word of the code, links to the functions in which it stands.
fn functions_by_word() -> BTreeMap<String, Vec<String>> {
    let mut found = BTreeMap::<_, Vec<_>>::new();
    for (path, source) in
        ["grammar", "tokenizer", "tokenizer/machine"].into_iter().flat_map(sources)
    {
        let mut function = None;
        for line in source.lines().filter(|line| !line.trim_start().starts_with("//")) {
            if let Some((_, rest)) = line.split_once("fn ") {
                function = rest.split(['<', '(']).next();
            } else if line == "}" {
                function = None;
            }
            // `rank` only puts errors in order.
            let Some(function) = function.filter(|&name| name != "rank") else { continue };
            if let Some((_, label)) = line.split_once(".rule(\"").filter(|_| function != "states") {
                assert!(
                    label.split('"').next() == Some(function.trim_end_matches("_with")),
                    "{path}: {function} is labelled {label}"
                );
            }
            let link = format!("[`{function}`](../src/{path})");
            for word in line.split(|it: char| !it.is_alphanumeric()) {
                let links = found.entry(word.to_owned()).or_default();
                if !links.contains(&link) {
                    links.push(link.clone());
                }
            }
        }
    }
    found
}

#[test]
fn the_manual_leads_from_each_state_and_error_to_its_rule() {
    let functions = functions_by_word();
    let row = |label: String, variant: String| {
        let links = functions.get(&variant).unwrap_or_else(|| panic!("no rule has {variant}"));
        format!("| `{label}` | {} |\n", links.join(", "))
    };
    assert_eq!(SpecState::ALL.len(), 85);
    let states = SpecState::ALL.iter().map(|it| row(it.anchor().into(), format!("{it:?}")));
    let errors = ErrorCode::ALL.iter().map(|it| row(it.to_string(), format!("{it:?}")));
    let tables = format!(
        "| State | Rules |\n| --- | --- |\n{}\n| Error | Rules |\n| --- | --- |\n{}",
        String::from_iter(states),
        String::from_iter(errors),
    );
    let path = format!("{ROOT}/docs/grammar.md");
    let manual = fs::read_to_string(&path).unwrap();
    let (tour, old) = manual.split_at(manual.find("| State | Rules |").unwrap());
    if env::var_os("NOMHTML_UPDATE").is_some() {
        return fs::write(&path, format!("{tour}{tables}")).unwrap();
    }
    assert!(old.lines().eq(tables.lines()), "run this test with NOMHTML_UPDATE=1 to renew {path}");
}

#[test]
fn the_examples_pass_through_every_state() {
    let mut missing = BTreeSet::from_iter(SpecState::ALL);
    for (input, _) in examples() {
        for step in nomhtml::explain(&input, Options::default()).flat_map(|it| it.unwrap().steps) {
            missing.retain(|state| !step.states.contains(state));
        }
    }
    assert_eq!(missing, BTreeSet::new());
}

/// Documents made of the examples' beginnings, so that they end in every kind of place.
fn documents() -> impl Iterator<Item = String> {
    let (examples, mut random) = (examples(), fastrand::Rng::with_seed(1));
    (0..500).map(move |_| {
        let piece = |_| {
            let (input, _) = random.choice(&examples).unwrap();
            let length = random.usize(..=2 * input.len());
            format!(
                "{}{}",
                &input[..input.floor_char_boundary(length)],
                ["", "", "é", "\r\n"][length % 4]
            )
        };
        (0..4).map(piece).collect()
    })
}

#[test]
fn explanations_tile_the_input_and_agree_with_the_events() {
    for html in documents() {
        let tokens =
            Vec::from_iter(nomhtml::explain(&html, Options::default()).map(Result::unwrap));
        let options = Options { errors: true, ..Options::default() };
        let (mut errors, mut spans) = (Vec::new(), Vec::new());
        for event in Events::new(&html, options) {
            match event.unwrap() {
                Event::Error(error) => errors.push(error),
                event => spans.push(event.span()),
            }
        }
        assert_eq!(String::from_iter(tokens.iter().map(|it| &html[it.span.range()])), html);
        assert_eq!(
            Vec::from_iter(tokens.iter().flat_map(|it| it.errors.clone())),
            errors,
            "{html}"
        );
        assert!(spans.iter().all(|&span| tokens.iter().any(|it| it.span == span)), "{html}");
        for token in &tokens {
            let span = token.span.range();
            assert_eq!(token.steps[0].run.range(), span, "{html}");
            assert!(
                token.steps.iter().all(|it| (span.start..=span.end).contains(&it.run.start)),
                "{html}"
            );
        }
    }
}

#[test]
fn the_top_rule_reads_any_text() {
    for html in documents() {
        let (rest, all) =
            recognize(many0(token(Context::default()))).parse(Source::from(&*html)).unwrap();
        assert_eq!((all.as_str(), rest.as_str()), (&*html, ""));
    }
}

#[test]
fn attributes_repeat_until_there_is_no_name() {
    for (text, rest) in [("a=1 b", ""), ("a=1 b>c", ">c"), ("a='1'b />", " />")] {
        let (after, all) =
            many0(preceded(spaces(), attribute())).parse(Source::from(text)).unwrap();
        assert_eq!((all.len(), after.as_str()), (2, rest), "{text}");
    }
}

//! The tokenizer suite.

use std::fmt;

use anyhow::{Context, Result};
use nomhtml::tokenizer::{Config, Feedback, Tokenizer};
use nomhtml::{Event, LimitError, StartTag, State};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::tried::{Tried, both_ways};
use crate::difference::Difference;
use crate::generate::RAW_ELEMENTS;
use crate::ours::{self, Engine};
use crate::reference::Html5ever;
use crate::token::normalize;
use crate::{BOM, Case, Gap, Modes, Token};

const STATES: [(&str, State); 6] = [
    ("Data state", State::Data),
    ("RCDATA state", State::Rcdata),
    ("RAWTEXT state", State::Rawtext),
    ("Script data state", State::ScriptData),
    ("PLAINTEXT state", State::Plaintext),
    ("CDATA section state", State::Cdata),
];

#[derive(Serialize, Deserialize)]
struct File {
    /// Absent from the file of tests for XML coercion, which is no part of tokenizing.
    #[serde(default)]
    tests: Vec<Test>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Test {
    #[serde(default)]
    description: String,
    input: String,
    output: Vec<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    errors: Option<Vec<Error>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    initial_states: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    last_start_tag: Option<String>,
    #[serde(default, skip_serializing)]
    double_escaped: bool,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Error {
    line: u64,
    col: u64,
    code: String,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}:{}", self.code, self.line, self.col)
    }
}

/// The suite tests the tokenizer alone, so no tag changes its state.
struct NoModes;

impl Feedback for NoModes {
    fn start_tag(&mut self, _: &StartTag<'_>, _: u64) -> Result<State, LimitError> {
        Ok(State::Data)
    }
}

pub fn run(file: &[u8]) -> Result<Vec<Tried>> {
    let File { tests } = serde_json::from_slice(file.strip_prefix(BOM.as_bytes()).unwrap_or(file))?;
    // The cases written for processing instructions, ahead of the suite's own, give only tokens.
    let is_instruction = |token: &Value| token[0] == "ProcessingInstruction";
    let lists_errors = tests.iter().any(|test| test.errors.is_some())
        || !tests.iter().any(|test| test.output.iter().any(is_instruction));
    let try_test = |test: &Test| test.run(lists_errors).with_context(|| test.description.clone());
    tests.iter().map(try_test).collect()
}

impl Test {
    fn run(&self, lists_errors: bool) -> Result<Tried> {
        let mut tried = Tried { input: self.input.clone(), case: None, outcome: Ok(()) };
        let Some(input) = self.unescape(&self.input) else {
            tried.outcome = Err(Difference::new("input", "a `str` cannot hold a lone surrogate"));
            return Ok(tried);
        };
        let tokens = self.output.iter().map(|it| self.token(it).context("a token is malformed"));
        let expected = by_attribute_name(normalize(tokens.collect::<Result<Vec<_>>>()?));
        let mut expected_errors = self.errors.clone().unwrap_or_default();
        expected_errors.sort();

        // The suite's input is already decoded, so a U+FEFF at its start is no byte order mark.
        let mut case =
            Case::new(if input.starts_with(BOM) { format!("{BOM}{input}") } else { input });
        case.options.errors = true;
        case.options.last_start_tag = self.last_start_tag.clone();
        let check = |case: &Case| {
            let (tokens, errors) = tokenize(case, true);
            let (quiet, _) = tokenize(case, false);
            Difference::unless_equal("tokens", ("expected", &expected), ("nomhtml", &tokens))?;
            Difference::unless_equal("tokens", ("expected", &expected), ("errors off", &quiet))?;
            match lists_errors {
                true => Difference::unless_equal(
                    "errors",
                    ("expected", &expected_errors),
                    ("nomhtml", &errors),
                ),
                false => Ok(()),
            }
        };
        for name in self.initial_states.as_deref().unwrap_or(&[STATES[0].0.into()]) {
            let state = STATES.iter().find(|(known, _)| known == name);
            case.options.initial_state = state.with_context(|| format!("no such state: {name}"))?.1;
            tried.outcome = tried.outcome.and_then(|()| both_ways(&case, check));
        }
        tried.case = Some(case);
        Ok(tried)
    }

    /// `None` if the text holds a lone surrogate.
    fn unescape(&self, text: &str) -> Option<String> {
        if !self.double_escaped {
            return Some(text.into());
        }
        let mut parts = text.split("\\u");
        let mut units = Vec::from_iter(parts.next()?.encode_utf16());
        for part in parts {
            let (digits, rest) = part.split_at_checked(4)?;
            units.push(u16::from_str_radix(digits, 16).ok()?);
            units.extend(rest.encode_utf16());
        }
        String::from_utf16(&units).ok()
    }

    fn token(&self, token: &Value) -> Option<Token> {
        let text = |value: &Value| self.unescape(value.as_str()?);
        let data = text(&token[1]);
        Some(match token[0].as_str()? {
            "Character" => Token::text(data?),
            "Comment" => Token::Comment { data: data? },
            "EndTag" => Token::EndTag { name: data? },
            "StartTag" => Token::StartTag {
                name: data?,
                attrs: (token[2].as_object()?.iter())
                    .map(|(name, value)| self.unescape(name).zip(text(value)))
                    .collect::<Option<_>>()?,
                self_closing: token[3] == true,
            },
            "DOCTYPE" => Token::Doctype {
                name: data,
                public_id: text(&token[2]),
                system_id: text(&token[3]),
                force_quirks: token[4] == false,
            },
            "ProcessingInstruction" => Token::Pi { target: data?, data: text(&token[2])? },
            _ => return None,
        })
    }
}

/// The tokens, and the errors in order of position.
fn tokenize(case: &Case, errors: bool) -> (Vec<Token>, Vec<Error>) {
    let config = Config { errors, ..ours::config(&case.options) };
    let (mut tokens, mut errors) = (Vec::new(), Vec::new());
    let outcome = Tokenizer::new(config, NoModes).chunked(case, &mut |event| match event {
        Event::Error(error) => {
            // The suite counts columns in UTF-16 units, and we in characters.
            let before = case.input[..error.offset as usize].chars().rev();
            let line = before.take(error.position.column as usize - 1);
            errors.push(Error {
                line: error.position.line,
                col: 1 + line.map(char::len_utf16).sum::<usize>() as u64,
                code: error.code.as_str().into(),
            });
        }
        _ => tokens.push(event.into()),
    });
    tokens.extend(outcome.err().map(|error| Token::text(error.to_string())));
    errors.sort();
    (by_attribute_name(normalize(tokens)), errors)
}

/// The suite gives attributes as JSON objects, which have no order.
fn by_attribute_name(mut tokens: Vec<Token>) -> Vec<Token> {
    tokens.iter_mut().for_each(|token| Gap::AttributeOrder.mask(token));
    tokens
}

/// A case as a file of one html5lib tokenizer test, which expects the reference's tokens and our
/// errors. The format has no cuts. It has no modes either, so a case that needs them gives `None`.
pub fn export(case: &Case) -> Option<String> {
    let tokens = Html5ever::default().tokens(&case.whole());
    if case.options.modes == Modes::Browser || tokens.iter().any(changes_state) {
        return None;
    }
    let state = STATES.iter().find(|(_, state)| *state == case.options.initial_state);
    let tests = vec![Test {
        description: case.input.escape_debug().to_string(),
        input: case.input.strip_prefix(BOM).unwrap_or(&case.input).into(),
        output: tokens.iter().map(to_json).collect(),
        errors: Some(tokenize(case, true).1),
        initial_states: state.map(|(name, _)| vec![name.to_string()]),
        last_start_tag: case.options.last_start_tag.clone(),
        double_escaped: false,
    }];
    Some(format!("{:#}\n", json!(File { tests })))
}

fn changes_state(token: &Token) -> bool {
    matches!(token, Token::StartTag { name, .. } if RAW_ELEMENTS.contains(&&**name))
}

fn to_json(token: &Token) -> Value {
    match token {
        Token::Text { data } | Token::Charref { data, .. } => json!(["Character", data]),
        Token::Comment { data } => json!(["Comment", data]),
        Token::EndTag { name } => json!(["EndTag", name]),
        Token::Pi { target, data } => json!(["ProcessingInstruction", target, data]),
        Token::Error { .. } => json!("ParseError"),
        Token::StartTag { name, attrs, self_closing } => {
            let attrs =
                Map::from_iter(attrs.iter().map(|(name, value)| (name.clone(), json!(value))));
            match self_closing {
                true => json!(["StartTag", name, attrs, true]),
                false => json!(["StartTag", name, attrs]),
            }
        }
        Token::Doctype { name, public_id, system_id, force_quirks } => {
            json!(["DOCTYPE", name, public_id, system_id, !force_quirks])
        }
    }
}

//! html5gum as most of its users meet it.

use html5gum::{DefaultEmitter, Tokenizer};

use super::faults::{self, Sidestep};
use super::html5gum::{reader, string};
use crate::{Case, Failure, Gap, Implementation, Token};

/// html5gum with its own `DefaultEmitter`, which switches modes by the tag's name.
#[derive(Clone, Copy, Debug, Default)]
pub struct Html5gumDefaults;

impl Implementation for Html5gumDefaults {
    fn name(&self) -> &str {
        "html5gum-defaults"
    }

    fn tokenize(&self, case: &Case) -> Result<Vec<Token>, Failure> {
        let mut emitter = DefaultEmitter::<()>::default();
        emitter.naively_switch_states(true);
        let tokens = Tokenizer::new_with_emitter(reader(case), emitter);
        Ok(tokens.flatten().filter_map(convert).collect())
    }

    fn gaps(&self) -> &[Gap] {
        &[Gap::InitialStates, Gap::BrowserModes, Gap::NoScripting, Gap::AttributeOrder]
    }

    fn sidestep(&self, case: &Case) -> Sidestep {
        faults::nul_in_instruction(self, case).or_else(|| faults::noframes(case))
    }
}

fn convert(token: html5gum::Token<()>) -> Option<Token> {
    Some(match token {
        html5gum::Token::StartTag(tag) => Token::StartTag {
            name: string(&tag.name),
            attrs: (tag.attributes.iter())
                .map(|(name, value)| (string(name), string(&value.value)))
                .collect(),
            self_closing: tag.self_closing,
        },
        html5gum::Token::EndTag(tag) => Token::EndTag { name: string(&tag.name) },
        html5gum::Token::String(text) => Token::text(string(&text.value)),
        html5gum::Token::Comment(data) => Token::Comment { data: string(&data.value) },
        html5gum::Token::Doctype(doctype) => Token::Doctype {
            name: (!doctype.name.is_empty()).then(|| string(&doctype.name)),
            public_id: doctype.public_identifier.as_ref().map(string),
            system_id: doctype.system_identifier.as_ref().map(string),
            force_quirks: doctype.force_quirks,
        },
        html5gum::Token::ProcessingInstruction(instruction) => {
            Token::Pi { target: string(&instruction.target), data: string(&instruction.data) }
        }
        html5gum::Token::Error(_) => return None,
    })
}

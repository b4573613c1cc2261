//! Any [`Implementation`], as an entrant.

use crate::bench::entrant::WHOLE;
use crate::bench::{Answer, Entrant, Part, Visit};
use crate::{Case, Gap, Implementation, Token};

/// The trait returns owned tokens, and making them is part of the time. The content is checked,
/// unless the implementation has a gap that changes it.
pub fn tokens(implementation: &'static dyn Implementation, name: &str, chunk: usize) -> Entrant {
    use Gap::*;
    let keeps_content = |gap: &Gap| {
        matches!(gap, InitialStates | BrowserModes | Scripting | ByteOrderMark)
            || matches!(gap, ForceQuirks | AttributeOrder | DuplicateAttributes)
    };
    let mut entrant = Entrant::prepared(name, move |page| {
        let case = match chunk {
            WHOLE => Case::new(&page.text),
            _ => Case::from_chunks(page.chunks(chunk)),
        };
        Ok(Box::new(move |visit| {
            for token in implementation.tokenize(&case)? {
                visit_token(&token, visit);
            }
            Ok(())
        }))
    });
    entrant.answer = implementation.gaps().iter().all(keeps_content).then_some(Answer::ByName);
    entrant
}

fn visit_token(token: &Token, visit: &mut Visit) {
    match token {
        Token::StartTag { name, attrs, .. } => {
            attrs.iter().for_each(|(name, value)| visit.attribute(name, value));
            visit.part(Part::StartTag, name);
        }
        Token::EndTag { name } => visit.part(Part::EndTag, name),
        Token::Text { data } | Token::Charref { data, .. } => visit.part(Part::Text, data),
        Token::Comment { data } => visit.part(Part::Comment, data),
        Token::Doctype { name, public_id, system_id, .. } => {
            visit.doctype([name, public_id, system_id])
        }
        Token::Pi { target, data } => {
            visit.part(Part::Instruction, target);
            visit.part(Part::More, data);
        }
        Token::Error { .. } => {}
    }
}

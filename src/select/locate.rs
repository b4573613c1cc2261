//! Finds the place of a fault in a selector.

use std::ops::Range;

use cssparser::{ParseError, Parser, Token};

use super::compile::compile;
use super::error::{SelectorError, SelectorErrorKind};
use super::syntax::Dialect;

/// The parser reports no place, so we look for the first token after which no ending would
/// make the selector valid.
pub(super) fn locate(selector: &str, kind: SelectorErrorKind) -> SelectorError {
    let mut tokens = Vec::new();
    token_spans(&mut Parser::new(selector), &mut tokens);
    let sound = tokens.partition_point(|token| can_be_completed(&selector[..token.end]));
    let at_fault = match kind {
        SelectorErrorKind::UnquotedText => {
            tokens[..sound].iter().rposition(|token| selector[token.clone()].ends_with('('))
        }
        _ => None,
    };
    let (kind, span) = match tokens.get(at_fault.unwrap_or(sound)) {
        Some(token) => {
            // Show a pseudo-class or pseudo-element whole: its colons and its name.
            let start = selector[..token.start].trim_end_matches(':').len();
            let name = tokens.get(sound + 1).filter(|_| selector[..token.end].ends_with("::"));
            (kind, start..name.unwrap_or(token).end)
        }
        None => (SelectorErrorKind::Unfinished, selector.len()..selector.len()),
    };
    SelectorError::new(selector, kind, span)
}

/// Lists every token, those inside brackets and the closing ones included.
fn token_spans(input: &mut Parser<'_>, spans: &mut Vec<Range<usize>>) {
    let mut start = input.position().byte_index();
    while let Ok(token) = input.next_including_whitespace_and_comments() {
        let opens = matches!(
            token,
            Token::Function(_) | Token::ParenthesisBlock | Token::SquareBracketBlock
        );
        spans.push(start..input.position().byte_index());
        if opens {
            // This fails at the parser's limit on nesting, which so bounds our recursion.
            let inner_end = input.parse_nested_block(|inner| {
                token_spans(inner, spans);
                Ok::<_, ParseError<()>>(inner.position().byte_index())
            });
            let Ok(inner_end) = inner_end else { return };
            let closer = inner_end..input.position().byte_index();
            spans.extend((!closer.is_empty()).then_some(closer));
        }
        start = input.position().byte_index();
    }
}

fn can_be_completed(start: &str) -> bool {
    // Open brackets close themselves at the end of the input.
    ["", "root", " a", "1", " 1", "|a", "''"].iter().any(|ending| {
        let completed = format!("{start}{ending}");
        compile(&mut Parser::new(&completed), Dialect::Query, None).is_ok()
    })
}

//! Why a selector was refused, and where.

use std::fmt;
use std::ops::Range;

use cssparser::{ParseError, Parser, Token};

use super::compile::compile;
use super::syntax::Dialect;

/// A selector that is invalid, or that asks what a document alone cannot answer.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct SelectorError {
    kind: SelectorErrorKind,
    span: Range<usize>,
    column: usize,
    found: String,
}

/// What is wrong with a selector.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub enum SelectorErrorKind {
    /// A token that cannot stand here, as in `a > > b`.
    Unexpected,
    /// The selector stops short, as in `a >`.
    Unfinished,
    /// A pseudo-class or pseudo-element that CSS does not have, such as `:contains()`.
    UnknownPseudo,
    /// Valid CSS that we cannot match, such as `::before` or `:invalid`.
    Unsupported,
    /// A namespace prefix, which only a style sheet can declare.
    NamespacePrefix,
    /// More than 256 combinators in a row, or 75 brackets within one another.
    TooDeep,
}

impl SelectorError {
    /// What is wrong.
    pub fn kind(&self) -> SelectorErrorKind {
        self.kind
    }

    /// The bytes of the selector at fault. At the end of an unfinished one, the range is empty.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// The parser reports no place, so we look for the first token after which no ending would
    /// make the selector valid.
    pub(super) fn locate(selector: &str, kind: SelectorErrorKind) -> Self {
        let mut tokens = Vec::new();
        token_spans(&mut Parser::new(selector), &mut tokens);
        let sound = tokens.partition_point(|token| can_be_completed(&selector[..token.end]));
        let (kind, span) = match tokens.get(sound) {
            Some(token) => {
                // Show a pseudo-class or pseudo-element whole: its colons and its name.
                let start = selector[..token.start].trim_end_matches(':').len();
                let name = tokens.get(sound + 1).filter(|_| selector[..token.end].ends_with("::"));
                (kind, start..name.unwrap_or(token).end)
            }
            None => (SelectorErrorKind::Unfinished, selector.len()..selector.len()),
        };
        Self {
            kind,
            column: selector[..span.start].chars().count() + 1,
            found: selector[span.clone()].to_owned(),
            span,
        }
    }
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
    ["", "root", " a", "1", " 1", "|a"].iter().any(|ending| {
        let completed = format!("{start}{ending}");
        compile(&mut Parser::new(&completed), Dialect::Query, None).is_ok()
    })
}

impl fmt::Display for SelectorError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { found, column, .. } = self;
        match self.kind {
            SelectorErrorKind::Unexpected => write!(out, "unexpected `{found}`"),
            SelectorErrorKind::Unfinished => write!(out, "the selector is unfinished"),
            SelectorErrorKind::UnknownPseudo => {
                write!(out, "unknown pseudo-class or pseudo-element `{found}`")
            }
            SelectorErrorKind::Unsupported => write!(out, "`{found}` is not supported"),
            SelectorErrorKind::NamespacePrefix => write!(out, "undeclared namespace prefix"),
            SelectorErrorKind::TooDeep => write!(out, "the selector nests too deeply"),
        }?;
        write!(out, " at column {column}")
    }
}

impl std::error::Error for SelectorError {}

//! lol_html's lexer.
//!
//! Its rewriter reports an end tag only for an element that it thinks is open. The stream beneath,
//! which the `_integration_test` feature opens up, reports every token and is faster too.

use lol_html::errors::RewritingError;
use lol_html::html_content::DocumentEnd;
use lol_html::{
    AsciiCompatibleEncoding, LocalName, Namespace, SharedMemoryLimiter, StartTagHandlingResult,
    TokenCaptureFlags, TransformController, TransformStream, TransformStreamSettings,
};

use super::faults::Sidestep;
use crate::{Case, Failure, Gap, Implementation, Token};

/// lol_html in its default, strict mode. It guesses a browser's modes without building a tree, and
/// hands on the source as written.
#[derive(Clone, Copy, Debug, Default)]
pub struct LolHtml;

impl Implementation for LolHtml {
    fn name(&self) -> &str {
        "lol_html"
    }

    fn tokenize(&self, case: &Case) -> Result<Vec<Token>, Failure> {
        let mut tokens = Vec::new();
        let encoding = AsciiCompatibleEncoding::utf_8();
        match lex(case.byte_chunks(), encoding, true, |token| tokens.push(convert(token))) {
            Ok(()) => Ok(tokens),
            Err(RewritingError::ParsingAmbiguity(_)) => Err(Failure::Declined),
            Err(error) => Err(Failure::Crashed(error.to_string())),
        }
    }

    fn gaps(&self) -> &[Gap] {
        &[
            Gap::InitialStates,
            Gap::ByNameModes,
            Gap::NoScripting,
            Gap::ByteOrderMark,
            Gap::References,
            Gap::LineEnds,
            Gap::Nul,
            Gap::Instructions,
            Gap::DuplicateAttributes,
        ]
    }

    fn sidestep(&self, case: &Case) -> Sidestep {
        super::lol_html_faults::sidestep(self, case)
    }
}

fn convert(token: &lol_html::Token<'_>) -> Token {
    match token {
        lol_html::Token::StartTag(tag) => Token::StartTag {
            name: tag.name(),
            attrs: (tag.attributes().iter()).map(|each| (each.name(), each.value())).collect(),
            self_closing: tag.self_closing(),
        },
        lol_html::Token::EndTag(tag) => Token::EndTag { name: tag.name() },
        lol_html::Token::TextChunk(text) => Token::text(text.as_str()),
        lol_html::Token::Comment(comment) => Token::Comment { data: comment.text() },
        lol_html::Token::Doctype(doctype) => Token::Doctype {
            name: doctype.name(),
            public_id: doctype.public_id(),
            system_id: doctype.system_id(),
            force_quirks: doctype.force_quirks(),
        },
    }
}

/// Hands `each` every token of the chunks. If `strict`, lol_html stops where it cannot tell which
/// mode a browser would be in.
pub(crate) fn lex<'a>(
    chunks: impl Iterator<Item = &'a [u8]>,
    encoding: AsciiCompatibleEncoding,
    strict: bool,
    each: impl FnMut(&lol_html::Token<'_>),
) -> Result<(), RewritingError> {
    let mut stream = TransformStream::new(TransformStreamSettings {
        transform_controller: Everything(each),
        output_sink: |_: &[u8]| {},
        preallocated_parsing_buffer_size: 0,
        memory_limiter: SharedMemoryLimiter::new(usize::MAX),
        encoding,
        next_encoding: Default::default(),
        strict,
        graceful_bail_out_on_memory_limit_exceeded: false,
        graceful_bail_out_on_content_handler_error: false,
    });
    for chunk in chunks {
        stream.write(chunk)?;
    }
    stream.end()
}

/// Asks for every token, and for no output.
struct Everything<F>(F);

impl<F: FnMut(&lol_html::Token<'_>)> TransformController for Everything<F> {
    fn initial_capture_flags(&self) -> TokenCaptureFlags {
        TokenCaptureFlags::all()
    }
    fn handle_start_tag(&mut self, _: LocalName<'_>, _: Namespace) -> StartTagHandlingResult<Self> {
        Ok(TokenCaptureFlags::all())
    }
    fn handle_end_tag(&mut self, _: LocalName<'_>) -> TokenCaptureFlags {
        TokenCaptureFlags::all()
    }
    #[inline]
    fn handle_token(&mut self, token: &mut lol_html::Token<'_>) -> Result<(), RewritingError> {
        self.0(token);
        Ok(())
    }
    fn handle_end(&mut self, _: &mut DocumentEnd<'_>) -> Result<(), RewritingError> {
        Ok(())
    }
    fn should_emit_content(&self) -> bool {
        false
    }
}

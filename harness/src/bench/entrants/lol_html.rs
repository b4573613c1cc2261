//! lol_html's lexer, without selector matching or output. It decodes no references or line ends,
//! so it does less than the others and has no checksum in common with them.

use lol_html::html_content::SourceLocation;
use lol_html::{AsciiCompatibleEncoding, Token};

use crate::bench::{Entrant, Part, Visit};
use crate::peers::lol_html::lex;

/// lol_html's accessors allocate each string, so they are taken from the input where they lie.
#[inline]
fn visit_token(token: &Token<'_>, input: &[u8], visit: &mut Visit) {
    let at = |place: SourceLocation| &input[place.bytes()];
    match token {
        Token::StartTag(tag) => {
            for attribute in tag.attributes() {
                let name = attribute.name_source_location().map(at);
                let value = attribute.value_source_location().map(at);
                visit.attribute(name.unwrap_or_default(), value.unwrap_or_default());
            }
            visit.part(Part::StartTag, name(&at(tag.source_location())[1..]));
        }
        Token::EndTag(tag) => visit.part(Part::EndTag, name(&at(tag.source_location())[2..])),
        Token::TextChunk(text) => visit.part(Part::Text, text.as_str()),
        Token::Comment(comment) => visit.part(Part::Comment, at(comment.source_location())),
        Token::Doctype(doctype) => visit.part(Part::Doctype, at(doctype.source_location())),
    }
}

#[inline]
fn name(tag: &[u8]) -> &[u8] {
    let ends_name = |byte: &u8| matches!(byte, b'>' | b'/') || byte.is_ascii_whitespace();
    tag.split(ends_name).next().unwrap_or_default()
}

pub fn tokens(chunk: usize) -> Entrant {
    Entrant::new("lol_html", move |page, visit| {
        let input = page.text.as_bytes();
        let encoding = AsciiCompatibleEncoding::utf_8();
        let each = |token: &Token<'_>| visit_token(token, input, visit);
        Ok(lex(input.chunks(chunk), encoding, false, each)?)
    })
}

/// It reads the page's encoding directly, and decodes only the text.
pub fn bytes() -> Entrant {
    Entrant::new("lol_html", |page, visit| {
        let (input, encoding) = match AsciiCompatibleEncoding::new(page.encoding) {
            Some(encoding) => (&page.bytes[..], encoding),
            None => (page.text.as_bytes(), AsciiCompatibleEncoding::utf_8()),
        };
        let each = |token: &Token<'_>| visit_token(token, input, visit);
        Ok(lex([input].into_iter(), encoding, false, each)?)
    })
}

//! html5ever's bare tokenizer, and its serialiser.

use std::cell::RefCell;

use html5ever::tendril::{StrTendril, TendrilSink};
use html5ever::tokenizer::states::RawKind;
use html5ever::tokenizer::{
    BufferQueue, Tag, TagKind, Token, TokenSink, TokenSinkResult, Tokenizer, TokenizerOpts,
};
use html5ever::{TokenizerResult, local_name};
use markup5ever_rcdom::{RcDom, SerializableHandle};

use crate::bench::{Answer, Entrant, Part, Visit};

/// html5ever hands its sink out by shared reference only.
struct Visitor<'a>(RefCell<&'a mut Visit>);

impl TokenSink for Visitor<'_> {
    type Handle = ();

    #[inline]
    fn process_token(&self, token: Token, _line: u64) -> TokenSinkResult<()> {
        let mut visit = self.0.borrow_mut();
        match token {
            Token::TagToken(tag) if tag.kind == TagKind::StartTag => {
                for attribute in &tag.attrs {
                    visit.attribute(&*attribute.name.local, &*attribute.value);
                }
                visit.part(Part::StartTag, &*tag.name);
                return mode_after(&tag);
            }
            Token::TagToken(tag) => visit.part(Part::EndTag, &*tag.name),
            Token::CharacterTokens(text) => visit.part(Part::Text, &*text),
            Token::NullCharacterToken => visit.part(Part::Text, "\0"),
            Token::CommentToken(data) => visit.part(Part::Comment, &*data),
            Token::DoctypeToken(doctype) => {
                visit.doctype([&doctype.name, &doctype.public_id, &doctype.system_id]);
            }
            Token::EOFToken | Token::ParseError(_) => {}
        }
        TokenSinkResult::Continue
    }
}

#[inline]
fn mode_after(tag: &Tag) -> TokenSinkResult<()> {
    match tag.name {
        local_name!("script") => TokenSinkResult::RawData(RawKind::ScriptData),
        local_name!("title") | local_name!("textarea") => TokenSinkResult::RawData(RawKind::Rcdata),
        local_name!("style")
        | local_name!("xmp")
        | local_name!("iframe")
        | local_name!("noembed")
        | local_name!("noframes") => TokenSinkResult::RawData(RawKind::Rawtext),
        local_name!("plaintext") => TokenSinkResult::Plaintext,
        _ => TokenSinkResult::Continue,
    }
}

/// Its input must be a tendril. The copy into one is not measured, and chunks share its buffer.
pub fn tokens(chunk: usize) -> Entrant {
    Entrant::prepared("html5ever", move |page| {
        let whole = StrTendril::from_slice(&page.text);
        Ok(Box::new(move |visit| {
            let options = TokenizerOpts { discard_bom: false, ..TokenizerOpts::default() };
            let tokenizer = Tokenizer::new(Visitor(RefCell::new(visit)), options);
            let queue = BufferQueue::default();
            let mut offset = 0;
            for length in page.chunks(chunk).map(|chunk| chunk.len() as u32) {
                queue.push_back(whole.subtendril(offset, length));
                offset += length;
                while !matches!(tokenizer.feed(&queue), TokenizerResult::Done) {}
            }
            tokenizer.end();
            Ok(())
        }))
    })
    .giving(Answer::ByName)
}

/// Serialises html5ever's own simple DOM.
pub fn serialize() -> Entrant {
    Entrant::prepared("html5ever", |page| {
        let dom = html5ever::parse_document(RcDom::default(), Default::default()).one(&*page.text);
        let document = SerializableHandle::from(dom.document);
        Ok(Box::new(move |visit| {
            let mut html = Vec::new();
            html5ever::serialize(&mut html, &document, Default::default())?;
            visit.part(Part::Text, html);
            Ok(())
        }))
    })
}

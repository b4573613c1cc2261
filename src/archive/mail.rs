//! The pages of a mail, or of a web page saved as one file (MHTML).

use std::sync::Arc;

use mailparse::body::Body;
use mailparse::{MailHeaderMap, MailParseError, ParsedMail};

use super::error::Error;
use super::head::PageType;
use super::options::Options;
use super::page::Page;

/// How deeply mails may be attached to one another.
const DEEPEST: usize = 16;

/// Every HTML part in order, those of attached mails included.
pub(super) fn pages(mail: &[u8], options: &Arc<Options>) -> Vec<Result<Page, Error>> {
    let mut pages = Vec::new();
    add_pages(mail, DEEPEST, options, &mut pages);
    if pages.len() > 1 {
        let numbered = pages.iter_mut().zip(1..).filter_map(|(it, n)| Some((it.as_mut().ok()?, n)));
        numbered.for_each(|(page, number)| page.number = Some(number));
    }
    pages
}

fn add_pages(
    mail: &[u8],
    depth: usize,
    options: &Arc<Options>,
    pages: &mut Vec<Result<Page, Error>>,
) {
    let damaged = |cause| Err(Error::damaged(format_args!("damaged MIME data: {cause}")));
    let mail = match mailparse::parse_mail(mail) {
        Ok(_) if depth == 0 => {
            return pages.push(Err(Error::damaged("mails are nested too deeply")));
        }
        Ok(mail) => mail,
        Err(cause) => return pages.push(damaged(cause)),
    };
    for part in mail.parts() {
        let page_type = PageType::of(&part.ctype).or_else(|| type_by_name(part));
        if page_type.is_none() && part.ctype.mimetype != "message/rfc822" {
            continue;
        }
        match (body(part), page_type) {
            (Ok(body), Some(page_type)) => {
                let page = Page::new(body.into(), page_type, options);
                pages.push(Ok(Page { address: address(part), ..page }));
            }
            (Ok(attached), None) => add_pages(&attached, depth - 1, options, pages),
            (Err(cause), _) => pages.push(damaged(cause)),
        }
    }
}

/// Many senders give every attachment the type that says nothing, so only its name tells a page.
fn type_by_name(part: &ParsedMail<'_>) -> Option<PageType> {
    if part.ctype.mimetype != "application/octet-stream" {
        return None;
    }
    let disposition = part.get_content_disposition();
    let name = disposition.params.get("filename").or(part.ctype.params.get("name"))?;
    PageType::of_extension(&name.rsplit_once('.')?.1.to_ascii_lowercase())
}

/// The library takes a transfer encoding with a space or a comment after it for none at all.
fn body(part: &ParsedMail<'_>) -> Result<Vec<u8>, MailParseError> {
    let value = part.headers.get_first_value("Content-Transfer-Encoding").unwrap_or_default();
    let name = value.split([' ', '\t', '(', ';', '"']).find(|word| !word.is_empty());
    let stored = match part.get_body_encoded() {
        Body::SevenBit(body) | Body::EightBit(body) => body.get_raw(),
        _ => return part.get_body_raw(),
    };
    match Body::new(stored, &part.ctype, &name.map(str::to_ascii_lowercase)) {
        Body::Base64(body) | Body::QuotedPrintable(body) => body.get_decoded(),
        _ => Ok(stored.to_vec()),
    }
}

/// RFC 2557: a long address is folded, and the white space is no part of it.
fn address(part: &ParsedMail<'_>) -> Option<String> {
    let mut names = ["Content-Location", "Content-Base"].into_iter();
    let value = names.find_map(|name| part.headers.get_first_header(name))?;
    let is_folded = value.get_value_raw().contains(&b'\n');
    let value = value.get_value();
    Some(if is_folded { value.replace(' ', "") } else { value }.trim_matches('"').to_owned())
}

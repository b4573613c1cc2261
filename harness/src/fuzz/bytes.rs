//! Bytes in any encoding, with any label, cut anywhere.

use std::convert::Infallible;

use nomhtml::encoding::{self, Choice, Decoder, Detection, Reason};
use nomhtml::{Parser, rewrite};

use super::marks::GENERATED;
use crate::case::ranges;
use crate::difference::Difference;
use crate::generate::{self, Dice, encoded};
use crate::property::rewriting::Page;
use crate::reference::Html5ever;
use crate::token::normalize;
use crate::{Case, Token, ours};

/// Any byte can be a page's, so here the choices are the input's last bytes.
const CHOICES: usize = 16;

pub fn check_decoding(data: &[u8]) -> Result<(), Difference> {
    check(data, |page, cuts, detection| {
        compare(
            page,
            || ranges(cuts.iter().copied(), page.len()).map(|range| &page[range]),
            detection,
        )
    })
}

pub fn check_rewriting(data: &[u8]) -> Result<(), Difference> {
    check(data, |bytes, cuts, encoding| {
        Page { bytes, cuts, options: rewrite::Options { encoding, ..Default::default() } }.check()
    })
}

/// Gives `judge` the page, the cuts and the way to find its encoding that `data` stands for.
fn check(
    data: &[u8],
    judge: impl Fn(&[u8], &[usize], Detection) -> Result<(), Difference>,
) -> Result<(), Difference> {
    let (page, choices) = data.split_at(data.len().saturating_sub(CHOICES));
    let page = match page {
        [GENERATED, choices @ ..] => encoded::page(&mut Dice::new(choices)),
        _ => page.to_vec(),
    };
    let dice = &mut Dice::new(choices);
    let label = dice.one_in(4).then(|| dice.word(encoded::LABELS));
    let detection = Detection {
        label: label.and_then(|label| encoding::for_label(label).ok()),
        guess: !dice.one_in(4),
        ..Detection::default()
    };
    let cuts = generate::choose_cuts(dice, &page);
    judge(&page, &cuts, detection).map_err(|mut difference| {
        let page = page.escape_ascii();
        difference.message += &format!(" on b\"{page}\", cut at {cuts:?}, with {detection:?}");
        difference
    })
}

fn compare<'a, I: Iterator<Item = &'a [u8]>>(
    page: &[u8],
    chunks: impl Fn() -> I,
    detection: Detection,
) -> Result<(), Difference> {
    let describe =
        |text: &str, choice: Option<Choice>| [format!("{choice:?}"), format!("{text:?}")];
    let whole = encoding::decode(page, detection);
    let expected = describe(&whole.text, Some(whole.choice));

    let (text, choice) = decode_in_chunks(chunks(), detection);
    Difference::unless_equal(
        "decoding",
        ("whole", &expected),
        ("chunked", &describe(&text, choice)),
    )?;

    // Plain ASCII is passed on before the choice is made, and these two would read it otherwise.
    let Choice { encoding, reason, .. } = whole.choice;
    let is_chosen_late = !matches!(reason, Reason::ByteOrderMark | Reason::Label);
    if !(is_chosen_late && matches!(encoding.name(), "ISO-2022-JP" | "replacement")) {
        let text = describe(&encoding.decode_without_bom_handling(page).0, choice);
        Difference::unless_equal("decoding", ("nomhtml", &expected), ("encoding_rs", &text))?;
    }

    let case = Case::new(whole.text);
    let mut parser = Parser::new(ours::stream_options(&case.options, detection));
    let mut tokens = Vec::new();
    let mut each = |event: &nomhtml::Event<'_>| tokens.push(Token::from(event));
    let fed = chunks().try_for_each(|chunk| parser.feed_bytes(chunk, &mut each));
    let closed = fed.and_then(|()| parser.close(&mut each));
    closed.map_err(|error| Difference::new("limits", error.to_string()))?;
    let reference = Html5ever::default().tokens(&case);
    Difference::unless_equal(
        "reference",
        ("nomhtml", &normalize(tokens)),
        ("html5ever", &reference),
    )
}

/// The text of a page that arrives in `chunks`, and the encoding chosen.
pub fn decode_in_chunks<'a>(
    chunks: impl Iterator<Item = &'a [u8]>,
    detection: Detection,
) -> (String, Option<Choice>) {
    let (mut decoder, mut text) = (Decoder::new(detection), String::new());
    for (chunk, last) in chunks.map(|chunk| (chunk, false)).chain([(&[][..], true)]) {
        let Ok(()) = decoder.feed(chunk, last, |piece| {
            text.push_str(piece);
            Ok::<(), Infallible>(())
        });
    }
    (text, decoder.choice())
}

//! Every token in every insertion mode needs a repair exactly where html5ever reports a parse error.

use nomhtml::dom::{Document, Options};

use super::trees::{MODES, tokens};
use crate::difference::Difference;
use crate::guard;
use crate::reference::Html5ever;

const DOCTYPE: &str = "<!doctype html>";

/// Ways in after which leaving out an end tag is no error.
#[rustfmt::skip]
const TIDY_WAYS: &[&str] = &[
    "<body>", "<body></body>", "<body></body></html>", "<table><caption>", "<table><td>", "<ul><li>", "<dl><dt>", "<dl><dd>",
    "<ruby><rt>", "<ruby><rp>",
];

#[rustfmt::skip]
const OTHER_TOKENS: &[&str] = &[
    "<x/>", "<br/>", DOCTYPE, "<!doctype html system 'about:legacy-compat'>", "<!doctype html system 'x'>",
    "<!doctype html public 'x'>",
];

/// They spell out every tag, so nothing is even left out.
const COMPLETE: &[&str] =
    &["<html><head></head><body></body></html>", "<html><head></head><frameset></frameset></html>"];

/// Returns how many documents were compared.
pub fn check() -> Result<u64, Difference> {
    let tokens = Vec::from_iter(tokens().chain(OTHER_TOKENS.iter().map(|&it| it.into())));
    let ways = MODES.iter().flat_map(|(_, ways)| *ways).chain(TIDY_WAYS);
    let mut count = 0;
    for way in ways.filter(|way| !is_past_a_table_s_fault(way)) {
        let way = if way.is_empty() || *way == DOCTYPE { way } else { &*format!("{DOCTYPE}{way}") };
        // The comment brings out text that a table holds back.
        let before = faults(&format!("{way}<!---->"))?.before_end;
        for token in tokens.iter().filter(|token| is_comparable(way, token)) {
            let input = format!("{way}{token}<!---->");
            let after = faults(&input)?.before_end;
            agree(&input, [after[0] > before[0], after[1] > before[1]])?;
            count += 1;
        }
    }
    for token in tokens.iter().filter(|token| !is_part_of_ruby(token)) {
        let input = format!("{DOCTYPE}{token}");
        agree(&input, faults(&input)?.in_all.map(|faults| faults > 0))?;
        count += 1;
    }
    for page in COMPLETE {
        let input = format!("{DOCTYPE}{page}");
        agree(&input, [!parse(&input, true)?.repairs().is_empty(), false])?;
        count += 1;
    }
    Ok(count)
}

/// What is moved out of a table is one repair, where the standard has an error for each token in
/// it. In a template's rows, nothing moves at all.
fn is_past_a_table_s_fault(way: &str) -> bool {
    way.contains("<table>") && way.ends_with("<i>")
        || way.starts_with("<template><t") && way.contains("</")
}

fn is_comparable(way: &str, token: &str) -> bool {
    // What these two leave open is repaired only at the end of the input.
    let is_left_to_the_end = matches!(token, "</body>" | "</html>") && !way.contains("<body>");
    !is_left_to_the_end && (way.contains("<ruby>") || !is_part_of_ruby(token))
}

/// Outside a ruby it is an error, but the tree is as the markup spells it.
fn is_part_of_ruby(token: &str) -> bool {
    matches!(token, "<rb>" | "<rp>" | "<rt>" | "<rtc>")
}

/// The numbers of our repairs and of html5ever's parse errors.
struct Faults {
    before_end: [usize; 2],
    in_all: [usize; 2],
}

fn faults(input: &str) -> Result<Faults, Difference> {
    let document = parse(input, false)?;
    let early = document.repairs().iter().filter(|it| it.span.start < input.len() as u64);
    let [before_end, in_all] = Html5ever::default().complaints(input);
    Ok(Faults {
        before_end: [early.count(), before_end],
        in_all: [document.repairs().len(), in_all],
    })
}

fn parse(input: &str, omitted_tags: bool) -> Result<Document, Difference> {
    let options = Options { repairs: true, omitted_tags, ..Options::default() };
    guard::catch(|| Document::parse_with(input, &options).expect("it is within the limits"))
        .map_err(|panic| Difference::new("panic", panic))
}

fn agree(input: &str, [is_repaired, is_faulty]: [bool; 2]) -> Result<(), Difference> {
    let verdict = match (is_repaired, is_faulty) {
        (true, false) => "is repaired, but has no fault",
        (false, true) => "has a fault, but no repair",
        _ => return Ok(()),
    };
    Err(Difference::new("repairs", format!("the last token of {input:?} {verdict}")))
}

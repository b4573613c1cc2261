//! Live content, put where two parsers may disagree on whether it is markup.

use super::Dice;
use crate::Case;

const PAYLOADS: &[&str] = &[
    "<img src onerror>",
    "<img src onerror>",
    "<img src onerror>",
    "<script>",
    "<a href=javascript:>",
];

/// What may end a comment, a value or raw text for one parser and not for the other.
const ESCAPES: &[&str] = &[
    "", "", "", "", ">", "-->", "]]>", "'>", "\">", "<!--", "<a b='", "</style>", "</title>",
    "<xmp>",
];

pub fn plant(dice: &mut Dice<'_>, case: &Case) -> Case {
    // The end of the input, and the end of a tag, are where a difference in state has built up.
    let anywhere = dice.boundary(&case.input);
    let after_tag = case.input[..anywhere].rfind('>').map_or(anywhere, |at| at + 1);
    let at = dice.pick(&[case.input.len(), case.input.len(), after_tag, anywhere]);
    let mut live = case.splice(at..at, &[dice.pick(ESCAPES), dice.pick(PAYLOADS)].concat());
    live.options.live = true;
    live
}

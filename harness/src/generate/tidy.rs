//! Markup as most real pages have it, so that an oddity meets the tokenizer on its fast paths.

use std::fmt::Write;

use super::Dice;
use super::words::{CHARACTERS, COMMON_ATTRIBUTES, FRAGMENTS};

const ELEMENTS: &[&str] = &["a", "div", "li", "span", "h2", "blockquote", "my-element"];
const PROSE: &str = "Sphinx of black quartz, judge my vow: 12 € or ¥34 for a café's wide quiz? \
    Pack my box\twith five dozen jugs!\nHow vexingly quick daft zebras jump.";

pub fn write(dice: &mut Dice<'_>, out: &mut String) {
    for _ in 0..2 + dice.below(12) {
        match dice.below(8) {
            0..3 => start_tag(dice, out),
            3 | 4 => out.extend(["</", dice.pick(ELEMENTS), ">"]),
            5 | 6 => prose(dice, out, 64),
            _ => {
                let oddities = dice.pick(&[FRAGMENTS, CHARACTERS, &["</>", "&lt;b&gt;"]]);
                out.push_str(&dice.word(oddities).repeat(dice.pick(&[1, 1, 1, 4])));
            }
        }
    }
}

fn start_tag(dice: &mut Dice<'_>, out: &mut String) {
    out.extend(["<", dice.pick(ELEMENTS)]);
    for _ in 0..dice.below(4) {
        let _ = write!(out, " {}=\"", dice.pick(COMMON_ATTRIBUTES));
        let most = dice.pick(&[8, 8, 24, 128]);
        prose(dice, out, most);
        out.push('"');
    }
    out.push('>');
}

fn prose(dice: &mut Dice<'_>, out: &mut String, most: usize) {
    let rest = &PROSE[dice.boundary(PROSE)..];
    out.push_str(&rest[..rest.floor_char_boundary(dice.below(most))]);
}

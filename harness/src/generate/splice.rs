//! Inputs put together with no regard for the grammar.

use super::Dice;
use super::words::{CHARACTERS, FRAGMENTS};
use crate::corpus;

/// Pieces of syntax and single characters, from a small set that changes from case to case.
pub fn fragments(dice: &mut Dice<'_>, out: &mut String) {
    let any = |dice: &mut Dice<'_>| {
        let words = dice.pick(&[FRAGMENTS, CHARACTERS]);
        dice.word(words)
    };
    let favourites = [(); 5].map(|()| any(dice));
    for _ in 0..1 + dice.below(14) {
        out.push_str(if dice.one_in(2) { any(dice) } else { dice.pick(&favourites) });
    }
}

/// Any bytes, as UTF-8, after something that leaves the data state.
pub fn raw_bytes(dice: &mut Dice<'_>, out: &mut String) {
    out.push_str(dice.word(FRAGMENTS));
    let (count, mask) = (dice.below(40), dice.pick(&[0x7F, 0x3F, 0xFF]));
    let bytes = Vec::from_iter(dice.bytes(count).iter().map(|byte| byte & mask));
    out.push_str(&String::from_utf8_lossy(&bytes));
    out.extend(char::from_u32(dice.below(0x11_0000) as u32));
    out.push_str(dice.word(FRAGMENTS));
}

/// Stretches of the corpus, end to end.
pub fn pages(dice: &mut Dice<'_>, out: &mut String) {
    for _ in 0..1 + dice.below(3) {
        let inputs = corpus::inputs();
        let input = match dice.one_in(2) {
            true => dice.pick(corpus::PAGES),
            false => &inputs[dice.below(inputs.len())],
        };
        let mut start = dice.boundary(input);
        if !dice.one_in(4) {
            start = input[..start].rfind('<').unwrap_or(0);
        }
        out.push_str(&input[start..input.floor_char_boundary(start + dice.below(100))]);
    }
}

/// Ends the input early, or changes it in one place.
pub fn damage(dice: &mut Dice<'_>, input: &mut String) {
    let at = dice.boundary(input);
    match dice.below(4) {
        0 | 1 => input.truncate(at),
        2 => input.insert_str(at, dice.word(CHARACTERS)),
        _ => drop(input.drain(at..input.ceil_char_boundary(at + 1))),
    }
}

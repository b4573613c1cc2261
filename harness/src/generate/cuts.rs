//! Where to cut an input.

use super::Dice;

pub fn choose(dice: &mut Dice<'_>, input: &[u8]) -> Vec<usize> {
    let length = input.len();
    let mut cuts = match dice.below(16) {
        0 => Vec::new(),
        1 | 2 => Vec::from_iter(1..length),
        3 | 4 => {
            let size = dice.pick(&[2, 3, 7, 16, 17, 64, 129, 257]);
            Vec::from_iter((1 + dice.below(size)..length).step_by(size))
        }
        5..8 => random(dice, length),
        // The end of a long token, a byte at a time.
        8 => Vec::from_iter(length.saturating_sub(dice.below(40))..length),
        _ => aimed(dice, input),
    };
    if dice.one_in(8) {
        // An empty chunk.
        let again = cuts.get(dice.below(cuts.len())).copied().unwrap_or(0);
        cuts.push(dice.pick(&[again, again, 0, length]));
    }
    cuts.sort_unstable();
    cuts
}

/// A few cuts anywhere, in no order.
fn random(dice: &mut Dice<'_>, length: usize) -> Vec<usize> {
    Vec::from_iter((0..1 + dice.below(5)).map(|_| dice.below(length + 1)))
}

/// Cuts inside the things that take more than one byte to recognise.
fn aimed(dice: &mut Dice<'_>, input: &[u8]) -> Vec<usize> {
    let mut cuts = Vec::new();
    for _ in 0..1 + dice.below(4) {
        let from = dice.below(input.len());
        let mut places = (from..input.len()).chain(0..from);
        if let Some((at, width)) = places.find_map(|at| Some((at, awkward_width(&input[at..])?))) {
            cuts.push(input.len().min(at + 1 + dice.below(width)));
        }
    }
    cuts
}

/// How many bytes of `rest` a tokenizer may have to see before it knows what it is reading.
fn awkward_width(rest: &[u8]) -> Option<usize> {
    Some(match rest {
        [b'\r', ..] | [b'/' | b'?', b'>', ..] | [b'=' | b'"' | b'\'', ..] => 1,
        [b'-', b'-', ..] | [b']', b']', ..] | [0xC0..=0xFF, ..] => 3,
        [b'&', ..] | [b'P' | b'p', b'U' | b'u', ..] | [b'S' | b's', b'Y' | b'y', ..] => 6,
        [b'<', b'/' | b'!' | b'?' | b's' | b'S', ..] => 9,
        [b'<', ..] => 2,
        _ => return None,
    })
}

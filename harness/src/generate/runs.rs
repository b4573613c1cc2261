//! Long runs, whose ends fall on either side of the vector widths and buffer sizes.

use std::fmt::Write;

use super::Dice;
use super::words::{CHARACTERS, FRAGMENTS};

/// What opens and closes each kind of run, and what nearly ends it.
#[rustfmt::skip]
const RUNS: &[(&str, &str, &[&str])] = &[
    ("", "<p>", &["<", "&", "</>", "&amp;", "\r\n", "< ", "&a"]),
    ("<a", ">", &["B", "é", "\0"]),
    ("</a", " b>", &["B", "="]),
    ("<a ", "=v>", &["B", " ", "/", " b"]),
    ("<a b", "c d>", &[" ", "\r\n", " b"]),
    ("<a b=", "'c' d>", &[" ", "\n"]),
    ("<a b=", " c>", &["&amp;", "/", "'"]),
    ("<a x y=1 b=\"", "\" c x>", &[">", "'", "&lt", "\r\n"]),
    ("</a b='", "'/>", &[">", "\""]),
    ("<!--", "-->", &["-", ">", " > ", "--!", "<!--", "->"]),
    ("<!--", "--!>", &["--", "!"]),
    ("<!", ">", &["-", "\0"]),
    ("<?", " d?>", &["-", "_"]),
    ("<?go ", "?>", &["?", " "]),
    ("<!DOCTYPE", "html>", &[" ", "X"]),
    ("<!DOCTYPE a PUBLIC \"", "\" 's'>", &["'", "\r"]),
    ("<!DOCTYPE a SYSTEM 's' ", ">", &[" ", "\""]),
    ("<title>", "</title>", &["</titl", "&amp;", "<", "</titlex"]),
    ("<title>x</title", ">y", &[" ", " b='>'", "/"]),
    ("<style>", "</STYLE >", &["</", "</styl"]),
    ("<script>", "</script>", &["</scrip", "<!-", "<"]),
    ("<script><!--", "</script>", &["-", "<scrip", "-->", "<script></script>"]),
    ("<script><!--<script>", "</script>--></script>", &["-", "</scrip", "->"]),
    ("<plaintext>", "</plaintext>", &["\r", "\0"]),
    ("<svg><![CDATA[", "]]>", &["]", "]>", ">"]),
    ("&#", "65;", &["0", "9"]),
    ("&#x", ";", &["0", "f"]),
    ("&", ";", &["amp", "1"]),
    ("<a b='&#", "65'>", &["0"]),
];

/// Every kind of run, filled to `length` bytes with each thing that nearly ends it.
pub fn all(length: usize) -> impl Iterator<Item = String> + Send {
    RUNS.iter().flat_map(move |&(opening, closing, hazards)| {
        let filled = move |it: &&str| [opening, &it.repeat(length / it.len()), closing].concat();
        hazards.iter().map(filled)
    })
}

pub fn write(dice: &mut Dice<'_>, out: &mut String) {
    for _ in 0..dice.pick(&[1, 1, 1, 2]) {
        out.push_str(&"...............<i>"[..dice.pick(&[0, 0, 1, 7, 15, 18])]);
        let (opening, closing, hazards) = dice.pick(RUNS);
        let start = out.len();
        out.push_str(opening);
        let end = dice.pick(&[0, start, out.len()]) + length(dice);
        if opening == "<a " && dice.one_in(2) {
            attributes(dice, out, end);
        } else {
            let (hazard, other) = (dice.pick(hazards), dice.word(CHARACTERS));
            let filler = dice.pick(&["x", "x", "x", hazard, hazard, hazard, "é", other]);
            out.push_str(&filler.repeat(end.saturating_sub(out.len()) / filler.len()));
        }
        // One odd thing, most often near the end.
        for _ in 0..dice.below(3) {
            let reach = dice.pick(&[1, 4, 20, out.len() - start + 1]);
            let at = out.floor_char_boundary(out.len().saturating_sub(dice.below(reach)));
            let pieces = dice.pick(&[hazards, CHARACTERS, CHARACTERS, FRAGMENTS]);
            out.insert_str(at, dice.pick(pieces));
        }
        if !dice.one_in(8) {
            out.push_str(closing);
        }
    }
    out.push_str(dice.word(FRAGMENTS));
}

/// Now and then moves the input so that the end of a block or window falls inside it, or repeats
/// it so that many do.
pub fn shift(dice: &mut Dice<'_>, input: &mut String) {
    let edge = match dice.below(256) {
        0..236 => return,
        236..252 => 64,
        252..255 => 8192,
        _ => return *input = input.repeat(1 + 4200 / input.len().max(16)),
    };
    let (opening, closing) =
        dice.pick(&[("", ""), ("<i>", "<i>"), ("<i a=\"", "\">"), ("&lt;", "</i>")]);
    let padding = edge - dice.below(input.len().min(edge));
    let filler = "x".repeat(padding.saturating_sub(opening.len() + closing.len()));
    input.insert_str(0, &[opening, &filler, closing].concat());
}

/// A length near a power of two. The long ones are rare, because they cost as much as many cases.
fn length(dice: &mut Dice<'_>) -> usize {
    let size = match dice.below(128) {
        0..48 => dice.pick(&[8, 16, 32, 48]),
        48..88 => dice.pick(&[64, 64, 128, 192]),
        88..120 => dice.pick(&[256, 256, 280, 384]),
        120..126 => dice.pick(&[512, 1024]),
        _ => dice.pick(&[4096, 8192, 8192, 16384]),
    };
    size + dice.below(13) - 8
}

/// Attributes with distinct names, and a few repeated.
fn attributes(dice: &mut Dice<'_>, out: &mut String, end: usize) {
    let value = dice.pick(&["=\">\"", "", "=v", "='&lt;'", " = \"\r\n\""]);
    let stem = dice.pick(&["b", "B", "abcdefgh"]);
    let mut count = 0;
    while out.len() < end {
        let number = if count > 0 && dice.one_in(12) { dice.below(count) } else { count };
        let _ = write!(out, "{stem}{number}{value} ");
        count += 1;
    }
}

//! Markup that follows the tokenizer's grammar, and strays from it at every joint.

use std::fmt::Write;

use super::Dice;
use super::words::{self, CHARACTERS, FRAGMENTS, NAMES, SPACES};

pub fn write(dice: &mut Dice<'_>, out: &mut String) {
    let features = [
        Writer::text,
        Writer::reference,
        Writer::start_tag,
        Writer::end_tag,
        Writer::raw_element,
        Writer::comment,
        Writer::doctype,
        Writer::instruction,
        Writer::cdata,
    ];
    let weights = dice.weights::<9>();
    let sloppiness = dice.pick(&[64, 16, 8, 4]);
    let count = 1 + dice.below(4);
    let mut writer = Writer { dice, out, sloppiness };
    for _ in 0..count {
        features[writer.dice.weighted(&weights)](&mut writer);
    }
}

struct Writer<'a, 'b> {
    dice: &'a mut Dice<'b>,
    out: &'a mut String,
    /// One piece of syntax in this many is written wrongly.
    sloppiness: usize,
}

impl Writer<'_, '_> {
    /// Writes a piece of syntax, now and then wrongly.
    fn syntax(&mut self, piece: &str) {
        if !self.dice.one_in(self.sloppiness) {
            return self.out.push_str(piece);
        }
        let (head, tail) = piece.split_at(self.dice.boundary(piece));
        match self.dice.below(5) {
            0 => self.out.push_str(head),
            1 => self.out.extend([head, &tail.to_ascii_uppercase()]),
            2 => self.out.extend([head, &tail.to_ascii_lowercase()]),
            3 => self.out.extend([head, self.dice.word(CHARACTERS), tail]),
            _ => self.out.extend([piece, self.dice.word(CHARACTERS)]),
        }
    }

    fn one_of(&mut self, pieces: &[&'static str]) {
        let piece = self.dice.word(pieces);
        self.syntax(piece);
    }

    fn maybe_space(&mut self) {
        if self.dice.one_in(4) {
            self.one_of(SPACES);
        }
    }

    /// Writes content, in which the `hazards` are likely.
    fn content(&mut self, hazards: &[&'static str]) {
        for _ in 0..self.dice.below(5) {
            match self.dice.below(8) {
                0 => self.out.push_str(&"some plain words."[self.dice.below(17)..]),
                1 | 2 => self.out.push_str(self.dice.word(CHARACTERS)),
                3 => self.reference(),
                4 => self.out.push_str(self.dice.word(FRAGMENTS)),
                _ => self.out.push_str(self.dice.pick(hazards)),
            }
        }
    }

    fn text(&mut self) {
        self.content(&["x", "\r", "\n", "\r\n", "\0", "<", "</>", "< ", "&", "é"]);
    }

    fn reference(&mut self) {
        self.out.push('&');
        match self.dice.below(4) {
            0 | 1 => self.out.push_str(self.dice.word(words::REFERENCES)),
            2 => {
                let name = self.dice.pick(words::named_references());
                self.syntax(name);
            }
            _ => {
                let value = match self.dice.below(3) {
                    0 => self.dice.below(0xA2) as u64,
                    _ => self.dice.pick(words::CODE_POINTS) + self.dice.below(2) as u64,
                };
                let width = self.dice.pick(&[0, 0, 0, 0, 0, 8, 12, 45]);
                let _ = match self.dice.below(4) {
                    0 | 1 => write!(self.out, "#{value:0width$}"),
                    2 => write!(self.out, "#x{value:0width$x}"),
                    _ => write!(self.out, "#X{value:0width$X}"),
                };
                self.out.push_str(self.dice.pick(&[";", ";", ""]));
            }
        }
        self.out.push_str(self.dice.pick(&["", "", "", "", "", "=", "a", "1"]));
    }

    fn start_tag(&mut self) {
        let name = self.dice.word(NAMES);
        self.tag("<", name);
    }

    fn end_tag(&mut self) {
        let name = self.dice.word(NAMES);
        self.tag("</", name);
    }

    fn tag(&mut self, opening: &str, name: &str) {
        self.syntax(opening);
        self.syntax(name);
        if opening == "<" || self.dice.one_in(3) {
            if self.dice.one_in(24) {
                // Enough distinct names for the search for duplicates to change its method.
                let stem = self.dice.pick(&["n", "N", "abcdefgh"]);
                for number in 0..13 + self.dice.below(8) {
                    let _ = write!(self.out, " {stem}{number}");
                }
                let _ = write!(self.out, " {}{}", stem.to_lowercase(), self.dice.below(24));
            }
            for _ in 0..self.dice.pick(&[0, 0, 1, 1, 1, 2, 2, 4]) {
                self.attribute();
            }
            self.maybe_space();
        }
        self.one_of(&[">", "/>", ">", ">", "/ >", "//>"]);
    }

    fn attribute(&mut self) {
        self.one_of(&[" ", " ", " ", "\n", "/", "\r\n", "\t", "\x0C", ""]);
        self.one_of(NAMES);
        if self.dice.one_in(4) {
            return;
        }
        self.maybe_space();
        self.syntax("=");
        self.maybe_space();
        let quote = self.dice.pick(&["\"", "\"", "'", ""]);
        self.syntax(quote);
        self.content(&["v", "v", "/", ">", "=", "'", "`", "\r\n", "\0", "&amp", "&lt="]);
        self.syntax(quote);
    }

    fn raw_element(&mut self) {
        let name = self.dice.word(words::RAW_ELEMENTS);
        self.syntax(&format!("<{name}>"));
        for _ in 0..self.dice.below(4) {
            match self.dice.below(if name == "script" { 8 } else { 3 }) {
                0 | 1 => self.content(&["<", "</", "<b>", "</a>", "-", "\0", "\r", "&lt;"]),
                2 => {
                    let near_miss = &name[..name.len() - self.dice.below(2)];
                    self.out.extend(["</", near_miss, self.dice.word(CHARACTERS)]);
                }
                3 | 4 => {
                    self.one_of(&["<!--", "<!--<script>", "<!-->", "<!--->", "<!-", "<!--<script "])
                }
                5 => self.one_of(&["<script>", "<script/", "<SCRIPT\r", "<scripts>", "<script"]),
                6 => self.one_of(&["</script>", "</script ", "</sCRIPT/", "</scrip>", "</script1"]),
                _ => self.one_of(&["-->", "->", "--->", "--", "--!>", "- ->"]),
            }
        }
        self.tag("</", name);
    }

    fn comment(&mut self) {
        self.one_of(&["<!--", "<!--", "<!", "<!---", "</ ", "<!-"]);
        self.content(&["-", "--", "--!", "<!--", "<!-", "<!", "<", ">", "->", "!", "\0", "\r"]);
        self.one_of(&["-->", "--!>", "-->", ">", "--->", "->"]);
    }

    fn doctype(&mut self) {
        self.one_of(&["<!DOCTYPE", "<!doctype"]);
        self.one_of(SPACES);
        self.one_of(&["html", "HTML", "", "a\0É"]);
        let identifiers = self.dice.below(4);
        if identifiers > 0 {
            self.one_of(SPACES);
            self.one_of(&["PUBLIC", "system", "public", "SYSTEM", "publics", "x"]);
        }
        for _ in 0..identifiers {
            let quote = self.dice.pick(&["\"", "'"]);
            self.one_of(&[" ", "", "\r\n", " \t"]);
            self.syntax(quote);
            if !self.dice.one_in(3) {
                self.content(&["-//W3C//", "Id", "'", "\0", "\r\n"]);
            }
            self.syntax(quote);
        }
        self.maybe_space();
        self.syntax(">");
    }

    fn instruction(&mut self) {
        self.syntax("<?");
        self.one_of(words::TARGETS);
        self.one_of(&[" ", "", "?", "\r\n", "\t \x0C"]);
        self.content(&["?", "??", " ", "d", "\0", "\r"]);
        self.one_of(&["?>", ">"]);
    }

    fn cdata(&mut self) {
        self.one_of(&["<svg>", "", "<math>"]);
        self.syntax("<![CDATA[");
        self.content(&["]", "]]", "]>", ">", "<b>", "\0", "\r", "\n"]);
        self.one_of(&["]]>", "]]]>"]);
    }
}

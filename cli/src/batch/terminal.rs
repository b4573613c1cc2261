//! Keeps what a page or a file's name holds from giving orders to a terminal.

use std::borrow::Cow;
use std::fmt::Write;

/// `text` with each control character, but for tabs and line ends, spelled as JSON spells it.
pub fn harmless(text: &str) -> Cow<'_, str> {
    let is_harmful = |&(at, character): &(usize, char)| {
        character.is_control()
            && !matches!(character, '\t' | '\n')
            && !text[at..].starts_with("\r\n")
    };
    let (mut shown, mut copied) = (String::new(), 0);
    for (at, character) in text.char_indices().filter(is_harmful) {
        let _ = write!(shown, "{}\\u{:04x}", &text[copied..at], u32::from(character));
        copied = at + character.len_utf8();
    }
    if copied == 0 { text.into() } else { (shown + &text[copied..]).into() }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_controls_that_act_are_spelled_out() {
        let shown = super::harmless("é\x1b[2J\u{9b}1m\x07\x7f\ta\rb\r\n");
        assert_eq!(shown, "é\\u001b[2J\\u009b1m\\u0007\\u007f\ta\\u000db\r\n");
    }
}

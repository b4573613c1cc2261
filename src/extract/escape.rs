//! Writes a page's text into GitHub's Markdown so that it shows as it is.

/// Where in the Markdown a piece of text stands.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    /// Nothing but indentation and block markers comes before it on its line.
    pub starts_line: bool,
    /// More text or markup may come straight after it.
    pub is_followed: bool,
    /// In a cell of a pipe table.
    pub in_table: bool,
    /// Between the brackets of a link or an image, where an address is not made a link.
    pub in_link: bool,
}

/// The bytes that [`escape`] has to look at.
const IS_SUSPECT: [bool; 256] = {
    let (mut table, mut suspects) = ([false; 256], b"\n\r<>&\\|*_`[]~$!#:.".as_slice());
    while let [byte, rest @ ..] = suspects {
        (table[*byte as usize], suspects) = (true, rest);
    }
    table
};

/// Appends `text` to `out`, with no more escapes than it needs. A line break becomes `<br>`.
pub(super) fn escape(text: &str, place: Place, out: &mut String) {
    let (mut copied, mut at) = (0, 0);
    if let Some(marker) = place.starts_line.then(|| block_marker(text)).flatten() {
        out.extend([&text[..marker], "\\"]);
        (copied, at) = (marker, marker + 1);
    }
    while let Some(skipped) = find_suspect(&text.as_bytes()[at..]) {
        at += skipped;
        if !place.in_link
            && let Some(start) = scheme_start(text, at).filter(|&start| start >= copied)
        {
            out.push_str(&text[copied..start]);
            copied = start + push_address(&text[start..], place, out);
            at = copied;
            continue;
        }
        if let Some(escaped) = escape_at(text, at, place) {
            out.extend([&text[copied..at], escaped]);
            copied = if escaped == "\\" { at } else { at + 1 };
        }
        at += 1;
    }
    out.push_str(&text[copied..]);
}

#[inline(always)]
fn find_suspect(text: &[u8]) -> Option<usize> {
    let is_suspect = |&byte: &u8| IS_SUSPECT[byte as usize];
    // One branch for eight bytes.
    let is_clear = |block: &&[u8; 8]| !block.iter().fold(false, |any, byte| any | is_suspect(byte));
    let start = 8 * text.as_chunks().0.iter().take_while(is_clear).count();
    text[start..].iter().position(is_suspect).map(|at| start + at)
}

/// What replaces the byte at `at`, or a backslash to put before it.
#[inline]
fn escape_at(text: &str, at: usize, place: Place) -> Option<&'static str> {
    let (before, after) = (&text[..at], &text[at + 1..]);
    let is_markup = match text.as_bytes()[at] {
        b'\n' | b'\r' => return Some("<br>"),
        // Not every dialect takes a backslash before these three.
        b'<' => return Some("&lt;"),
        b'>' => return Some("&gt;"),
        b'&' => return starts_reference(after, place).then_some("&amp;"),
        b'_' => {
            !before.ends_with(char::is_alphanumeric) || !after.starts_with(char::is_alphanumeric)
        }
        // A formula needs two.
        b'$' => place.is_followed || after.contains('$'),
        b'!' => place.is_followed && after.is_empty(),
        // It would close a heading.
        b'#' => !place.in_table && after.is_empty(),
        // A backslash in a bare address would become part of the link, so there must be no link.
        b'.' => before.ends_with("www") && !place.in_link && !is_plain_word(after, place),
        b':' => false,
        _ => true,
    };
    is_markup.then_some("\\")
}

/// Whether an `&` before `text` could be read as a character reference.
pub(super) fn starts_reference(text: &str, place: Place) -> bool {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '#');
    rest.starts_with(';') || (rest.is_empty() && place.is_followed)
}

/// The character that would make a line which starts with `text` a heading, a list or a rule.
pub(super) fn block_marker(text: &str) -> Option<usize> {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let is_alone = matches!(text.as_bytes().get(digits + 1), None | Some(b' ' | b'\t'));
    match (digits, text.as_bytes().get(digits)?) {
        (0, b'#' | b'=' | b':') => Some(0),
        (0, b'-') if is_alone || text[1..].starts_with('-') => Some(0),
        (0, b'+') | (1.., b'.' | b')') if is_alone => Some(digits),
        _ => None,
    }
}

/// If the byte at `colon` ends the scheme of an address that GitHub makes a link, where it starts.
#[inline]
fn scheme_start(text: &str, colon: usize) -> Option<usize> {
    text[colon..].strip_prefix("://")?;
    let start = text[..colon].trim_end_matches(|c: char| c.is_ascii_alphabetic()).len();
    let is_linked = |scheme: &&str| text[start..colon].eq_ignore_ascii_case(scheme);
    ["http", "https", "ftp"].iter().any(is_linked).then_some(start)
}

/// Whether `text` reaches white space, or its end, without needing an escape.
fn is_plain_word(text: &str, place: Place) -> bool {
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b' ' | b'\t' | b'\n' | b'\r' => return true,
            // A second address in the word is not looked into, which keeps the time linear.
            b'.' if text[..at].ends_with("www") => return false,
            _ if IS_SUSPECT[byte as usize] && escape_at(text, at, place).is_some() => return false,
            _ => {}
        }
    }
    !place.is_followed
}

/// Appends the address that `text` starts with, and returns its length. No escape works in a bare
/// address, so one that would need any goes between angle brackets.
fn push_address(text: &str, place: Place, out: &mut String) -> usize {
    let ends = |c: char| c.is_whitespace() || c.is_control() || "<>\"".contains(c);
    let word = &text[..text.find(ends).unwrap_or(text.len())];
    if is_plain_word(text, place) {
        out.push_str(word);
        return word.len();
    }
    let mut address = word.trim_end_matches(['.', ',', ';', '!', '?']);
    if !address.contains('(') {
        address = address.trim_end_matches(')');
    }
    out.push('<');
    for (at, c) in address.char_indices() {
        match c {
            '&' if starts_reference(&address[at + 1..], Place::default()) => out.push_str("&amp;"),
            '|' if place.in_table => out.push_str("\\|"),
            _ => out.push(c),
        }
    }
    out.push('>');
    address.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn escaped(text: &str, place: Place) -> String {
        let mut out = String::new();
        escape(text, place, &mut out);
        out
    }

    #[test]
    fn only_what_could_be_markup_is_escaped() {
        let cell = Place { in_table: true, ..Place::default() };
        for (text, expected) in [
            ("a_b R&D $5 1. #", "a_b R&D $5 1. #"),
            ("_a_ *b* &lt; <i> a|b\n$1$", r"\_a\_ \*b\* &amp;lt; &lt;i&gt; a\|b<br>\$1$"),
            ("https://a.example/A_b?x=1&y=2 *", r"https://a.example/A_b?x=1&y=2 \*"),
            ("(https://a.example/~a_|&lt;b).", r"(<https://a.example/~a_\|&amp;lt;b>)."),
            (
                "see http://a.example/[1], www.a.example/~b",
                r"see <http://a.example/[1]>, www\.a.example/\~b",
            ),
        ] {
            assert_eq!(escaped(text, cell), expected);
        }
    }

    #[test]
    fn the_place_decides() {
        let first = Place { starts_line: true, ..Place::default() };
        for (text, expected) in [("1. a", r"1\. a"), ("1.5", "1.5"), ("- a", r"\- a"), ("-5", "-5")]
        {
            assert_eq!(escaped(text, first), expected);
        }
        let followed = Place { is_followed: true, ..Place::default() };
        assert_eq!(escaped("http://a.example", followed), "<http://a.example>");
        assert_eq!(escaped("&am", followed) + &escaped("go!", followed), r"&amp;amgo\!");
        let label = Place { in_link: true, ..followed };
        assert_eq!(escaped("http://a.example/~b", label), r"http://a.example/\~b");
    }
}

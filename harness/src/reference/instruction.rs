//! Processing instructions, rebuilt from the bogus comments that html5ever still makes of them.

use crate::Token;

/// What today's standard makes of `<` + `comment`, which starts with `?` and is `closed` by `>`
/// or else by the end of the input.
pub fn rebuild(comment: &str, closed: bool) -> Option<Token> {
    let bogus = || Some(Token::Comment { data: comment.into() });
    let body = &comment[1..];
    let in_target = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    let (target, rest) = body.split_at(body.find(|c| !in_target(c)).unwrap_or(body.len()));

    let starts_well = target.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
    if !closed && rest.is_empty() && (starts_well || target.is_empty()) {
        return None;
    }
    let ends_well = rest.chars().next().is_none_or(|c| c == '?' || c.is_ascii_whitespace());
    let reserved = ["xml", "xml-stylesheet"].map(|name| target.eq_ignore_ascii_case(name));
    if !starts_well || !ends_well || reserved.contains(&true) {
        return bogus();
    }
    let data = rest.trim_ascii_start();
    closed.then(|| Token::Pi {
        target: target.into(),
        data: data.strip_suffix('?').unwrap_or(data).into(),
    })
}

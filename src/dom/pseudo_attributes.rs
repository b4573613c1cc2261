//! The `name="value"` pairs in a processing instruction. They follow XML's rules, not HTML's.
//!
//! Spec: <https://www.w3.org/TR/xml-stylesheet/#pseudo-attributes>.

use foldhash::HashSet;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while};
use nom::character::complete::{char, hex_digit1, multispace0, multispace1, none_of, satisfy, u32};
use nom::combinator::{all_consuming, recognize, value};
use nom::multi::{fold_many0, separated_list0};
use nom::sequence::{delimited, preceded, separated_pair};
use nom::{IResult, Parser};

/// The value of the pair called `wanted`. One fault anywhere in `data` makes all of them void.
pub(super) fn find(data: &str, wanted: &str) -> Option<String> {
    let equals = (multispace0, char('='), multispace0);
    let pair = separated_pair(name, equals, alt((quoted("\"<&"), quoted("'<&"))));
    let pairs = delimited(multispace0, separated_list0(multispace1, pair), multispace0);
    let (_, pairs) = all_consuming(pairs).parse(data).ok()?;
    let mut names = HashSet::default();
    let are_distinct = pairs.iter().all(|(name, _)| names.insert(*name));
    let (_, value) = pairs.into_iter().find(|(name, _)| *name == wanted)?;
    are_distinct.then_some(value)
}

fn name(input: &str) -> IResult<&str, &str> {
    let is_first = |next: char| next.is_alphabetic() || matches!(next, '_' | ':');
    let is_later = |next: char| next.is_alphanumeric() || matches!(next, '_' | ':' | '-' | '.');
    recognize((satisfy(is_first), take_while(is_later))).parse(input)
}

/// A value in the quotes that are the first of the `special` characters.
fn quoted<'a>(
    special: &'static str,
) -> impl Parser<&'a str, Output = String, Error = nom::error::Error<&'a str>> {
    let quote = &special[..1];
    let text = fold_many0(alt((none_of(special), reference)), String::new, |mut text, next| {
        text.push(next);
        text
    });
    delimited(tag(quote), text, tag(quote))
}

fn reference(input: &str) -> IResult<&str, char> {
    let hexadecimal = hex_digit1.map_res(|digits| u32::from_str_radix(digits, 16));
    let number = alt((preceded(tag("#x"), hexadecimal), preceded(char('#'), u32)));
    let character = alt((
        number.map_opt(char::from_u32),
        value('&', tag("amp")),
        value('<', tag("lt")),
        value('>', tag("gt")),
        value('"', tag("quot")),
        value('\'', tag("apos")),
    ));
    delimited(char('&'), character, char(';')).parse(input)
}

//! Reads standard input as HTML with `{{ holes }}`, such as `<a href={{ url }}>`, and lists its
//! parts. It combines the grammar's rules with nom's own parsers, and copies none of them.

use std::io::{self, Write};

use nom::bytes::complete::{tag, take_until};
use nom::character::complete::anychar;
use nom::combinator::{consumed, eof, not, recognize, rest};
use nom::multi::{many0, many1, many1_count};
use nom::sequence::{delimited, preceded};
use nom::{Parser, branch::alt};
use nomhtml::grammar::class::{Class, SPACE};
use nomhtml::grammar::leaf::one_of;
use nomhtml::grammar::tag::{attribute_value, attribute_with};
use nomhtml::grammar::text::{Content, data_end, element_end};
use nomhtml::grammar::{Context, Rule, Run, Source, Token, non_text};

/// `{{ name }}`, which may hold anything. Like a comment, it ends at the end of file at the latest.
fn hole<'a>() -> impl Rule<Source<'a>, String> {
    delimited(tag("{{"), alt((take_until("}}"), rest)), alt((tag("}}"), eof)))
        .map(|inside: Source| format!("hole({})", inside.as_str().trim()))
}

/// A hole, or the characters up to one or to `end`.
fn part<'a, O>(end: impl Rule<Source<'a>, O>) -> impl Rule<Source<'a>, String> {
    let characters = recognize(many1_count(preceded((not(tag("{{")), not(end)), anychar)));
    alt((hole(), characters.map(|text: Source| format!("{:?}", text.as_str()))))
}

/// An attribute's value, with holes in it.
fn value<'a>() -> impl Rule<Source<'a>, Vec<String>> {
    const UNQUOTED_END: &Class = &SPACE.and(b">");
    let quoted = |quote| delimited(tag(quote), many0(part(tag(quote))), tag(quote));
    let unquoted = preceded(not(alt((tag("\""), tag("'")))), many1(part(one_of(UNQUOTED_END))));
    alt((quoted("\""), quoted("'"), unquoted, attribute_value().map(|_| Vec::new())))
}

/// An attribute, or a hole in the place of one.
fn attribute<'a>() -> impl Rule<Source<'a>, (Run, Option<Vec<String>>)> {
    let hole = consumed(hole()).map(|(source, hole)| (source.run(), Some(vec![hole])));
    alt((hole, attribute_with(value())))
}

/// Writes a line for each part of `html`.
pub fn list(html: &str, out: &mut impl Write) -> io::Result<()> {
    let (mut input, mut element) = (Source::from(html), None::<String>);
    while !input.as_str().is_empty() {
        let content = if element.is_some() { Content::Rawtext } else { Content::Data };
        let name = element.clone().unwrap_or_default();
        let context = Context { content, element: &name, ..Context::default() };
        if let Ok((after, (source, token))) = consumed(non_text(context, attribute)).parse(input) {
            (input, element) = (after, None);
            let Token::<Vec<_>>::StartTag(tag) = token else {
                writeln!(out, "markup {}", source.as_str())?;
                continue;
            };
            let name = tag.name.of(html).to_ascii_lowercase();
            writeln!(out, "tag {name}")?;
            for (name, value) in tag.attributes {
                writeln!(out, "  {} = {}", name.of(html), value.unwrap_or_default().join(" "))?;
            }
            element = matches!(&*name, "script" | "style" | "title" | "textarea").then_some(name);
        } else if let Ok((after, part)) = match element {
            Some(_) => part(element_end(&name)).parse(input),
            None => part(data_end()).parse(input),
        } {
            input = after;
            writeln!(out, "{part}")?;
        } else {
            // Only `</>` is neither a token nor text.
            input = data_end().parse(input).map_err(|_| io::ErrorKind::InvalidData)?.0;
        }
    }
    Ok(())
}

fn main() -> io::Result<()> {
    list(&io::read_to_string(io::stdin())?, &mut io::stdout().lock())
}

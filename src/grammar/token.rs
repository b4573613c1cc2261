//! The top of the grammar: any one token.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use nom::sequence::preceded;

use super::charref::{Characters, reference};
use super::combinator::{not, rarely, skip};
use super::error::ErrorCode::*;
use super::input::Input;
use super::leaf::{eof, error, only_if};
use super::markup::{Markup, markup};
use super::rule::{Rule, Run, parser};
use super::script::{double_escaped, escaped, unescaped};
use super::state::SpecState::{self, *};
use super::tag::{Attribute, Tag, attribute, end_tag_with, rest_of_end_tag, start_tag_with};
use super::text::Content::{self, *};
use super::text::{
    Stop, appropriate_opening, cdata, cdata_end, data, data_until_reference, plaintext, rawtext,
    rcdata, rcdata_until_reference,
};

/// What the grammar must be told about a place in a document. The default suits its beginning.
///
/// HTML's syntax depends on the open elements, which no rule follows. So it is for the caller to
/// switch to [`Content::Script`] after a `<script>`, for example, and back after its end tag.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Context<'a> {
    /// How text is read here.
    pub content: Content,
    /// The name, in lower case, of the element whose end tag ends raw text.
    pub element: &'a str,
    /// Whether each character reference in text is a token of its own.
    pub splits_references: bool,
    /// Whether `<![CDATA[` starts a section, as in SVG and MathML, and not a bogus comment.
    pub allows_cdata: bool,
}

/// What [`token`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Token<Attributes = Vec<Attribute>> {
    /// `<a href=/x>`.
    StartTag(Tag<Attributes>),
    /// `</a>`.
    EndTag(Tag<Attributes>),
    /// All the text up to another token.
    Text(Text),
    /// What a character reference stands for, if the context splits them off.
    Reference(Characters),
    /// A comment, a doctype, an instruction or `<![CDATA[`.
    Markup(Markup),
    /// `]]>`.
    CdataEnd,
}

/// What [`text()`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Text {
    /// The text as it is written.
    pub run: Run,
    /// How its end was read. That differs from its start only in a script.
    pub content: Content,
    /// Whether it holds a `</>`, which is no part of its characters.
    pub has_gaps: bool,
    /// Whether it is known to be over, and not only to have reached the end of a chunk.
    pub is_whole: bool,
}

/// The next token. It matches any input but the end of file, so `many0(token(…))` reads it all.
pub fn token<I: Input>(context: Context<'_>) -> impl Rule<I, Token> {
    token_with(context, attribute)
}

/// As [`token`], with the rule for an attribute that `attribute` makes.
#[inline(always)]
pub fn token_with<I: Input, A, All: Default + Extend<A>, R: Rule<I, A>>(
    context: Context<'_>,
    attribute: impl Fn() -> R + Copy,
) -> impl Rule<I, Token<All>> {
    alt((non_text(context, attribute), preceded(not(eof()), text(context)).map(Token::Text)))
}

/// Any token but text. It matches wherever [`text()`] ends, apart from the end of file.
#[inline(always)]
pub fn non_text<I: Input, A, All: Default + Extend<A>, R: Rule<I, A>>(
    context: Context<'_>,
    attribute: impl Fn() -> R + Copy,
) -> impl Rule<I, Token<All>> {
    let Context { content, splits_references, allows_cdata, .. } = context;
    let tag_or_markup = alt((
        markup(allows_cdata).map(Token::Markup),
        rarely(move || start_tag_with(attribute())).map(Token::StartTag),
        rarely(move || end_tag_with(attribute())).map(Token::EndTag),
    ));
    let has_references = splits_references && matches!(content, Data | Rcdata);
    alt((
        preceded(only_if(content == Data), tag_or_markup),
        rarely(move || appropriate_end_tag(context, attribute())).map(Token::EndTag),
        preceded(only_if(has_references), rarely(reference)).map(Token::Reference),
        (only_if(content == Cdata), cdata_end()).map(|_| Token::CdataEnd),
    ))
}

/// The one end tag that counts in raw text.
///
/// - `<script></scripts></SCRIPT a>` ⇒ `<script> "</scripts>" !end-tag-with-attributes </script>`
#[inline(always)]
fn appropriate_end_tag<I: Input, A, All: Default + Extend<A>>(
    context: Context<'_>,
    attribute: impl Rule<I, A>,
) -> impl Rule<I, Tag<All>> {
    let states: &[SpecState] = match context.content {
        Rcdata => &[RcdataLessThanSignState, RcdataEndTagOpenState, RcdataEndTagNameState],
        Rawtext => &[RawtextLessThanSignState, RawtextEndTagOpenState, RawtextEndTagNameState],
        Script => {
            &[ScriptDataLessThanSignState, ScriptDataEndTagOpenState, ScriptDataEndTagNameState]
        }
        EscapedScript => &[
            ScriptDataEscapedLessThanSignState,
            ScriptDataEscapedEndTagOpenState,
            ScriptDataEscapedEndTagNameState,
        ],
        Data | DoubleEscapedScript | Plaintext | Cdata => &[],
    };
    let opening = (only_if(!states.is_empty()), appropriate_opening(context.element));
    preceded(opening, rest_of_end_tag(attribute)).rule("appropriate_end_tag", states)
}

/// All the text up to another token, which may be none. It goes on past each `</>`, and from one
/// kind of script to another.
#[inline(always)]
pub fn text<I: Input>(context: Context<'_>) -> impl Rule<I, Text> {
    let Context { element, splits_references, .. } = context;
    parser!(|input| {
        let (mut rest, mut content, mut has_gaps) = (input, context.content, false);
        loop {
            let stop;
            (rest, (_, stop)) = match content {
                Data if splits_references => data_until_reference().attempt(rest),
                Data => data().attempt(rest),
                Rcdata if splits_references => rcdata_until_reference(element).attempt(rest),
                Rcdata => rcdata(element).attempt(rest),
                Rawtext => rawtext(element).attempt(rest),
                Script => unescaped(element).attempt(rest),
                EscapedScript => escaped(element).attempt(rest),
                DoubleEscapedScript => double_escaped().attempt(rest),
                Plaintext => plaintext().attempt(rest),
                Cdata => cdata().attempt(rest),
            }?;
            match stop {
                Some(Stop::EmptyEndTag) => has_gaps = true,
                Some(Stop::Switch(next)) => content = next,
                Some(Stop::End) | None => {
                    let run = Run { start: input.at(), end: rest.at() };
                    return Ok((rest, Text { run, content, has_gaps, is_whole: stop.is_some() }));
                }
            }
        }
    })
    .rule("text", &[])
}

/// The end of file, which is an error inside some kinds of text.
///
/// - `<script><!--` ⇒ `<script> "<!--" !eof-in-script-html-comment-like-text`
/// - `<svg><![CDATA[a` ⇒ `<svg> "a" !eof-in-cdata`
#[inline(always)]
pub fn end_of_file<I: Input>(content: Content) -> impl Rule<I, ()> {
    let is_escaped = matches!(content, EscapedScript | DoubleEscapedScript);
    let complaint = alt((
        preceded(only_if(is_escaped), error(EofInScriptHtmlCommentLikeText)),
        preceded(only_if(content == Cdata), error(EofInCdata)),
    ));
    skip((eof(), opt(complaint))).rule("end_of_file", &[])
}

//! Tells which of the grammar's rules matched each token.

use std::collections::VecDeque;
use std::iter::FusedIterator;

use nom::branch::alt;

use super::modes::AnyFeedback;
use super::options::Options;
use crate::grammar::charref::{attribute_reference, lone_ampersand, reference};
use crate::grammar::combinator::skip;
use crate::grammar::markup::Markup;
use crate::grammar::tag::Ending;
use crate::grammar::text::Content;
use crate::grammar::{Context, Run, Step, Token, Trace, apply, end_of_file, token};
use crate::tokenizer::{Event, Keep, LimitError, Locator, ParseError, Position, Span, Tokenizer};

/// One token, and how the grammar read it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The `type` of the token's event in JSON, such as `start_tag`. Source that gives no event is
    /// `cdata_start`, `cdata_end`, `dropped` or, if it has an error, `end_of_file`.
    pub kind: &'static str,
    /// Where the token lies.
    pub span: Span,
    /// Where it starts.
    pub position: Position,
    /// The productions that matched, each before those inside it.
    pub steps: Vec<Step>,
    /// The parse errors that were found in it.
    pub errors: Vec<ParseError>,
}

/// Each token of `html`, with the rules that matched it and the standard's states. Of the options,
/// `errors` and `positions` are always on.
///
/// ```
/// use nomhtml::grammar::SpecState;
///
/// let comment = nomhtml::explain("<!--a--!>", Default::default()).next().unwrap()?;
/// let rules = Vec::from_iter(comment.steps.iter().map(|step| step.rule));
/// assert_eq!(rules, ["comment", "close"]);
/// assert!(comment.steps[1].states.contains(&SpecState::CommentEndBangState));
/// # Ok::<(), nomhtml::LimitError>(())
/// ```
pub fn explain(html: &str, options: Options) -> Explanations<'_> {
    let tokenizer = Options { errors: true, positions: false, ..options }.tokenizer();
    let at = html.len() - html.strip_prefix('\u{FEFF}').unwrap_or(html).len();
    Explanations {
        html,
        tokenizer,
        failure: options.limits.check_total_bytes(html.len()).err(),
        at,
        read: at,
        context: Context::default(),
        element: String::new(),
        errors: VecDeque::new(),
        locator: Locator::default(),
        is_over: false,
    }
}

/// The iterator of [`explain`]. It ends after an error.
///
/// The tokenizer goes one event ahead, to find the errors and the context. The grammar then reads
/// the same source again, on an input that traces it.
#[derive(Debug)]
#[must_use = "iterators do nothing unless consumed"]
pub struct Explanations<'a> {
    html: &'a str,
    tokenizer: Box<Tokenizer<AnyFeedback>>,
    failure: Option<LimitError>,
    /// Where the next token to explain starts, and how far the tokenizer has read.
    at: usize,
    read: usize,
    /// The context at `at`, apart from the element.
    context: Context<'static>,
    element: String,
    /// The errors before `read` that are in no explanation yet.
    errors: VecDeque<ParseError>,
    locator: Locator,
    is_over: bool,
}

/// What [`Explanations::read`] is once the tokenizer has met the end of file.
const ALL: usize = usize::MAX;

impl Explanations<'_> {
    /// Lets the tokenizer read past `at`.
    fn read_on(&mut self) -> Result<(), LimitError> {
        let Context { content, element, splits_references, allows_cdata } =
            self.tokenizer.context();
        element.clone_into(&mut self.element);
        self.context = Context { content, element: "", splits_references, allows_cdata };
        self.read = self.read_event()?;
        Ok(())
    }

    /// Reads the next event and its errors, and yields its end.
    fn read_event(&mut self) -> Result<usize, LimitError> {
        while let Some(event) = self.tokenizer.next_in(self.html, true, Keep(|error| error)) {
            match event? {
                Event::Error(error) => self.errors.push_back(error),
                event => return Ok(event.span().range().end),
            }
        }
        Ok(ALL)
    }

    fn explain_next(&mut self) -> Result<Explanation, LimitError> {
        if self.read == self.at {
            self.read_on()?;
        }
        let (start, mut trace) = (self.at, Trace::default());
        let context = Context { element: &self.element, ..self.context };
        let input = trace.input(self.html.as_bytes(), start);
        let (end, found) = match apply(input, token(context)) {
            Some((end, token)) => (end, Some(token)),
            None => {
                (apply(input, end_of_file(context.content)).map_or(start, |(end, ())| end), None)
            }
        };
        let mut steps = trace.take();
        if let Some(token) = &found {
            add_references(self.html, token, context, &mut steps);
        }
        let kind = kind_of(found.as_ref());
        self.context.content = match found {
            Some(Token::Text(text)) => text.content,
            Some(Token::Markup(Markup::CdataStart)) => Content::Cdata,
            Some(Token::CdataEnd | Token::EndTag(_)) => Content::Data,
            _ => self.context.content,
        };
        (self.at, self.is_over) = (end, found.is_none());
        // A very long text is explained as one, but arrives in pieces.
        while self.read < end {
            self.read = self.read_event()?;
        }
        // The errors of an event may lie at its end, and those of a token without one do not.
        let is_due =
            |error: &&ParseError| self.read == end || self.is_over || error.offset < end as u64;
        let due = self.errors.iter().take_while(is_due).count();
        Ok(Explanation {
            kind,
            span: Span::new(start as u64, end as u64),
            position: self.locator.advance_to(start as u64, self.html, 0),
            steps,
            errors: self.errors.drain(..due).collect(),
        })
    }
}

impl Iterator for Explanations<'_> {
    type Item = Result<Explanation, LimitError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_over {
            return None;
        }
        match self.failure.map_or_else(|| self.explain_next(), Err) {
            Ok(end) if self.is_over && end.errors.is_empty() => None,
            next => {
                self.is_over |= next.is_err();
                Some(next)
            }
        }
    }
}

impl FusedIterator for Explanations<'_> {}

fn kind_of(token: Option<&Token>) -> &'static str {
    match token {
        Some(Token::StartTag(tag) | Token::EndTag(tag)) if tag.ending == Ending::Unfinished => {
            "dropped"
        }
        Some(Token::StartTag(_)) => "start_tag",
        Some(Token::EndTag(_)) => "end_tag",
        Some(Token::Text(_)) => "text",
        Some(Token::Reference(_)) => "charref",
        Some(Token::Markup(Markup::Comment(_))) => "comment",
        Some(Token::Markup(Markup::Doctype(_))) => "doctype",
        Some(Token::Markup(Markup::Instruction(Some(_)))) => "pi",
        Some(Token::Markup(Markup::Instruction(None))) => "dropped",
        Some(Token::Markup(Markup::CdataStart)) => "cdata_start",
        Some(Token::CdataEnd) => "cdata_end",
        None => "end_of_file",
    }
}

/// Adds the rules that decoding runs at each `&` in a text or a value.
fn add_references(html: &str, token: &Token, context: Context<'_>, steps: &mut Vec<Step>) {
    let (runs, is_value) = match token {
        Token::Text(text) if matches!(context.content, Content::Data | Content::Rcdata) => {
            (vec![text.run], false)
        }
        Token::StartTag(tag) | Token::EndTag(tag) => {
            (tag.attributes.iter().filter_map(|it| it.1).collect(), true)
        }
        _ => return,
    };
    let mut trace = Trace::default();
    for Run { start, end } in runs {
        let text = &html.as_bytes()[..end];
        for at in memchr::memchr_iter(b'&', &text[start..]) {
            let input = trace.input(text, start + at);
            match is_value {
                true => apply(input, alt((skip(attribute_reference()), lone_ampersand()))),
                false => apply(input, alt((skip(reference()), lone_ampersand()))),
            };
        }
    }
    // References lie inside the innermost rule for a text or a value, and overlap no other.
    let depth = if is_value { 3 } else { 2 };
    steps.extend(trace.take().into_iter().map(|step| Step { depth: step.depth + depth, ..step }));
    steps.sort_by_key(|step| step.run.start);
}

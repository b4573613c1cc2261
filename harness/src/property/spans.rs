//! Spans, states and positions, against the input itself.

use nomhtml::{Attribute, Event, Position, Span, StartTag, State, Text};

use super::trial::{Trial, broken, describe};
use crate::difference::Difference;
use crate::{Modes, Options};

/// The rule that was broken.
type Checked = Result<(), &'static str>;

pub fn check(trial: &Trial<'_>) -> Result<(), Difference> {
    let mut walk = Walk {
        trial,
        end: trial.start(),
        state: trial.case.options.initial_state,
        may_be_data: false,
        after_text: false,
    };
    for event in trial.whole.tokens() {
        (walk.step(event)).map_err(|rule| broken("spans", rule, describe(event)))?;
    }
    let rest = &trial.case.input[walk.end..];
    if !is_dropped_at_end(walk.skip_dropped(rest)) {
        return Err(broken("spans", "no span holds the end", format!("{rest:?}")));
    }
    positions(trial)
}

/// Follows the events through the input.
struct Walk<'a> {
    trial: &'a Trial<'a>,
    /// Where the last event ended.
    end: usize,
    /// How text is read here.
    state: State,
    /// Whether the tree may have overruled `state`.
    may_be_data: bool,
    after_text: bool,
}

impl Walk<'_> {
    fn step(&mut self, event: &Event<'_>) -> Checked {
        let span = event.span();
        let source = self.trial.source(span).filter(|source| !source.is_empty());
        let source = source.ok_or("a span is empty or is no part of the input")?;
        let gap = self.trial.source(Span::new(self.end as u64, span.start));
        let gap = gap.ok_or("a span overlaps the one before")?;
        require(self.skip_dropped(gap).is_empty(), "no span holds what comes before")?;
        self.end = span.end as usize;

        let is_text = matches!(event, Event::Text(_));
        let follows_text = std::mem::replace(&mut self.after_text, is_text);
        let is_closed = source.ends_with('>');
        let is_ended = is_closed || self.end == self.trial.case.input.len();
        let holds = match event {
            Event::Text(text) => {
                require(!follows_text || gap.contains(['[', ']']), "a text is split")?;
                return self.text(text, source);
            }
            Event::StartTag(tag) => {
                self.state = state_after(&tag.name, &self.trial.case.options);
                self.may_be_data = self.trial.case.options.modes == Modes::Browser;
                return start_tag(self.trial, tag, source);
            }
            Event::CharRef(reference) => {
                reference.source == source && is_reference(source, &reference.data)
            }
            Event::EndTag(tag) => {
                self.state = State::Data;
                is_closed
                    && source.strip_prefix("</").is_some_and(|it| starts_with_name(it, &tag.name))
            }
            Event::Comment(comment) => {
                is_ended && source.starts_with('<') && plain(source).contains(&*comment.data)
            }
            Event::Doctype(doctype) => {
                is_ended && source.starts_with("<!") && doctype.source == source
            }
            Event::Instruction(it) => is_closed && source.starts_with(&format!("<?{}", it.target)),
            Event::Error(_) => true,
        };
        require(holds, "a span does not hold its event")
    }

    /// Skips what the standard drops between events: `</>`, and the brackets of CDATA sections.
    fn skip_dropped<'s>(&mut self, mut gap: &'s str) -> &'s str {
        loop {
            let steps: &[_] = match self.state {
                State::Cdata => &[("]]>", State::Data)],
                state if state == State::Data || self.may_be_data => {
                    &[("</>", State::Data), ("<![CDATA[", State::Cdata)]
                }
                _ => &[],
            };
            let step = |&(text, state)| Some((gap.strip_prefix::<&str>(text)?, state));
            let Some(next) = steps.iter().find_map(step) else {
                return gap;
            };
            (gap, self.state) = next;
            self.may_be_data = false;
        }
    }

    fn text(&mut self, text: &Text<'_>, source: &str) -> Checked {
        if self.may_be_data && text.state == State::Data {
            self.state = State::Data;
        }
        require(text.state == self.state, "a text has the wrong state")?;
        let has_references = matches!(text.state, State::Data | State::Rcdata)
            && !self.trial.case.options.raw_charrefs
            && source.contains('&');
        let holds = match text.state {
            _ if has_references => !text.data.is_empty(),
            _ if text.data == source => true,
            State::Data => text.data == source.split("</>").map(newlines).collect::<String>(),
            State::Cdata => text.data == newlines(source),
            _ => text.data == plain(source),
        };
        require(holds, "a span does not hold its text")
    }
}

fn start_tag(trial: &Trial<'_>, tag: &StartTag<'_>, source: &str) -> Checked {
    require(tag.source() == source, "a tag's source is not its span")?;
    let is_named = source.strip_prefix('<').is_some_and(|it| starts_with_name(it, &tag.name));
    require(is_named && source.ends_with('>'), "a span does not hold its tag")?;

    let attributes = &tag.attributes;
    let mut end = tag.span.start;
    for attribute in attributes {
        require(attribute.name_span.start > end, "attributes overlap")?;
        end = attribute.value_span.unwrap_or(attribute.name_span).end - 1;
        require(end < tag.span.end, "an attribute lies outside its tag")?;
        attribute_spans(trial, attribute).ok_or("a span does not hold its attribute")?;
    }
    // Finding is linear, so only some are looked up.
    let found = attributes.iter().step_by(1 + attributes.len() / 4).all(|attribute| {
        attributes.find(&attribute.name.to_ascii_uppercase()) == Some(attribute)
            && attributes.get(attribute.name) == Some(attribute.value.unwrap_or_default())
    });
    let count = attributes.iter().count();
    let counted = attributes.len() == count
        && attributes.iter().len() == count
        && attributes.is_empty() == (count == 0);
    require(found && counted && attributes.get(" ").is_none(), "attributes are not found as listed")
}

fn attribute_spans(trial: &Trial<'_>, attribute: Attribute<'_>) -> Option<()> {
    let input = &trial.case.input;
    let name = trial.source(attribute.name_span)?;
    (is_name(name, attribute.name)).then_some(())?;

    let after_name = input[attribute.name_span.end as usize..].trim_ascii_start();
    let Some(written) = after_name.strip_prefix('=').map(str::trim_ascii_start) else {
        return (attribute.value.is_none() && attribute.value_span.is_none()).then_some(());
    };
    let (start, length) = match written.chars().next()? {
        quote @ ('"' | '\'') => (1, written[1..].find(quote)?),
        _ => (0, written.find(|c: char| c == '>' || c.is_ascii_whitespace())?),
    };
    let start = input.len() - written.len() + start;
    let (source, value) = (&input[start..start + length], attribute.value?);
    let holds = value == source || source.contains('&') || value == plain(source);
    (holds && attribute.value_span?.range() == (start..start + length)).then_some(())
}

fn positions(trial: &Trial<'_>) -> Result<(), Difference> {
    let options = &trial.case.options;
    let errors = trial.whole.events.iter().filter(|it| matches!(it, Event::Error(_)));
    if !options.errors
        && let Some(error) = errors.clone().next()
    {
        return Err(broken("positions", "errors are off", describe(error)));
    }
    count_along(trial, errors, true)?;
    count_along(trial, trial.whole.tokens(), options.positions)
}

/// Counts lines and columns a character at a time, up to each of `events`.
fn count_along<'a>(
    trial: &Trial<'_>,
    events: impl Iterator<Item = &'a Event<'static>>,
    has_positions: bool,
) -> Result<(), Difference> {
    let (mut offset, mut previous) = (trial.start() as u64, '\0');
    let mut counted = Position { line: 1, column: 1 };
    for event in events {
        if has_positions {
            let passed = trial.source(Span::new(offset, event.span().start));
            let passed =
                passed.ok_or_else(|| broken("positions", "out of order", describe(event)))?;
            for character in passed.chars() {
                match (std::mem::replace(&mut previous, character), character) {
                    ('\r', '\n') => {}
                    (_, '\r' | '\n') => (counted.line, counted.column) = (counted.line + 1, 1),
                    _ => counted.column += 1,
                }
            }
            offset = event.span().start;
        }
        let expected = has_positions.then_some(counted);
        if event.position() != expected {
            let detail = format!("{}, not {expected:?}", describe(event));
            return Err(broken("positions", "a naive count differs", detail));
        }
    }
    Ok(())
}

fn require(holds: bool, rule: &'static str) -> Checked {
    holds.then_some(()).ok_or(rule)
}

/// Whether `rest` is nothing, or the start of a tag or instruction, which the end of input drops.
fn is_dropped_at_end(rest: &str) -> bool {
    let name = rest.strip_prefix("</").or(rest.strip_prefix('<'));
    let is_tag = name.is_some_and(|name| name.starts_with(|c: char| c.is_ascii_alphabetic()));
    rest.is_empty() || is_tag || (rest.starts_with("<?") && !rest.contains('>'))
}

fn state_after(name: &str, options: &Options) -> State {
    match (name, options.scripting) {
        ("textarea" | "title", _) => State::Rcdata,
        ("iframe" | "noembed" | "noframes" | "style" | "xmp", _) | ("noscript", true) => {
            State::Rawtext
        }
        ("script", _) => State::ScriptData,
        ("plaintext", _) => State::Plaintext,
        _ => State::Data,
    }
}

/// Whether `source` is spelled as one reference, and `data` is as short as a reference's value.
fn is_reference(source: &str, data: &str) -> bool {
    let name = source.strip_prefix("&#").or(source.strip_prefix('&')).unwrap_or_default();
    let name = name.strip_suffix(';').unwrap_or(name);
    let most = if source.ends_with(';') { 2 } else { 1 };
    !name.is_empty()
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && (1..=most).contains(&data.chars().count())
}

fn starts_with_name(source: &str, name: &str) -> bool {
    let end = source.find(|c: char| c == '/' || c == '>' || c.is_ascii_whitespace());
    end.is_some_and(|end| is_name(&source[..end], name))
}

fn is_name(source: &str, name: &str) -> bool {
    let fold = |c: char| {
        if c == '\0' { '\u{fffd}' } else { c.to_ascii_lowercase() }
    };
    source.chars().map(fold).eq(name.chars())
}

fn newlines(source: &str) -> String {
    source.replace("\r\n", "\n").replace('\r', "\n")
}

/// Text that has no references, decoded.
fn plain(source: &str) -> String {
    newlines(source).replace('\0', "\u{fffd}")
}

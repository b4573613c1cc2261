//! Small limits, which a generated case can reach.

use nomhtml::{ErrorCode, Event, Limit, LimitError, Limits};

use super::streaming::MAY_WAIT;
use super::trial::{Record, Trial, broken};
use crate::difference::Difference;
use crate::ours::Engine;

pub fn limits(trial: &Trial<'_>) -> Result<(), Difference> {
    let (options, input) = (&trial.case.options, &trial.case.input);
    if options.max_token_bytes.is_none() && options.max_attributes.is_none() {
        return Ok(());
    }
    let mut limits = Limits::default();
    limits.token_bytes = options.max_token_bytes.unwrap_or(limits.token_bytes);
    limits.attributes = options.max_attributes.unwrap_or(limits.attributes);
    let limited = || trial.engine_with(|config| config.limits = limits);

    let whole = Record::of(|each| limited().whole(input, each));
    whole.expect("limits", "chunked", |each| limited().chunked(trial.case, each))?;

    if let Err(error) = whole.outcome {
        refusal(trial, &mut *limited(), error)?;
    }

    let stop = whole.outcome.err().map_or(u64::MAX, |error| error.offset);
    let before_stop = trial.whole.tokens().filter(|it| it.span().start < stop);
    if !whole.tokens().eq(before_stop)
        || (whole.outcome.is_ok() && whole.events != trial.whole.events)
    {
        let (free, limited) = (trial.whole.stream("unlimited"), whole.stream("limited"));
        return Err(Difference::between("limits", free, limited));
    }

    let sizes = sizes(trial);
    let is_over =
        |size: &&Size| size.bytes > limits.token_bytes || size.attributes.0 > limits.attributes;
    if let Some(size) = sizes.iter().filter(is_over).find(|size| size.start < stop) {
        return Err(broken("limits", "a token is let past", format!("at byte {}", size.start)));
    }
    match whole.outcome {
        Err(error) if !sizes.iter().any(|size| size.justifies(error, limits)) => {
            Err(broken("limits", "a token is stopped wrongly", error))
        }
        _ => Ok(()),
    }
}

/// A token that is too long is refused when that is known, not at its end; and a refusal stands.
fn refusal(
    trial: &Trial<'_>,
    engine: &mut dyn Engine,
    error: LimitError,
) -> Result<(), Difference> {
    let mut fed = 0;
    for chunk in trial.case.chunks() {
        fed += chunk.len() as u64;
        let is_overdue =
            error.limit == Limit::TokenBytes && fed > error.offset + error.max + MAY_WAIT;
        if engine.feed(chunk, &mut |_| {}).is_ok() && is_overdue {
            return Err(broken("limits", "a long token is held", error));
        }
    }
    let outcomes = [engine.close(&mut |_| {}), engine.feed("<p>", &mut |_| {})];
    let message = error.to_string();
    let subject = if error.limit == Limit::Attributes { "attributes" } else { "bytes" };
    match outcomes == [Err(error); 2] && message.contains(&format!("{} {subject}", error.max)) {
        true => Ok(()),
        false => Err(broken("limits", "a refusal is forgotten or unclear", message)),
    }
}

/// What the limits measure of one piece of markup.
struct Size {
    start: u64,
    bytes: usize,
    /// The least and the most that it can have. Only a start tag's are reported.
    attributes: (usize, usize),
}

impl Size {
    fn unreported(start: u64, source: &str) -> Self {
        Self {
            start,
            bytes: source.len(),
            attributes: (0, source.len().saturating_sub(3).div_ceil(2)),
        }
    }

    fn justifies(&self, error: LimitError, limits: Limits) -> bool {
        let (size, max) = match error.limit {
            Limit::TokenBytes => (self.bytes, limits.token_bytes),
            Limit::Attributes => (self.attributes.1, limits.attributes),
            _ => return false,
        };
        error.offset == self.start && error.max == max as u64 && size > max
    }
}

fn sizes(trial: &Trial<'_>) -> Vec<Size> {
    let input = &trial.case.input;
    let mut engine = trial.engine_with(|config| config.errors = true);
    let (mut sizes, mut duplicates, mut end) = (Vec::new(), 0, trial.start());
    let _ = engine.whole(input, &mut |event| {
        let span = event.span();
        let mut size = Size::unreported(span.start, &input[span.range()]);
        match event {
            Event::Error(error) => {
                duplicates += usize::from(error.code == ErrorCode::DuplicateAttribute);
                return;
            }
            Event::Text(_) | Event::CharRef(_) => {}
            Event::StartTag(tag) => {
                let written = tag.attributes.len() + duplicates;
                size.attributes = (written, written);
                sizes.push(size);
            }
            _ => sizes.push(size),
        }
        (duplicates, end) = (0, span.end as usize);
    });
    // The end of the input can drop an unfinished token.
    let starts_token =
        |&at: &usize| !input[at..].starts_with("</>") && !input[at..].starts_with("<![");
    let mut starts = input[end..].match_indices('<').map(|(at, _)| end + at);
    let dropped = starts.find(starts_token);
    sizes.extend(dropped.map(|at| Size::unreported(at as u64, &input[at..])));
    sizes
}

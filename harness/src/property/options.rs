//! Options that change how text is reported must not change what it says.

use nomhtml::Event;

use super::streaming::MAY_WAIT;
use super::trial::{Record, Trial, broken, describe};
use crate::Token;
use crate::difference::Difference;
use crate::ours::Engine;
use crate::token::normalize;

pub fn references(trial: &Trial<'_>) -> Result<(), Difference> {
    let input = &trial.case.input;
    if !input.contains('&') {
        return Ok(());
    }
    let mut engine = trial.engine_with(|config| config.convert_charrefs ^= true);
    let other = Record::of(|each| engine.whole(input, each));
    let (raw, converted) = match trial.case.options.raw_charrefs {
        true => (&trial.whole, &other),
        false => (&other, &trial.whole),
    };
    if let Some(event) = converted.tokens().find(|it| matches!(it, Event::CharRef(_))) {
        return Err(broken("references", "a reference is not converted", describe(event)));
    }
    say_the_same("references", ("converted", converted), ("raw", raw))
}

pub fn pieces(trial: &Trial<'_>) -> Result<(), Difference> {
    let Some(most) = trial.case.options.text_piece_bytes else {
        return Ok(());
    };
    let engine = || {
        let mut engine = trial.engine();
        engine.use_text_pieces(most);
        engine
    };
    let pieces = Record::of(|each| engine().whole(&trial.case.input, each));
    pieces.expect("pieces", "chunked", |each| engine().chunked(trial.case, each))?;
    say_the_same("pieces", ("in one", &trial.whole), ("in pieces", &pieces))?;

    pieces_are_prompt(trial, &pieces, engine())?;

    let length = |event: &Event<'_>| event.span().range().len();
    let is_text = |event: &&Event<'_>| matches!(event, Event::Text(_));
    // What must be decoded as one cannot be cut.
    let is_divisible = |it: &Event<'_>| trial.source(it.span()).is_some_and(|it| !it.contains('&'));
    let mut texts = pieces.tokens().filter(is_text);
    if let Some(text) = texts.find(|it| length(it) > most.max(8) && is_divisible(it)) {
        return Err(broken("pieces", "a piece is too long", describe(text)));
    }
    let mut short = trial.whole.tokens().filter(is_text).filter(|it| length(it) <= most);
    match short.find(|text| !pieces.events.contains(text)) {
        Some(text) => Err(broken("pieces", "a short text is cut", describe(text))),
        None => Ok(()),
    }
}

/// Text is delivered piece by piece, and not held until it ends.
fn pieces_are_prompt(
    trial: &Trial<'_>,
    pieces: &Record,
    mut engine: Box<dyn Engine>,
) -> Result<(), Difference> {
    // A piece may wait for the next to be found, and for the input to be read at all.
    let longest = pieces.tokens().map(|it| it.span().end - it.span().start).max();
    let is_all_delivered =
        pieces.tokens().last().is_some_and(|it| it.span().end == trial.case.input.len() as u64);
    // Pieces that are all `</>` give no event to measure.
    let piece = longest.unwrap_or(0).max(trial.case.options.text_piece_bytes.unwrap_or(0) as u64);
    let most = piece.saturating_mul(4).saturating_add(MAY_WAIT + 64);
    for chunk in trial.case.chunks().filter(|_| is_all_delivered) {
        let _ = engine.feed(chunk, &mut |_| {});
        if engine.buffered() as u64 > most {
            return Err(broken(
                "pieces",
                "a long text is held",
                format!("{} bytes", engine.buffered()),
            ));
        }
    }
    Ok(())
}

/// Succeeds if two runs have the same markup, the same errors, and the same text between them.
fn say_the_same(
    property: &'static str,
    (left_name, left): (&str, &Record),
    (right_name, right): (&str, &Record),
) -> Result<(), Difference> {
    let is_markup = |event: &&Event<'_>| !matches!(event, Event::Text(_) | Event::CharRef(_));
    let is_error = |event: &&Event<'_>| matches!(event, Event::Error(_));
    let text = |record: &Record| normalize(record.tokens().map(Token::from));
    if left.outcome == right.outcome
        && left.tokens().filter(is_markup).eq(right.tokens().filter(is_markup))
        && (left.events.iter().filter(is_error)).eq(right.events.iter().filter(is_error))
        && text(left) == text(right)
    {
        return Ok(());
    }
    Err(Difference::between(property, left.stream(left_name), right.stream(right_name)))
}

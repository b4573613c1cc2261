//! The events do not depend on how the tokenizer is fed, and arrive soon and cheaply.

use std::cell::Cell;

use nomhtml::Event;

use super::trial::{Record, Trial, broken, describe};
use crate::difference::Difference;
use crate::ours::Pausing;

/// Work allowed for each byte of input. A cut comment of dashes costs most, about 30, as each dash
/// is tried as the start of every ending.
const WORK_PER_BYTE: u64 = 40;
/// Work allowed for each chunk, as a short unfinished token is parsed again from its start.
const WORK_PER_CHUNK: u64 = 700;
/// Input that can end no token may go unread until there is this much of it.
pub const MAY_WAIT: u64 = 256;

pub fn promises(trial: &Trial<'_>) -> Result<(), Difference> {
    let case = trial.case;
    let mut engine = trial.engine();
    let mut fault = None;
    trial.whole.expect("chunked", "chunked", |each| {
        let (mut fed, mut delivered) = (0, 0);
        let mut due = trial.whole.tokens().filter(|it| is_markup(it)).peekable();
        for chunk in case.chunks() {
            engine.feed(chunk, &mut |event| {
                if !matches!(event, Event::Error(_)) {
                    delivered = event.span().end;
                }
                each(event);
            })?;
            fed += chunk.len() as u64;
            while let Some(event) = due.next_if(|event| event.span().end <= fed) {
                if event.span().end > delivered && !is_unfinished(trial, event) {
                    fault.get_or_insert(broken("prompt", "an event is late", describe(event)));
                }
            }
            // Only input that no event has taken may be held, and an unfinished start tag must be.
            let least = match due.peek() {
                Some(Event::StartTag(tag)) => fed.saturating_sub(tag.span.start),
                _ => 0,
            };
            let held = engine.buffered() as u64;
            if !(least..=fed.saturating_sub(delivered)).contains(&held) {
                let detail = format!("{held} bytes after {fed}, with {delivered} delivered");
                fault.get_or_insert(broken("bounded", "the wrong amount is held", detail));
            }
        }
        engine.close(each)
    })?;

    let (work, length) = (engine.work(), (case.input.len() - trial.start()) as u64);
    let chunks = case.cuts.len() as u64 + 1;
    if !(length..=WORK_PER_BYTE * length + WORK_PER_CHUNK * chunks).contains(&work) {
        let detail = format!("{work} for {length} bytes in {chunks} chunks");
        return Err(broken("linear", "the work is out of proportion", detail));
    }
    fault.map_or(Ok(()), Err)
}

fn is_markup(event: &Event<'_>) -> bool {
    !matches!(event, Event::Text(_) | Event::CharRef(_))
}

/// Whether only the end of the input ends this event: more input would have lengthened it.
fn is_unfinished(trial: &Trial<'_>, event: &Event<'_>) -> bool {
    let input = &trial.case.input;
    if event.span().end < input.len() as u64 {
        return false;
    }
    !input.ends_with('>') || {
        let longer = Record::of(|each| trial.engine().whole(&format!("{input}x"), each));
        longer.tokens().all(|other| other.span() != event.span())
    }
}

pub fn portable(trial: &Trial<'_>) -> Result<(), Difference> {
    let mut engine = trial.engine();
    engine.use_portable_scanner();
    (trial.whole).expect("portable", "portable", |each| engine.chunked(trial.case, each))
}

/// The earlier document is a part of this one, so that it is left in every kind of state.
pub fn reuse(trial: &Trial<'_>) -> Result<(), Difference> {
    let input = &trial.case.input;
    let mut engine = trial.engine();
    let cut = trial.case.cuts.last().copied().unwrap_or(input.len() * 2 / 3);
    let (head, tail) = input.split_at(input.floor_char_boundary(cut));
    trial.whole.expect("reuse", "reused", |each| {
        engine.feed(head, &mut |_| {})?;
        match input.len() % 3 {
            0 => engine.close(&mut |_| {})?,
            1 => {
                let (each, pauses) = (&mut |_: &Event<'_>| {}, &mut || true);
                engine.run(tail, false, &mut Pausing { each, pauses })?;
            }
            _ => {}
        }
        engine.reset();
        engine.feed(input, each)?;
        engine.close(each)?;
        engine.feed("<p>ignored", each)?;
        engine.close(each)
    })
}

/// The sink breaks at every event, or at every second or third.
pub fn pause(trial: &Trial<'_>) -> Result<(), Difference> {
    let mut engine = trial.engine();
    let period = 1 + trial.case.input.len() % 3;
    let (mut seen, has_broken, mut is_obeyed) = (0, Cell::new(false), true);
    let mut ran_on = false;
    trial.whole.expect("pause", "paused", |each| {
        let pauses = &mut || {
            seen += 1;
            ran_on |= has_broken.replace(seen % period == 0);
            has_broken.get()
        };
        let mut sink = Pausing { each, pauses };
        let mut chunks = trial.case.chunks().peekable();
        while let Some(chunk) = chunks.next() {
            // Each break takes an event, so more calls than this would never end.
            for _ in 0..=trial.whole.events.len() {
                let stopped = engine.run(chunk, chunks.peek().is_none(), &mut sink)?;
                is_obeyed &= stopped == has_broken.take();
                if !stopped {
                    break;
                }
            }
        }
        Ok(())
    })?;
    match is_obeyed && !ran_on {
        true => Ok(()),
        false => Err(Difference::new("pause", "the run does not stop when the sink breaks")),
    }
}

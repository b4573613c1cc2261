//! The events do not depend on how the tokenizer is fed, and arrive soon and cheaply.

use std::cell::Cell;

use nomhtml::tokenizer::probes::InstructionSet;
use nomhtml::{ErrorCode, Event};

use super::trial::{Record, Trial, broken, describe};
use crate::difference::Difference;
use crate::ours::{Engine, Pausing};

/// Work allowed for each byte of input. A cut comment of dashes costs most, about 30, as each dash
/// is tried as the start of every ending.
const WORK_PER_BYTE: u64 = 40;
/// Work allowed for each chunk that is read, as a short unfinished token is parsed again from its start.
const WORK_PER_CHUNK: u64 = 700;
/// Input that can end no token may go unread until there is this much of it.
pub const MAY_WAIT: u64 = 256;
/// The least of a chunk that is copied to finish a token, and a little to look ahead.
const JOINED: u64 = 128 + 64;

pub fn promises(trial: &Trial<'_>) -> Result<(), Difference> {
    let case = trial.case;
    let mut engine = trial.engine();
    let mut fault = None;
    trial.whole.expect("chunked", "chunked", |each| {
        let (mut fed, mut delivered) = (0, 0);
        let mut due = trial.whole.tokens().filter(|it| is_markup(it)).peekable();
        for chunk in case.chunks() {
            let work = engine.work();
            let mut copying = Copying::new(chunk, fed, engine.buffered());
            engine.feed(chunk, &mut |event| {
                if !matches!(event, Event::Error(_)) {
                    let previous = std::mem::replace(&mut delivered, event.span().end);
                    if copying.is_needless(event, previous) {
                        fault.get_or_insert(broken(
                            "borrowing",
                            "a chunk is copied",
                            describe(event),
                        ));
                    }
                }
                each(event);
            })?;
            fed += chunk.len() as u64;
            if chunk.contains('>') && engine.work() == work {
                fault.get_or_insert(broken(
                    "linear",
                    "a chunk is read at no cost",
                    format!("up to byte {fed}"),
                ));
            }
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

    linear(trial, &*engine)?;
    fault.map_or(Ok(()), Err)
}

fn linear(trial: &Trial<'_>, engine: &dyn Engine) -> Result<(), Difference> {
    let case = trial.case;
    let (work, length) = (engine.work(), (case.input.len() - trial.start()) as u64);
    let is_duplicate = |it: &&Event<'_>| matches!(it, Event::Error(error) if error.code == ErrorCode::DuplicateAttribute);
    let least = length + trial.whole.events.iter().filter(is_duplicate).count() as u64;
    let reads =
        case.chunks().filter(|chunk| chunk.contains('>')).count() as u64 + length / MAY_WAIT + 1;
    if !(least..=WORK_PER_BYTE * length + WORK_PER_CHUNK * reads).contains(&work) {
        let detail = format!("{work} for {length} bytes in {} chunks", case.cuts.len() + 1);
        return Err(broken("linear", "the work is out of proportion", detail));
    }
    Ok(())
}

/// Follows how much of one chunk may have been copied, to finish what was held before it.
struct Copying<'a> {
    chunk: &'a str,
    /// Where the chunk starts in the document, and how much was held before it.
    start: u64,
    held: u64,
    /// Where the copy ends at the latest.
    end: u64,
}

impl<'a> Copying<'a> {
    fn new(chunk: &'a str, start: u64, held: usize) -> Self {
        let held = held as u64;
        Self { chunk, start, held, end: if held == 0 { start } else { start + held + JOINED } }
    }

    /// Whether `event` is a start tag that should have been read from the chunk itself. The token
    /// before it ended at `previous`.
    fn is_needless(&mut self, event: &Event<'_>, previous: u64) -> bool {
        let span = event.span();
        if previous < self.start {
            // The copy doubles until the token is whole.
            self.end = span.end + (self.held + span.end).saturating_sub(self.start) + JOINED;
        }
        let chunk = self.chunk.as_bytes().as_ptr_range();
        span.start >= self.end
            && matches!(event, Event::StartTag(tag) if !chunk.contains(&tag.source().as_ptr()))
    }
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

/// The whole reading used the best instructions. Each case is read again with one of the others.
pub fn scanners(trial: &Trial<'_>) -> Result<(), Difference> {
    let sets = Vec::from_iter(InstructionSet::available());
    let other = sets[sets.len() - 1 - trial.case.input.len() % (sets.len() - 1).max(1)];
    let mut engine = trial.engine();
    let first = engine.instruction_set();
    engine.use_instruction_set(other);
    let used = [first, engine.instruction_set()].map(InstructionSet::name);
    // Every such processor has vector instructions.
    let lacks_vectors = cfg!(target_arch = "x86_64") && sets.iter().all(|set| set.name() != "SSE2");
    if used != [sets[0].name(), other.name()] || lacks_vectors {
        return Err(broken("scanners", "the wrong one is used", format!("{used:?} of {sets:?}")));
    }
    (trial.whole).expect("scanners", other.name(), |each| engine.chunked(trial.case, each))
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

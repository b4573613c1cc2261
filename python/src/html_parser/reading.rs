//! Feeds one document to the library's parser.

use nomhtml::encoding::Decoder;
use nomhtml::{Event, LimitError, Options, Parser};
use pyo3::intern;
use pyo3::prelude::*;

use super::calls::Calls;
use crate::errors::OrRaise;

/// Input is read this much at a time, so that little of it is copied and Ctrl-C is heard.
const SLICE: usize = 64 << 10;

pub struct Reading {
    /// `Some` once bytes have been fed.
    decoder: Option<Decoder>,
    options: Options,
    parser: Parser,
}

impl Reading {
    /// The options are read as late as this, because subclasses assign them after `reset()`.
    pub fn new(owner: &Bound<'_, PyAny>, options: Options) -> PyResult<Self> {
        let py = owner.py();
        let options = Options {
            convert_charrefs: owner.getattr(intern!(py, "convert_charrefs"))?.is_truthy()?,
            scripting: owner.getattr(intern!(py, "scripting"))?.is_truthy()?,
            ..options
        };
        Ok(Self { decoder: None, options, parser: Parser::new(options) })
    }

    pub fn feed(&mut self, text: &str, last: bool, calls: &mut Calls<'_, '_>) -> PyResult<()> {
        if let Some(mut decoder) = self.decoder.take() {
            decoder.feed(&[], true, |text| push(&mut self.parser, text, calls))?;
        }
        push(&mut self.parser, text, calls)?;
        if !last && self.options.convert_charrefs && calls.place.source().ends_in_reference() {
            // As in Python, `AT&T` waits, so that it comes in one call.
            return Ok(());
        }
        // Many programs never call close(), and Python gives them the last text all the same.
        run(calls, |each| if last { self.parser.close(each) } else { self.parser.flush(each) })
    }

    pub fn feed_bytes(&mut self, bytes: &[u8], calls: &mut Calls<'_, '_>) -> PyResult<()> {
        let decoder = self.decoder.get_or_insert_with(|| Decoder::new(self.options.encoding));
        decoder.feed(bytes, false, |text| push(&mut self.parser, text, calls))
    }
}

fn push(parser: &mut Parser, mut text: &str, calls: &mut Calls<'_, '_>) -> PyResult<()> {
    while !text.is_empty() {
        let slice;
        (slice, text) = text.split_at(text.floor_char_boundary(SLICE));
        calls.place.source().push(slice);
        run(calls, |each| parser.feed(slice, each))?;
        calls.py.check_signals()?;
    }
    Ok(())
}

/// Makes the calls for the events of `step`, up to the first exception.
fn run(
    calls: &mut Calls<'_, '_>,
    step: impl FnOnce(&mut dyn FnMut(&Event<'_>)) -> Result<(), LimitError>,
) -> PyResult<()> {
    let mut exception = None;
    let result = step(&mut |event| {
        if exception.is_none()
            && let Err(error) = calls.event(event)
        {
            exception = Some(error);
        }
    });
    if let Some(exception) = exception {
        return Err(exception);
    }
    calls.place.pass_token();
    result.or_raise()
}

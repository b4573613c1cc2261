//! Strings on their way between Python and Rust.

use std::borrow::Cow;
use std::sync::{Mutex, MutexGuard};

use encoding_rs::UTF_16LE;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

/// The text of a `str`. Each lone surrogate, which UTF-8 cannot hold, becomes one U+FFFD.
///
/// Any but ASCII goes by way of UTF-16. That is faster than Python's own UTF-8, most of it needs no
/// GIL, and the `str` does not keep a second copy of itself.
pub fn text_of<'a>(string: &'a Bound<'_, PyString>) -> PyResult<Cow<'a, str>> {
    const LONG: usize = 4096;
    let py = string.py();
    let is_short = string.len()? < LONG;
    if (is_short || string.call_method0(intern!(py, "isascii"))?.is_truthy()?)
        && let Ok(text) = string.to_str()
    {
        return Ok(Cow::Borrowed(text));
    }
    // A subclass of `str` may have an `encode` of its own.
    let units = py
        .get_type::<PyString>()
        .call_method1(intern!(py, "encode"), (string, "utf-16-le", "surrogatepass"))?;
    let units = units.cast::<PyBytes>()?.as_bytes();
    let mut text = py.detach(|| UTF_16LE.decode_without_bom_handling(units).0.into_owned());
    text.shrink_to_fit();
    Ok(Cow::Owned(text))
}

const SLOTS: usize = 1 << 10;
const LONGEST: usize = 24;

struct Slot {
    text: Box<str>,
    string: Py<PyString>,
}

static RECENT: Mutex<[Option<Slot>; SLOTS]> = Mutex::new([const { None }; SLOTS]);

/// Makes the `str`s that a page repeats, such as names and indentation, without allocating them again.
pub struct Repeated<'py> {
    py: Python<'py>,
    /// `None` while another parser has them.
    recent: Option<MutexGuard<'static, [Option<Slot>; SLOTS]>>,
}

impl<'py> Repeated<'py> {
    pub fn new(py: Python<'py>) -> Self {
        Self { py, recent: RECENT.try_lock().ok() }
    }

    #[inline]
    pub fn string(&mut self, text: &str) -> Bound<'py, PyString> {
        let (Some(recent), 2..=LONGEST) = (&mut self.recent, text.len()) else {
            return PyString::new(self.py, text);
        };
        let slot = &mut recent[slot_of(text.as_bytes())];
        if let Some(slot) = slot
            && *slot.text == *text
        {
            return slot.string.bind(self.py).clone();
        }
        let string = PyString::new(self.py, text);
        *slot = Some(Slot { text: text.into(), string: string.clone().unbind() });
        string
    }
}

/// A collision costs only an allocation, so four bytes of the text are enough.
#[inline]
fn slot_of(text: &[u8]) -> usize {
    let len = text.len();
    let sample = u32::from_le_bytes([text[0], text[len / 2], text[len - 1], len as u8]);
    (sample.wrapping_mul(0x9E37_79B1) >> (32 - SLOTS.ilog2())) as usize
}

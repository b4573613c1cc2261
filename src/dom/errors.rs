//! The tokenizer's parse errors, as a document keeps them.

use std::sync::OnceLock;

use super::growth::{Growing, Progress};
use crate::ErrorCode;
use crate::tokenizer::ParseError;

/// Every byte can be an error, so they are kept small, and given their positions only on demand.
#[derive(Clone, Debug, Default)]
pub(super) struct ErrorLog {
    runs: Vec<Run>,
    pub located: OnceLock<Vec<ParseError>>,
}

/// The same error at each of `count` bytes in a row.
#[derive(Clone, Copy, Debug)]
struct Run {
    start: u32,
    count: u16,
    code: ErrorCode,
}

impl ErrorLog {
    /// Keeps an error, and says whether there was the memory to.
    pub fn add(&mut self, code: ErrorCode, offset: u64, total: u64) -> bool {
        let start = offset as u32;
        if let Some(last) = self.runs.last_mut()
            && (last.code, last.start + u32::from(last.count)) == (code, start)
            && last.count < u16::MAX
        {
            last.count += 1;
            return true;
        }
        let has_room =
            self.runs.make_room(1, || Progress { read: offset, total, ..Progress::UNKNOWN });
        self.runs.extend(has_room.then_some(Run { start, count: 1, code }));
        has_room
    }

    /// Each error's code and offset, in the order of the source.
    pub fn iter(&self) -> impl Iterator<Item = (ErrorCode, u64)> {
        self.runs.iter().flat_map(|&Run { start, count, code }| {
            (start..start + u32::from(count)).map(move |offset| (code, offset.into()))
        })
    }
}

//! The encoding suite.

use anyhow::Result;
use nomhtml::encoding::{self, Detection};

use super::dat;
use super::tried::Tried;
use crate::difference::Difference;
use crate::fuzz::decode_in_chunks;

pub fn is_suite(file: &[u8]) -> bool {
    dat::cases(file).is_ok_and(|cases| cases.iter().any(|case| case.has("encoding")))
}

/// The suite tests what is declared, so guessing is off.
pub fn run(file: &[u8]) -> Result<Vec<Tried>> {
    let detection = Detection { label: None, guess: false, ..Detection::default() };
    let try_case = |sections: dat::Sections| {
        let data = sections.bytes("data")?;
        let expected = encoding::for_label(sections.text("encoding")?.trim())?.name();
        let whole = encoding::decode(data, detection).choice.encoding.name();
        let (_, choice) = decode_in_chunks(data.chunks(1), detection);
        let chunked = choice.map_or("none", |choice| choice.encoding.name());
        let found = ("whole, and by bytes", &[whole, chunked][..]);
        Ok(Tried {
            input: String::from_utf8_lossy(data).into(),
            case: None,
            outcome: Difference::unless_equal("encoding", ("expected", &[expected; 2]), found),
        })
    };
    dat::cases(file)?.into_iter().map(try_case).collect()
}

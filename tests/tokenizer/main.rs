//! The tokenizer's promises that the differential harness cannot check on small cases.

mod allocation;
mod examples;
mod grammar;
mod large;
#[cfg(feature = "probes")]
mod linear;

use nomhtml::tokenizer::{ByName, Config, Tokenizer};
use nomhtml::{Event, LimitError};

/// Feeds `html` in chunks of `size` bytes and closes. Gives the tokenizer back.
fn feed(
    html: &str,
    size: usize,
    config: Config,
    each: &mut dyn FnMut(&Event<'_>),
) -> Result<Tokenizer, LimitError> {
    let mut tokenizer = Tokenizer::new(config, ByName::default());
    let mut rest = html;
    while !rest.is_empty() {
        let chunk;
        (chunk, rest) = rest.split_at(rest.ceil_char_boundary(size));
        tokenizer.feed(chunk, &mut *each)?;
    }
    tokenizer.close(each)?;
    Ok(tokenizer)
}

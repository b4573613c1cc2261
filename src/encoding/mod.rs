//! Turns bytes into text, whole with [`decode`] or chunk by chunk with a [`Decoder`].
//!
//! The encoding is the first of these that there is:
//!
//! 1. a byte order mark;
//! 2. the caller's label;
//! 3. the first valid `<meta>` declaration in the first 1024 bytes, or later while still in the
//!    head;
//! 4. an XML declaration;
//! 5. UTF-8, if all but a few of the bytes fit it;
//! 6. chardetng's guess, which is never ISO-2022-JP.
//!
//! Invalid bytes become U+FFFD, and valid UTF-8 is not copied. A byte order mark stays in the text
//! as U+FEFF: the tokenizer skips it, and spans are then offsets into a UTF-8 file as it is stored.

mod choice;
mod declaration;
mod decoder;
mod prescan;
mod sample;
mod sniffer;
mod utf8;

pub use choice::{Choice, Detection, Domain, Reason, UnknownLabel, for_label};
pub use decoder::{Decoded, Decoder, decode};
pub use encoding_rs::Encoding;
pub use sniffer::WINDOW;

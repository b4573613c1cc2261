//! Turns bytes into text, whole with [`decode`] or chunk by chunk with a [`Decoder`].
//!
//! The encoding is the first of these that there is:
//!
//! 1. a byte order mark;
//! 2. the caller's label;
//! 3. the first valid `<meta>` declaration in the first 1024 bytes, or later while still in the
//!    head;
//! 4. an XML declaration;
//! 5. chardetng's guess, which may be UTF-8.
//!
//! Invalid bytes become U+FFFD, and valid UTF-8 is not copied. A byte order mark stays in the text
//! as U+FEFF: the tokenizer skips it, and spans are then offsets into a UTF-8 file as it is stored.
//!
//! Without the `encoding` feature, every input is read as UTF-8.

mod utf8;

#[cfg(feature = "encoding")]
mod choice;
#[cfg(feature = "encoding")]
mod declaration;
#[cfg(feature = "encoding")]
mod decoder;
#[cfg(feature = "encoding")]
mod prescan;
#[cfg(feature = "encoding")]
mod sample;
#[cfg(feature = "encoding")]
mod sniffer;

#[cfg(feature = "encoding")]
pub use {
    choice::{Choice, Detection, Reason, UnknownLabel, for_label},
    decoder::{Decoded, Decoder, decode},
    encoding_rs::Encoding,
    sniffer::WINDOW,
};

#[cfg(not(feature = "encoding"))]
pub use utf8::Utf8Decoder as Decoder;

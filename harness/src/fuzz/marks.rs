//! The bytes that give a fuzz input its parts. Neither occurs in UTF-8.

/// The first byte of an input that drives the generators.
pub const GENERATED: u8 = 0xFD;
pub const END_OF_DOCUMENT: u8 = 0xFF;

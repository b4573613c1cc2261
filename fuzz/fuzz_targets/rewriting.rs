//! Bytes in any encoding, copied and edited.

#![no_main]

use nomhtml_harness::fuzz::Target;

libfuzzer_sys::fuzz_target!(|data: &[u8]| Target::Rewriting.fuzz(data));

//! Bytes in any encoding, cut anywhere.

#![no_main]

use nomhtml_harness::fuzz::Target;

libfuzzer_sys::fuzz_target!(|data: &[u8]| Target::Bytes.fuzz(data));

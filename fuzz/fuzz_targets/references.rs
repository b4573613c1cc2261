//! Raw references against converted ones.

#![no_main]

use nomhtml_harness::fuzz::Target;

libfuzzer_sys::fuzz_target!(|data: &[u8]| Target::References.fuzz(data));

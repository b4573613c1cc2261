//! Every way of feeding the input against reading it whole.

#![no_main]

use nomhtml_harness::fuzz::Target;

libfuzzer_sys::fuzz_target!(|data: &[u8]| Target::Chunking.fuzz(data));

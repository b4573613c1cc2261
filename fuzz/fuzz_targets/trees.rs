//! Trees against the reference's.

#![no_main]

use nomhtml_harness::fuzz::Target;

libfuzzer_sys::fuzz_target!(|data: &[u8]| Target::Trees.fuzz(data));

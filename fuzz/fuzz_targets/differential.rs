//! Events, spans and errors against the references.

#![no_main]

use nomhtml_harness::fuzz::Target;

libfuzzer_sys::fuzz_target!(|data: &[u8]| Target::Differential.fuzz(data));

//! Shapes whose cost outgrows their size.

#![no_main]

#[global_allocator]
static ALLOCATOR: nomhtml_growth::Allocator = nomhtml_growth::Allocator;

libfuzzer_sys::fuzz_target!(|data: &[u8]| nomhtml_growth::fuzz(data));

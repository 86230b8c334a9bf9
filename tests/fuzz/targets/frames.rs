#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| tabhand_core::fuzzing::frames(input));

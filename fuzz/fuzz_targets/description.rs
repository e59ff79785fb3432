#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| turnwise::fuzzing::description(bytes));

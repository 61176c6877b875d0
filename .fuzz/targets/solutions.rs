#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridwit_fuzz::solutions(bytes));

#![no_main]

use clausoku::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| clausoku_fuzz::read_and_compile(bytes, Some(Format::Json)));

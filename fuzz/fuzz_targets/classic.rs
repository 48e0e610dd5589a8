#![no_main]

use clausoku::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for format in [Format::Classic, Format::ClassicFromZero, Format::ClassicFromOne, Format::ClassicFromA] {
        clausoku_fuzz::read_and_compile(bytes, Some(format));
    }
});

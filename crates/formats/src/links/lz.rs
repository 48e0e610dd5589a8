//! An LZ-string decoder whose output is bounded.
//!
//! LZ-string is LZW over UTF-16 code units, and n codes can stand for n²/2 units. Each phrase is kept
//! as a range of the output, so memory is proportional to the output alone. The decoder of `lz-str`
//! has no bound, and does not say where the data ends.

use std::ops::Range;

use crate::results::Result;

/// The codes below this introduce an 8-bit unit, introduce a 16-bit unit, and end the stream.
const FIRST_PHRASE: usize = 3;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Error {
    CutShort,
    Damaged,
    TooLong,
}

/// The text that `packed` starts with, if it has at most `most_units` UTF-16 units, and the rest of
/// `packed`. Both of the 64-letter alphabets are read, a space is a `+`, and line feeds are skipped.
pub(super) fn decompress(packed: &str, most_units: usize) -> Result<(String, &str), Error> {
    let mut bits = Bits { rest: packed, letter: 0, left: 0 };
    let mut units: Vec<u16> = Vec::new();
    let mut phrases: Vec<Range<usize>> = Vec::new();
    let mut previous: Option<Range<usize>> = None;
    loop {
        let start = units.len();
        let largest_code = FIRST_PHRASE + phrases.len() - usize::from(previous.is_none());
        // Each step defines the previous phrase followed by the first unit of this one.
        let extended = previous.map(|previous| previous.start..start + 1);
        match bits.number(largest_code.ilog2() + 1)? {
            code @ (0 | 1) => {
                units.push(bits.number(8 << code)? as u16);
                phrases.push(start..start + 1);
            }
            2 => break,
            code => {
                let phrase = phrases.get(code - FIRST_PHRASE);
                let phrase = phrase.or(extended.as_ref().filter(|_| code == largest_code));
                phrase.ok_or(Error::Damaged)?.clone().for_each(|place| units.push(units[place]));
            }
        }
        if units.len() > most_units {
            return Err(Error::TooLong);
        }
        phrases.extend(extended);
        previous = Some(start..units.len());
    }
    // A compressor pads with at least one bit, which may take a letter of its own.
    _ = bits.number(1);
    Ok((String::from_utf16_lossy(&units), bits.rest))
}

struct Bits<'a> {
    rest: &'a str,
    letter: u8,
    left: u32,
}

impl Bits<'_> {
    /// Letters give up their high bits first, and numbers take their low bits first.
    fn number(&mut self, width: u32) -> Result<usize, Error> {
        let mut number = 0;
        for place in 0..width {
            if self.left == 0 {
                let rest = self.rest.trim_start_matches('\n');
                self.letter = rest.bytes().next().and_then(letter).ok_or(Error::CutShort)?;
                (self.rest, self.left) = (&rest[1..], 6);
            }
            self.left -= 1;
            number |= usize::from((self.letter >> self.left) & 1) << place;
        }
        Ok(number)
    }
}

fn letter(byte: u8) -> Option<u8> {
    match byte {
        b'A'..=b'Z' => Some(byte - b'A'),
        b'a'..=b'z' => Some(byte - b'a' + 26),
        b'0'..=b'9' => Some(byte - b'0' + 52),
        b'+' | b' ' => Some(62),
        b'/' | b'-' => Some(63),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn random_text(random: &mut fastrand::Rng) -> String {
        let alphabet: Vec<char> = "ab{\"é語🧩\0cdefghij".chars().take(random.usize(1..=16)).collect();
        (0..random.usize(0..600)).map(|_| alphabet[random.usize(..alphabet.len())]).collect()
    }

    #[test]
    fn undoes_the_reference_compressor_in_both_alphabets() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let text = random_text(&mut random);
            let units = text.encode_utf16().count();
            for packed in
                [lz_str::compress_to_base64(&text), lz_str::compress_to_encoded_uri_component(&text)]
            {
                let (unpacked, rest) = decompress(&packed, units).unwrap();
                assert_eq!((unpacked.as_str(), rest.trim_matches('=')), (text.as_str(), ""));
                if units > 0 {
                    assert_eq!(decompress(&packed, units - 1), Err(Error::TooLong));
                    let half = &packed[..packed.trim_end_matches('=').len() / 2];
                    assert_eq!(decompress(half, units), Err(Error::CutShort));
                }
            }
        }
    }

    #[test]
    fn agrees_with_the_reference_on_whatever_it_accepts() {
        let mut random = fastrand::Rng::with_seed(2);
        let (mut accepted, mut damaged) = (0, 0);
        for _ in 0..1000 {
            let mut packed = lz_str::compress_to_base64(&random_text(&mut random));
            let place = random.usize(..packed.len());
            packed.replace_range(place..=place, &random.alphanumeric().to_string());
            match decompress(&packed, 10_000) {
                Ok((text, _)) => {
                    let reference = lz_str::decompress_from_base64(&packed).unwrap();
                    assert_eq!(text, String::from_utf16_lossy(&reference));
                    accepted += 1;
                }
                Err(error) => damaged += usize::from(error == Error::Damaged),
            }
        }
        assert!(accepted > 50 && damaged > 50, "{accepted} and {damaged}");
    }
}

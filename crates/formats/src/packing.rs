//! The data of a link, which is LZ-string or DEFLATE. It is unpacked into a text of bounded length.
//!
//! LZ-string is LZW over UTF-16 code units, and n codes can stand for n²/2 units. Each phrase is kept
//! as a range of the output, so memory is proportional to the output alone. The decoder of `lz-str`
//! has no bound, and does not say where the data ends.

use std::io::{ErrorKind, Read};
use std::ops::Range;

use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use flate2::Compression;
use flate2::bufread::{DeflateDecoder, DeflateEncoder};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use crate::results::ensure;

/// The codes below this introduce an 8-bit unit, introduce a 16-bit unit, and end the stream.
const FIRST_PHRASE: usize = 3;

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Error {
    CutShort,
    Damaged,
    TooLong,
}

/// The text that `packed` starts with, and the rest of `packed`. Line feeds are skipped. The limit is in
/// UTF-16 units for LZ-string, and in bytes for DEFLATE.
pub(crate) fn unpack(packed: &str, limit: usize) -> Result<(String, &str), Error> {
    packed.strip_prefix(DEFLATE_MARK).map_or_else(|| decompress(packed, limit), |data| inflate(data, limit))
}

/// Both of LZ-string's 64-letter alphabets are read, and a space is a `+`.
fn decompress(packed: &str, most_units: usize) -> Result<(String, &str), Error> {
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
        ensure!(units.len() <= most_units, Error::TooLong);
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

/// By LZ-string, ready to stand in a link.
pub(crate) fn compress(text: &str) -> String {
    utf8_percent_encode(lz_str::compress_to_base64(text).trim_end_matches('='), NON_ALPHANUMERIC).to_string()
}

/// What stands before the data, and tells it from LZ-string.
const DEFLATE_MARK: char = 'D';

const LETTERS: GeneralPurpose = GeneralPurpose::new(&URL_SAFE, NO_PAD.with_decode_allow_trailing_bits(true));

pub(crate) fn deflate(text: &str) -> String {
    let mut bytes = Vec::new();
    DeflateEncoder::new(text.as_bytes(), Compression::best())
        .read_to_end(&mut bytes)
        .expect("memory can be read");
    format!("{DEFLATE_MARK}{}", LETTERS.encode(bytes))
}

/// The newer packing of SudokuMaker: raw DEFLATE in URL-safe base 64.
fn inflate(packed: &str, most_bytes: usize) -> Result<(String, &str), Error> {
    let letters = || {
        let unwrapped = packed.bytes().enumerate().filter(|&(_, byte)| byte != b'\n');
        unwrapped.take_while(|(_, byte)| byte.is_ascii_alphanumeric() || b"-_".contains(byte))
    };
    let mut data: Vec<u8> = letters().map(|(_, letter)| letter).collect();
    // One letter over makes no byte. It is from a remark that follows, or the link is cut short.
    data.truncate(data.len() - usize::from(data.len() % 4 == 1));
    let bytes = LETTERS.decode(data).map_err(|_| Error::Damaged)?;
    let (mut decoder, mut text) = (DeflateDecoder::new(&bytes[..]), Vec::new());
    match decoder.by_ref().take(most_bytes as u64 + 1).read_to_end(&mut text) {
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => return Err(Error::CutShort),
        Err(_) => return Err(Error::Damaged),
        Ok(length) if length > most_bytes => return Err(Error::TooLong),
        Ok(_) => {}
    }
    let used = (decoder.total_in() as usize * 4).div_ceil(3);
    let end = letters().take(used).last().map_or(0, |(place, _)| place + 1);
    Ok((String::from_utf8(text).map_err(|_| Error::Damaged)?, &packed[end..]))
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

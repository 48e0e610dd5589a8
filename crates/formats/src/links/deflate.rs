//! The newer packing of SudokuMaker's links: raw DEFLATE in URL-safe base 64.

use std::io::{ErrorKind, Read};

use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use flate2::bufread::DeflateDecoder;

use super::lz::Error;
use crate::results::Result;

/// What stands before the data, and tells it from LZ-string.
pub(super) const MARK: char = 'D';

const LETTERS: GeneralPurpose = GeneralPurpose::new(&URL_SAFE, NO_PAD.with_decode_allow_trailing_bits(true));

/// The text that `packed` starts with, if it has at most `most_bytes`, and the rest of `packed`.
/// Line feeds are skipped.
pub(super) fn decompress(packed: &str, most_bytes: usize) -> Result<(String, &str), Error> {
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

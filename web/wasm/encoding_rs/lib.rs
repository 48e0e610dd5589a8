//! On the page the browser has decoded every file, so all input is UTF-8 already. It only comes in blocks.

pub struct Encoding;

pub const UTF_8: Encoding = Encoding;

impl Encoding {
    pub fn new_decoder(&self) -> Decoder {
        Decoder(vec![])
    }
}

/// Holds the start of a character that the last block ended in.
pub struct Decoder(Vec<u8>);

impl Decoder {
    pub fn max_utf8_buffer_length(&self, bytes: usize) -> Option<usize> {
        Some(self.0.len() + bytes)
    }

    /// The last of the three says whether some bytes spelled no character.
    pub fn decode_to_string(&mut self, block: &[u8], text: &mut String, is_last: bool) -> ((), (), bool) {
        self.0.extend(block);
        let whole = self.0.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        text.push_str(whole);
        self.0.drain(..whole.len());
        let is_damaged = is_last && !self.0.is_empty();
        text.extend(is_damaged.then_some(char::REPLACEMENT_CHARACTER));
        ((), (), is_damaged)
    }
}

//! A checksum inside a document, by which clausoku knows its own output until someone edits it.

use std::io::{self, BufRead};
use std::ops::Range;

use crc32fast::Hasher;
use memchr::memmem;

/// What stands in place of the checksum while that is worked out.
pub(crate) const BLANK: &str = "00000000";
/// A seal lies this near the start, so that a large file need not be read to see that it has none.
pub(crate) const HEAD: usize = 32 << 20;

/// The mark of one sort of document that can be made again at any time. A puzzle has none, since it may be the only copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Seal {
    /// Of SVG.
    Picture,
    /// Of DIMACS, iCNF and FlatZinc.
    Export,
    /// Of a certificate's manifest.
    Manifest,
}

impl Seal {
    fn name(self) -> &'static str {
        match self {
            Self::Picture => "clausoku picture ",
            Self::Export => "clausoku export ",
            Self::Manifest => "clausoku manifest ",
        }
    }

    /// The text to put in a document, before any words of the user's, for [`close`](Self::close) to complete.
    pub(crate) fn blank(self) -> String {
        [self.name(), BLANK].concat()
    }

    pub(crate) fn close(self, document: &mut [u8]) {
        if let Some(range) = self.range(document) {
            let sum = checksum(document);
            document[range].copy_from_slice(sum.as_bytes());
        }
    }

    /// Where the checksum is.
    pub(crate) fn range(self, document: &[u8]) -> Option<Range<usize>> {
        let head = &document[..document.len().min(HEAD)];
        let start = memmem::find(head, self.name().as_bytes())? + self.name().len();
        Some(start..start + BLANK.len()).filter(|range| range.end <= head.len())
    }
}

/// CRC-32, in hexadecimal.
pub(crate) fn checksum(bytes: &[u8]) -> String {
    checksum_of_stream(bytes).expect("memory can be read")
}

pub(crate) fn checksum_of_stream(mut stream: impl BufRead) -> io::Result<String> {
    let mut hasher = Hasher::new();
    while let piece @ [_, ..] = stream.fill_buf()? {
        let length = piece.len();
        hasher.update(piece);
        stream.consume(length);
    }
    Ok(format!("{:08x}", hasher.finalize()))
}

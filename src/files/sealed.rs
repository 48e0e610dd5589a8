//! Whether a file is still as it was sealed.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use crate::seal::{BLANK, HEAD, Seal, checksum_of_stream};

impl Seal {
    /// The one that `document` has, unbroken.
    pub(crate) fn of(document: &[u8]) -> Option<Self> {
        [Self::Picture, Self::Export, Self::Manifest].into_iter().find(|seal| seal.fits(document))
    }

    /// Whether the file has this seal, and has not changed since it got it.
    pub fn is_intact(self, path: &Path) -> bool {
        File::open(path).is_ok_and(|file| self.fits(BufReader::new(file)))
    }

    fn fits(self, mut document: impl BufRead) -> bool {
        let mut head = Vec::new();
        let read = document.by_ref().take(HEAD as u64).read_to_end(&mut head);
        let Some(range) = read.ok().and_then(|_| self.range(&head)) else { return false };
        let stated: Vec<u8> = head.splice(range, BLANK.bytes()).collect();
        checksum_of_stream(head.chain(document)).is_ok_and(|sum| sum.as_bytes() == stated)
    }
}

pub(crate) fn checksum_of_file(path: &Path) -> io::Result<String> {
    checksum_of_stream(BufReader::new(File::open(path)?))
}

//! The workbench's own links, which hold a case file as it was typed.
//!
//! All of it is in the fragment, which a browser sends nowhere: `#clausoku`, the version, `=` and the packed text.

use clausoku_language::source::Span;

use crate::decode::Decoder;
use crate::packing::{Error, deflate, unpack};
use crate::results::{Result, ensure};

const MARK: &str = "#clausoku";
const VERSION: &str = "1";
const LARGEST_TEXT: usize = 8 << 20;

/// What follows the page's address in a link to `text`.
pub fn fragment_for(text: &str) -> String {
    format!("{MARK}{VERSION}={}", deflate(text))
}

/// The version and the data, if `input` starts with such a link. It may be wrapped over lines.
fn parts(input: &Span) -> Option<(&str, &str)> {
    let link = input.text().trim();
    let start = link.split(char::is_whitespace).next()?.find(MARK)?;
    link[start + MARK.len()..].split_once('=').filter(|(version, _)| version.parse::<u32>().is_ok())
}

pub(crate) fn recognises(input: &Span) -> bool {
    parts(input).is_some()
}

/// The text that `input` is a link to, or else `input` itself.
pub(crate) fn followed(input: &Span) -> Result<Span> {
    let Some((version, data)) = parts(input) else { return Ok(input.clone()) };
    let fault = |message: &str| input.trimmed().first_line().diagnostic(message);
    ensure!(version == VERSION, fault("this link needs a later release of clausoku"));
    let (text, rest) = unpack(data, LARGEST_TEXT).map_err(|error| match error {
        Error::CutShort | Error::Damaged => {
            fault("this link is cut short or damaged").with_hint("copy all of it again")
        }
        Error::TooLong => fault(&format!("a link may hold at most {} MiB", LARGEST_TEXT >> 20)),
    })?;
    ensure!(!rest.contains(char::is_alphanumeric), fault("more text follows this link, and was not read"));
    Decoder::new(&input.source().name, text.as_bytes()).into_whole()
}

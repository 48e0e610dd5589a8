//! The lines and numbers of a formula or a proof, and what can be wrong with them.

use clausoku_base::Expired;

/// Why a file was not accepted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// A line, counted from 1, is malformed or does not follow.
    #[error("line {0} {1}")]
    Line(usize, String),
    /// Every step follows, but none is the empty clause.
    #[error("it never reaches the empty clause")]
    Unfinished,
    /// The deadline passed.
    #[error("out of time")]
    Expired,
}

impl From<Expired> for Flaw {
    fn from(_: Expired) -> Self {
        Self::Expired
    }
}

/// Each line that is neither blank nor a comment, with its number.
pub(super) fn lines(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let lines = (1..).zip(text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii));
    lines.filter(|(_, line)| !line.is_empty() && line[0] != b'c')
}

pub(super) fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// A number that can be negated.
pub(super) fn number(line: usize, word: &[u8]) -> Result<i32, Flaw> {
    let number = str::from_utf8(word).ok().and_then(|word| word.parse().ok());
    number.filter(|&number| number != i32::MIN).ok_or_else(|| flaw(line, "holds something that is no number"))
}

pub(super) fn flaw(line: usize, what: impl Into<String>) -> Flaw {
    Flaw::Line(line, what.into())
}

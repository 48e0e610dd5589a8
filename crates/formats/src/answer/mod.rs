//! Answers, as a person types them and as JSON.

mod json;
mod text;

use clausoku_language::puzzle::{Answer, Board};
pub use json::Solution;

use crate::decode::{Decoder, limit_document};
use crate::results::Result;
use crate::typography::straightened;

/// Reads an answer for `board`: rows of digits or `r1c1=5` items, perhaps followed by `shading` and
/// `values` sections, or JSON. Diagnostics call the input `name`.
///
/// The answer has no witnesses, and may leave cells empty.
///
/// # Errors
///
/// If the input is malformed, has no entry or does not fit the board.
pub fn read_answer(name: &str, bytes: &[u8], board: &Board) -> Result<Answer> {
    let input = Decoder::new(name, bytes).into_whole()?;
    limit_document(&input, "an answer")?;
    let input = straightened(&input).trimmed();
    let answer =
        if input.text().starts_with('{') { json::read(&input, board) } else { text::read(&input, board) }?;
    if answer == Answer::default() {
        return Err(input.first_line().diagnostic("this answer has no entries"));
    }
    Ok(answer)
}

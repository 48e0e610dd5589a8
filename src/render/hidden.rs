//! The parts of an answer that a grid does not show, in words.

use std::fmt::Write;

use crate::puzzle::Answer;
use crate::source::printable;

const MOST_WITNESSES: usize = 12;

/// One line for each witness of each answer. Empty if there are none.
pub fn hidden_parts(answers: &[Answer]) -> String {
    let mut text = String::new();
    for (number, answer) in (1..).zip(answers) {
        let which = if answers.len() > 1 { format!("solution {number}, ") } else { String::new() };
        for witness in answer.witnesses.iter().take(MOST_WITNESSES) {
            _ = writeln!(
                text,
                "{}",
                printable(&format!("{which}{}: {} = {}", witness.clue, witness.name, witness.value))
            );
        }
        if let Some(more @ 1..) = answer.witnesses.len().checked_sub(MOST_WITNESSES) {
            _ = writeln!(text, "{which}and {more} more witnesses, which --json lists");
        }
    }
    text
}

//! The formula language as a setter meets it: through case files, on boards small enough to count by hand.

mod automata;
#[path = "../common/mod.rs"]
mod common;
mod errors;
mod extent;
mod kinds;
mod meaning;
mod memory;
mod spare_cells;
mod syntax;

use clausoku::{Diagnostic, Error, Options};
use common::{compile_with, count, count_with};

/// Three cells and three symbols, so 27 answers.
const STRIP: &str = "board: {rows: 1, cols: 3, symbols: [1, 2, 3]}";

fn case(header: &str, rules: &str, custom_rules: &str) -> String {
    let fence = if custom_rules.is_empty() {
        String::new()
    } else {
        format!("```custom-rules\n{custom_rules}\n```\n")
    };
    format!("---\n{header}\n---\n```rules\n{rules}\n```\n{fence}")
}

/// A case file on the strip whose one rule is the formula.
fn stating(maths: &str) -> String {
    case(STRIP, "#rule", &format!("- id: rule\n  maths: |\n    {}", maths.replace('\n', "\n    ")))
}

#[track_caller]
fn refusal_with(text: &str, options: &Options) -> Diagnostic {
    match compile_with(text, options) {
        Err(Error::Input(fault)) => fault,
        other => panic!("expected a refusal, but found {:?}\n{text}", other.err()),
    }
}

/// Asserts the text that the refusal points at, and words of its message or its hint.
#[track_caller]
fn assert_refused(text: &str, culprit: &str, words: &str) {
    assert_says(&refusal_with(text, &Options::default()), culprit, words);
}

#[track_caller]
fn assert_says(fault: &Diagnostic, culprit: &str, words: &str) {
    let said = format!("{} ({})", fault.message(), fault.hint().unwrap_or_default());
    assert!(said.contains(words), "`{words}` is not in: {said}");
    assert_eq!(fault.location().map(|at| at.text), Some(culprit), "{said}");
}

//! Tests of case files, classic grids and answers, and of what all the readers share.

mod answers;
mod case_files;
mod classics;
mod inputs;
mod mutation;
mod short_files;
mod streams;

use std::fmt::Debug;

use clausoku::Diagnostic;

/// Reads `marked` without its `«` and `»`, and expects a fault that points at the text between them
/// and says `words`.
#[track_caller]
fn assert_fault<T: Debug>(marked: &str, words: &str, read: impl Fn(&str) -> Result<T, Diagnostic>) {
    let (before, rest) = marked.split_once('«').unwrap();
    let (offending, _) = rest.split_once('»').unwrap();
    let fault = read(&marked.replace(['«', '»'], "")).expect_err(marked);
    let place = fault.location().unwrap();
    let column = before.rsplit('\n').next().unwrap().chars().count() + 1;
    assert_eq!(
        (place.line, place.column, place.text),
        (before.split('\n').count(), column, offending),
        "{marked}\n{fault}"
    );
    assert!(fault.to_string().contains(words), "{marked}\n{fault}");
}

//! Holds the language, the catalogue and the logic to published specifications, examples and ratings.
//!
//! The published material is not part of this repository. It is read from `../shared`, beside the
//! crate, and a test that needs it says so on standard error when it is missing.

mod conversions;
mod examples;
mod explanations;
mod logic;
mod predicates;
mod ratings;
mod shapes;
mod sudokumaker;
mod wording;

use std::fs;
use std::io::{self, Write};
use std::path::Path;

/// The text of a file in the shared folder, or `None` if there is no such folder.
fn shared(file: &str) -> Option<String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared");
    if !folder.is_dir() {
        // The harness would swallow `eprintln!`.
        let notice =
            format!("\n*** SKIPPED: there is no ../shared, so nothing is compared with {file} ***\n");
        io::stderr().write_all(notice.as_bytes()).unwrap();
        return None;
    }
    Some(fs::read_to_string(folder.join(file)).unwrap_or_else(|error| panic!("../shared/{file}: {error}")))
}

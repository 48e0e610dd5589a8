//! Keeps [`ENCODER`] in step with the clauses.

use std::fs;
use std::path::Path;

use clausoku_encodings::Deadline;
use itertools::Itertools;

use super::{Derived, ENCODER, Trust};
use crate::{Catalogue, Options, Puzzle};

#[test]
fn the_encoder_version_changes_with_the_clauses() {
    let catalogue = Catalogue::default();
    let examples = catalogue
        .names()
        .into_iter()
        .filter_map(|kind| Some(catalogue.describe(kind).unwrap().example()?.0.to_owned()));
    let fixtures = ["killer.rules.md", "loop.rules", "modifiers.rules.md", "shading.rules.md"];
    let read = |file: &str| fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(file)).unwrap();
    let fixtures = fixtures.map(|name| read(&format!("fixtures/{name}")));
    let mut fingerprint = 0u64;
    for (text, trust) in examples.chain(fixtures).cartesian_product([Trust::Rules, Trust::Presolve]) {
        let derived =
            Derived::new(&Puzzle::parse("", &text).unwrap(), &Options::default(), trust, &Deadline::never());
        for clause in derived.unwrap().encoding.cnf().clauses() {
            for number in clause.iter().map(|literal| literal.to_ipasir()).chain([0]) {
                fingerprint = (fingerprint ^ number as u64).wrapping_mul(0x100_0000_01b3).rotate_left(5);
            }
        }
    }
    assert_eq!(
        format!("{ENCODER} {fingerprint:016x}"),
        read("tests/stored/encoder-fingerprint").trim(),
        "if only a kind was added, record the fingerprint; otherwise raise ENCODER too"
    );
}

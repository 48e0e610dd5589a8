//! The files of a certificate, between form feeds. The puzzle is unique, so no other claim may be verified.

#![no_main]

use std::{env, fs, process};

use clausoku::{Catalogue, Certificate, Claim, Finding, Puzzle};
use clausoku_fuzz::{accept, deadline, files};

const NAMES: [&str; 4] = ["manifest.json", "formula.cnf", "proof.lrat", "solution.json"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = env::temp_dir().join(format!("clausoku-fuzz-{}", process::id()));
    fs::create_dir(&folder).unwrap();
    NAMES.iter().zip(files(bytes)).for_each(|(name, file)| fs::write(folder.join(name), file).unwrap());
    let certificate = Certificate::read(&folder);
    fs::remove_dir_all(&folder).unwrap();

    let Ok(certificate) = certificate else { return };
    let puzzle = Puzzle::parse("puzzle", "sudoku 2x2\ngivens r1c1=1").unwrap();
    accept(certificate.verify(&puzzle, &Catalogue::default(), &deadline()).map(|verification| {
        assert!(verification.finding != Finding::Verified || verification.claim == Claim::Unique);
    }));
});

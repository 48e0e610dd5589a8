//! `manifest.json`: what a certificate claims, of which puzzle, and how its formula was made.

use std::collections::BTreeMap;

use clausoku_language::puzzle::{Answer, Format, Puzzle as Data};
use clausoku_language::rules::Catalogue;
use clausoku_language::source::{Diagnostic, Span};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::evidence;
use super::parts::{Claim, ENCODER, MANIFEST, Trust};
use crate::compile::Options;
use crate::puzzle::Puzzle;
use crate::seal::Seal;

const FORMAT: &str = "clausoku-certificate";
const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct Manifest {
    format: String,
    version: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    seal: Option<String>,
    /// Of each other file, by its name. They tell what may be replaced, and have no part in verifying.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub checksums: BTreeMap<String, String>,
    pub encoder: u64,
    pub claim: Claim,
    pub compare: String,
    pub options: Recorded,
    /// The text of a case file.
    puzzle: String,
    /// A literal for each variable of the formula, in order. Empty if there is no solution.
    pub model: Vec<i32>,
    #[serde(default)]
    pub evidence: Json,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Recorded {
    presolve: bool,
    encodings: Vec<String>,
    integer_bound: Option<u32>,
    pub ignore_unknown: bool,
}

impl Manifest {
    pub fn new(
        puzzle: &Puzzle,
        options: &Options,
        trust: Trust,
        model: Option<Vec<i32>>,
        answer: Option<&Answer>,
    ) -> Result<Self, Diagnostic> {
        let encodings = options.encodings.chosen().map(|(family, name)| format!("{family}={name}"));
        Ok(Self {
            format: FORMAT.into(),
            version: VERSION,
            seal: Some(Seal::Manifest.blank()),
            checksums: BTreeMap::new(),
            encoder: ENCODER,
            claim: if model.is_some() { Claim::Unique } else { Claim::Unsolvable },
            compare: options.compare.to_string(),
            options: Recorded {
                presolve: trust == Trust::Presolve,
                encodings: encodings.collect(),
                integer_bound: options.integer_bound,
                ignore_unknown: puzzle.ignores_unread,
            },
            puzzle: puzzle.write(Format::Rules)?,
            model: model.unwrap_or_default(),
            evidence: answer.map(evidence::write).unwrap_or_default(),
        })
    }

    /// One field a line.
    pub fn write(&self) -> Vec<u8> {
        let Ok(Json::Object(fields)) = serde_json::to_value(self) else {
            unreachable!("a manifest is an object")
        };
        let lines = fields.iter().map(|(name, value)| format!("  \"{name}\": {value}"));
        let mut bytes = format!("{{\n{}\n}}\n", lines.format(",\n")).into_bytes();
        self.seal.iter().for_each(|_| Seal::Manifest.close(&mut bytes));
        bytes
    }

    pub fn read(bytes: &[u8]) -> Result<Self, Diagnostic> {
        let text = String::from_utf8_lossy(bytes);
        let text = text.trim_start_matches('\u{feff}');
        let malformed = |error: serde_json::Error| {
            let fault = Diagnostic::new(format!("{MANIFEST} cannot be read: {error}"));
            let line = Span::of_input(MANIFEST, text).lines().nth(error.line().saturating_sub(1));
            line.map_or(fault.clone(), |line| fault.at(&line))
        };
        let head: Json = serde_json::from_str(text).map_err(malformed)?;
        if head["format"] != FORMAT {
            return Err(Diagnostic::new(format!("{MANIFEST} is not that of a clausoku certificate")));
        }
        let version = &head["version"];
        if *version != VERSION {
            let fault =
                format!("this certificate has format version {version}, and this release reads {VERSION}");
            return Err(Diagnostic::new(fault));
        }
        serde_json::from_str(text).map_err(malformed)
    }

    pub fn trust(&self) -> Trust {
        if self.options.presolve { Trust::Presolve } else { Trust::Rules }
    }

    /// An encoding that only another encoder had is left out.
    pub fn options(&self, catalogue: &Catalogue) -> Result<Options, Diagnostic> {
        let (compare, integer_bound) = (self.compare.parse()?, self.options.integer_bound);
        let mut options =
            Options { compare, integer_bound, catalogue: catalogue.clone(), ..Options::default() };
        for setting in &self.options.encodings {
            if let (Err(fault), ENCODER) = (options.encodings.set(setting), self.encoder) {
                return Err(Diagnostic::new(format!("{MANIFEST}: {fault}")));
            }
        }
        Ok(options)
    }

    pub fn puzzle(&self) -> Result<Puzzle, Diagnostic> {
        Puzzle::parse("the puzzle in the manifest", &self.puzzle)
    }

    /// Whether it has the board, the givens and the clues of `puzzle`. Titles and prose may differ.
    pub fn is_about(&self, puzzle: &Puzzle) -> Result<bool, Diagnostic> {
        let rules = |puzzle: &Puzzle| {
            let (title, setter, stored_solution, fog, warnings) = Default::default();
            let data = Data { title, setter, stored_solution, fog, warnings, ..Data::clone(puzzle) };
            Puzzle::from(data).write(Format::Rules)
        };
        // A puzzle from another format may change its form when it is first written.
        Ok(rules(&self.puzzle()?)? == rules(&Puzzle::parse("", &puzzle.write(Format::Rules)?)?)?)
    }
}

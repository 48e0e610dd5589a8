//! What a certificate is made of.

use std::collections::BTreeMap;

use derive_more::Display;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::seal::checksum;

/// Goes up with any change to the clauses of any puzzle: in a kind, in grounding, presolve or an encoding.
pub(super) const ENCODER: u64 = 3;

pub(super) const MANIFEST: &str = "manifest.json";
pub(super) const SOLUTION: &str = "solution.json";
pub(super) const FORMULA: &str = "formula.cnf";
pub(super) const PROOF: &str = "proof.lrat";

/// How much reasoning goes into the formula, and so is trusted rather than proved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Trust {
    /// The rules as they are stated.
    #[default]
    Rules,
    /// Presolve and implied constraints too, which can make the proof far shorter.
    Presolve,
}

/// What a certificate says of its puzzle.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Claim {
    /// It has exactly one solution.
    #[display("there is exactly one solution")]
    Unique,
    /// It has none.
    #[serde(rename = "none")]
    #[display("there is no solution")]
    Unsolvable,
}

/// The files of a certificate. Nothing is known of them until they are [verified](Self::verify).
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(from = "Texts", into = "Texts")]
pub struct Certificate {
    pub(super) manifest: Vec<u8>,
    pub(super) solution: Option<Vec<u8>>,
    pub(super) formula: Vec<u8>,
    pub(super) proof: Vec<u8>,
}

/// The text of each file of a certificate.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Texts {
    manifest: String,
    solution: Option<String>,
    formula: String,
    proof: String,
}

impl From<Texts> for Certificate {
    fn from(Texts { manifest, solution, formula, proof }: Texts) -> Self {
        let [manifest, formula, proof] = [manifest, formula, proof].map(Vec::from);
        Self { manifest, solution: solution.map(Vec::from), formula, proof }
    }
}

impl From<Certificate> for Texts {
    fn from(Certificate { manifest, solution, formula, proof }: Certificate) -> Self {
        let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
        let [manifest, formula, proof] = [manifest, formula, proof].map(text);
        Self { manifest, solution: solution.map(text), formula, proof }
    }
}

impl Certificate {
    /// The name of each file that a certificate may have, and its bytes if this one has it. The manifest is last.
    pub fn files(&self) -> [(&'static str, Option<&[u8]>); 4] {
        [
            (FORMULA, Some(&self.formula)),
            (PROOF, Some(&self.proof)),
            (SOLUTION, self.solution.as_deref()),
            (MANIFEST, Some(&self.manifest)),
        ]
    }

    /// Of each file but the manifest.
    pub(super) fn checksums(&self) -> BTreeMap<String, String> {
        let others = self.files().into_iter().filter(|&(name, _)| name != MANIFEST);
        others.filter_map(|(name, bytes)| Some((name.into(), checksum(bytes?)))).collect()
    }
}

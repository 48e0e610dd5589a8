//! The messages of the userscript, and the replies that it understands.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use crate::printable;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Message {
    /// A reply repeats it, and the userscript heeds only the latest.
    pub nonce: i64,
    pub command: String,
    pub data_type: Option<String>,
    /// The puzzle, packed as in a link.
    pub data: Option<String>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum Reply {
    Canceled,
    Invalid {
        message: String,
    },
    /// For each cell and each digit. It is -1 where there is none, and logic does not show that.
    TrueCandidates {
        solutions_per_candidate: Vec<i64>,
    },
    Solved {
        solution: Vec<i64>,
    },
    Count {
        count: u64,
        in_progress: bool,
    },
    Estimate {
        estimate: f64,
        stderr: f64,
        iterations: u64,
        #[serde(rename = "ci95_lower")]
        low: f64,
        #[serde(rename = "ci95_upper")]
        high: f64,
        rel_err_percent: f64,
    },
    Logical {
        cells: Vec<Entry>,
        message: String,
        is_valid: bool,
    },
}

/// A digit, or else 0 and the candidates.
#[derive(Clone, PartialEq, Serialize)]
pub struct Entry {
    pub value: i64,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub candidates: Vec<i64>,
}

impl Reply {
    pub fn invalid(message: impl Display) -> Self {
        Self::Invalid { message: as_text(&message.to_string()) }
    }

    pub fn to_json(&self, nonce: i64) -> String {
        let mut json = serde_json::to_value(self).expect("its keys are strings");
        json["nonce"] = nonce.into();
        json.to_string()
    }
}

/// A line that stays text whether the page takes it for text or for markup.
pub fn as_text(line: &str) -> String {
    printable(line)
        .replace("<>", "≠")
        .replace("=>", "⇒")
        .replace('<', "‹")
        .replace('>', "›")
        .replace('&', "＆")
}

//! The names of the formats. A puzzle remembers which one it was read from.

use std::str::FromStr;

use clausoku_base::named_enum;
use derive_more::Display;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::source::Diagnostic;

named_enum! {
    /// A way of writing puzzles down.
    #[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
    #[display("{}", self.name())]
    #[serde(rename_all = "lowercase")]
    pub enum Format {
        /// An Open Rules case file: perhaps a YAML header, then rule lines, bare or in Markdown fences.
        Rules = "rules",
        /// Plain grids from 4x4 to 25x25: on a line, in rows, as candidates or in CSV.
        Classic = "classic",
        /// Classic grids in which `0` is a symbol and `A` is 10. This is never detected.
        #[serde(rename = "classic-0")]
        ClassicFromZero = "classic-0",
        /// Classic grids in which `0` is a blank and `A` is 10. This is never detected.
        #[serde(rename = "classic-1")]
        ClassicFromOne = "classic-1",
        /// Classic grids in which `A` is 1. This is never detected.
        #[serde(rename = "classic-a")]
        ClassicFromA = "classic-a",
        /// A constraint string or a link of Interactive Sudoku Solver.
        Iss = "iss",
        /// The JSON of f-puzzles, or a link to f-puzzles or SudokuPad that holds it.
        Fpuzzles = "fpuzzles",
        /// The JSON of SudokuMaker, or a link that holds it.
        Sudokumaker = "sudokumaker",
        /// A link in SudokuPad's own form. Only one that this program wrote can be read.
        Sudokupad = "sudokupad",
        /// This program's own JSON.
        Json = "json",
    }
}

impl Format {
    /// Whether its only clues beside the houses are pencil marks.
    pub fn is_classic(self) -> bool {
        matches!(self, Self::Classic | Self::ClassicFromZero | Self::ClassicFromOne | Self::ClassicFromA)
    }

    /// Every format, in the order in which detection tries them.
    pub const ALL: &[Self] = &[
        Self::Sudokupad,
        Self::Json,
        Self::Sudokumaker,
        Self::Fpuzzles,
        Self::Iss,
        Self::Rules,
        Self::Classic,
        Self::ClassicFromZero,
        Self::ClassicFromOne,
        Self::ClassicFromA,
    ];
}

impl FromStr for Format {
    type Err = Diagnostic;

    fn from_str(name: &str) -> Result<Self, Diagnostic> {
        Self::named(name).ok_or_else(|| {
            let names = Vec::from_iter(Self::ALL.iter().map(|format| format.name()));
            Diagnostic::new(format!("there is no format `{name}`")).listing("the formats are", name, &names)
        })
    }
}

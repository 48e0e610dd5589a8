//! What the library offers for writing a puzzle down, and for saying what was read.

use indexmap::IndexMap;
use itertools::Itertools;

use crate::formats::{Format, fpuzzles, json};
use crate::puzzle::Puzzle;
use crate::source::{Diagnostic, Span};

impl Puzzle {
    /// The puzzle as a text that reads back with the same meaning. A case file and JSON also keep
    /// its warnings, the rules that could not be read, and its stored solution.
    ///
    /// # Errors
    ///
    /// If `format` is only ever read, or cannot say one of the clues.
    pub fn write(&self, format: Format) -> Result<String, Diagnostic> {
        let text = match format {
            Format::Rules => super::write(self)?,
            Format::Json => json::write(self)?,
            Format::Fpuzzles => fpuzzles::write(self)? + "\n",
            _ => {
                let error = Diagnostic::new(format!("the format `{format}` is read, but not written"));
                return Err(error.with_hint("convert to `rules`, `json` or `fpuzzles`"));
            }
        };
        // A text may be past a limit that its shorter source was within.
        match format.read(&Span::of_input("", &text)).next() {
            Some(Err(fault)) => Err(Diagnostic::new(format!(
                "written as `{format}`, this puzzle could not be read back: {}",
                fault.message()
            ))),
            _ => Ok(text),
        }
    }

    /// The format that the puzzle was read as.
    pub fn format(&self) -> Option<Format> {
        self.format
    }

    /// Whatever the input held that may be a rule and was not read, whether or not it stops a query.
    pub fn omissions(&self) -> impl Iterator<Item = &Diagnostic> {
        self.unread.iter().chain(&self.warnings)
    }

    /// The size and the clues by kind, as in `9x9: sudoku, 12 cage, 3 thermo, 4 givens`.
    /// It may hold any character that the input does.
    pub fn summary(&self) -> String {
        let mut counts = IndexMap::<&str, usize>::new();
        let unknowns = self.unknowns.iter().map(|_| "unknown");
        for kind in self.clues.iter().map(|clue| clue.statement.kind()).chain(unknowns) {
            *counts.entry(kind).or_default() += 1;
        }
        let kinds = counts
            .iter()
            .map(|(kind, &count)| if count == 1 { kind.to_string() } else { format!("{count} {kind}") });
        let givens = format!("{} given{}", self.givens.len(), if self.givens.len() == 1 { "" } else { "s" });
        format!("{}x{}: {}", self.board.rows, self.board.columns, kinds.chain([givens]).format(", "))
    }
}

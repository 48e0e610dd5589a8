//! The queries about a puzzle's other forms: its text, its picture and its clauses.

use std::time::Duration;

use clausoku_encodings::cnf::Encodings;
use clausoku_formats::numbers_of;
use clausoku_language::puzzle::{Clue, Format};

use super::findings::{DescribedClue, Findings};
use super::handler::{Done, Handler};
use super::query::Text;
use crate::cnf::{Export, KindSize, Language};
use crate::compile::Error;
use crate::render::{PlayableLink, Showing, playable_link};

/// The solver's time for each encoding, or for the solution in a link, where the request has no timeout.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);

impl Handler<'_> {
    pub fn describe(&mut self) -> Done {
        self.draw(Showing::Clues)?;
        let puzzle = self.puzzle;
        let symbols = puzzle.board().symbols().to_vec();
        let described = |(clue, mention): (&Clue, _)| {
            let last = clue.drawings.last().map_or(&clue.span, |drawing| &drawing.reference.span);
            DescribedClue {
                mention,
                last_line: last.source().line_of(last.range().end),
                numbers: numbers_of(clue),
            }
        };
        let clues = puzzle.clues.iter().zip(puzzle.clue_mentions()).map(described).collect();
        let (givens, unread) = (puzzle.given_mentions(), puzzle.unread.len());
        self.finish(Findings::Described { symbols, clues, givens, unread })
    }

    pub fn convert(&mut self, format: Format) -> Done {
        if matches!(format, Format::Fpuzzles | Format::Iss) {
            self.options.catalogue.check_built_in(self.puzzle)?;
        }
        let text =
            if format == Format::Sudokupad { self.playable_link()? } else { self.puzzle.write(format)? };
        self.deadline.check()?;
        self.response.text = Some(text);
        Ok(())
    }

    /// A fifth of the time is kept for the link itself.
    fn playable_link(&mut self) -> Result<String, Error> {
        let patience = self.request.timeout.map_or(DEFAULT_TIME_LIMIT, |timeout| timeout - timeout / 5);
        let PlayableLink { link, warnings } =
            playable_link(self.puzzle, self.options, patience, self.deadline)?;
        self.response.warnings.extend(warnings);
        Ok(link)
    }

    pub fn export(&mut self, export: Export) -> Done {
        let Some(file) = self.compile()?.export_as(export, self.deadline)? else {
            self.response.notes.push("There is no solution to forbid, so nothing is written.".into());
            return self.show_any(None);
        };
        let field =
            if export.to == Language::Dimacs { &mut self.response.dimacs } else { &mut self.response.text };
        *field = Some(String::from_utf8(file).expect("it was written as text"));
        Ok(())
    }

    pub fn decode(&mut self, Text { name, text }: &Text) -> Done {
        let solution = self.compile()?.decode(name, &String::from_utf8_lossy(text), self.deadline)?;
        if solution.is_none() {
            self.response.notes.push("This is the solver's word, and has not been checked.".into());
        }
        self.show_any(solution)
    }

    pub fn stats(&mut self) -> Done {
        let kinds = self.compile()?.stats(self.deadline)?;
        let total = |figure: fn(&KindSize) -> usize| kinds.iter().map(figure).sum();
        self.finish(Findings::Sizes {
            clues: total(|size| size.clues),
            variables: total(|size| size.variables),
            clauses: total(|size| size.clauses),
            literals: total(|size| size.literals),
            kinds,
        })
    }

    /// Each alternative gets so much time that all of them fit well within the timeout.
    pub fn compare_encodings(&mut self) -> Done {
        let shares = Encodings::alternatives().count() as u32;
        let limit = self.request.timeout.map_or(DEFAULT_TIME_LIMIT, |timeout| timeout / shares);
        let encodings = self.compile()?.compare_encodings(limit, self.deadline)?;
        self.finish(Findings::Encodings { encodings })
    }
}

//! The queries about a puzzle's other forms: its text, its picture and its clauses.

use std::time::Duration;

use clausoku_encodings::cnf::Encodings;
use clausoku_language::puzzle::Format;

use super::asked::Text;
use super::findings::Findings;
use super::inquiry::{Done, Inquiry};
use crate::cnf::KindSize;
use crate::render::Showing;

/// The solver's time for each encoding, where the request has no timeout.
const USUAL_PATIENCE: Duration = Duration::from_secs(10);

impl Inquiry<'_> {
    pub fn describe(&mut self) -> Done {
        self.draw(Showing::Clues)?;
        let puzzle = self.puzzle;
        let symbols = puzzle.board().symbols().to_vec();
        self.find(Findings::Described {
            symbols,
            clues: puzzle.clue_mentions(),
            givens: puzzle.given_mentions(),
        })
    }

    pub fn convert(&mut self, format: Format) -> Done {
        if format == Format::Fpuzzles {
            self.options.catalogue.check_built_in(self.puzzle)?;
        }
        let text = self.puzzle.write(format)?;
        self.deadline.check()?;
        self.response.text = Some(text);
        Ok(())
    }

    pub fn export(&mut self, cubes: Option<usize>) -> Done {
        let compiled = self.compile()?;
        let dimacs = match cubes {
            Some(count) => compiled.export_cubes(count, self.deadline)?,
            None => compiled.export(self.deadline)?,
        };
        self.response.dimacs = Some(String::from_utf8(dimacs).expect("it was written as text"));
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
        self.find(Findings::Sizes {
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
        let patience = self.request.timeout.map_or(USUAL_PATIENCE, |timeout| timeout / shares);
        let encodings = self.compile()?.compare_encodings(patience, self.deadline)?;
        self.find(Findings::Encodings { encodings })
    }
}

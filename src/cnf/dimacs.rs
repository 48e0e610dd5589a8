//! The way out to other solvers, and the way back.

use std::io;

use clausoku_base::{Deadline, Expired};
use clausoku_encodings::cnf::{Cnf, Encoding};
use clausoku_encodings::model::Var;
use clausoku_engine::backend::{self, Outcome, Timed};
use clausoku_language::puzzle::Answer;
use clausoku_language::source::{Diagnostic, Span, printable};
use itertools::Itertools;

use crate::compile::{Compiled, Error};
use crate::seal::Seal;

/// The version of the comments that map variables to cells.
const MAP_VERSION: u32 = 1;

impl Compiled {
    /// The puzzle as a DIMACS file that stands alone. The same puzzle always gives the same bytes.
    ///
    /// `c p show` lists the compared variables, so a projected model count is the number of
    /// solutions. A comment `c map D r1c1 5 12` says that literal 12 is true just where r1c1 has the
    /// digit 5; `V` lines do so for values, and `H` lines with the value 1 for shaded cells.
    pub fn export(&self, deadline: &Deadline) -> Result<Vec<u8>, Error> {
        let encoding = self.encode(deadline)?;
        Ok(self.dimacs(&encoding, encoding.cnf(), Some(Seal::Export), deadline)?)
    }

    /// `cnf` has the variables of `encoding`.
    pub(crate) fn dimacs(
        &self,
        encoding: &Encoding,
        cnf: &Cnf,
        seal: Option<Seal>,
        deadline: &Deadline,
    ) -> Result<Vec<u8>, Expired> {
        let places =
            |var: Var| (0..self.grounding.model.domain(var).len()).map(move |place| var.takes(place));
        let shown = self
            .compared
            .iter()
            .flat_map(|&var| places(var))
            .map(|literal| encoding.literal(literal))
            .collect_vec();
        self.document(encoding, seal, deadline, |file, comments| cnf.write_dimacs(file, comments, &shown))
    }

    /// The same clauses as iCNF, with so many cubes: disjoint parts that have every solution between them.
    pub fn export_cubes(&self, count: usize, deadline: &Deadline) -> Result<Vec<u8>, Error> {
        let (encoding, cubes) = (self.encode(deadline)?, self.cubes(count, deadline)?);
        let cubes = cubes
            .iter()
            .map(|cube| cube.iter().map(|&literal| encoding.literal(literal)).collect())
            .collect_vec();
        Ok(self.document(&encoding, Some(Seal::Export), deadline, |file, comments| {
            encoding.cnf().write_icnf(file, comments, &cubes)
        })?)
    }

    /// What `write` makes, given the comments.
    fn document(
        &self,
        encoding: &Encoding,
        seal: Option<Seal>,
        deadline: &Deadline,
        write: impl FnOnce(Timed<&mut Vec<u8>>, &[String]) -> io::Result<()>,
    ) -> Result<Vec<u8>, Expired> {
        let mut comments = vec![format!("clausoku map version {MAP_VERSION}")];
        comments.extend(seal.map(Seal::blank));
        comments.extend(self.puzzle.title().map(|title| format!("title: {}", printable(title))));
        comments
            .extend(self.warnings.iter().map(|warning| format!("warning: {}", printable(warning.message()))));
        comments.extend(self.variable_map(encoding, deadline)?);
        let mut file = Vec::new();
        // Nothing else stops a write to memory.
        write(Timed { out: &mut file, deadline }, &comments).map_err(|_| Expired)?;
        seal.inspect(|seal| seal.close(&mut file));
        Ok(file)
    }

    fn variable_map(&self, encoding: &Encoding, deadline: &Deadline) -> Result<Vec<String>, Expired> {
        let grounding = &self.grounding;
        let mut lines = Vec::new();
        let mut line = |unknown: char, cell, value: &dyn ToString, literal| {
            lines.push(format!(
                "map {unknown} {cell} {} {}",
                value.to_string(),
                encoding.literal(literal).to_ipasir()
            ));
        };
        for &(cell, var) in &grounding.digits {
            deadline.check()?;
            grounding
                .model
                .domain(var)
                .iter()
                .enumerate()
                .for_each(|(place, digit)| line('D', cell, digit, var.takes(place)));
        }
        for (cell, var, values) in &grounding.values {
            deadline.check()?;
            values.iter().enumerate().for_each(|(place, value)| line('V', *cell, value, var.takes(place)));
        }
        grounding.shades.iter().for_each(|&(cell, var)| line('H', cell, &1, var.takes(1)));
        Ok(lines)
    }

    /// Reads what a solver printed for the [exported](Self::export) file: a checked solution, or
    /// `None` if it said that there is none. Diagnostics call the text `name`.
    ///
    /// # Errors
    ///
    /// If the text is no solver's output, gives no verdict, or does not satisfy the file.
    pub fn decode(&self, name: &str, output: &str, deadline: &Deadline) -> Result<Option<Answer>, Error> {
        let encoding = self.encode(deadline)?;
        let at_line = |line: usize| Span::of_input(name, output).lines().nth(line.saturating_sub(1));
        let located = |line: usize, message: String| match at_line(line) {
            Some(span) => span.diagnostic(message),
            None => Diagnostic::new(format!("{name}: {message}")),
        };
        match backend::read_solver_output(output, encoding.cnf().variables())
            .map_err(|fault| located(fault.line, fault.message))?
        {
            Outcome::Unsatisfiable => Ok(None),
            Outcome::Satisfiable(model) => {
                if let Some(clause) = encoding
                    .cnf()
                    .clauses()
                    .position(|clause| !clause.iter().any(|&literal| model.value(literal)))
                {
                    let fault = located(
                        1,
                        format!("this model breaks clause {} of the puzzle's formula", clause + 1),
                    );
                    return Err(fault
                        .with_hint("export and decode need the same puzzle, options and release")
                        .into());
                }
                self.solution(&encoding.decode(|literal| model.value(literal)), deadline).map(Some)
            }
            _ => Err(located(1, "the solver gave no verdict".into()).into()),
        }
    }
}

//! The way out to other solvers, and the way back.

use std::io;

use clausoku_base::{Deadline, Expired};
use clausoku_encodings::cnf::{CLAUSE_LIMIT, Cnf, Encoding};
use clausoku_encodings::model::Var;
use clausoku_engine::backend::{self, Outcome, Timed};
use clausoku_language::puzzle::{Answer, Fact};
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
        let literals =
            |&var: &Var| (0..self.grounding.model.domain(var).len()).map(move |place| var.takes(place));
        let shown = self.compared.iter().flat_map(literals).map(|lit| encoding.literal(lit)).collect_vec();
        self.document(encoding, seal, deadline, |file, comments| cnf.write_dimacs(file, comments, &shown))
    }

    /// The same clauses as iCNF, with so many cubes: disjoint parts that have every solution between them.
    pub fn export_cubes(&self, count: usize, deadline: &Deadline) -> Result<Vec<u8>, Error> {
        let (encoding, cubes) = (self.encode(deadline)?, self.cubes(count, deadline)?);
        let encoded = |cube: Vec<_>| cube.into_iter().map(|literal| encoding.literal(literal)).collect();
        let cubes = cubes.into_iter().map(encoded).collect_vec();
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
        for (fact, literal) in self.cell_facts() {
            deadline.check()?;
            let number = encoding.literal(literal).to_ipasir();
            comments.extend(match fact {
                Fact::Digit(cell, digit) => Some(format!("map D {cell} {digit} {number}")),
                Fact::Value(cell, value) => Some(format!("map V {cell} {value} {number}")),
                Fact::Shade(cell, is_shaded) => is_shaded.then(|| format!("map H {cell} 1 {number}")),
            });
        }
        let mut file = Vec::new();
        // Nothing else stops a write to memory.
        write(Timed { out: &mut file, deadline }, &comments).map_err(|_| Expired)?;
        seal.inspect(|seal| seal.close(&mut file));
        Ok(file)
    }

    /// Reads what a solver printed for the [exported](Self::export) file: a checked solution, or
    /// `None` if it said that there is none. Diagnostics call the text `name`.
    ///
    /// # Errors
    ///
    /// If the text is no solver's output, gives no verdict, or is no solution.
    pub fn decode(&self, name: &str, output: &str, deadline: &Deadline) -> Result<Option<Answer>, Error> {
        let encoding = self.encode(deadline)?;
        let at_line = |line: usize| Span::of_input(name, output).lines().nth(line.saturating_sub(1));
        let located = |line: usize, message: String| match at_line(line) {
            Some(span) => span.diagnostic(message),
            None => Diagnostic::new(format!("{name}: {message}")),
        };
        let model = match backend::read_solver_output(output, encoding.cnf().variables()) {
            Ok(Outcome::Satisfiable(model)) => Ok(model),
            Ok(Outcome::Unsatisfiable) => return Ok(None),
            Ok(_) => return Err(located(1, "the solver gave no verdict".into()).into()),
            Err(fault) => Err(located(fault.line, fault.message)),
        };
        let places = model.and_then(|model| {
            let holds = |literal| model.value(literal);
            let broken = encoding.cnf().clauses().position(|clause| !clause.iter().copied().any(holds));
            let Some(clause) = broken else { return Ok(encoding.decode(holds)) };
            let fault =
                located(1, format!("this model breaks clause {} of the puzzle's formula", clause + 1));
            Err(fault.with_hint("export and decode need the same puzzle and options"))
        });
        let places = match places {
            Ok(places) => places,
            Err(fault) => self.completed(&encoding, output, deadline)?.ok_or(fault)?,
        };
        self.solution(&places, deadline).map(Some)
    }

    /// A solution that agrees with `output` on the shown variables. Every release numbers those alike, though
    /// its helper variables may be others.
    fn completed(
        &self,
        encoding: &Encoding,
        output: &str,
        deadline: &Deadline,
    ) -> Result<Option<Vec<usize>>, Error> {
        let Ok(Outcome::Satisfiable(model)) = backend::read_solver_output(output, CLAUSE_LIMIT) else {
            return Ok(None);
        };
        let taken = |var: Var| {
            let literals = (0..self.grounding.model.domain(var).len()).map(|place| var.takes(place));
            literals.filter(|&literal| model.value(encoding.literal(literal))).exactly_one().ok()
        };
        let Some(facts) = self.shown().into_iter().map(taken).collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        self.search(&facts, &self.compared, deadline)?.next_solution()
    }
}

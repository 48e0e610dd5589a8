//! Clauses as DIMACS with the comments that explain them, and the way back from a solver's model.

use clausoku_base::{Deadline, Expired};
use clausoku_encodings::cnf::{CLAUSE_LIMIT, Cnf, Encoding, Lit};
use clausoku_encodings::model::{Model, Var};
use clausoku_engine::backend::{self, Outcome, Timed};
use clausoku_language::puzzle::Answer;
use clausoku_language::source::{Diagnostic, Span, printable};
use itertools::Itertools;

use super::map::Entry;
use crate::compile::{Compiled, Error};
use crate::seal::Seal;

/// The version of the comments that map variables to cells.
const MAP_VERSION: u32 = 1;

impl Compiled {
    /// An export of `model`, which has the variables of this puzzle.
    pub(super) fn clauses(
        &self,
        model: &Model,
        cubes: Option<usize>,
        mut comments: Vec<String>,
        deadline: &Deadline,
    ) -> Result<Vec<u8>, Error> {
        let encoding = self.encode_model(model, deadline)?;
        comments.extend(self.map_of_unknowns().into_iter().map(|entry| map_line(entry, &encoding)));
        comments.extend(encoding.clauses_by_origin().iter().map(|(origin, clauses)| {
            let rule = origin.and_then(|origin| self.theory.rules.get(origin));
            let other = origin.map_or("(cells)", |origin| self.kind_of(origin));
            let (line, label) = rule.map_or((0, other), |rule| (rule.line(), &rule.label));
            format!("clue {} {} {line} {}", clauses.start + 1, clauses.end, printable(label))
        }));
        let encoded = |cube: Vec<_>| cube.into_iter().map(|literal| encoding.literal(literal)).collect();
        let cubes = cubes.map(|count| self.cubes(count, deadline)).transpose()?;
        let cubes = cubes.map(|cubes| cubes.into_iter().map(encoded).collect_vec());
        let mut file =
            self.document(&encoding, encoding.cnf(), cubes.as_deref(), Some(comments), deadline)?;
        Seal::Export.close(&mut file);
        Ok(file)
    }

    /// The formula of a certificate. `cnf` has the variables of `encoding`.
    pub(crate) fn dimacs(
        &self,
        encoding: &Encoding,
        cnf: &Cnf,
        deadline: &Deadline,
    ) -> Result<Vec<u8>, Expired> {
        self.document(encoding, cnf, None, None, deadline)
    }

    /// Only an export has further comments, and a place for a seal.
    fn document(
        &self,
        encoding: &Encoding,
        cnf: &Cnf,
        cubes: Option<&[Vec<Lit>]>,
        further: Option<Vec<String>>,
        deadline: &Deadline,
    ) -> Result<Vec<u8>, Expired> {
        let mut comments = vec![format!("clausoku map version {MAP_VERSION}")];
        comments.extend(further.iter().map(|_| Seal::Export.blank()).chain(self.remarks()));
        for entry in self.map_of_cells() {
            deadline.check()?;
            comments.push(map_line(entry, encoding));
        }
        comments.extend(further.into_iter().flatten());
        let literals =
            |&var: &Var| (0..self.grounding.model.domain(var).len()).map(move |place| var.takes(place));
        let shown = self.compared.iter().flat_map(literals).map(|lit| encoding.literal(lit)).collect_vec();
        let mut file = Vec::new();
        let out = Timed { out: &mut file, deadline };
        let written = match cubes {
            Some(cubes) => cnf.write_icnf(out, &comments, cubes),
            None => cnf.write_dimacs(out, &comments, &shown),
        };
        // Nothing else stops a write to memory.
        written.map(|()| file).map_err(|_| Expired)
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

fn map_line(Entry { name, key, value, literal, .. }: Entry, encoding: &Encoding) -> String {
    format!("map {name} {key} {value} {}", encoding.literal(literal).to_ipasir())
}

//! A formula as a DIMACS file has it, read strictly: the header must be exact.

use super::text::{Flaw, flaw, lines, number, words};
use crate::cnf::CLAUSE_LIMIT;

/// No encoding has more, and a check takes a byte for each.
const MOST_VARIABLES: usize = 8 * CLAUSE_LIMIT;

/// Clauses of DIMACS literals. The first has the number 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    variables: usize,
    literals: Vec<i32>,
    /// Where each clause starts in `literals`, and where the last one ends.
    bounds: Vec<usize>,
}

impl Formula {
    /// Reads the text of a DIMACS file.
    pub fn read(text: &[u8]) -> Result<Self, Flaw> {
        let mut lines = lines(text);
        let (first, header) = lines.next().unwrap_or((1, b""));
        let [b"p", b"cnf", variables, clauses] = words(header).collect::<Vec<_>>()[..] else {
            return Err(flaw(first, "is not the header `p cnf VARIABLES CLAUSES`"));
        };
        let variables =
            usize::try_from(number(first, variables)?).ok().filter(|&count| count <= MOST_VARIABLES);
        let variables = variables.ok_or_else(|| flaw(first, "has an impossible number of variables"))?;
        let mut formula = Self { variables, literals: vec![], bounds: vec![0] };
        for (line, text) in lines {
            for word in words(text) {
                match number(line, word)? {
                    0 => formula.bounds.push(formula.literals.len()),
                    literal if formula.has(literal) => formula.literals.push(literal),
                    _ => return Err(flaw(line, "has a variable beyond those of the header")),
                }
            }
        }
        let is_closed = formula.bounds.last() == Some(&formula.literals.len());
        if !is_closed || usize::try_from(number(first, clauses)?) != Ok(formula.clauses().len()) {
            return Err(flaw(first, "does not give the number of clauses that follow"));
        }
        Ok(formula)
    }

    /// The number of variables.
    pub fn variables(&self) -> usize {
        self.variables
    }

    /// The clauses, in order.
    pub fn clauses(&self) -> impl ExactSizeIterator<Item = &[i32]> {
        self.bounds.windows(2).map(|bounds| &self.literals[bounds[0]..bounds[1]])
    }

    pub(super) fn has(&self, literal: i32) -> bool {
        literal.unsigned_abs() as usize <= self.variables
    }
}

//! A list of clauses, and its DIMACS form.

use std::io::{self, BufWriter, Write};
use std::ops::Range;

use itertools::Itertools;
use rustsat::types::Lit;

/// A share of a CNF.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Size {
    /// The SAT variables introduced.
    pub variables: usize,
    /// The clauses written.
    pub clauses: usize,
    /// The total length of those clauses.
    pub literals: usize,
}

/// An origin, and successive clauses that are charged to it.
pub(super) type Run = (Option<usize>, Range<usize>);

/// Clauses over the variables `0..variables()`. None is empty or names a variable twice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cnf {
    pub(super) variables: usize,
    pub(super) literals: Vec<Lit>,
    /// Where each clause starts in `literals`, and where the last one ends.
    pub(super) bounds: Vec<u32>,
}

impl Cnf {
    /// The number of variables. Some may occur in no clause.
    pub fn variables(&self) -> usize {
        self.variables
    }

    /// The number of clauses.
    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    /// Whether there is no clause.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The clauses, in the order they were written.
    pub fn clauses(&self) -> impl ExactSizeIterator<Item = &[Lit]> + Clone {
        self.bounds.windows(2).map(|bounds| &self.literals[bounds[0] as usize..bounds[1] as usize])
    }

    /// Adds a clause over the same variables. It must not be empty, nor name a variable twice.
    pub fn push(&mut self, clause: &[Lit]) {
        self.literals.extend_from_slice(clause);
        self.bounds.push(self.literals.len() as u32);
    }

    /// Writes DIMACS, asking model counters to project onto the variables of `shown`.
    ///
    /// Each comment takes one line, with spaces for its control characters. One that a model counter
    /// would read as a directive gets `# ` in front.
    pub fn write_dimacs(&self, out: impl Write, comments: &[String], shown: &[Lit]) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        // CaDiCaL reads options from comments before the header, so the header comes first.
        writeln!(out, "p cnf {} {}", self.variables, self.len())?;
        writeln!(out, "c t pmc")?;
        write!(out, "c p show ")?;
        write_list(&mut out, shown.iter().map(|lit| lit.var().to_ipasir()).unique())?;
        self.write_body(&mut out, comments)?;
        out.flush()
    }

    /// Writes iCNF: the clauses, and then a line of assumptions for each cube. Comments are as in DIMACS.
    pub fn write_icnf(&self, out: impl Write, comments: &[String], cubes: &[Vec<Lit>]) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        writeln!(out, "p inccnf")?;
        self.write_body(&mut out, comments)?;
        for cube in cubes {
            write!(out, "a ")?;
            write_list(&mut out, cube.iter().map(|lit| lit.to_ipasir()))?;
        }
        out.flush()
    }

    fn write_body(&self, out: &mut impl Write, comments: &[String]) -> io::Result<()> {
        for comment in comments {
            writeln!(out, "c {}", inert(comment))?;
        }
        self.clauses().try_for_each(|clause| write_list(out, clause.iter().map(|lit| lit.to_ipasir())))
    }
}

fn write_list(out: &mut impl Write, numbers: impl Iterator<Item = i32>) -> io::Result<()> {
    for number in numbers {
        write!(out, "{number} ")?;
    }
    writeln!(out, "0")
}

fn inert(comment: &str) -> String {
    let line = comment.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ");
    match line.split_whitespace().next() {
        Some("p" | "t" | "ind") => format!("# {line}"),
        _ => line,
    }
}

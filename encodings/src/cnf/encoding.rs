//! The result of encoding: the clauses, and the way between their variables and the model's.

use std::collections::BTreeMap;

use rustsat::types::Lit;

use super::cuts::Graph;
use super::formula::{Cnf, Run, Size};
use crate::model::Literal;

/// The clauses for a model, and the way between their variables and the model's.
#[derive(Clone, Debug)]
pub struct Encoding {
    pub(super) cnf: Cnf,
    /// By variable, then by place.
    pub(super) literals: Vec<Lit>,
    /// Where each variable starts in `literals`, and where the last one ends.
    pub(super) starts: Vec<usize>,
    pub(super) decisions: usize,
    /// The constraints that are left to cuts.
    pub(super) graphs: Vec<Graph>,
    pub(super) sizes: BTreeMap<Option<usize>, Size>,
    pub(super) runs: Vec<Run>,
}

impl Encoding {
    /// The clauses.
    pub fn cnf(&self) -> &Cnf {
        &self.cnf
    }

    /// The SAT literal that agrees with `literal` in every solution.
    ///
    /// Literals of variables that are not shown may share a SAT variable with any other.
    pub fn literal(&self, literal: Literal) -> Lit {
        let takes = self.literals_of(literal.var.index())[literal.place as usize];
        if literal.positive { takes } else { !takes }
    }

    /// The place of each variable's value, given the truth of every literal in a solution of the clauses.
    ///
    /// An assignment that is no solution gives valid places, which need not satisfy the model.
    pub fn decode(&self, value: impl Fn(Lit) -> bool) -> Vec<usize> {
        let place = |var| self.literals_of(var).iter().position(|&lit| value(lit)).unwrap_or(0);
        (0..self.starts.len() - 1).map(place).collect()
    }

    fn literals_of(&self, var: usize) -> &[Lit] {
        &self.literals[self.starts[var]..self.starts[var + 1]]
    }

    /// Clauses that the model implies and that a solution of the clauses so far breaks. One may be empty.
    ///
    /// There are none exactly when it is a solution of the model, which it always is unless the
    /// encoding is [for a search](super::Encodings::encode_for_search).
    pub fn cuts(&self, value: impl Fn(Lit) -> bool) -> Vec<Vec<Lit>> {
        let mut cuts = Vec::new();
        self.graphs.iter().for_each(|graph| graph.cut(&value, &mut cuts));
        cuts
    }

    /// How many of the lowest SAT variables belong to the `decisions` of a search.
    pub fn decisions(&self) -> usize {
        self.decisions
    }

    /// What each origin added. What several constraints share is charged to the first.
    ///
    /// `None` holds the domains of the variables that are shown or that no constraint needs.
    pub fn size_by_origin(&self) -> &BTreeMap<Option<usize>, Size> {
        &self.sizes
    }

    /// The same as places among the clauses, in order. An origin may have several runs.
    pub fn clauses_by_origin(&self) -> &[Run] {
        &self.runs
    }
}

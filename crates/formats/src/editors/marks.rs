//! Marks on the edge between two cells, and the negative rules that go with them.

use std::collections::BTreeSet;

use clausoku_language::puzzle::Use;
use clausoku_language::source::Span;
use itertools::Itertools;

use super::geometry::Edge;
use crate::clues::negative;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Relation {
    Difference(i64),
    Ratio(i64),
    Sum(i64),
}

impl Relation {
    /// Its word in the kinds `pair` and `negative`, and its number.
    pub fn parts(self) -> (&'static str, i64) {
        match self {
            Self::Difference(number) => ("difference", number),
            Self::Ratio(number) => ("ratio", number),
            Self::Sum(number) => ("sum", number),
        }
    }

    pub fn holds(self, a: i64, b: i64) -> bool {
        match self {
            Self::Difference(number) => (a - b).abs() == number,
            Self::Ratio(number) => a == b.saturating_mul(number) || b == a.saturating_mul(number),
            Self::Sum(number) => a + b == number,
        }
    }

    pub fn clue(self, edge: Edge, span: &Span) -> Use {
        let (clue, (word, number)) = (|kind| Use::new(kind, span).on(&edge), self.parts());
        match self {
            Self::Difference(1) => clue("kropki").with("colour", "white"),
            Self::Ratio(2) => clue("kropki").with("colour", "black"),
            Self::Sum(10) => clue("xv").with("mark", "x"),
            Self::Sum(5) => clue("xv").with("mark", "v"),
            _ => clue("pair").with(word, number),
        }
    }
}

/// No two cells that share a side, but for the exempt ones, stand in any of the relations.
#[derive(Debug)]
pub(crate) struct Ban {
    pub relations: BTreeSet<Relation>,
    pub exempt: BTreeSet<Edge>,
}

impl Ban {
    pub fn forbids(&self, edge: Edge, a: i64, b: i64) -> bool {
        !self.exempt.contains(&edge) && self.relations.iter().any(|relation| relation.holds(a, b))
    }

    pub fn clue(&self, span: &Span) -> Use {
        let relations = self.relations.iter().map(|relation| relation.parts()).collect_vec();
        negative(&relations, self.exempt.iter().map(Vec::from).collect(), span)
    }
}

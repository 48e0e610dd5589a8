//! What each kind of rule costs in the CNF.

use clausoku_base::Deadline;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Serialize;

use crate::compile::{Compiled, Error};

/// The share of the CNF that one kind accounts for. What several clues share goes to the first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct KindSize {
    /// A kind; or `(cells)`, `(givens)`, `(implied)` or `(symmetry)` for what comes from no one clue.
    pub kind: String,
    /// How many clues are of this kind.
    pub clues: usize,
    /// SAT variables.
    pub variables: usize,
    /// Clauses.
    pub clauses: usize,
    /// Literals, over all those clauses.
    pub literals: usize,
}

impl Compiled {
    /// The size of the [exported](Self::export) CNF, kind by kind.
    pub fn stats(&self, deadline: &Deadline) -> Result<Vec<KindSize>, Error> {
        const CELLS: &str = "(cells)";
        let encoding = self.encode(deadline)?;
        let mut sizes: IndexMap<&str, KindSize> = IndexMap::from([(CELLS, KindSize::default())]);
        for rule in &self.theory.rules {
            sizes.entry(&rule.kind).or_default().clues += 1;
        }
        for (origin, size) in encoding.size_by_origin() {
            let total = sizes.entry(origin.map_or(CELLS, |origin| self.kind_of(origin))).or_default();
            total.variables += size.variables;
            total.clauses += size.clauses;
            total.literals += size.literals;
        }
        Ok(sizes.into_iter().map(|(kind, size)| KindSize { kind: kind.into(), ..size }).collect())
    }
}

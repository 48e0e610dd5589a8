//! What each kind of rule, and each `rule` line, costs in the CNF.

use clausoku_base::Deadline;
use clausoku_language::rules::Rule;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Serialize;

use crate::compile::{Compiled, Error};

/// The share of the CNF that one kind or one `rule` line accounts for. What several clues share goes to the first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct KindSize {
    /// A kind; or `(cells)`, `(givens)`, `(implied)` or `(symmetry)` for what comes from no one clue.
    pub kind: String,
    /// Where it is, if it is a `rule` line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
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
        let key = |origin: usize| {
            let own = self.theory.rules.get(origin).filter(|rule| rule.kind == "rule");
            (self.kind_of(origin), own.map(Rule::line))
        };
        let mut sizes = IndexMap::from([((CELLS, None), KindSize::default())]);
        for origin in 0..self.theory.rules.len() {
            sizes.entry(key(origin)).or_default().clues += 1;
        }
        for (origin, size) in encoding.size_by_origin() {
            let total = sizes.entry(origin.map_or((CELLS, None), key)).or_default();
            total.variables += size.variables;
            total.clauses += size.clauses;
            total.literals += size.literals;
        }
        Ok(sizes
            .into_iter()
            .map(|((kind, line), size)| KindSize { kind: kind.into(), line, ..size })
            .collect())
    }
}

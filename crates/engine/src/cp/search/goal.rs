//! What a search is asked for.

use clausoku_encodings::model::{Literal, Var};

/// What a search looks for.
#[derive(Clone, Copy, Debug)]
pub struct Goal<'a> {
    /// What must hold besides the model.
    pub facts: &'a [Literal],
    /// Solutions that agree on these count as one.
    pub compared: &'a [Var],
    /// The variables worth branching on, from which the others mostly follow.
    pub leading: &'a [Var],
    /// Varies the order of the search.
    pub seed: u64,
}

//! The constraints that unit clauses leave to be encoded.

use super::domains::Domains;
use crate::model::{Constraint, Literal, Model};

/// A constraint that may have to hold, without its guard if unit clauses make that true.
pub(super) struct Task<'a> {
    pub constraint: &'a Constraint,
    pub guard: Option<Literal>,
    pub origin: usize,
}

pub(super) fn tasks<'a>(model: &'a Model, domains: &Domains) -> Vec<Task<'a>> {
    let tasks = model.constraints().iter().filter_map(|posted| {
        if let Constraint::Clause(literals) = &posted.constraint
            && literals.iter().any(|&literal| domains.known(literal) == Some(true))
        {
            return None;
        }
        let guard = match posted.guard.and_then(|guard| domains.known(guard)) {
            Some(false) => return None,
            Some(true) => None,
            None => posted.guard,
        };
        Some(Task { constraint: &posted.constraint, guard, origin: posted.origin })
    });
    tasks.collect()
}

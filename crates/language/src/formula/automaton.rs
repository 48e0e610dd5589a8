//! Builds values of the type `Automaton`. Each starts in state 0.

use std::sync::Arc;

use crate::puzzle::Value;

/// From moves written as lists: a state, the state that it leads to, and the numbers that lead there.
/// A list that is too short is no move.
pub fn listed_automaton(accepting: &Value, moves: &Value) -> Value {
    let moves = moves.items().into_iter().flatten().filter_map(|listed| match listed.items()? {
        [from, to, on @ ..] => Some(transition(from.clone(), Value::List(on.into()), to.clone())),
        _ => None,
    });
    new(accepting.clone(), moves.collect())
}

pub(super) fn new(accepting: Value, moves: Arc<[Value]>) -> Value {
    let starts = Value::List([Value::integer(0)].into());
    record([("accepting", accepting), ("moves", Value::List(moves)), ("starts", starts)])
}

pub(super) fn transition(from: Value, on: Value, to: Value) -> Value {
    record([("from", from), ("on", on), ("to", to)])
}

fn record(fields: [(&str, Value); 3]) -> Value {
    Value::Record(fields.map(|(name, value)| (name.into(), value)).into())
}

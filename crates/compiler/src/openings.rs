//! Remembers the circuit of the rules that a puzzle opens with, where they are those of a whole board: its
//! houses, and then perhaps such as `anti-knight`.
//!
//! What is kept is the very state that grounding those rules leaves, so it changes neither a model nor a refusal.

use std::sync::{Arc, Mutex, PoisonError};

use clausoku_language::formula::{Expr, Node, Reading, Reads};
use clausoku_language::puzzle::{Board, Value};
use clausoku_language::rules::{Rule, Theory};
use rustc_hash::FxHashMap;

use crate::circuit::{Circuit, Truth};

/// The one that was used longest ago is forgotten to make room.
const MOST_OPENINGS: usize = 24;
const MOST_RULES: usize = 4;

/// The most steps that an opening may have taken, which bounds its size.
const MOST_STEPS: u64 = 200_000;

/// A built-in kind by the id of its formula, with arguments that name no cell.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BoardRule {
    kind: u64,
    arguments: Vec<Argument>,
}

#[derive(Clone, Debug, PartialEq)]
enum Argument {
    Constant(Value),
    /// A default that is a formula, by its id.
    Default(u64),
}

pub(crate) struct Opening {
    pub board: Board,
    pub rules: Vec<BoardRule>,
    /// One for each rule.
    pub roots: Vec<Truth>,
    pub circuit: Circuit,
    pub established: FxHashMap<Truth, usize>,
}

/// The one that was used last comes last.
#[derive(Default)]
pub(crate) struct Openings {
    recent: Mutex<Vec<Arc<Opening>>>,
}

impl Openings {
    /// The longest that is known for a board and for some of the first `rules`.
    pub fn find(&self, board: &Board, rules: &[BoardRule]) -> Option<Arc<Opening>> {
        let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        let fits = |(_, opening): &(usize, &Arc<Opening>)| {
            rules.starts_with(&opening.rules) && opening.board == *board
        };
        let (place, _) =
            recent.iter().enumerate().filter(fits).max_by_key(|(_, opening)| opening.rules.len())?;
        recent[place..].rotate_left(1);
        recent.last().cloned()
    }

    /// `make` is called only if an opening that took `steps` is to be kept.
    pub fn keep(&self, steps: u64, make: impl FnOnce() -> Opening) {
        if steps <= MOST_STEPS {
            let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
            if recent.len() == MOST_OPENINGS {
                recent.remove(0);
            }
            recent.push(make().into());
        }
    }
}

/// The first rules, as far as they depend on nothing but the board. There are none if the answer is more
/// than digits, or a bound is assumed.
pub(crate) fn board_rules(theory: &Theory) -> Vec<BoardRule> {
    let is_plain = theory.unknowns.is_empty() && theory.shaded.is_empty() && theory.values.is_none();
    let is_plain = is_plain && theory.integer_bound.is_none();
    theory.rules.iter().take(if is_plain { MOST_RULES } else { 0 }).map_while(board_rule).collect()
}

fn board_rule(rule: &Rule) -> Option<BoardRule> {
    let Node::Reading(Reading::AsWritten, call) = &rule.formula.body.node else { return None };
    let Node::Call(kind, arguments) = &call.node else { return None };
    let is_built_in = |body: &Expr| body.span.source().built_in;
    if !is_built_in(&kind.body) || call.reads.any(Reads::GIVENS | Reads::BLANK) {
        return None;
    }
    let argument = |term: &Arc<Expr>| match &term.node {
        Node::Constant(value) if !names_cell(value) => Some(Argument::Constant(value.clone())),
        Node::Call(default, none) if none.is_empty() && is_built_in(&default.body) => {
            Some(Argument::Default(default.id))
        }
        _ => None,
    };
    Some(BoardRule { kind: kind.id, arguments: arguments.iter().map(argument).collect::<Option<_>>()? })
}

fn names_cell(value: &Value) -> bool {
    match value {
        Value::Cell(_) => true,
        Value::Record(fields) => fields.iter().any(|(_, field)| names_cell(field)),
        _ => value.items().is_some_and(|items| items.iter().any(names_cell)),
    }
}

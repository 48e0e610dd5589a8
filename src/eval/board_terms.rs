//! Remembers the evaluator's own results for terms that read only the board, such as `Houses`.

use std::cell::RefCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Evaluated, Evaluator};
use crate::lang::{Function, Geometry};
use crate::puzzle::{Board, Value};

/// Past either limit, everything is forgotten. The second counts members at any depth.
const MOST_BOARDS: usize = 16;
const MOST_VALUES: usize = 200_000;

thread_local! {
    static MEMORY: RefCell<Memory> = RefCell::default();
}

#[derive(PartialEq, Eq, Hash)]
pub(super) enum BoardTerm {
    Fact(Geometry),
    Call(SameFunction, Vec<Value>),
}

/// Equal only to itself.
pub(super) struct SameFunction(pub Arc<Function>);

impl PartialEq for SameFunction {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for SameFunction {}

impl std::hash::Hash for SameFunction {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}

#[derive(Default)]
struct Memory {
    boards: Vec<(Board, FxHashMap<BoardTerm, Value>)>,
    values: usize,
}

impl Memory {
    #[expect(clippy::mutable_key_type, reason = "a function is hashed by its address")]
    fn of(&mut self, board: &Board) -> &mut FxHashMap<BoardTerm, Value> {
        if self.boards.len() > MOST_BOARDS || self.values > MOST_VALUES {
            *self = Self::default();
        }
        let place = self.boards.iter().rposition(|own| own.0 == *board).unwrap_or_else(|| {
            self.boards.push((board.clone(), FxHashMap::default()));
            self.boards.len() - 1
        });
        &mut self.boards[place].1
    }
}

impl Evaluator<'_> {
    pub(super) fn remembered(
        &mut self,
        term: BoardTerm,
        work_out: impl FnOnce(&mut Self) -> Evaluated,
    ) -> Evaluated {
        let board = &self.theory.board;
        if let Some(value) = MEMORY.with_borrow_mut(|memory| memory.of(board).get(&term).cloned()) {
            return Ok(value);
        }
        let value = work_out(self)?;
        MEMORY.with_borrow_mut(|memory| {
            memory.of(board).insert(term, value.clone());
            memory.values += size(&value);
        });
        Ok(value)
    }
}

fn size(value: &Value) -> usize {
    1 + value.items().into_iter().flatten().map(size).sum::<usize>()
}

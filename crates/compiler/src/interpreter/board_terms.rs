//! Remembers the terms that read only the board, such as `Houses`, across clues and puzzles.
//!
//! A term that is remembered costs the steps that it first took, so what is remembered changes
//! neither a model nor a refusal.

use std::sync::{Mutex, PoisonError};

use clausoku_language::formula::Geometry;
use clausoku_language::puzzle::{Board, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Grounded, Interpreter, Stop};
use crate::symbolic::Symbolic;

const MOST_BOARDS: usize = 8;

/// The most steps that the terms of one board may stand for, which bounds their size.
const MOST_STEPS: u64 = 500_000;

/// The board that was used last comes last.
#[derive(Debug, Default)]
pub(crate) struct Boards(Mutex<Vec<(Board, BoardTerms)>>);

#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Fact(Geometry),
    /// The id of a function, and its arguments.
    Call(u64, SmallVec<[Value; 1]>),
}

#[derive(Debug, Default)]
pub(crate) struct BoardTerms {
    /// Each value, and the steps that it took.
    known: FxHashMap<Key, (Value, u64)>,
    steps: u64,
}

impl Boards {
    pub fn take(&self, board: &Board) -> BoardTerms {
        let mut boards = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let place = boards.iter().rposition(|(known, _)| known == board);
        place.map_or_else(BoardTerms::default, |place| boards.remove(place).1)
    }

    pub fn put_back(&self, board: &Board, terms: BoardTerms) {
        let mut boards = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        boards.push((board.clone(), terms));
        if boards.len() > MOST_BOARDS {
            boards.remove(0);
        }
    }
}

impl Interpreter<'_> {
    /// The outcome of `step`, which must depend on nothing but the board and `key`.
    pub(super) fn remembered(&mut self, key: Key, step: impl Fn(&mut Self) -> Grounded) -> Grounded {
        if let Some((value, steps)) = self.board_terms.known.get(&key).cloned() {
            return self.spend(steps as usize).map(|()| value.into());
        }
        // Under a guard an undefined statement is false, and elsewhere it is a fault.
        let (guards, before) = (std::mem::take(&mut self.guards), self.circuit.work);
        let outcome = step(self);
        self.guards = guards;
        let (terms, steps) = (&mut self.board_terms, self.circuit.work - before);
        match &outcome {
            Ok(Symbolic::Known(value)) if terms.steps + steps <= MOST_STEPS => {
                terms.steps += steps + 1;
                terms.known.insert(key, (value.clone(), steps));
            }
            Err(Stop::Fault(_)) if !self.guards.is_empty() => return step(self),
            _ => {}
        }
        outcome
    }
}

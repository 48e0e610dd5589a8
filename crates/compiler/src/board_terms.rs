//! Remembers the terms that read only the board, such as `Houses`, across clues and puzzles.
//!
//! A term is shared by all boards that agree on what it reads, so a jigsaw has the rows of a plain grid.
//! One that is remembered costs the steps that it first took, so what is remembered changes
//! neither a model nor a refusal.

use std::sync::Arc;

use clausoku_language::formula::{Geometry, Reads};
use clausoku_language::puzzle::{Board, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// For one term. The oldest is forgotten to make room.
const MOST_BOARDS: usize = 16;

/// The most steps that all terms may stand for, which bounds their size. Past it, all are forgotten.
const MOST_STEPS: u64 = 2_000_000;

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    Fact(Geometry),
    /// The id of a function, and its arguments.
    Call(u64, SmallVec<[Value; 2]>),
}

#[derive(Debug, Default)]
pub(crate) struct BoardTerms {
    known: FxHashMap<Key, Vec<Known>>,
    steps: u64,
    /// The board of the last term to be added, which the next is likely to share.
    last: Option<Arc<Board>>,
}

#[derive(Debug)]
struct Known {
    board: Arc<Board>,
    value: Value,
    steps: u64,
}

impl BoardTerms {
    /// The value of a term that reads `reads`, and the steps that it took.
    pub fn get(&self, key: &Key, board: &Board, reads: Reads) -> Option<(&Value, u64)> {
        let known = self.known.get(key)?.iter().find(|known| reads.sees_alike(&known.board, board))?;
        Some((&known.value, known.steps))
    }

    pub fn insert(&mut self, key: Key, board: &Board, value: &Value, steps: u64) {
        if steps > MOST_STEPS / 4 {
            return;
        }
        if self.steps > MOST_STEPS {
            *self = Self::default();
        }
        let shared = self.last.take().filter(|last| **last == *board);
        let board = shared.unwrap_or_else(|| {
            self.steps += board.active.len() as u64;
            board.clone().into()
        });
        let boards = self.known.entry(key).or_default();
        if boards.len() == MOST_BOARDS {
            boards.remove(0);
        }
        boards.push(Known { board: Arc::clone(&board), value: value.clone(), steps });
        (self.steps, self.last) = (self.steps + steps + 1, Some(board));
    }
}

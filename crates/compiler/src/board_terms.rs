//! Remembers the terms that read only the board, such as `Houses`, across clues and puzzles.
//!
//! A term that is remembered costs the steps that it first took, so what is remembered changes
//! neither a model nor a refusal.

use std::sync::{Mutex, PoisonError};

use clausoku_language::formula::Geometry;
use clausoku_language::puzzle::{Board, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

const MOST_BOARDS: usize = 8;

/// The most steps that the terms of one board may stand for, which bounds their size.
pub(crate) const MOST_STEPS: u64 = 500_000;

/// The board that was used last comes last.
#[derive(Debug, Default)]
pub(crate) struct Boards {
    recent: Mutex<Vec<(Board, BoardTerms)>>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    Fact(Geometry),
    /// The id of a function, and its arguments.
    Call(u64, SmallVec<[Value; 1]>),
}

#[derive(Debug, Default)]
pub(crate) struct BoardTerms {
    /// Each value, and the steps that it took.
    pub known: FxHashMap<Key, (Value, u64)>,
    pub steps: u64,
}

impl Boards {
    pub fn take(&self, board: &Board) -> BoardTerms {
        let mut boards = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        let place = boards.iter().rposition(|(known, _)| known == board);
        place.map_or_else(BoardTerms::default, |place| boards.remove(place).1)
    }

    pub fn put_back(&self, board: &Board, terms: BoardTerms) {
        let mut boards = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        boards.push((board.clone(), terms));
        if boards.len() > MOST_BOARDS {
            boards.remove(0);
        }
    }
}

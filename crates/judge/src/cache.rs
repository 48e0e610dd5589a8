//! The judge's own cache of results for terms that read only the board, such as `Houses`.

use std::sync::{Arc, Mutex};

use clausoku_language::formula::{Geometry, Reads};
use clausoku_language::puzzle::{Board, Value};
use rustc_hash::FxHashMap;

/// For one term. The oldest is forgotten to make room.
const MOST_BOARDS: usize = 16;

/// Past this many cells of boards and members of values, everything is forgotten.
const MOST_VALUES: usize = 200_000;

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) enum BoardTerm {
    Geometry(Geometry),
    /// The id of a function, and its arguments.
    Call(u64, Vec<Value>),
}

#[derive(Debug, Default)]
pub(crate) struct Cache {
    terms: Mutex<Terms>,
}

#[derive(Debug, Default)]
struct Terms {
    known: FxHashMap<BoardTerm, Vec<(Arc<Board>, Value)>>,
    size: usize,
    /// The board of the last term to be added, which the next is likely to share.
    last: Option<Arc<Board>>,
}

impl Cache {
    /// The value of a term that reads `reads`, on a board that agrees with this one on that.
    pub fn get(&self, term: &BoardTerm, board: &Board, reads: Reads) -> Option<Value> {
        let terms = self.terms.lock().ok()?;
        let (_, value) = terms.known.get(term)?.iter().find(|(known, _)| reads.sees_alike(known, board))?;
        Some(value.clone())
    }

    pub fn insert(&self, term: BoardTerm, board: &Board, value: Value) {
        let Ok(mut terms) = self.terms.lock() else { return };
        if terms.size > MOST_VALUES {
            *terms = Terms::default();
        }
        let shared = terms.last.take().filter(|last| **last == *board);
        terms.size += size(&value) + if shared.is_some() { 0 } else { board.active.len() };
        let board = Arc::clone(terms.last.insert(shared.unwrap_or_else(|| board.clone().into())));
        let boards = terms.known.entry(term).or_default();
        if boards.len() == MOST_BOARDS {
            boards.remove(0);
        }
        boards.push((board, value));
    }
}

fn size(value: &Value) -> usize {
    1 + value.items().map_or(0, |items| items.iter().map(size).sum())
}

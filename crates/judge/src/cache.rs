//! The judge's own cache of results for terms that read only the board, such as `Houses`.

use std::sync::Mutex;

use clausoku_language::formula::Geometry;
use clausoku_language::puzzle::{Board, Value};
use rustc_hash::FxHashMap;

/// Past either limit, everything is forgotten. The second counts members at any depth.
const MOST_BOARDS: usize = 16;
const MOST_VALUES: usize = 200_000;

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) enum BoardTerm {
    Geometry(Geometry),
    /// The id of a function, and its arguments.
    Call(u64, Vec<Value>),
}

#[derive(Debug, Default)]
pub(crate) struct Cache {
    boards: Mutex<Boards>,
}

#[derive(Debug, Default)]
struct Boards {
    terms: Vec<(Board, FxHashMap<BoardTerm, Value>)>,
    values: usize,
}

impl Cache {
    pub fn get(&self, board: &Board, term: &BoardTerm) -> Option<Value> {
        self.boards.lock().ok()?.terms_of(board).get(term).cloned()
    }

    pub fn insert(&self, board: &Board, term: BoardTerm, value: &Value) {
        if let Ok(mut boards) = self.boards.lock() {
            boards.terms_of(board).insert(term, value.clone());
            boards.values += size(value);
        }
    }
}

impl Boards {
    fn terms_of(&mut self, board: &Board) -> &mut FxHashMap<BoardTerm, Value> {
        if self.terms.len() > MOST_BOARDS || self.values > MOST_VALUES {
            *self = Self::default();
        }
        let index = self.terms.iter().rposition(|(known, _)| known == board).unwrap_or_else(|| {
            self.terms.push((board.clone(), FxHashMap::default()));
            self.terms.len() - 1
        });
        let (_, terms) = &mut self.terms[index];
        terms
    }
}

fn size(value: &Value) -> usize {
    1 + value.items().into_iter().flatten().map(size).sum::<usize>()
}

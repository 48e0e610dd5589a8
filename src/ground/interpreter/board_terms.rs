//! Remembers the terms that read only the board, such as `Houses`, across clues and puzzles.
//!
//! A term that is remembered costs the steps that it first took, so what is remembered changes
//! neither a model nor a refusal.

use std::cell::RefCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Grounded, Interpreter, Stop};
use crate::ground::symbolic::Symbolic;
use crate::lang::{Function, Geometry};
use crate::puzzle::{Board, Value};

const MOST_BOARDS: usize = 8;

/// The most steps that the terms of one board may stand for, which bounds their size.
const MOST_STEPS: u64 = 500_000;

thread_local! {
    /// The board that was used last comes last.
    static BOARDS: RefCell<Vec<(Board, BoardTerms)>> = const { RefCell::new(Vec::new()) };
}

#[derive(PartialEq, Eq, Hash)]
pub(super) enum Key {
    Fact(Geometry),
    /// The address of a function, and its arguments.
    Call(usize, SmallVec<[Value; 1]>),
}

#[derive(Default)]
pub(super) struct BoardTerms {
    /// Each value, and the steps that it took.
    known: FxHashMap<Key, (Value, u64)>,
    /// Held, so that no other function takes the address of one.
    functions: Vec<Arc<Function>>,
    steps: u64,
}

impl BoardTerms {
    pub fn take(board: &Board) -> Self {
        BOARDS.with_borrow_mut(|boards| {
            let place = boards.iter().rposition(|own| own.0 == *board);
            let (board, terms) =
                place.map_or_else(|| (board.clone(), Self::default()), |place| boards.remove(place));
            boards.drain(..(boards.len() + 1).saturating_sub(MOST_BOARDS));
            boards.push((board, Self::default()));
            terms
        })
    }

    fn put_back(self, board: &Board) {
        BOARDS.with_borrow_mut(|boards| {
            if let Some(own) = boards.iter_mut().rfind(|own| own.0 == *board) {
                own.1 = self;
            }
        });
    }
}

impl Interpreter<'_> {
    /// Leaves what is known of the board for the next puzzle.
    pub fn pass_on_board_terms(&mut self) {
        std::mem::take(&mut self.board_terms).put_back(&self.theory.board);
    }

    /// The outcome of `step`, which must depend on nothing but the board and `key`.
    pub(super) fn remembered(
        &mut self,
        key: Key,
        function: Option<&Arc<Function>>,
        step: impl Fn(&mut Self) -> Grounded,
    ) -> Grounded {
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
                terms.functions.extend(function.cloned());
                terms.known.insert(key, (value.clone(), steps));
            }
            Err(Stop::Fault(_)) if !self.guards.is_empty() => return step(self),
            _ => {}
        }
        outcome
    }
}

#[cfg(test)]
mod tests {
    use crate::{Compiled, Deadline, Options, Puzzle};

    /// The model, and a count that the evaluator has agreed to.
    fn outcome(text: &str) -> impl PartialEq + use<> {
        let (puzzle, never) = (Puzzle::parse("test", text).unwrap(), Deadline::never());
        let compiled = Compiled::new(&puzzle, &Options::default(), &never).unwrap();
        (compiled.problem(), compiled.solutions(&never).unwrap().map(Result::unwrap).count())
    }

    #[test]
    fn no_puzzle_is_changed_by_those_before_it() {
        let texts = [
            ".Shape~4x4.~R1C1_1~R1C2_2",
            ".Shape~4x4.NoBoxes.~R1C1_1~R1C2_2",
            ".Shape~4x4.NoBoxes.Jigsaw~0001201122132333.~R1C1_1~R1C2_2",
            ".Shape~4x4.AntiKnight",
            ".Shape~4x4.NoBoxes.AntiKing",
            ".Shape~4x4.Diagonal~1",
            ".Shape~4x4.Diagonal~-1",
            ".Shape~3x3.Diagonal~1",
        ];
        let alone = texts.map(|text| std::thread::spawn(move || outcome(text)).join().unwrap());
        for (text, alone) in texts.iter().zip(&alone).cycle().take(2 * texts.len()) {
            assert!(outcome(text) == *alone, "{text}");
        }
    }
}

//! Whether an automaton accepts a word, by following all its runs at once.

use std::sync::Arc;

use clausoku_language::puzzle::{Number, Value};
use itertools::Itertools;

use crate::outcome::{Evaluated, field, ill_typed, members, number};

pub(crate) struct Machine {
    /// A value of the type `Automaton`.
    written: Value,
    /// The state that each leaves, the state that it leads to and its place as written, in that order.
    moves: Vec<(Number, Number, usize)>,
}

impl Machine {
    pub fn new(written: &Value) -> Evaluated<Self> {
        let listed = |(place, step)| Ok((number(field(step, "from")?)?, number(field(step, "to")?)?, place));
        let mut moves: Vec<_> =
            members(field(written, "moves")?)?.iter().enumerate().map(listed).try_collect()?;
        moves.sort_unstable();
        Ok(Self { written: written.clone(), moves })
    }

    /// Whether it was made of this very value.
    pub fn is(&self, written: &Value) -> bool {
        matches!((&self.written, written), (Value::Record(a), Value::Record(b)) if Arc::ptr_eq(a, b))
    }

    pub fn accepts(&self, word: &[Value]) -> Evaluated<bool> {
        let list = |name| members(field(&self.written, name)?);
        let (steps, mut next) = (list("moves")?, Vec::new());
        let mut states: Vec<Number> = list("starts")?.iter().map(number).try_collect()?;
        for letter in word {
            for state in states.drain(..) {
                let later = &self.moves[self.moves.partition_point(|(from, ..)| *from < state)..];
                for &(_, to, place) in later.iter().take_while(|(from, ..)| *from == state) {
                    if steps[place].field("on").and_then(Value::items).ok_or_else(ill_typed)?.contains(letter)
                    {
                        next.push(to);
                    }
                }
            }
            next.sort_unstable();
            next.dedup();
            std::mem::swap(&mut states, &mut next);
        }
        let accepting = list("accepting")?;
        Ok(states.into_iter().any(|state| accepting.contains(&Value::Number(state))))
    }
}

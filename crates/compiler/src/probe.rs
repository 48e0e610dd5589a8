//! Grounds some rules with a number left unbounded, to learn which numbers it is worth trying.

use std::collections::BTreeSet;

use clausoku_base::Deadline;
use clausoku_encodings::model::Model;
use clausoku_language::formula::Reads;
use clausoku_language::puzzle::Number;
use clausoku_language::rules::Theory;
use clausoku_language::source::Failure;
use itertools::Itertools;

use super::channels::Channels;
use super::circuit::Truth;
use super::emit::Emitter;
use super::interpreter::{Interpreter, Probe, Side};
use super::rewrites::{Rewrite, Rewrites};
use super::symbolic::Unbounded;
use crate::ground::root;

#[derive(Clone, Copy)]
pub enum Subject {
    /// The `?` of a clue, in the rules that read it.
    Blank(Side),
    /// The value of any cell, in the rule at this place, which defines values.
    Values(usize),
}

pub struct Probed {
    /// The numbers that the rules compare the subject with.
    pub critical: BTreeSet<Number>,
    /// It has a solution if the rules have one in which the subject is not critical.
    pub model: Model,
    /// Whether all those other numbers act alike.
    pub is_exact: bool,
}

pub fn probe(theory: &Theory, subject: Subject, deadline: &Deadline) -> Result<Probed, Failure> {
    let mut interpreter = Interpreter::new(theory, deadline);
    interpreter.circuit.rewrites = Rewrites::default().only(Rewrite::Guards);
    let in_range = Channels::declare(theory, &mut interpreter)?.in_range;
    let (side, strays, rules) = match subject {
        Subject::Blank(side) => {
            let reading = theory.rules.iter().positions(|rule| rule.formula.reads().any(Reads::BLANK));
            (side, vec![Truth::TRUE], reading.collect())
        }
        Subject::Values(definer) => {
            let mut strays = Vec::new();
            for cell in theory.board.cells() {
                interpreter.unknowns.values[theory.board.index(cell)] =
                    interpreter.heap.hold(Unbounded::itself(strays.len()));
                let flag = interpreter.circuit.free_flag();
                strays.push(interpreter.circuit.is_set(flag));
            }
            (Side::Anywhere, strays, vec![definer])
        }
    };
    let mut required = vec![in_range, interpreter.circuit.any(strays.iter().copied())];
    interpreter.probe = Some(Probe { side, strays, critical: BTreeSet::new(), is_exact: true });
    for place in rules {
        required.push(root(theory, place, &mut interpreter)?);
    }
    let Probe { critical, is_exact, .. } = interpreter.probe.expect("it was set above");
    let whole = interpreter.circuit.all(required);
    let mut emitter = Emitter::new(interpreter.circuit);
    emitter.require(whole, None);
    emitter.flush().and_then(|()| emitter.post_partitions()).map_err(Failure::Input)?;
    Ok(Probed { critical, model: emitter.model, is_exact })
}

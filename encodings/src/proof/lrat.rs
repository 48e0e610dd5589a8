//! A proof in the text form of LRAT: reading it, checking it, and cutting it down to what it needs.
//!
//! Deletions are passed over: a clause that followed once still follows.

use std::fmt::Write;
use std::ops::Range;

use clausoku_base::Deadline;
use rustc_hash::{FxHashMap, FxHashSet};

use super::dimacs::Formula;
use super::text::{Flaw, flaw, lines, number, words};

const STEPS_BETWEEN_CHECKS: usize = 4096;

/// Steps up to the first empty clause, or all of them if there is none.
#[derive(Clone, Debug)]
pub struct Proof {
    numbers: Vec<i32>,
    steps: Vec<Step>,
}

#[derive(Clone, Debug)]
struct Step {
    line: usize,
    id: i32,
    /// Places among the numbers.
    clause: Range<usize>,
    hints: Range<usize>,
}

impl Proof {
    /// Reads the text of a proof.
    pub fn read(text: &[u8], deadline: &Deadline) -> Result<Self, Flaw> {
        let mut proof = Self { numbers: vec![], steps: vec![] };
        for (line, text) in lines(text).filter(|(_, text)| words(text).nth(1) != Some(b"d")) {
            if proof.steps.len().is_multiple_of(STEPS_BETWEEN_CHECKS) {
                deadline.check()?;
            }
            let start = proof.numbers.len();
            for word in words(text) {
                proof.numbers.push(number(line, word)?);
            }
            let [[id @ 1..=i32::MAX, clause @ ..], hints, []] =
                proof.numbers[start..].split(|&number| number == 0).collect::<Vec<_>>()[..]
            else {
                return Err(flaw(line, "is not a number, a clause, 0, its hints and 0"));
            };
            let end = start + 1 + clause.len();
            proof.steps.push(Step {
                line,
                id: *id,
                clause: start + 1..end,
                hints: end + 1..end + 1 + hints.len(),
            });
            if clause.is_empty() {
                break;
            }
        }
        Ok(proof)
    }

    /// Succeeds only if `formula` has no solution.
    pub fn refutes(&self, formula: &Formula, deadline: &Deadline) -> Result<(), Flaw> {
        let mut clauses: FxHashMap<i32, &[i32]> = (1..).zip(formula.clauses()).collect();
        let mut trial = Trial { signs: vec![0; formula.variables() + 1], assigned: vec![] };
        for (place, step) in self.steps.iter().enumerate() {
            if place.is_multiple_of(STEPS_BETWEEN_CHECKS) {
                deadline.check()?;
            }
            let (clause, hints) = (&self.numbers[step.clause.clone()], &self.numbers[step.hints.clone()]);
            if !clause.iter().all(|&literal| formula.has(literal)) {
                return Err(flaw(step.line, "has a variable that the formula lacks"));
            }
            trial.refute(clause, hints, &clauses).map_err(|why| flaw(step.line, why))?;
            if clause.is_empty() {
                return Ok(());
            }
            if clauses.insert(step.id, clause).is_some() {
                return Err(flaw(step.line, "has the number of an earlier clause"));
            }
        }
        Err(Flaw::Unfinished)
    }

    /// The text of the last step and of those that it rests on.
    pub fn trimmed(&self) -> Vec<u8> {
        let mut needed = FxHashSet::from_iter(self.steps.last().map(|last| last.id));
        for step in self.steps.iter().rev() {
            if needed.contains(&step.id) {
                needed.extend(&self.numbers[step.hints.clone()]);
            }
        }
        let mut text = String::new();
        for step in self.steps.iter().filter(|step| needed.contains(&step.id)) {
            self.numbers[step.clause.start - 1..step.hints.end]
                .iter()
                .for_each(|number| _ = write!(text, "{number} "));
            text += "0\n";
        }
        text.into()
    }
}

/// A partial assignment.
struct Trial {
    /// For each variable, the sign of its true literal, or 0.
    signs: Vec<i8>,
    assigned: Vec<i32>,
}

impl Trial {
    /// 1 if the literal is true, -1 if it is false, and otherwise 0.
    fn value(&self, literal: i32) -> i32 {
        i32::from(self.signs[literal.unsigned_abs() as usize]) * literal.signum()
    }

    fn assign(&mut self, literal: i32) {
        self.signs[literal.unsigned_abs() as usize] = literal.signum() as i8;
        self.assigned.push(literal);
    }

    /// Supposes `clause` false, and follows the hints to a clause that is false too.
    fn refute(
        &mut self,
        clause: &[i32],
        hints: &[i32],
        clauses: &FxHashMap<i32, &[i32]>,
    ) -> Result<(), String> {
        self.assigned.drain(..).for_each(|literal| self.signs[literal.unsigned_abs() as usize] = 0);
        for &literal in clause {
            if self.value(literal) > 0 {
                // It has a literal and its negation, so it always holds.
                return Ok(());
            }
            self.assign(-literal);
        }
        for hint in hints {
            let reason =
                clauses.get(hint).ok_or_else(|| format!("rests on clause {hint}, and there is none"))?;
            let mut possible = reason.iter().copied().filter(|&literal| self.value(literal) >= 0);
            let Some(unit) = possible.next() else { return Ok(()) };
            if possible.any(|other| other != unit) {
                return Err(format!("does not follow: clause {hint} forces nothing there"));
            }
            self.assign(unit);
        }
        Err("does not follow: its hints end without a conflict".into())
    }
}

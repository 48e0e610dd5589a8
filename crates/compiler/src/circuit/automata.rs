//! Words that an automaton must accept, or must not.

use std::sync::Arc;

use clausoku_encodings::model::Automaton;
use clausoku_language::puzzle::{Number, Value};
use clausoku_language::source::Diagnostic;
use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::form::{Built, Form, common_denominator, exact};
use super::nodes::{Gate, NARROW, Quantity, Truth};
use super::shapes::MachineKey;
use super::store::Circuit;

impl Circuit {
    /// Whether `machine` accepts the numbers that are present.
    pub fn accepts(&mut self, machine: &Value, word: &[(Truth, Form)]) -> Built<Truth> {
        let denominators: Vec<Number> = word.iter().map(|(_, form)| self.denominator(form)).try_collect()?;
        let scale = common_denominator(
            denominators.iter().filter_map(|&denominator| Number::ONE.checked_div(denominator)),
        )?;
        let mut word: Vec<(Truth, Form)> =
            word.iter().map(|(present, form)| Built::Ok((*present, form.times(scale)?))).try_collect()?;
        let mut skipped = None;
        if word.iter().any(|(present, _)| *present != Truth::TRUE) {
            let highest = word
                .iter()
                .map(|(_, form)| self.bounds(form))
                .fold_ok(0, |most, (_, high)| most.max(high.floor()))?;
            let unused = highest.checked_add(1).ok_or_else(Diagnostic::overflow)?;
            for (present, form) in &mut word {
                *form = self.choice(vec![(*present, form.clone()), (!*present, unused.into())])?;
            }
            skipped = Some(unused);
        }
        let word: Vec<Quantity> = word.iter().map(|(_, form)| self.variable(form)).try_collect()?;
        let key = MachineKey { machine: machine.clone(), scale, skipped };
        let place = match self.machines.iter().rposition(|(known, _)| *known == key) {
            Some(place) => place,
            None => {
                let numbered = numbered(&key).ok_or_else(Diagnostic::ill_typed)?;
                self.machines.push((key, Arc::new(numbered)));
                self.machines.len() - 1
            }
        };
        self.work += (self.machines.len() + self.machine(place).moves.len() * word.len()) as u64;
        Ok(self.gate(Gate::Automaton(word.into(), place), None))
    }

    pub fn machine(&self, place: usize) -> &Arc<Automaton> {
        &self.machines[place].1
    }

    /// A quantity that equals `form`.
    fn variable(&mut self, form: &Form) -> Built<Quantity> {
        if let Some(quantity) = form.as_quantity() {
            return Ok(quantity);
        }
        if let Some(&known) = self.sums.get(form) {
            return Ok(known);
        }
        let too_wide = || Diagnostic::new("an automaton cannot read a number with so many possible values");
        let values = self.range(form, NARROW)?.ok_or_else(too_wide)?;
        let quantity = self.free(&values);
        let tie = self.equal(form, &quantity.into())?;
        self.tie(quantity, tie);
        self.sums.insert(form.clone(), quantity);
        Ok(quantity)
    }

    /// That the machine accepts the word, as a circuit that follows every run, so it can be negated.
    pub fn some_run_accepts(&mut self, word: &[Quantity], machine: usize) -> Built<Truth> {
        let machine = Arc::clone(self.machine(machine));
        let mut reached = vec![Truth::FALSE; machine.moves.len()];
        machine.starts.iter().for_each(|&start| reached[start] = Truth::TRUE);
        for &quantity in word {
            let mut ways_in = vec![Vec::new(); reached.len()];
            for (&is_reached, moves) in
                reached.iter().zip(&machine.moves).filter(|(is_reached, _)| **is_reached != Truth::FALSE)
            {
                for &(value, to) in moves {
                    let is_read = self.equal(&quantity.into(), &value.into())?;
                    ways_in[to].push(self.and(is_reached, is_read));
                }
            }
            reached = ways_in.into_iter().map(|ways| self.any(ways)).collect();
        }
        Ok(self.any(machine.accepting.iter().positions(|&accepts| accepts).map(|state| reached[state])))
    }
}

/// The machine with its states numbered from zero.
fn numbered(MachineKey { machine, scale, skipped }: &MachineKey) -> Option<Automaton> {
    let mut states = IndexSet::<&Value, FxBuildHasher>::default();
    let starts = machine.field("starts")?.items()?.iter().map(|state| states.insert_full(state).0).collect();
    let mut moves: Vec<Vec<(i64, usize)>> = Vec::new();
    for step in machine.field("moves")?.items()? {
        let (from, to) = (states.insert_full(step.field("from")?).0, states.insert_full(step.field("to")?).0);
        moves.resize(states.len(), vec![]);
        let scaled = |value: &Value| match value {
            Value::Number(number) => exact(number.checked_mul(*scale)).ok()?.whole(),
            _ => None,
        };
        let values = step.field("on")?.items()?.iter().filter_map(scaled);
        moves[from].extend(values.filter(|&value| Some(value) != *skipped).map(|value| (value, to)));
    }
    moves.resize(states.len(), vec![]);
    moves.iter_mut().enumerate().for_each(|(state, moves)| moves.extend(skipped.map(|value| (value, state))));
    let mut accepting = vec![false; states.len()];
    for state in machine.field("accepting")?.items()?.iter().filter_map(|state| states.get_index_of(state)) {
        accepting[state] = true;
    }
    Some(Automaton { accepting, starts, moves })
}

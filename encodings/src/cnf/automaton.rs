//! An automaton, unrolled along its word into layers of states.
//!
//! Each state and each step that lies on some accepting path gets a bit, which needs a way in and
//! a way out. Unit propagation then removes every value that no such path reads (Quimper and
//! Walsh, "Decomposing Global Grammar Constraints", CP 2007).

use std::collections::BTreeMap;

use itertools::Itertools;

use super::domains::{Choices, bit_of};
use super::{Bit, Encoder, Result};
use crate::model::{Automaton, Var};

/// From which state to which, and the values that lead there.
type Steps = BTreeMap<(usize, usize), Vec<i64>>;

impl Encoder<'_> {
    pub(super) fn automaton(&mut self, vars: &[Var], machine: &Automaton, guard: Bit) -> Result {
        let columns = self.columns(vars)?;
        let (starts, layers) = self.useful_steps(&columns, machine)?;
        let mut here = self.state_bits(starts, guard)?;
        for (column, steps) in columns.iter().zip(layers) {
            let next = self.state_bits(steps.keys().map(|ends| ends.1).sorted().dedup().collect(), guard)?;
            let (mut leaving, mut entering, mut reading) = (Vec::new(), Vec::new(), Vec::new());
            for ((from, to), values) in steps {
                let taken = self.out.new_bit();
                self.out.require(taken, [here[&from]])?;
                self.out.require(taken, [next[&to]])?;
                self.out.require(taken, values.iter().map(|&value| bit_of(column, value)))?;
                leaving.push((from, taken));
                entering.push((to, taken));
                reading.extend(values.into_iter().map(|value| (value, taken)));
            }
            for (states, ways) in [(&here, leaving), (&next, entering)] {
                let mut ways = ways.into_iter().into_group_map();
                for (state, &bit) in states {
                    self.out.require(bit, ways.remove(state).unwrap_or_default())?;
                }
            }
            let mut reading = reading.into_iter().into_group_map();
            for choice in column.iter() {
                let steps = reading.remove(&choice.value).unwrap_or_default();
                self.out.require(guard, steps.into_iter().chain([!choice.bit]))?;
            }
            here = next;
        }
        Ok(())
    }

    /// A bit for each state of a layer, of which one is true where `guard` is.
    fn state_bits(&mut self, states: Vec<usize>, guard: Bit) -> Result<BTreeMap<usize, Bit>> {
        let bits: BTreeMap<_, _> = states.into_iter().map(|state| (state, self.out.new_bit())).collect();
        self.out.require(guard, bits.values().copied())?;
        Ok(bits)
    }

    /// The starts and the steps of each layer that lie on some accepting path.
    fn useful_steps(&self, columns: &[Choices], machine: &Automaton) -> Result<(Vec<usize>, Vec<Steps>)> {
        let starts = machine.starts.iter().copied().sorted().dedup();
        let mut reached = starts.clone().collect_vec();
        let (mut layers, mut total) = (Vec::new(), 0);
        for column in columns {
            let mut steps = Steps::new();
            for &from in &reached {
                for &(value, to) in &machine.moves[from] {
                    if bit_of(column, value) != Bit::FALSE {
                        steps.entry((from, to)).or_default().push(value);
                    }
                }
            }
            total += 3 * steps.len();
            self.out.check_room(total)?;
            self.out.check_deadline()?;
            reached = steps.keys().map(|ends| ends.1).sorted().dedup().collect();
            layers.push(steps);
        }
        let mut leads_on = machine.accepting.clone();
        for steps in layers.iter_mut().rev() {
            steps.retain(|ends, _| leads_on[ends.1]);
            leads_on.fill(false);
            steps.keys().for_each(|ends| leads_on[ends.0] = true);
        }
        Ok((starts.filter(|&state| leads_on[state]).collect(), layers))
    }
}

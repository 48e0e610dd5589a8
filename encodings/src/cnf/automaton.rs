//! An automaton, unrolled along its word into layers of states.
//!
//! The states of a layer that have the same moves are merged, from the last layer back. Each state and
//! each step that lies on some accepting path then gets a bit, which needs a way in and a way out. Unit
//! propagation removes every value that no such path reads (Quimper and Walsh, "Decomposing Global
//! Grammar Constraints", CP 2007).

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::builder::{Bit, Builder};
use super::domains::{Choice, Choices};
use super::encoder::Encoder;
use super::error::Result;
use crate::model::{Automaton, Var};

/// The moves of one state, ascending: a state of the next layer, and the index of a choice that leads there.
type Moves = Vec<(usize, usize)>;

impl Encoder<'_> {
    pub(super) fn automaton(&mut self, vars: &[Var], machine: &Automaton, guard: Bit) -> Result {
        let columns = self.columns(vars)?;
        let reached = reached_states(&columns, machine, &self.out)?;
        let Some(layers) = merged_layers(&columns, machine, &reached, &self.out)? else {
            return self.out.require(guard, []);
        };
        let mut here = state_bits(layers.first().map_or(1, Vec::len), guard, &mut self.out)?;
        for (index, (column, layer)) in columns.iter().zip(&layers).enumerate() {
            let next = state_bits(layers.get(index + 1).map_or(1, Vec::len), guard, &mut self.out)?;
            write_layer(layer, column, [&here, &next], guard, &mut self.out)?;
            here = next;
        }
        Ok(())
    }
}

/// The moves of `state` that `column` allows, each as the next state and the index of the choice.
fn moves_of(machine: &Automaton, state: usize, column: &[Choice]) -> impl Iterator<Item = (usize, usize)> {
    machine.moves[state].iter().filter_map(|&(value, to)| {
        Some((to, column.binary_search_by_key(&value, |choice| choice.value).ok()?))
    })
}

/// The states that can be reached before each variable is read, and after the last.
fn reached_states(columns: &[Choices], machine: &Automaton, out: &Builder) -> Result<Vec<Vec<usize>>> {
    let mut layers = vec![machine.starts.iter().copied().sorted().dedup().collect_vec()];
    let (mut last_seen, mut total) = (vec![usize::MAX; machine.moves.len()], 0);
    for (index, column) in columns.iter().enumerate() {
        let targets = layers[index].iter().flat_map(|&from| moves_of(machine, from, column));
        let new = targets.filter(|&(to, _)| std::mem::replace(&mut last_seen[to], index) != index);
        layers.push(new.map(|(to, _)| to).collect());
        total += layers[index + 1].len();
        out.check_room(total)?;
        out.check_deadline()?;
    }
    Ok(layers)
}

/// For each variable, the merged states before it that lead to acceptance, or nothing if no word does.
/// After the last variable there is one state.
fn merged_layers(
    columns: &[Choices],
    machine: &Automaton,
    reached: &[Vec<usize>],
    out: &Builder,
) -> Result<Option<Vec<Vec<Moves>>>> {
    let mut merged = machine.accepting.iter().map(|&accepts| accepts.then_some(0)).collect_vec();
    let (mut layers, mut total) = (Vec::new(), 0);
    for (column, states) in columns.iter().zip(reached).rev() {
        let mut numbers = FxHashMap::<Moves, usize>::default();
        let number = |&state: &usize| {
            let useful = moves_of(machine, state, column).filter_map(|(to, pick)| Some((merged[to]?, pick)));
            let (moves, fresh): (Moves, _) = (useful.sorted_unstable().dedup().collect(), numbers.len());
            (!moves.is_empty()).then(|| *numbers.entry(moves).or_insert(fresh))
        };
        let renumbered = states.iter().map(number).collect_vec();
        states.iter().zip(renumbered).for_each(|(&state, number)| merged[state] = number);
        total += numbers.keys().map(Vec::len).sum::<usize>();
        out.check_room(total)?;
        out.check_deadline()?;
        layers.push(
            numbers
                .into_iter()
                .sorted_unstable_by_key(|(_, number)| *number)
                .map(|(moves, _)| moves)
                .collect(),
        );
    }
    layers.reverse();
    Ok(reached[0].iter().any(|&state| merged[state].is_some()).then_some(layers))
}

/// A bit for each state of a layer, of which one is true where `guard` is.
fn state_bits(states: usize, guard: Bit, out: &mut Builder) -> Result<Vec<Bit>> {
    if states == 1 {
        return Ok(vec![guard]);
    }
    let bits = (0..states).map(|_| out.new_bit()).collect_vec();
    out.require(guard, bits.iter().copied()).map(|()| bits)
}

/// A step that is the only way out of a state, or the only way into one, shares that state's bit.
fn write_layer(
    layer: &[Moves],
    column: &[Choice],
    [here, next]: [&[Bit]; 2],
    guard: Bit,
    out: &mut Builder,
) -> Result {
    let mut ways_in = vec![0; next.len()];
    layer.iter().flat_map(steps).for_each(|step| ways_in[step[0].0] += 1);
    let (mut entering, mut reading) = (vec![Vec::new(); next.len()], vec![Vec::new(); column.len()]);
    for (&state, moves) in here.iter().zip(layer) {
        let mut leaving = Vec::new();
        for step in steps(moves) {
            let to = step[0].0;
            let taken = match ways_in[to] {
                _ if step.len() == moves.len() => state,
                1 => next[to],
                _ => out.new_bit(),
            };
            out.exclude(Bit::TRUE, taken, !state)?;
            out.exclude(Bit::TRUE, taken, !next[to])?;
            if step.len() < column.len() {
                out.require(taken, step.iter().map(|&(_, pick)| column[pick].bit))?;
            }
            leaving.push(taken);
            entering[to].push(taken);
            step.iter().for_each(|&(_, pick)| reading[pick].push(taken));
        }
        out.require(state, leaving)?;
    }
    next.iter().zip(entering).try_for_each(|(&state, ways)| out.require(state, ways))?;
    let mut values = column.iter().zip(reading);
    values.try_for_each(|(choice, steps)| out.require(guard, steps.into_iter().chain([!choice.bit])))
}

/// The moves of a state, by the state that they lead to.
fn steps(moves: &Moves) -> impl Iterator<Item = &[(usize, usize)]> {
    moves.chunk_by(|a, b| a.0 == b.0)
}

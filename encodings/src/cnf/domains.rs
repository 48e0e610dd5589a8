//! The direct encoding of variables: a bit for each value, of which exactly one is true.
//!
//! Values that unguarded unit clauses rule out are dropped first, and no constraint sees them. A
//! variable that is not shown gets its bits when it is first needed; they never change after that.

use std::rc::Rc;

use itertools::Itertools;
use rustsat::types::Lit;

use super::builder::{Bit, Builder};
use super::error::Result;
use crate::model::{Constraint, Literal, Model, Posted, Var};

/// A value that a variable may take.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    pub place: usize,
    pub value: i64,
    pub bit: Bit,
}

/// All that a variable may take: at least one value, ascending. A lone value's bit is constant.
pub(super) type Choices = Rc<[Choice]>;

pub(super) struct Domains<'a> {
    model: &'a Model,
    states: Vec<State>,
    /// Whether each place is ruled out, for the variables that unit clauses speak of.
    dropped: Vec<bool>,
}

#[derive(Clone, Default)]
struct State {
    /// How many places are left.
    left: usize,
    /// Where its places start in `dropped`, if they are there.
    start: Option<usize>,
    /// A literal for every place if the variable is shown, and otherwise none.
    shown: Vec<Lit>,
    choices: Option<Choices>,
}

impl<'a> Domains<'a> {
    pub fn new(model: &'a Model, shown: &[Var], out: &mut Builder) -> Result<Self> {
        let states = model.vars().map(|var| State { left: model.domain(var).len(), ..State::default() });
        let mut domains = Self { model, states: states.collect(), dropped: Vec::new() };
        let shown = shown.iter().copied().unique().collect_vec();
        domains.check_room(&shown, out)?;
        for &var in &shown {
            let first = out.new_lit();
            domains.states[var.index()].shown = match model.domain(var).len() {
                1 => out.clause([Bit::Open(first)]).map(|()| vec![first])?,
                2 => vec![!first, first],
                size => [first].into_iter().chain((1..size).map(|_| out.new_lit())).collect(),
            };
        }
        for posted in model.constraints() {
            if let Some(literal) = unit(posted) {
                out.charge(Some(posted.origin));
                domains.prune(literal, out)?;
            }
        }
        out.charge(None);
        for &var in &shown {
            domains.choices(var, out)?;
        }
        Ok(domains)
    }

    /// Gives the next SAT variables to the values that are left to `vars`, and says how many that took.
    pub fn number_first(&mut self, vars: &[Var], out: &mut Builder) -> Result<usize> {
        self.check_room(vars, out)?;
        let (before, mut wide) = (out.variables(), Vec::new());
        for &var in vars {
            match self.states[var.index()].left {
                _ if self.has_bits(var) => {}
                1 => {}
                2 => drop(self.choices(var, out)?),
                _ => {
                    let choices = self.places(var).map(|place| self.choice(var, place, out.new_bit()));
                    let choices: Choices = choices.collect();
                    wide.push(self.states[var.index()].choices.insert(choices).clone());
                }
            }
        }
        let taken = out.variables() - before;
        wide.iter().try_for_each(|choices| exactly_one(choices, out)).map(|()| taken)
    }

    /// Makes `literal` true, unless it is false already: then its clause folds to a contradiction.
    fn prune(&mut self, literal: Literal, out: &mut Builder) -> Result {
        if self.known(literal).is_some() {
            return Ok(());
        }
        let (size, named) = (self.model.domain(literal.var).len(), literal.place as usize);
        let state = &mut self.states[literal.var.index()];
        let start = *state.start.get_or_insert_with(|| {
            self.dropped.resize(self.dropped.len() + size, false);
            self.dropped.len() - size
        });
        let dropped = &mut self.dropped[start..start + size];
        for place in if literal.positive { 0..size } else { named..named + 1 } {
            if (place == named) != literal.positive && !std::mem::replace(&mut dropped[place], true) {
                state.left -= 1;
                state.shown.get(place).map_or(Ok(()), |&lit| out.clause([Bit::Open(!lit)]))?;
            }
        }
        if state.left == 1 && state.shown.len() > 2 {
            let kept = state.shown.iter().zip(dropped).filter(|(_, dropped)| !**dropped);
            out.clause(kept.map(|(&lit, _)| Bit::Open(lit)))?;
        }
        Ok(())
    }

    fn is_left(&self, var: Var, place: usize) -> bool {
        self.states[var.index()].start.is_none_or(|start| !self.dropped[start + place])
    }

    /// The places that unit clauses leave to `var`, ascending.
    pub fn places(&self, var: Var) -> impl Iterator<Item = usize> {
        (0..self.model.domain(var).len()).filter(move |&place| self.is_left(var, place))
    }

    /// The truth of `literal`, if its domain or unit clauses settle it.
    pub fn known(&self, literal: Literal) -> Option<bool> {
        if self.is_left(literal.var, literal.place as usize) {
            (self.states[literal.var.index()].left == 1).then_some(literal.positive)
        } else {
            Some(!literal.positive)
        }
    }

    /// Refuses now if `vars` cannot all get their bits, which take at least two clauses a value.
    pub fn check_room(&self, vars: &[Var], out: &Builder) -> Result {
        let clauses = |var: &Var| 2 * self.states[var.index()].left.saturating_sub(2);
        let new = || vars.iter().filter(|&&var| !self.has_bits(var));
        out.check_room(new().map(clauses).sum())
            .or_else(|_| out.check_room(new().unique().map(clauses).sum()))
    }

    pub fn has_bits(&self, var: Var) -> bool {
        self.states[var.index()].choices.is_some()
    }

    pub fn choices(&mut self, var: Var, out: &mut Builder) -> Result<Choices> {
        let state = &self.states[var.index()];
        if let Some(choices) = &state.choices {
            return Ok(choices.clone());
        }
        let shown = |place: usize| state.shown.get(place).copied().map(Bit::Open);
        let places = self.places(var).map(|place| (place, shown(place))).collect_vec();
        if state.shown.is_empty() || places.len() == 1 {
            return self.define(var, &places, out);
        }
        let choices = self.store(var, &places, places.iter().filter_map(|&(_, bit)| bit));
        exactly_one(&choices, out).map(|()| choices)
    }

    /// Confines `var`, which has no bits yet, to some places, reusing the bits that come with them.
    pub fn define(
        &mut self,
        var: Var,
        places: &[(usize, Option<Bit>)],
        out: &mut Builder,
    ) -> Result<Choices> {
        match *places {
            [_] => Ok(self.store(var, places, [Bit::TRUE])),
            [(_, low), (_, high)] => {
                let high = high.or(low.map(|low| !low)).unwrap_or_else(|| out.new_bit());
                Ok(self.store(var, places, [!high, high]))
            }
            _ => {
                out.check_room(places.len())?;
                let bits = places.iter().map(|&(_, bit)| bit.unwrap_or_else(|| out.new_bit()));
                let choices = self.store(var, places, bits);
                exactly_one(&choices, out).map(|()| choices)
            }
        }
    }

    fn choice(&self, var: Var, place: usize, bit: Bit) -> Choice {
        Choice { place, value: self.model.domain(var)[place], bit }
    }

    fn store(
        &mut self,
        var: Var,
        places: &[(usize, Option<Bit>)],
        bits: impl IntoIterator<Item = Bit>,
    ) -> Choices {
        let choices =
            places.iter().zip(bits).map(|(&(place, _), bit)| self.choice(var, place, bit)).collect();
        self.states[var.index()].choices.insert(choices).clone()
    }

    pub fn bit(&mut self, literal: Literal, out: &mut Builder) -> Result<Bit> {
        if let Some(truth) = self.known(literal) {
            return Ok(Bit::Known(truth));
        }
        let choices = self.choices(literal.var, out)?;
        let found = choices.binary_search_by_key(&(literal.place as usize), |choice| choice.place);
        Ok(found.map_or(Bit::FALSE, |index| choices[index].bit).signed(literal.positive))
    }

    /// A literal for every place of every variable, and where each variable starts and the last ends.
    pub fn into_literals(mut self, out: &mut Builder) -> Result<(Vec<Lit>, Vec<usize>)> {
        let (mut literals, mut starts) = (Vec::new(), vec![0]);
        for var in self.model.vars() {
            let shown = &self.states[var.index()].shown;
            literals.extend_from_slice(shown);
            for place in shown.len()..self.model.domain(var).len() {
                let bit = self.bit(var.takes(place), out)?;
                literals.push(out.lit(bit)?);
            }
            starts.push(literals.len());
        }
        Ok((literals, starts))
    }
}

/// The literal of an unguarded unit clause.
fn unit(posted: &Posted) -> Option<Literal> {
    match (&posted.constraint, posted.guard) {
        (Constraint::Clause(literals), None) if literals.len() == 1 => Some(literals[0]),
        _ => None,
    }
}

/// The bit of `value` among `choices`.
pub(super) fn bit_of(choices: &[Choice], value: i64) -> Bit {
    choices.binary_search_by_key(&value, |choice| choice.value).map_or(Bit::FALSE, |index| choices[index].bit)
}

/// The values that occur in `columns`, ascending.
pub(super) fn values_of(columns: &[Choices]) -> Vec<i64> {
    columns
        .iter()
        .flat_map(|column| column.iter())
        .map(|choice| choice.value)
        .sorted_unstable()
        .dedup()
        .collect()
}

fn exactly_one(choices: &[Choice], out: &mut Builder) -> Result {
    let bits = choices.iter().map(|choice| choice.bit).collect_vec();
    out.clause(bits.iter().copied())?;
    out.at_most_one(Bit::TRUE, &bits)
}

//! The direct encoding of variables: a bit for each value, of which exactly one is true.
//!
//! Values that unguarded unit clauses rule out are dropped first, and no constraint sees them. A
//! variable that is not shown gets its bits when it is first needed; they never change after that.

use std::rc::Rc;

use itertools::Itertools;

use super::{Bit, Builder, Lit, Result};
use crate::model::{Constraint, Literal, Model, Var};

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
}

#[derive(Clone, Default)]
struct State {
    /// The places that are left, if unit clauses speak of the variable.
    left: Option<Vec<usize>>,
    /// A literal for every place if the variable is shown, and otherwise none.
    shown: Vec<Lit>,
    choices: Option<Choices>,
}

impl<'a> Domains<'a> {
    pub fn new(model: &'a Model, shown: &[Var], out: &mut Builder) -> Result<Self> {
        let mut domains = Self { model, states: vec![State::default(); model.vars().len()] };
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
            if let (Constraint::Clause(literals), None) = (&posted.constraint, posted.guard)
                && let [literal] = literals[..]
            {
                out.check_deadline()?;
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

    /// Makes `literal` true, unless it is false already: then its clause folds to a contradiction.
    fn prune(&mut self, literal: Literal, out: &mut Builder) -> Result {
        let (kept, dropped): (Vec<_>, Vec<_>) = (self.places(literal.var).into_iter())
            .partition(|&place| (place == literal.place as usize) == literal.positive);
        if kept.is_empty() || dropped.is_empty() {
            return Ok(());
        }
        let state = &mut self.states[literal.var.index()];
        if !state.shown.is_empty() {
            dropped.iter().try_for_each(|&place| out.clause([Bit::Open(!state.shown[place])]))?;
            if kept.len() == 1 && state.shown.len() > 2 {
                out.clause([Bit::Open(state.shown[kept[0]])])?;
            }
        }
        state.left = Some(kept);
        Ok(())
    }

    /// The places that unit clauses leave to `var`, ascending.
    pub fn places(&self, var: Var) -> Vec<usize> {
        let left = self.states[var.index()].left.clone();
        left.unwrap_or_else(|| (0..self.model.domain(var).len()).collect())
    }

    /// The truth of `literal`, if unit clauses settle it.
    pub fn known(&self, literal: Literal) -> Option<bool> {
        let left = self.states[literal.var.index()].left.as_ref()?;
        match left.binary_search(&(literal.place as usize)) {
            Ok(_) => (left.len() == 1).then_some(literal.positive),
            Err(_) => Some(!literal.positive),
        }
    }

    /// Refuses now if `vars` cannot all get their bits, which take at least two clauses a value.
    pub fn check_room(&self, vars: &[Var], out: &Builder) -> Result {
        let size =
            |var: Var| self.states[var.index()].left.as_ref().map_or(self.model.domain(var).len(), Vec::len);
        let new = vars.iter().filter(|&&var| !self.has_bits(var)).unique();
        out.check_room(new.map(|&var| 2 * size(var).saturating_sub(2)).sum())
    }

    pub fn has_bits(&self, var: Var) -> bool {
        self.states[var.index()].choices.is_some()
    }

    pub fn choices(&mut self, var: Var, out: &mut Builder) -> Result<Choices> {
        let state = &self.states[var.index()];
        if let Some(choices) = &state.choices {
            return Ok(choices.clone());
        }
        let own = |place: usize| state.shown.get(place).copied().map(Bit::Open);
        let places = self.places(var).into_iter().map(|place| (place, own(place))).collect_vec();
        if state.shown.is_empty() || places.len() == 1 {
            return self.define(var, &places, out);
        }
        let bits = places.iter().filter_map(|&(_, bit)| bit).collect_vec();
        exactly_one(&bits, out)?;
        Ok(self.store(var, &places, bits))
    }

    /// Confines `var`, which has no bits yet, to some places, reusing the bits that come with them.
    pub fn define(
        &mut self,
        var: Var,
        places: &[(usize, Option<Bit>)],
        out: &mut Builder,
    ) -> Result<Choices> {
        let bits = match *places {
            [_] => vec![Bit::TRUE],
            [(_, low), (_, high)] => {
                let high = high.or(low.map(|low| !low)).unwrap_or_else(|| out.new_bit());
                vec![!high, high]
            }
            _ => {
                out.check_room(places.len())?;
                let bits = places.iter().map(|&(_, bit)| bit.unwrap_or_else(|| out.new_bit())).collect_vec();
                exactly_one(&bits, out)?;
                bits
            }
        };
        Ok(self.store(var, places, bits))
    }

    fn store(&mut self, var: Var, places: &[(usize, Option<Bit>)], bits: Vec<Bit>) -> Choices {
        let domain = self.model.domain(var);
        let choices =
            places.iter().zip(bits).map(|(&(place, _), bit)| Choice { place, value: domain[place], bit });
        self.states[var.index()].choices.insert(choices.collect()).clone()
    }

    pub fn bit(&mut self, literal: Literal, out: &mut Builder) -> Result<Bit> {
        let choices = self.choices(literal.var, out)?;
        let found = choices.binary_search_by_key(&(literal.place as usize), |choice| choice.place);
        Ok(found.map_or(Bit::FALSE, |index| choices[index].bit).signed(literal.positive))
    }

    /// A literal for every place of every variable.
    pub fn into_literals(mut self, out: &mut Builder) -> Result<Vec<Vec<Lit>>> {
        let mut literals = Vec::with_capacity(self.states.len());
        for var in self.model.vars() {
            let mut lits = std::mem::take(&mut self.states[var.index()].shown);
            for place in lits.len()..self.model.domain(var).len() {
                let bit = self.bit(var.takes(place), out)?;
                lits.push(out.lit(bit)?);
            }
            literals.push(lits);
        }
        Ok(literals)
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

fn exactly_one(bits: &[Bit], out: &mut Builder) -> Result {
    out.clause(bits.iter().copied())?;
    out.at_most_one(Bit::TRUE, bits)
}

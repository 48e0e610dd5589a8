//! The normal form of a linear constraint: one addend a variable, the first of them positive.
//!
//! Numbers are `i128` throughout, so that no order of adding can overflow.

use std::collections::BTreeMap;
use std::rc::Rc;

use itertools::Itertools;

use crate::cnf::builder::Bit;
use crate::cnf::domains::Choices;
use crate::model::{Literal, Relation, Term, Var};

/// All that one variable adds to a sum.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Addend {
    pub var: Var,
    coefficient: i128,
    /// What is added on top at some places.
    extras: BTreeMap<usize, i128>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Comparison {
    AtMost,
    AtLeast,
    Equal,
    NotEqual,
}

/// What a constraint asks of its sum.
#[derive(Clone, Copy, Debug)]
pub(super) struct Test {
    pub comparison: Comparison,
    pub bound: i128,
}

impl Test {
    /// The same test, of the sum without `constant`.
    pub fn less(self, constant: i128) -> Self {
        Self { bound: self.bound - constant, ..self }
    }

    pub fn accepts(self, sum: i128) -> bool {
        match self.comparison {
            Comparison::AtMost => sum <= self.bound,
            Comparison::AtLeast => sum >= self.bound,
            Comparison::Equal => sum == self.bound,
            Comparison::NotEqual => sum != self.bound,
        }
    }

    /// The least sum accepted, if the test is bounded below.
    pub fn least(self) -> Option<i128> {
        matches!(self.comparison, Comparison::AtLeast | Comparison::Equal).then_some(self.bound)
    }

    /// The greatest sum accepted, if the test is bounded above.
    pub fn greatest(self) -> Option<i128> {
        matches!(self.comparison, Comparison::AtMost | Comparison::Equal).then_some(self.bound)
    }
}

pub(super) fn normalise(terms: &[Term], relation: Relation, bound: i64) -> (Rc<[Addend]>, Test) {
    let mut bound = i128::from(bound);
    let mut addends = BTreeMap::new();
    for &term in terms {
        let (Term::Scaled(factor, var) | Term::Indicator(factor, Literal { var, .. })) = term;
        let mut factor = i128::from(factor);
        let addend = addends.entry(var).or_insert(Addend { var, coefficient: 0, extras: BTreeMap::new() });
        if let Term::Indicator(_, literal) = term {
            if !literal.positive {
                bound -= factor;
                factor = -factor;
            }
            *addend.extras.entry(literal.place as usize).or_default() += factor;
        } else {
            addend.coefficient += factor;
        }
    }
    let mut addends = addends.into_values().collect_vec();
    let mut sign = 0;
    for addend in &mut addends {
        addend.extras.retain(|_, extra| *extra != 0);
        for factor in [&mut addend.coefficient].into_iter().chain(addend.extras.values_mut()) {
            if sign == 0 {
                sign = factor.signum();
            }
            *factor *= sign;
        }
    }
    let comparison = match relation {
        Relation::AtMost if sign < 0 => Comparison::AtLeast,
        Relation::AtMost => Comparison::AtMost,
        Relation::Equal => Comparison::Equal,
        Relation::NotEqual => Comparison::NotEqual,
    };
    (addends.into(), Test { comparison, bound: if sign < 0 { -bound } else { bound } })
}

/// An addend with the bits of its variable.
pub(super) struct Operand {
    pub var: Var,
    pub choices: Choices,
    /// What each choice adds.
    pub by_choice: Vec<i128>,
    /// The same amounts in ascending order, each with the bit of its choice.
    pub options: Vec<(i128, Bit)>,
    /// The coefficient, if the addend is just a multiple of its variable.
    pub scale: Option<i128>,
}

impl Operand {
    pub fn new(addend: &Addend, choices: Choices) -> Self {
        let extra = |place| addend.extras.get(&place).copied().unwrap_or(0);
        let by_choice = choices.iter().map(|c| addend.coefficient * i128::from(c.value) + extra(c.place));
        let by_choice = by_choice.collect_vec();
        let options = by_choice.iter().zip(choices.iter()).map(|(&weight, choice)| (weight, choice.bit));
        let options = options.sorted_by_key(|&(weight, _)| weight).collect();
        let scale = addend.extras.is_empty().then_some(addend.coefficient);
        Self { var: addend.var, choices, by_choice, options, scale }
    }

    pub fn min(&self) -> i128 {
        self.options[0].0
    }

    pub fn max(&self) -> i128 {
        self.options[self.options.len() - 1].0
    }

    /// The amounts it may add, ascending.
    pub fn weights(&self) -> Vec<i128> {
        self.options.iter().map(|&(weight, _)| weight).dedup().collect()
    }

    /// The bit for adding the greater amount, if there are two amounts and the variable has such a bit.
    pub fn as_bit(&self) -> Option<Bit> {
        match self.options.chunk_by(|a, b| a.0 == b.0).collect_tuple()? {
            (_, &[(_, high)]) => Some(high),
            (&[(_, low)], _) => Some(!low),
            _ => None,
        }
    }
}

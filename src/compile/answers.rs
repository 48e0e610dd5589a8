//! From a solution of the model to an answer, and the judge's word on it.

use clausoku_base::Deadline;
use clausoku_compiler::{Grounding, Readout};
use clausoku_encodings::model::{Constraint, Literal, Var};
use clausoku_language::puzzle::{Answer, Cell, Fact, Witness};
use clausoku_language::rules::{Role, Rule};
use clausoku_language::source::{Diagnostic, Span};
use itertools::{Itertools, chain};

use super::compiled::Compiled;
use super::error::Error;

impl Compiled {
    /// The declared unknowns whose roles are `wanted`: the name of each, and how to read it.
    pub(crate) fn unknowns(&self, wanted: fn(Role) -> bool) -> impl Iterator<Item = (&str, &Readout)> {
        let all = self.theory.unknowns.iter().zip(&self.grounding.unknowns);
        all.filter(move |(unknown, _)| wanted(unknown.role))
            .map(|(unknown, readout)| (&*unknown.name, readout))
    }

    /// What formulas chose and what `witness` lines declare: the clue, the name and how to read it.
    pub(crate) fn witnesses(&self) -> impl Iterator<Item = (&str, &str, &Readout)> {
        let declared =
            self.unknowns(|role| role == Role::Witness).map(|(name, readout)| ("witness", name, readout));
        let (rules, bound) = (&self.theory.rules, self.grounding.witnesses.iter());
        declared.chain(bound.map(|(rule, name, readout)| (&*rules[*rule].label, &**name, readout)))
    }

    /// Each digit that a cell may have, then each value and then each shade, with the literal that says so.
    pub(crate) fn cell_facts(&self) -> impl Iterator<Item = (Fact, Literal)> {
        let Grounding { model, digits, values, shades, .. } = &*self.grounding;
        let literals = |var: Var| (0..).map(move |place| var.takes(place));
        let digits = digits.iter().flat_map(move |&(cell, var)| {
            model.domain(var).iter().map(move |&digit| Fact::Digit(cell, digit)).zip(literals(var))
        });
        let values = values.iter().flat_map(move |(cell, var, values)| {
            values.iter().map(|&value| Fact::Value(*cell, value)).zip(literals(*var))
        });
        let shades = shades.iter().flat_map(move |&(cell, var)| {
            [false, true].into_iter().map(move |is_shaded| Fact::Shade(cell, is_shaded)).zip(literals(var))
        });
        chain!(digits, values, shades)
    }

    /// The cells, in reading order, if `constraint` says just that their digits differ.
    pub(crate) fn cells_kept_different(&self, constraint: &Constraint) -> Option<Vec<Cell>> {
        let Constraint::AllDifferent(vars) = constraint else { return None };
        let cell =
            |var| self.grounding.digits.iter().find_map(|&(cell, other)| (other == var).then_some(cell));
        vars.iter().copied().sorted().map(cell).collect()
    }

    pub(crate) fn is_shade(&self, var: Var) -> bool {
        self.grounding.shades.iter().any(|&(_, shade)| shade == var)
    }

    /// The answer in which each variable of the model takes the place `places[var.index()]`.
    pub(crate) fn read_answer(&self, places: &[usize]) -> Answer {
        let Grounding { model, digits, values, shades, .. } = &*self.grounding;
        let witnesses = self.witnesses().map(|(clue, name, readout)| (clue, name, readout.read(places)));
        let declared = |wanted: fn(Role) -> bool| {
            self.unknowns(wanted).map(|(name, readout)| (name.into(), readout.read(places))).collect()
        };
        let place = |var: Var| places[var.index()];
        let witness =
            |(clue, name, value): (&str, &str, _)| Witness { clue: clue.into(), name: name.into(), value };
        Answer {
            unknowns: declared(|role| role == Role::Compared),
            hidden: declared(|role| role != Role::Compared),
            digits: digits.iter().map(|&(cell, var)| (cell, model.domain(var)[place(var)])).collect(),
            values: values.iter().map(|(cell, var, values)| (*cell, values[place(*var)])).collect(),
            shading: shades.iter().map(|&(cell, var)| (cell, place(var) == 1)).collect(),
            witnesses: witnesses.unique().map(witness).collect(),
        }
    }

    /// The answer, once the judge agrees that it is a solution.
    pub(crate) fn solution(&self, places: &[usize], deadline: &Deadline) -> Result<Answer, Error> {
        let answer = self.read_answer(places);
        if let Some(given) = self.puzzle.givens.iter().find(|given| answer.digits[&given.cell] != given.digit)
        {
            return Err(disagreement(&given.span));
        }
        self.confirm(&self.theory.rules, &answer, deadline).map(|()| answer)
    }

    pub(crate) fn confirm<'a>(
        &self,
        rules: impl IntoIterator<Item = &'a Rule>,
        answer: &Answer,
        deadline: &Deadline,
    ) -> Result<(), Error> {
        let mut hearing = self.options.judge.hear(&self.theory, answer, deadline);
        rules.into_iter().try_for_each(|rule| match hearing.holds(rule)? {
            Some(true) => Ok(()),
            _ => Err(disagreement(&rule.span)),
        })
    }
}

fn disagreement(clue: &Span) -> Error {
    let fault = Diagnostic::internal("the solver's answer does not obey this, so no verdict is given");
    Error::Internal(fault.at(clue))
}

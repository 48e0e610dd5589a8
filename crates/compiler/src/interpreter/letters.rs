//! The letters of expression trees, as a bound list whose ranges follow from the equations on it.

use std::rc::Rc;
use std::sync::Arc;

use clausoku_language::formula::{Equation, Expr, LetterBounds};
use clausoku_language::puzzle::{Expression, Value};
use clausoku_language::source::{Diagnostic, Span};
use itertools::Itertools;

use super::outcome::{Grounded, form};
use super::state::{Interpreter, LONGEST_LIST, Letters};
use crate::circuit::Truth;
use crate::symbolic::Symbolic;

impl<'a> Interpreter<'a> {
    pub(super) fn letters(&mut self, count: &'a Expr, equations: &'a Expr, span: &Span) -> Grounded<Letters> {
        let count = form(&self.value(count)?)?.as_constant().and_then(|count| count.whole());
        let count = count.filter(|count| (0..=LONGEST_LIST).contains(count)).ok_or_else(|| {
            Diagnostic::new(format!("the number of letters must be fixed, and from 0 to {LONGEST_LIST}"))
        })?;
        let mut required = Vec::new();
        for (present, pair) in self.value(equations)?.items() {
            if let (Truth::TRUE, Some(Symbolic::Known(Value::Expression(tree))), Some(total)) =
                (present, pair.item(0), pair.item(1))
            {
                let total = form(&total)?;
                self.spend(16 * tree.to_string().len())?;
                required.push((tree, self.integer_bounds(&total, &total)?));
            }
        }
        let equations =
            required.iter().map(|(tree, totals)| Equation { tree, totals: *totals }).collect_vec();
        let bounds = LetterBounds::new(count as usize, &equations, self.stated_bound("letters are", span));
        if let Some(place) = bounds.letters.iter().position(Option::is_none) {
            let names = Expression::letters(equations.iter().map(|equation| equation.tree));
            let name = names.get(place).filter(|_| names.len() == bounds.letters.len());
            let letter = name.map_or("every letter".into(), |name| format!("the letter `{name}`"));
            let fault = Diagnostic::new(format!("no bound on {letter} follows from the totals"));
            return Err(fault.with_hint("say how far from zero letters lie with --integer-bound").into());
        }
        let powers =
            required.into_iter().zip(bounds.powers).filter_map(|((tree, _), size)| Some((tree, size?)));
        Ok(Letters { ranges: bounds.letters.into_iter().flatten().collect(), powers: powers.collect() })
    }

    /// The size past which a power in `tree` makes the `∃` that binds these very `letters` false.
    pub(super) fn largest_power(&self, tree: &Expression, letters: &Symbolic) -> Option<i64> {
        let is_bound_at = |place: usize| match (self.heap.held(self.stack[place]), letters) {
            (Some(Symbolic::Collection(a)), Symbolic::Collection(b)) => Rc::ptr_eq(a, b),
            (Some(Symbolic::Known(Value::List(a))), Symbolic::Known(Value::List(b))) => Arc::ptr_eq(a, b),
            _ => false,
        };
        let (_, bound) = self.solving.iter().find(|(place, _)| is_bound_at(*place))?;
        bound.powers.iter().find(|(required, _)| **required == *tree).map(|(_, size)| *size)
    }
}

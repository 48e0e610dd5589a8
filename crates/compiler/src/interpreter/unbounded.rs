//! Numbers that have no domain yet: a `?`, or a cell's value while the range of values is checked.
//!
//! Such a number is carried through linear arithmetic. Each comparison of it has a few *critical*
//! numbers, at which its outcome may change, and is grounded as it stands at any other. Whatever else
//! is said of the number becomes a free truth. So a circuit is true wherever its formula is true of
//! some number that is not critical.

use std::collections::BTreeSet;

use clausoku_language::formula::{Arithmetic, CollectionOp, Primitive};
use clausoku_language::puzzle::Number;
use clausoku_language::source::Diagnostic;
use itertools::{Itertools, iproduct};

use super::outcome::{Grounded, form};
use super::state::{Interpreter, Side};
use crate::circuit::{Form, Operation, Truth};
use crate::symbolic::{Item, Symbolic, Unbounded};

/// The most critical numbers of one comparison.
const MOST_CRITICAL: usize = 20_000;

impl Interpreter<'_> {
    pub(super) fn free_truth(&mut self) -> Truth {
        self.probe.iter_mut().for_each(|probe| probe.is_exact = false);
        let flag = self.circuit.free_flag();
        self.circuit.is_set(flag)
    }

    /// The result of `primitive`, if it is linear in an unbounded operand.
    #[cold]
    pub(super) fn on_unbounded(
        &mut self,
        primitive: Primitive,
        operands: &[Symbolic],
    ) -> Grounded<Option<Symbolic>> {
        let (one, minus_one) = (Form::from(1), Form::from(-1));
        Ok(Some(match (primitive, operands) {
            (Primitive::Blank, _) => Unbounded::itself(0),
            (Primitive::Collection(CollectionOp::Sum), [all])
                if all.items().any(|(_, item)| item.is_unbounded()) =>
            {
                let addend = |(present, item): Item| (self.circuit.indicator(present), item);
                let addends = all.items().map(addend).collect_vec();
                self.combined(&addends)?.into()
            }
            _ if !operands.iter().any(Symbolic::is_unbounded) => return Ok(None),
            (Primitive::Less | Primitive::AtMost, [a, b]) => self.compare_unbounded(primitive, a, b)?.into(),
            (Primitive::Arithmetic(operation), [a, b]) => match (operation, a.form(), b.form()) {
                (Arithmetic::Add, ..) => self.combined(&[(one.clone(), a.clone()), (one, b.clone())])?,
                (Arithmetic::Subtract, ..) => self.combined(&[(one, a.clone()), (minus_one, b.clone())])?,
                (Arithmetic::Multiply, Some(factor), _) => self.combined(&[(factor, b.clone())])?,
                (Arithmetic::Multiply, _, Some(factor)) => self.combined(&[(factor, a.clone())])?,
                (Arithmetic::Divide, _, Some(divisor)) => {
                    let (inverse, defined) =
                        self.circuit.apply(Operation::Arithmetic(operation), &[&one, &divisor])?;
                    self.require(defined, "this always divides by zero")?;
                    self.combined(&[(inverse, a.clone())])?
                }
                _ => return Ok(None),
            }
            .into(),
            (Primitive::Arithmetic(Arithmetic::Absolute), [a]) => {
                let is_negative = self.compare_unbounded(Primitive::Less, a, &Form::from(0).into())?;
                let sign = self.circuit.choice(vec![(is_negative, minus_one), (!is_negative, one)])?;
                self.combined(&[(sign, a.clone())])?.into()
            }
            _ => return Ok(None),
        }))
    }

    /// The number whose guard holds.
    pub(super) fn merge_unbounded(&mut self, cases: Vec<Item>) -> Grounded {
        let cases =
            cases.into_iter().map(|(guard, number)| (self.circuit.indicator(guard), number)).collect_vec();
        self.combined(&cases).map(Symbolic::from)
    }

    /// The sum of some numbers, each times a factor. They must all have the same unbounded one in them, or none.
    fn combined(&mut self, terms: &[(Form, Symbolic)]) -> Grounded<Unbounded> {
        let (mut which, mut scales, mut offsets) = (BTreeSet::new(), Vec::new(), Vec::new());
        for (factor, number) in terms {
            let mut times = |form: &Form| {
                self.circuit.apply(Operation::Arithmetic(Arithmetic::Multiply), &[factor, form])
            };
            if let Symbolic::Unbounded(number) = number {
                which.insert(number.which);
                scales.push(times(&number.scale)?.0);
                offsets.push(times(&number.offset)?.0);
            } else {
                offsets.push(times(&form(number)?)?.0);
            }
        }
        let which = which.into_iter().exactly_one().map_err(|_| untraceable())?;
        Ok(Unbounded { which, scale: Form::sum(&scales)?, offset: Form::sum(&offsets)? })
    }

    /// `test` is `Equal`, `Less` or `AtMost`.
    pub(super) fn compare_unbounded(
        &mut self,
        test: Primitive,
        a: &Symbolic,
        b: &Symbolic,
    ) -> Grounded<Truth> {
        let Unbounded { which, scale, offset } =
            self.combined(&[(1.into(), a.clone()), ((-1).into(), b.clone())])?;
        let mut range = |form| self.circuit.range(form, MOST_CRITICAL)?.ok_or_else(untraceable);
        let (scales, offsets) = (range(&scale)?, range(&offset)?);
        self.spend(scales.len() * offsets.len())?;
        let probe = self.probe.as_mut().ok_or_else(untraceable)?;
        for (scale, offset) in iproduct!(scales, offsets).filter(|(scale, _)| *scale != Number::ZERO) {
            probe.critical.insert(offset.negated().checked_div(scale).ok_or_else(Diagnostic::overflow)?);
        }
        let (side, strays, zero) = (probe.side, probe.strays[which], Form::from(0));
        let if_level = match test {
            Primitive::Equal => self.circuit.equal(&offset, &zero)?,
            Primitive::Less => self.circuit.less(&offset, &zero)?,
            _ => self.circuit.at_most(&offset, &zero)?,
        };
        let if_sloping = match side {
            _ if test == Primitive::Equal => Truth::FALSE,
            Side::Anywhere => self.free_truth(),
            Side::BelowAll => self.circuit.less(&zero, &scale)?,
            Side::AboveAll => self.circuit.less(&scale, &zero)?,
        };
        let is_level = self.circuit.equal(&scale, &zero)?;
        let if_stray = self.circuit.if_else(is_level, if_level, if_sloping);
        let otherwise = if strays == Truth::TRUE { Truth::FALSE } else { self.free_truth() };
        Ok(self.circuit.if_else(strays, if_stray, otherwise))
    }
}

fn untraceable() -> Diagnostic {
    Diagnostic::new("a number with no bound cannot be followed through this")
}

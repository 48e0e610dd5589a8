//! The operations on numbers, and choices between numbers.
//!
//! Narrow operands are tabulated. A wide one is spread over bits, which keeps products and
//! quotients linear in small quantities.

use clausoku_language::formula::Arithmetic;
use clausoku_language::puzzle::Number;
use clausoku_language::source::Diagnostic;
use itertools::Itertools;

use super::comparison::SMALL_TRIPLE;
use super::form::{Built, Form, exact};
use super::nodes::{NARROW, Support, Truth};
use super::operation::Operation;
use super::store::Circuit;

/// The most tuples in the table of one operation.
const LARGEST_TABLE: usize = 200_000;

/// The most values of a second operand that are tried one by one when the first is wide.
const MOST_CASES: usize = 512;

const MULTIPLY: Operation = Operation::Arithmetic(Arithmetic::Multiply);

impl Circuit {
    /// The result of an operation on one or two operands, and where it is defined.
    pub fn apply(&mut self, operation: Operation, operands: &[&Form]) -> Built<(Form, Truth)> {
        let (a, b) = (operands[0], operands[operands.len() - 1]);
        let linear = match (operation, a.as_constant(), b.as_constant()) {
            (_, Some(a), Some(b)) => {
                let result = operation.on(a, b)?;
                return Ok((result.unwrap_or(Number::ZERO).into(), result.is_some().into()));
            }
            (Operation::Arithmetic(Arithmetic::Add), ..) => a.plus(b),
            (Operation::Arithmetic(Arithmetic::Subtract), ..) => a.minus(b),
            (MULTIPLY, Some(factor), _) => b.times(factor),
            (MULTIPLY, _, Some(factor)) => a.times(factor),
            (Operation::Arithmetic(Arithmetic::Divide), _, Some(divisor)) if divisor != Number::ZERO => {
                a.times(exact(Number::ONE.checked_div(divisor))?)
            }
            (Operation::Arithmetic(Arithmetic::Floor), ..) if self.is_always_whole(a) => Ok(a.clone()),
            _ => return self.non_linear(operation, operands),
        };
        Ok((linear?, Truth::TRUE))
    }

    fn is_always_whole(&self, form: &Form) -> bool {
        self.denominator(form).is_ok_and(|denominator| denominator == Number::ONE)
    }

    pub fn is_whole(&mut self, form: &Form) -> Built<Truth> {
        let floor = self.apply(Operation::Arithmetic(Arithmetic::Floor), &[form])?.0;
        self.equal(form, &floor)
    }

    fn non_linear(&mut self, operation: Operation, operands: &[&Form]) -> Built<(Form, Truth)> {
        if let Some(base) = self.base_support(operands).filter(|base| self.is_small_pair(base)) {
            return self.tabulate(operation, operands, &base);
        }
        let narrowed: Option<Vec<Form>> = operands
            .iter()
            .map(|form| self.narrowed(form).transpose())
            .collect::<Option<Built<_>>>()
            .transpose()?;
        let narrowed = narrowed.iter().flatten().collect_vec();
        let is_whole_table = |support: &Support| {
            self.tuples(support) <= if operation == MULTIPLY { LARGEST_TABLE / 8 } else { LARGEST_TABLE }
        };
        match self.direct_support(&narrowed).filter(|support| !narrowed.is_empty() && is_whole_table(support))
        {
            Some(support) => self.tabulate(operation, &narrowed, &support),
            None => self.wide(operation, operands[0], operands[operands.len() - 1]),
        }
    }

    fn wide(&mut self, operation: Operation, a: &Form, b: &Form) -> Built<(Form, Truth)> {
        let total = match (operation, b.as_constant()) {
            (MULTIPLY, _) => self.wide_product(a, b)?,
            (Operation::Arithmetic(Arithmetic::Floor), _) => self.spread(a)?,
            (Operation::Arithmetic(Arithmetic::Absolute), _) => {
                let negative = self.less(a, &0.into())?;
                self.choice(vec![(negative, a.times((-1).into())?), (!negative, a.clone())])?
            }
            (Operation::Arithmetic(Arithmetic::Prime), _) => return Err(too_wide()),
            (_, Some(b)) => return self.wide_by_constant(operation, a, b),
            (_, None) => {
                let (mut results, mut defined) = (Vec::new(), Vec::new());
                for value in self.range(b, MOST_CASES)?.ok_or_else(too_wide)? {
                    let (case, (result, is_defined)) =
                        (self.equal(b, &value.into())?, self.apply(operation, &[a, &value.into()])?);
                    results.push((case, result));
                    defined.push(self.implies(case, is_defined));
                }
                return Ok((self.choice(results)?, self.all(defined)));
            }
        };
        Ok((total, Truth::TRUE))
    }

    fn wide_by_constant(&mut self, operation: Operation, a: &Form, b: Number) -> Built<(Form, Truth)> {
        Ok(match (operation, b.whole()) {
            (Operation::Arithmetic(Arithmetic::Modulo), Some(1..)) => {
                (self.wide_remainder(a, b)?, self.is_whole(a)?)
            }
            (Operation::WholeQuotient, Some(divisor)) if divisor != 0 => {
                let quotient = a.times(exact(Number::ONE.checked_div(b))?)?;
                (
                    self.apply(Operation::Arithmetic(Arithmetic::Floor), &[&quotient])?.0,
                    self.is_whole(&quotient)?,
                )
            }
            (Operation::Arithmetic(Arithmetic::Power) | Operation::WholePower(_), Some(exponent @ 0..64)) => {
                let power = (0..exponent)
                    .try_fold(Form::from(1), |power, _| Built::Ok(self.apply(MULTIPLY, &[&power, a])?.0))?;
                (power, Truth::TRUE)
            }
            (Operation::Arithmetic(Arithmetic::Power), Some(..0)) => return Err(too_wide()),
            (Operation::Arithmetic(Arithmetic::Power) | Operation::WholePower(_), Some(1..)) => {
                return Err(Diagnostic::overflow());
            }
            _ => (0.into(), Truth::FALSE),
        })
    }

    fn wide_remainder(&mut self, a: &Form, modulus: Number) -> Built<Form> {
        let mut reduced = self.apply(Operation::Arithmetic(Arithmetic::Floor), &[a])?.0;
        for (quantity, coefficient) in &mut reduced.terms {
            if let (Some(1), Some(whole)) = (self.scale(*quantity), coefficient.whole()) {
                *coefficient = whole.rem_euclid(modulus.numerator()).into();
            }
        }
        reduced.terms.retain(|(_, coefficient)| *coefficient != Number::ZERO);
        if let Some(narrow) = self.narrowed(&reduced)? {
            let support = narrow.terms.iter().map(|(quantity, _)| *quantity).collect();
            return Ok(self
                .tabulate(Operation::Arithmetic(Arithmetic::Modulo), &[&narrow, &modulus.into()], &support)?
                .0);
        }
        let quotient = self.spread(&reduced.times(exact(Number::ONE.checked_div(modulus))?)?)?;
        reduced.minus(&quotient.times(modulus)?)
    }

    /// The floor of a form, as a constant plus bits.
    fn spread(&mut self, form: &Form) -> Built<Form> {
        if let Some(known) = self.spreads.get(form) {
            return Ok(known.clone());
        }
        let (least, most) = self.bounds(form)?;
        let width = most.floor().checked_sub(least.floor()).ok_or_else(Diagnostic::overflow)?;
        let bits = (0..i64::BITS - width.leading_zeros()).map(|bit| (self.free_flag(), (1 << bit).into()));
        let spread = Form { terms: bits.collect(), constant: least.floor().into() };
        let tie = match self.is_always_whole(form) {
            true => self.equal(&spread, form)?,
            false => {
                let sides = [self.at_most(&spread, form)?, self.less(form, &spread.plus(&1.into())?)?];
                self.all(sides)
            }
        };
        spread.terms.iter().for_each(|&(bit, _)| self.tie(bit, tie));
        self.spreads.insert(form.clone(), spread.clone());
        Ok(spread)
    }

    fn wide_product(&mut self, a: &Form, b: &Form) -> Built<Form> {
        let size =
            |form: &Form| form.terms.iter().map(|(quantity, _)| self.values(*quantity).len()).sum::<usize>();
        let (wider, other) = if size(a) >= size(b) { (a, b) } else { (b, a) };
        let denominator = self.denominator(wider)?;
        let bits = self.spread(&wider.times(denominator)?)?;
        let mut addends = vec![other.times(bits.constant)?];
        for &(bit, weight) in &bits.terms {
            let is_set = self.is_set(bit);
            addends.push(self.gated(is_set, other)?.times(weight)?);
        }
        Form::sum(&addends)?.times(exact(Number::ONE.checked_div(denominator))?)
    }

    /// The form where `test` holds and zero elsewhere, worked term by term.
    fn gated(&mut self, test: Truth, form: &Form) -> Built<Form> {
        let flag = self.indicator(test);
        let mut addends = vec![flag.times(form.constant)?];
        for &(quantity, coefficient) in &form.terms {
            let support =
                flag.terms.iter().map(|(quantity, _)| *quantity).chain([quantity]).sorted().dedup().collect();
            addends
                .push(self.tabulate(MULTIPLY, &[&flag, &quantity.into()], &support)?.0.times(coefficient)?);
        }
        Form::sum(&addends)
    }

    /// The form whose guard holds. No two guards may ever hold together; if none does, any number will do.
    pub fn choice(&mut self, mut cases: Vec<(Truth, Form)>) -> Built<Form> {
        cases.sort_by(|a, b| a.1.cmp(&b.1));
        let same_forms = cases.chunk_by(|a, b| a.1 == b.1);
        let mut cases = same_forms
            .map(|group| (self.any(group.iter().map(|(guard, _)| *guard)), group[0].1.clone()))
            .collect_vec();
        cases.retain(|(guard, _)| *guard != Truth::FALSE);
        let Some(((_, fallback), others)) = cases.split_last() else { return Ok(0.into()) };
        match (others, fallback.as_constant()) {
            ([], _) => return Ok(fallback.clone()),
            ([(test, then)], Some(otherwise)) if then.terms.is_empty() => {
                return self.either(*test, then.constant, otherwise);
            }
            _ => {}
        }
        let flags = others.iter().map(|(guard, _)| self.indicator(*guard)).collect_vec();
        let forms = flags.iter().chain(cases.iter().map(|(_, form)| form)).collect_vec();
        let direct = || self.direct_support(&forms).filter(|direct| self.tuples(direct) <= SMALL_TRIPLE);
        let Some(support) = self.base_support(&forms).filter(|base| self.is_small_pair(base)).or_else(direct)
        else {
            return self.untabulated_choice(cases);
        };
        let mut column = self.number_column(fallback, &support)?;
        for (flag, (_, form)) in flags.iter().zip(others) {
            let chosen =
                self.number_column(flag, &support)?.into_iter().zip(self.number_column(form, &support)?);
            column
                .iter_mut()
                .zip(chosen)
                .filter(|(_, (flag, _))| *flag == Number::ONE)
                .for_each(|(entry, (_, number))| *entry = number);
        }
        self.form_of_column(column, &support)
    }

    fn untabulated_choice(&mut self, cases: Vec<(Truth, Form)>) -> Built<Form> {
        if let Some(&known) = self.choices.get(&cases) {
            return Ok(known.into());
        }
        let ranges: Option<Vec<_>> = cases
            .iter()
            .map(|(_, form)| self.range(form, NARROW).transpose())
            .collect::<Option<Built<_>>>()
            .transpose()?;
        let values = ranges.map(|ranges| ranges.into_iter().kmerge().dedup().collect_vec());
        let Some(values) = values.filter(|values| values.len() <= NARROW) else {
            return Form::sum(
                &cases.iter().map(|(test, form)| self.gated(*test, form)).collect::<Built<Vec<_>>>()?,
            );
        };
        let chosen = self.free(&values);
        // Different constants identify their cases, and the last one is taken when no other is.
        let are_constants = cases.iter().all(|(_, form)| form.terms.is_empty());
        let mut ties = Vec::new();
        for (test, form) in &cases[..cases.len() - usize::from(are_constants)] {
            let agrees = self.equal(&chosen.into(), form)?;
            ties.push(if are_constants { self.iff(*test, agrees) } else { self.implies(*test, agrees) });
        }
        let tie = self.all(ties);
        self.tie(chosen, tie);
        if !are_constants {
            self.note_choice(chosen, &cases);
        }
        self.choices.insert(cases, chosen);
        Ok(chosen.into())
    }
}

fn too_wide() -> Diagnostic {
    let fault = Diagnostic::new("the numbers here have too many possible values for this operation");
    fault.with_hint("work on smaller parts, or split it into cases with `∃`")
}

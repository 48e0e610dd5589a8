//! Anything over a few small quantities becomes a table, computed once for each shape.
//!
//! A table lists its tuples with the last quantity running fastest. It never mentions a quantity
//! that it does not depend on, and a table of numbers that is linear becomes a linear form again.

use std::sync::Arc;

use clausoku_language::puzzle::Number;
use clausoku_language::source::Diagnostic;
use itertools::Itertools;
use smallvec::SmallVec;

use super::form::{Built, Form, exact};
use super::nodes::{Definition, Gate, NARROW, Quantity, QuantityInfo, Support, Tabulation, Truth};
use super::operation::Operation;
use super::shapes::{NumberShape, Places, Shape, TruthShape};
use super::store::Circuit;

impl Circuit {
    pub(super) fn tuples(&self, support: &[Quantity]) -> usize {
        support.iter().fold(1, |count, &quantity| count.saturating_mul(self.values(quantity).len()))
    }

    /// The union of some supports, if there is one for each and it is small enough to be one.
    pub(super) fn united<'a>(
        &self,
        parts: impl IntoIterator<Item = Option<&'a [Quantity]>>,
    ) -> Option<Support> {
        let mut support = Support::new();
        for part in parts {
            for quantity in part? {
                if !support.contains(quantity) {
                    (support.len() < 3).then(|| support.push(*quantity))?;
                }
            }
        }
        support.sort_unstable();
        Some(support)
    }

    /// The quantities in the terms of `forms`.
    pub(super) fn direct_support(&self, forms: &[&Form]) -> Option<Support> {
        self.united(
            forms
                .iter()
                .flat_map(|form| &form.terms)
                .map(|(quantity, _)| Some(std::slice::from_ref(quantity))),
        )
    }

    /// The same, but looking through each quantity that is a table over others.
    pub(super) fn base_support(&self, forms: &[&Form]) -> Option<Support> {
        self.united(forms.iter().flat_map(|form| &form.terms).map(|(quantity, _)| {
            Some(
                self.info(*quantity)
                    .view
                    .as_ref()
                    .map_or(std::slice::from_ref(quantity), |view| &view.inputs),
            )
        }))
    }

    pub fn is_small_pair(&self, support: &Support) -> bool {
        support.len() <= 1 || (support.len() == 2 && self.tuples(support) <= NARROW)
    }

    /// For each tuple of `support`, the tuple of its subset `part` that it contains.
    fn projection(&self, support: &[Quantity], part: &[Quantity]) -> Vec<usize> {
        support.iter().fold(vec![0], |tuples, quantity| {
            let stride = part
                .iter()
                .position(|member| member == quantity)
                .map_or(0, |place| self.tuples(&part[place + 1..]));
            let count = self.values(*quantity).len();
            let mut longer = Vec::with_capacity(tuples.len() * count);
            for tuple in tuples {
                longer.extend((0..count).map(|value| tuple + value * stride));
            }
            longer
        })
    }

    fn truth_column(&self, truth: Truth, support: &[Quantity]) -> Vec<bool> {
        let mut column = match self.gate_of(truth) {
            Gate::Table(inputs, table) if inputs[..] == *support => self.tables[*table].to_vec(),
            Gate::Table(inputs, table) => {
                self.projection(support, inputs).into_iter().map(|tuple| self.tables[*table][tuple]).collect()
            }
            Gate::And(parts) => self.conjoined_column(parts, support),
            Gate::True => vec![true; self.tuples(support)],
            _ => unreachable!("only tables and their conjunctions have a support"),
        };
        column.iter_mut().for_each(|entry| *entry ^= truth.is_negated());
        column
    }

    pub(super) fn conjoined_column(&self, parts: &[Truth], support: &[Quantity]) -> Vec<bool> {
        let mut column = vec![true; self.tuples(support)];
        for &part in parts {
            column
                .iter_mut()
                .zip(self.truth_column(part, support))
                .for_each(|(entry, holds)| *entry &= holds);
        }
        column
    }

    pub(super) fn number_column(&mut self, form: &Form, support: &[Quantity]) -> Built<Vec<Number>> {
        self.work += (self.tuples(support) * form.terms.len()) as u64;
        let addends = |&(quantity, coefficient): &(Quantity, Number)| {
            let mut addends = Vec::with_capacity(self.values(quantity).len());
            for value in self.values(quantity).iter() {
                addends.push(exact(value.checked_mul(coefficient))?);
            }
            Built::Ok(addends)
        };
        let mut column = vec![form.constant];
        for &quantity in support {
            let count = self.values(quantity).len();
            let term = form.terms.iter().find(|term| term.0 == quantity);
            let addends = term.map_or_else(|| Ok(vec![Number::ZERO; count]), addends)?;
            let (mut longer, mut fits) = (Vec::with_capacity(column.len() * count), true);
            for sum in column {
                longer.extend(addends.iter().map(|&addend| {
                    sum.checked_add(addend).unwrap_or_else(|| {
                        fits = false;
                        sum
                    })
                }));
            }
            column = fits.then_some(longer).ok_or_else(Diagnostic::overflow)?;
        }
        for term in form.terms.iter().filter(|term| !support.contains(&term.0)) {
            let (view, addends) =
                (self.info(term.0).view.as_ref().ok_or_else(Diagnostic::ill_typed)?, addends(term)?);
            let results = self.results(view);
            for (entry, tuple) in column.iter_mut().zip(self.projection(support, &view.inputs)) {
                *entry = exact(entry.checked_add(addends[results[tuple] as usize]))?;
            }
        }
        Ok(column)
    }

    /// The result of an operation on forms that depend on `support` alone, and where it is defined.
    pub(super) fn tabulate(
        &mut self,
        operation: Operation,
        operands: &[&Form],
        support: &Support,
    ) -> Built<(Form, Truth)> {
        let shape = self.shape(operation, operands, support)?;
        Ok((self.form_of(&shape.value, support)?, self.truth_of(&shape.defined, support)))
    }

    pub(super) fn shape(
        &mut self,
        operation: Operation,
        operands: &[&Form],
        support: &Support,
    ) -> Built<Arc<Shape>> {
        let key = (operation, self.describe(operands, support));
        self.work += 4;
        if let Some(shape) = self.shapes.get(&key) {
            return Ok(Arc::clone(shape));
        }
        let columns: Vec<_> = operands.iter().map(|form| self.number_column(form, support)).try_collect()?;
        let shape = Arc::new(match operation.signs() {
            Some(signs) => {
                let column =
                    columns[0].iter().map(|entry| signs.contains(&entry.numerator().signum())).collect();
                Shape {
                    value: NumberShape::Linear(vec![], Number::ZERO),
                    defined: self.truth_shape(column, support),
                }
            }
            None => self.worked_out(operation, &columns, support)?,
        });
        self.shapes.insert(key, Arc::clone(&shape));
        Ok(shape)
    }

    fn worked_out(
        &mut self,
        operation: Operation,
        columns: &[Vec<Number>],
        support: &Support,
    ) -> Built<Shape> {
        let mut results = Vec::with_capacity(columns[0].len());
        for (a, b) in columns[0].iter().zip(&columns[columns.len() - 1]) {
            results.push(operation.on(*a, *b)?);
        }
        let filler = results.iter().flatten().next().copied().unwrap_or(Number::ZERO);
        let defined = self.truth_shape(results.iter().map(Option::is_some).collect(), support);
        let value = match results.iter().flatten().all_equal() {
            true => NumberShape::Linear(vec![], filler),
            false => {
                self.number_shape(results.iter().map(|result| result.unwrap_or(filler)).collect(), support)
            }
        };
        Ok(Shape { value, defined })
    }

    fn describe(&self, operands: &[&Form], support: &Support) -> SmallVec<[i64; 24]> {
        let place = |quantity: &Quantity| {
            support.iter().position(|member| member == quantity).map(|place| place as i64)
        };
        let mut key: SmallVec<_> = smallvec::smallvec![support.len() as i64];
        key.extend(support.iter().map(|&quantity| self.info(quantity).domain as i64));
        for form in operands {
            key.extend_from_slice(&[
                form.terms.len() as i64,
                form.constant.numerator(),
                form.constant.denominator(),
            ]);
            for (quantity, coefficient) in &form.terms {
                key.extend_from_slice(&[
                    coefficient.numerator(),
                    coefficient.denominator(),
                    place(quantity).unwrap_or(-1),
                ]);
                if let (None, Some(view)) = (place(quantity), &self.info(*quantity).view) {
                    key.extend(
                        [self.info(*quantity).domain, view.results, view.inputs.len()]
                            .map(|part| part as i64),
                    );
                    key.extend(view.inputs.iter().filter_map(place));
                }
            }
        }
        key
    }

    /// The places of the quantities that `column` depends on, and the column over those alone.
    fn reduced<T: Copy + PartialEq>(&self, mut column: Vec<T>, support: &Support) -> (Places, Vec<T>) {
        let mut kept = Places::new();
        let mut stride = 1;
        for (place, &quantity) in support.iter().enumerate().rev() {
            let block = stride * self.values(quantity).len();
            if column.chunks(block).all(|block| block.chunks(stride).all(|part| *part == block[..stride])) {
                column = column.chunks(block).flat_map(|block| &block[..stride]).copied().collect();
            } else {
                kept.insert(0, place);
                stride = block;
            }
        }
        (kept, column)
    }

    pub(super) fn truth_shape(&mut self, column: Vec<bool>, support: &Support) -> TruthShape {
        let (places, mut column) = self.reduced(column, support);
        let on_first_tuple = column[0];
        column.iter_mut().for_each(|entry| *entry ^= on_first_tuple);
        let known = self.tables.get_index_of(&column[..]);
        let table = (!places.is_empty())
            .then(|| (places, known.unwrap_or_else(|| self.tables.insert_full(column.into()).0)));
        TruthShape { table, on_first_tuple }
    }

    pub fn truth_of(&mut self, shape: &TruthShape, support: &Support) -> Truth {
        let varying = |(places, table): &(Places, usize)| {
            self.table_gate(places.iter().map(|&place| support[place]).collect(), *table)
        };
        shape.table.as_ref().map_or(Truth::FALSE, varying).negated_if(shape.on_first_tuple)
    }

    /// The shape of a truth, if it is a constant or a table over part of `support`.
    pub fn shape_of_truth(&self, truth: Truth, support: &Support) -> Option<TruthShape> {
        let place = |input: &Quantity| support.iter().position(|member| member == input);
        match self.gate_of(truth) {
            Gate::True => Some(TruthShape { table: None, on_first_tuple: truth == Truth::TRUE }),
            Gate::Table(inputs, table) => {
                let places = inputs.iter().map(place).collect::<Option<_>>()?;
                Some(TruthShape { table: Some((places, *table)), on_first_tuple: truth.is_negated() })
            }
            _ => None,
        }
    }

    /// The shape of a number, if it is one quantity that is a table over part of `support`.
    pub fn shape_of_number(&self, number: &Form, support: &Support) -> Option<NumberShape> {
        let place = |input: &Quantity| support.iter().position(|member| member == input);
        let QuantityInfo { domain, definition: Definition::Function, view: Some(view) } =
            self.info(number.as_quantity()?)
        else {
            return None;
        };
        let inputs = view.inputs.iter().map(place).collect::<Option<_>>()?;
        Some(NumberShape::Function { inputs, results: view.results, domain: *domain })
    }

    pub(super) fn form_of_column(&mut self, column: Vec<Number>, support: &Support) -> Built<Form> {
        let shape = self.number_shape(column, support);
        self.form_of(&shape, support)
    }

    fn number_shape(&mut self, column: Vec<Number>, support: &Support) -> NumberShape {
        if let Some(linear) = self.linear_shape(&column, support) {
            return linear;
        }
        let mut values = column.clone();
        values.dedup();
        values.sort_unstable();
        values.dedup();
        if let [low, high] = values[..] {
            return NumberShape::Either(
                self.truth_shape(column.iter().map(|&entry| entry == high).collect(), support),
                [high, low],
            );
        }
        let (inputs, column) = self.reduced(column, support);
        let results =
            column.iter().map(|entry| values.partition_point(|value| value < entry) as u32).collect();
        NumberShape::Function {
            inputs,
            results: self.results.insert_full(results).0,
            domain: self.domain(&values),
        }
    }

    fn linear_shape(&mut self, column: &[Number], support: &Support) -> Option<NumberShape> {
        let mut guess = Form::from(column[0]);
        for (place, &quantity) in support.iter().enumerate() {
            let slope = match self.values(quantity)[..] {
                [first, second, ..] => {
                    let rise = column[self.tuples(&support[place + 1..])].checked_sub(column[0])?;
                    rise.checked_div(second.checked_sub(first)?)?
                }
                _ => Number::ZERO,
            };
            guess.constant = guess.constant.checked_sub(slope.checked_mul(self.values(quantity)[0])?)?;
            guess.terms.push((quantity, slope));
        }
        let fits = self.number_column(&guess, support).is_ok_and(|guessed| guessed == column);
        fits.then(|| {
            NumberShape::Linear(
                guess.terms.iter().map(|(_, coefficient)| *coefficient).collect(),
                guess.constant,
            )
        })
    }

    pub fn form_of(&mut self, shape: &NumberShape, support: &Support) -> Built<Form> {
        match shape {
            NumberShape::Linear(coefficients, constant) => {
                let terms = support.iter().copied().zip(coefficients.iter().copied());
                Ok(Form {
                    terms: terms.filter(|(_, coefficient)| *coefficient != Number::ZERO).collect(),
                    constant: *constant,
                })
            }
            NumberShape::Either(test, [then, otherwise]) => {
                let test = self.truth_of(test, support);
                self.either(test, *then, *otherwise)
            }
            NumberShape::Function { inputs, results, domain } => {
                let view = Tabulation {
                    inputs: inputs.iter().map(|&place| support[place]).collect(),
                    results: *results,
                };
                let key = (view, *domain);
                if let Some(&known) = self.functions.get(&key) {
                    return Ok(known.into());
                }
                let function = self.quantity(*domain, Definition::Function, Some(key.0.clone()));
                self.functions.insert(key, function);
                Ok(function.into())
            }
        }
    }

    pub(super) fn either(&mut self, test: Truth, then: Number, otherwise: Number) -> Built<Form> {
        self.indicator(test).times(exact(then.checked_sub(otherwise))?)?.plus(&otherwise.into())
    }

    /// The place among the results of the column of a truth that is not negated, over its own support.
    fn zeros_and_ones(&mut self, truth: Truth, support: &Support) -> usize {
        let table = if let Gate::Table(_, table) = self.gate_of(truth) { Some(*table) } else { None };
        table.and_then(|table| self.counted.get(&table).copied()).unwrap_or_else(|| {
            let column = self.truth_column(truth, support).into_iter().map(u32::from).collect();
            let (results, _) = self.results.insert_full(column);
            self.counted.extend(table.map(|table| (table, results)));
            results
        })
    }

    /// One where `truth` holds, and zero elsewhere.
    pub fn indicator(&mut self, truth: Truth) -> Form {
        let plain = truth.negated_if(truth.is_negated());
        let quantity = match (self.gate_of(plain), self.indicators.get(&plain)) {
            (Gate::True, _) => return i64::from(truth == Truth::TRUE).into(),
            (Gate::Table(support, _), _) if support.len() == 1 && self.is_flag(support[0]) => support[0],
            (_, Some(&known)) => known,
            (_, None) => {
                let view = self.supports[plain.gate_index()]
                    .map(|inputs| Tabulation { inputs, results: self.zeros_and_ones(plain, &inputs) });
                let quantity = self.quantity(Self::FLAG_DOMAIN, Definition::Indicator(plain), view);
                self.indicators.insert(plain, quantity);
                quantity
            }
        };
        let (coefficient, constant) = if truth.is_negated() { (-1, 1) } else { (1, 0) };
        Form { terms: smallvec::smallvec![(quantity, coefficient.into())], constant: constant.into() }
    }
}

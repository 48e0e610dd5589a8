//! The quantities that make up an answer: digits, shades, declared unknowns and values.

use std::collections::BTreeSet;

use clausoku_language::puzzle::{Cell, Number, Value};
use clausoku_language::rules::{Theory, Unknown, Values};
use clausoku_language::source::Failure;
use itertools::Itertools;

use super::circuit::{NARROW, Quantity, Truth};
use super::interpreter::{Handle, Interpreter};

pub(super) struct Channels {
    pub digits: Vec<(Cell, Quantity)>,
    pub values: Vec<(Cell, Quantity)>,
    pub shades: Vec<(Cell, Quantity)>,
    /// That each of the setter's own unknowns lies in its space.
    pub in_range: Truth,
}

impl Channels {
    pub fn declare<'a>(theory: &'a Theory, interpreter: &mut Interpreter<'a>) -> Result<Self, Failure> {
        let board = &theory.board;
        let each_cell = |interpreter: &mut Interpreter, values: &[Number]| {
            let mut quantities = Vec::with_capacity(board.active.len());
            let mut by_place = vec![Handle::ABSENT; board.active.len()];
            for (cell, quantity) in board.cells().zip(interpreter.circuit.free_alike(values)) {
                quantities.push((cell, quantity));
                by_place[board.index(cell)] = quantity.into();
            }
            (quantities, by_place)
        };
        let symbols = board.symbols().iter().sorted().map(|&symbol| Number::from(symbol)).collect_vec();
        let (digits, mut values);
        (digits, interpreter.unknowns.digits) = each_cell(interpreter, &symbols);

        let shades = theory.shaded.iter().map(|&cell| (cell, interpreter.circuit.free_flag())).collect_vec();
        interpreter.unknowns.shades = vec![Truth::FALSE; board.active.len()];
        for &(cell, shade) in &shades {
            interpreter.unknowns.shades[board.index(cell)] = interpreter.circuit.is_set(shade);
        }

        let mut in_range = Vec::new();
        for Unknown { name, space, span, .. } in &theory.unknowns {
            let (guard, value) =
                interpreter.declare(space, name, span).map_err(|stop| Failure::from(stop).or_at(span))?;
            if value.known() == Some(Value::Absent) {
                return Err(Failure::Input(
                    span.diagnostic(format!("`{name}` has no values to choose from")),
                ));
            }
            in_range.push(guard);
            interpreter.unknowns.declared.push(value);
        }

        values = Vec::new();
        match &theory.values {
            None => interpreter.unknowns.values = interpreter.unknowns.digits.clone(),
            Some(defined) => {
                let span = &theory.rules[defined.definer].span;
                let range = range_of(defined, interpreter).map_err(|fault| fault.or_at(span))?;
                let unusable =
                    || span.diagnostic(format!("a cell must have from 1 to {NARROW} possible values"));
                let range = range.ok_or_else(|| Failure::Input(unusable()))?;
                (values, interpreter.unknowns.values) = each_cell(interpreter, &range);
            }
        }
        Ok(Self { digits, values, shades, in_range: interpreter.circuit.all(in_range) })
    }
}

/// Every value that a cell can have, ascending, unless there are none or too many.
fn range_of<'a>(
    values: &'a Values,
    interpreter: &mut Interpreter<'a>,
) -> Result<Option<Vec<Number>>, Failure> {
    let mut range = BTreeSet::from_iter(values.unclaimed.iter().copied());
    for (_, item) in interpreter.closed(&values.range)?.items() {
        let possible = item.form().map(|form| interpreter.circuit.range(&form, NARROW));
        let Some(possible) = possible.transpose().map_err(Failure::Input)?.flatten() else { return Ok(None) };
        range.extend(possible);
    }
    Ok((1..=NARROW).contains(&range.len()).then(|| range.into_iter().collect()))
}

//! Grounding: from checked formulas to a constraint model.
//!
//! The interpreter evaluates each rule as far as the board and the arguments allow, and leaves a
//! circuit; the emitter writes the circuit into the model. Givens are not part of it, so puzzles
//! that differ only in givens share a model. The origin of a constraint is the place of its rule.

mod circuit;
mod cliques;
mod emit;
mod grounding;
mod interpreter;
mod partitions;
mod planar;
mod readout;
mod required;
mod symbolic;

use clausoku_encodings::Deadline;
use itertools::Itertools;

use self::circuit::{Form, Gate, NARROW, Quantity, Truth};
use self::emit::Emitter;
pub(crate) use self::grounding::Grounding;
use self::interpreter::{Interpreter, Stop, WORK_LIMIT};
pub(crate) use self::readout::Readout;
use self::symbolic::Symbolic;
use crate::lang::Reads;
use crate::puzzle::{Cell, Number, Value};
use crate::rules::{Theory, Unknown};
use crate::source::{Diagnostic, Failure};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rules {
    Fixed,
    /// Fixed, with no consequences of them added.
    Bare,
    Switchable,
}

/// Constraints that belong to no one rule have the origin just past the last rule.
pub(crate) fn ground(theory: &Theory, rules: Rules, deadline: &Deadline) -> Result<Grounding, Failure> {
    let mut interpreter = Interpreter::new(theory, deadline);
    let board = Channels::declare(theory, &mut interpreter)?;
    let (mut roots, mut witnesses, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
    for (place, rule) in theory.rules.iter().enumerate() {
        roots.push(root(theory, place, &mut interpreter)?);
        for part in interpreter
            .circuit
            .conjuncts(roots[place])
            .filter(|part| rules != Rules::Switchable && !part.is_negated())
        {
            if let Gate::AllDifferent(_) = interpreter.circuit.gate_of(part) {
                interpreter.established.entry(part).or_insert(place);
            }
        }
        witnesses.push(std::mem::take(&mut interpreter.witnesses));
        warnings.extend(
            interpreter.warnings[warnings.len()..].iter().map(|warning| warning.clone().blaming(&rule.span)),
        );
    }
    let shades_alike = are_shades_alike(theory, &roots, &mut interpreter)?;
    interpreter.pass_on_board_terms();

    let mut emitter = Emitter::new(interpreter.circuit);
    let digits = board.digits.iter().map(|&(cell, digit)| (cell, emitter.var(digit))).collect();
    let values = board
        .values
        .iter()
        .map(|&(cell, value)| (cell, emitter.var(value), emitter.circuit.values(value).to_vec()));
    let values = values.collect();
    emitter.origin = roots.len();
    emitter.require(board.in_range, None);
    let unknowns =
        interpreter.unknowns.declared.iter().map(|value| Readout::new(value, &mut emitter)).collect();
    emitter.flush().map_err(Failure::Input)?;
    let selectors =
        roots.iter().filter(|_| rules == Rules::Switchable).map(|_| emitter.new_bool()).collect_vec();
    let mut readouts = Vec::new();
    for (place, (&root, witnesses)) in roots.iter().zip(witnesses).enumerate() {
        deadline.check().map_err(|_| Failure::Expired)?;
        emitter.origin = place;
        emitter.require(root, selectors.get(place).copied());
        readouts.extend(
            witnesses.into_iter().map(|(name, value)| (place, name, Readout::new(&value, &mut emitter))),
        );
        emitter.flush().map_err(|fault| Failure::Input(fault.at(&theory.rules[place].span)))?;
    }
    if rules == Rules::Fixed {
        emitter.origin = roots.len();
        let all = roots.iter().flat_map(|&root| emitter.circuit.conjuncts(root)).collect_vec();
        let implied = planar::implied(&all, &theory.board, &mut emitter.circuit).map_err(Failure::Input)?;
        emitter.require(implied, None);
        emitter.flush().map_err(Failure::Input)?;
    }
    emitter.post_partitions().map_err(Failure::Input)?;
    let shades =
        board.shades.iter().filter_map(|&(cell, shade)| Some((cell, emitter.existing_var(shade)?))).collect();
    Ok(Grounding {
        model: emitter.model,
        digits,
        values,
        shades,
        shades_alike,
        unknowns,
        witnesses: readouts,
        selectors,
        warnings,
    })
}

/// The quantities of each cell.
struct Channels {
    digits: Vec<(Cell, Quantity)>,
    values: Vec<(Cell, Quantity)>,
    shades: Vec<(Cell, Quantity)>,
    /// That each of the setter's own unknowns lies in its space.
    in_range: Truth,
}

impl Channels {
    fn declare(theory: &Theory, interpreter: &mut Interpreter) -> Result<Self, Failure> {
        let board = &theory.board;
        let each_cell = |interpreter: &mut Interpreter, values: &[Number]| {
            let quantities = board.cells().zip(interpreter.circuit.free_alike(values)).collect_vec();
            let mut by_place = vec![Symbolic::Known(Value::Absent); board.active.len()];
            for &(cell, quantity) in &quantities {
                by_place[board.index(cell)] = Form::from(quantity).into();
            }
            (quantities, by_place)
        };
        let symbols = board.symbols().iter().sorted().map(|&symbol| Number::from(symbol)).collect_vec();
        let (digits, mut values, mut shades);
        (digits, interpreter.unknowns.digits) = each_cell(interpreter, &symbols);
        (values, shades) = (Vec::new(), Vec::new());
        let formulas = theory.rules.iter().map(|rule| &rule.formula);
        if formulas
            .chain(theory.values.iter().map(|own| &own.range))
            .any(|own| own.reads().any(Reads::SHADING))
        {
            shades = board.cells().map(|cell| (cell, interpreter.circuit.free_flag())).collect();
            interpreter.unknowns.shades = vec![Truth::FALSE; board.active.len()];
            for &(cell, shade) in &shades {
                interpreter.unknowns.shades[board.index(cell)] = interpreter.circuit.is_set(shade);
            }
        }
        let mut in_range = Vec::new();
        for Unknown { name, space, span, .. } in &theory.unknowns {
            let (guard, value) =
                interpreter.declare(space, name, span).map_err(|stop| Failure::from(stop).blaming(span))?;
            if value.known() == Some(Value::Absent) {
                return Err(Failure::Input(
                    span.diagnostic(format!("`{name}` has no values to choose from")),
                ));
            }
            in_range.push(guard);
            interpreter.unknowns.declared.push(value);
        }
        match &theory.values {
            None => interpreter.unknowns.values = interpreter.unknowns.digits.clone(),
            Some(defined) => {
                let range = interpreter.closed(&defined.range)?;
                let range: Option<Vec<Number>> =
                    range.items().map(|item| item.1.form()?.as_constant()).collect();
                let span = &theory.rules[defined.definer].span;
                let unusable = || {
                    Failure::Input(
                        span.diagnostic(format!("a cell must have from 1 to {NARROW} possible values")),
                    )
                };
                let range = range.filter(|range| (1..=NARROW).contains(&range.len())).ok_or_else(unusable)?;
                (values, interpreter.unknowns.values) = each_cell(interpreter, &range);
            }
        }
        Ok(Self { digits, values, shades, in_range: interpreter.circuit.all(in_range) })
    }
}

fn root(theory: &Theory, place: usize, interpreter: &mut Interpreter) -> Result<Truth, Failure> {
    let rule = &theory.rules[place];
    interpreter.rule = place;
    match interpreter.closed(&rule.formula) {
        Ok(Symbolic::Truth(truth)) => Ok(truth),
        Err(Stop::Fault(fault)) if interpreter.circuit.work > WORK_LIMIT => {
            Err(Failure::Input(fault.at(&rule.span)))
        }
        Err(stop) => Err(stop.into()),
        _ => Err(Failure::Input(Diagnostic::ill_typed().at(&rule.span))),
    }
}

/// Grounds the rules again with the shades swapped. Equal circuits are the same node, so this proves it.
fn are_shades_alike(
    theory: &Theory,
    roots: &[Truth],
    interpreter: &mut Interpreter,
) -> Result<bool, Failure> {
    interpreter.unknowns.shades.iter_mut().for_each(|shade| *shade = !*shade);
    let (mut plain, mut swapped) = (Vec::new(), Vec::new());
    for place in theory.rules.iter().positions(|rule| rule.formula.reads().any(Reads::SHADING)) {
        plain.push(roots[place]);
        match root(theory, place, interpreter) {
            Ok(truth) => swapped.push(truth),
            Err(Failure::Input(_)) => return Ok(false),
            Err(expired) => return Err(expired),
        }
    }
    Ok(interpreter.circuit.all(plain) == interpreter.circuit.all(swapped))
}

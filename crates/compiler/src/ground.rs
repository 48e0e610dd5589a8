//! The passes of grounding, in order: declare the unknowns, ground each rule, add what follows, and emit.

use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};

use clausoku_base::Deadline;
use clausoku_language::formula::Reads;
use clausoku_language::rules::Theory;
use clausoku_language::source::{Diagnostic, Failure};
use itertools::Itertools;

use crate::board_terms::BoardTerms;
use crate::channels::Channels;
use crate::circuit::{Gate, Truth};
use crate::emit::Emitter;
use crate::grounding::Grounding;
use crate::interpreter::{Interpreter, Stop};
use crate::lifting::Lifting;
use crate::openings::{Opening, Openings, board_rules};
use crate::planar;
use crate::readout::Readout;
use crate::rewrites::{Rewrite, Rewrites};
use crate::symbolic::Symbolic;
use crate::withheld::Withheld;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    Fixed,
    /// Fixed, with no consequences of them added.
    Bare,
    /// Fixed, but for a few that are too large, which are withheld.
    Fitting,
    Switchable,
}

/// One that is kept is quicker on a board that it has seen, and gives the same models.
#[derive(Default)]
pub struct Compiler {
    /// Whoever is grounding has taken them, and puts them back.
    board_terms: Mutex<BoardTerms>,
    openings: Openings,
}

impl fmt::Debug for Compiler {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Compiler").finish_non_exhaustive()
    }
}

/// What the rules come to.
#[derive(Default)]
struct Grounded {
    /// One for each rule.
    roots: Vec<Truth>,
    /// Each with the place of its rule, and its name.
    witnesses: Vec<(usize, String, Symbolic)>,
    warnings: Vec<Diagnostic>,
}

/// Why there is no model.
enum Refusal {
    /// With the rule that took most of them, if one did.
    OutOfSteps(Diagnostic, Option<usize>),
    Other(Failure),
}

impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Self {
        Self::Other(failure)
    }
}

impl Compiler {
    fn board_terms(&self) -> MutexGuard<'_, BoardTerms> {
        self.board_terms.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn ground_each<'a>(
        &self,
        theory: &'a Theory,
        rules: Rules,
        withheld: &Withheld,
        interpreter: &mut Interpreter<'a>,
    ) -> Result<Grounded, Refusal> {
        let Grounded { mut roots, mut witnesses, mut warnings } = Grounded::default();
        let is_usual = rules != Rules::Switchable
            && interpreter.circuit.rewrites == Rewrites::default()
            && withheld.rules.is_empty();
        let leading = if is_usual { board_rules(theory) } else { Vec::new() };
        roots.reserve(theory.rules.len());
        if let Some(opening) = self.openings.find(&theory.board, &leading) {
            (interpreter.circuit, interpreter.established) =
                (opening.circuit.clone(), opening.established.clone());
            roots.extend(&opening.roots);
        }
        let mut costliest = (0, 0);
        for (place, rule) in theory.rules.iter().enumerate().skip(roots.len()) {
            let before = interpreter.circuit.work;
            let outcome =
                if withheld.has(place) { Ok(Truth::TRUE) } else { root(theory, place, interpreter) };
            costliest = costliest.max((interpreter.circuit.work - before, place));
            roots.push(outcome.map_err(|failure| match failure {
                Failure::Input(fault) if interpreter.is_out_of_steps() => Refusal::OutOfSteps(
                    fault.at(&theory.rules[costliest.1].span),
                    (2 * costliest.0 > interpreter.circuit.work).then_some(costliest.1),
                ),
                failure => failure.into(),
            })?);
            let parts = interpreter.circuit.conjuncts(roots[place]);
            for part in parts.filter(|part| rules != Rules::Switchable && !part.is_negated()) {
                if let Gate::AllDifferent(_) = interpreter.circuit.gate_of(part) {
                    interpreter.established.entry(part).or_insert(place);
                }
            }
            witnesses.extend(interpreter.witnesses.drain(..).map(|(name, value)| (place, name, value)));
            warnings.extend(
                interpreter.warnings[warnings.len()..]
                    .iter()
                    .map(|warning| warning.clone().or_at(&rule.span)),
            );
            if place < leading.len() && witnesses.is_empty() && warnings.is_empty() {
                interpreter.forget_relations();
                self.openings.keep(interpreter.circuit.work, || Opening {
                    board: theory.board.clone(),
                    rules: leading[..=place].to_vec(),
                    roots: roots.clone(),
                    circuit: interpreter.circuit.clone(),
                    established: interpreter.established.clone(),
                });
            }
        }
        Ok(Grounded { roots, witnesses, warnings })
    }

    /// Constraints that belong to no one rule have the origin just past the last rule.
    pub fn ground(
        &self,
        theory: &Theory,
        rules: Rules,
        rewrites: Rewrites,
        deadline: &Deadline,
    ) -> Result<Grounding, Failure> {
        let mut withheld = Withheld::default();
        loop {
            let attempt = |rewrites| self.ground_without(theory, rules, &withheld, rewrites, deadline);
            let mut outcome = attempt(rewrites);
            // A split repeats a loop for each case, which must not cost a puzzle its verdict.
            if matches!(outcome, Err(Refusal::OutOfSteps(..))) && rewrites.has(Rewrite::Split) {
                let unsplit = attempt(rewrites.without(Rewrite::Split));
                if matches!(unsplit, Ok(_) | Err(Refusal::Other(Failure::Expired))) {
                    outcome = unsplit;
                }
            }
            match outcome {
                Ok(grounding) => {
                    let digits = grounding.digits.iter().map(|(_, var)| *var);
                    let cells = digits.chain(grounding.values.iter().map(|(_, var, _)| *var));
                    withheld.gather_vars(theory, &grounding.unknowns, cells);
                    return Ok(Grounding { withheld, ..grounding });
                }
                Err(Refusal::OutOfSteps(fault, Some(place)))
                    if rules == Rules::Fitting && withheld.may_take(theory, place) =>
                {
                    withheld.rules.push((place, fault));
                }
                Err(Refusal::OutOfSteps(fault, _)) => return Err(Failure::Input(fault)),
                Err(Refusal::Other(failure)) => return Err(failure),
            }
        }
    }

    fn ground_without(
        &self,
        theory: &Theory,
        rules: Rules,
        withheld: &Withheld,
        rewrites: Rewrites,
        deadline: &Deadline,
    ) -> Result<Grounding, Refusal> {
        let mut interpreter = Interpreter::new(theory, deadline);
        interpreter.circuit.rewrites = rewrites;
        interpreter.board_terms = std::mem::take(&mut self.board_terms());
        let board = Channels::declare(theory, &mut interpreter)?;
        let Grounded { roots, witnesses, warnings } =
            self.ground_each(theory, rules, withheld, &mut interpreter)?;
        let shades_alike = are_shades_alike(theory, &mut interpreter)?;
        interpreter.circuit.rewrites = rewrites;
        *self.board_terms() = std::mem::take(&mut interpreter.board_terms);

        let mut emitter = Emitter::new(interpreter.circuit);
        let facts = roots.iter().flat_map(|&root| emitter.circuit.conjuncts(root)).collect_vec();
        if rules != Rules::Switchable && rewrites.has(Rewrite::Lift) {
            emitter.lifting = Lifting::new(&mut emitter.circuit, facts.clone()).unwrap_or_default();
        }
        let digits = emitter.free_vars(&board.digits);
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
        let (mut readouts, mut witnesses) = (Vec::new(), witnesses.into_iter().peekable());
        for (place, &root) in roots.iter().enumerate() {
            deadline.check().map_err(|_| Failure::Expired)?;
            emitter.origin = place;
            emitter.require(root, selectors.get(place).copied());
            while let Some((_, name, value)) = witnesses.next_if(|(rule, ..)| *rule == place) {
                readouts.push((place, name, Readout::new(&value, &mut emitter)));
            }
            emitter.flush().map_err(|fault| Failure::Input(fault.at(&theory.rules[place].span)))?;
        }
        if matches!(rules, Rules::Fixed | Rules::Fitting) {
            emitter.origin = roots.len();
            let implied =
                planar::implied(&facts, &theory.board, &mut emitter.circuit).map_err(Failure::Input)?;
            emitter.require(implied, None);
            emitter.circuit.add_lemmas_of_order().map_err(Failure::Input)?;
            std::mem::take(&mut emitter.circuit.lemmas)
                .into_iter()
                .for_each(|lemma| emitter.require(lemma, None));
            emitter.flush().map_err(Failure::Input)?;
        }
        emitter.post_partitions().map_err(Failure::Input)?;
        let shades = board.shades.iter().map(|&(cell, shade)| (cell, emitter.var(shade))).collect();
        Ok(Grounding {
            model: emitter.model.into(),
            digits,
            values,
            shades,
            shades_alike,
            unknowns,
            witnesses: readouts,
            selectors,
            withheld: Withheld::default(),
            warnings,
        })
    }
}

pub(crate) fn root<'a>(
    theory: &'a Theory,
    place: usize,
    interpreter: &mut Interpreter<'a>,
) -> Result<Truth, Failure> {
    let rule = &theory.rules[place];
    interpreter.rule = place;
    match interpreter.closed(&rule.formula) {
        Ok(Symbolic::Truth(truth)) => Ok(truth),
        Err(Stop::Fault(fault)) if interpreter.is_out_of_steps() => Err(Failure::Input(fault.at(&rule.span))),
        Err(stop) => Err(stop.into()),
        _ => Err(Failure::Input(Diagnostic::ill_typed().at(&rule.span))),
    }
}

/// Grounds the rules with the shades as they are and swapped. Equal circuits are the same node, so this proves it.
/// What it finds is part of the puzzle's meaning, so it uses no rewrite that changes a node.
fn are_shades_alike<'a>(theory: &'a Theory, interpreter: &mut Interpreter<'a>) -> Result<bool, Failure> {
    interpreter.circuit.rewrites = Rewrites::default().only(Rewrite::Guards);
    let mut wholes = [Truth::TRUE; 2];
    for whole in &mut wholes {
        let mut roots = Vec::new();
        interpreter.start_afresh();
        for place in theory.rules.iter().positions(|rule| rule.formula.reads().any(Reads::SHADING)) {
            match root(theory, place, interpreter) {
                Ok(truth) => roots.push(truth),
                Err(Failure::Input(_)) => return Ok(false),
                Err(expired) => return Err(expired),
            }
        }
        *whole = interpreter.circuit.all(roots);
        for &cell in &theory.shaded {
            let shade = &mut interpreter.unknowns.shades[theory.board.index(cell)];
            *shade = !*shade;
        }
    }
    Ok(wholes[0] == wholes[1])
}

//! The questions that can be asked of a puzzle.
//!
//! No solution leaves this module before the evaluator has agreed that it obeys every clue.

mod alternatives;
mod blanks;
mod candidates;
mod certificate;
mod check;
mod compare;
mod conflict;
mod cores;
mod cubes;
mod dimacs;
mod error;
mod generate;
mod minimise;
mod options;
mod oracle;
mod progress;
mod sat;
mod search;
mod split;
mod stats;
mod stored;
mod strategy;
mod verdicts;

use std::sync::{Arc, OnceLock};

use clausoku_encodings::cnf::{self, EncodeError, Encoding};
use clausoku_encodings::model::{Constraint, Literal, Model, Posted, Var};
use clausoku_encodings::propagate::{Goal, Network, Search};
use clausoku_encodings::{Deadline, Expired};
use itertools::Itertools;

pub use self::alternatives::EncodingCost;
pub use self::blanks::{Fillings, fill_blanks};
pub use self::candidates::Candidates;
pub use self::certificate::{Certificate, Claim, Finding, Trust, Verification};
pub use self::check::{Check, check};
pub use self::compare::Compare;
pub(crate) use self::cores::Cores;
pub use self::error::Error;
pub use self::generate::Symmetry;
pub use self::minimise::Redundancy;
pub use self::options::Options;
pub(crate) use self::sat::{Sat, Tried};
pub use self::split::Cube;
pub use self::stats::KindSize;
pub use self::stored::Stored;
pub use self::strategy::Strategy;
pub use self::verdicts::{Count, Uniqueness, Verdict};
use crate::eval;
use crate::ground::{self, Grounding, Readout, Rules};
use crate::puzzle::{Answer, Cell, Puzzle, Witness};
use crate::rules::{Role, Rule, Theory};
use crate::source::Diagnostic;

/// A puzzle that has been checked and turned into constraints, ready for questions.
#[derive(Clone, Debug)]
pub struct Compiled {
    puzzle: Puzzle,
    options: Arc<Options>,
    theory: Arc<Theory>,
    grounding: Arc<Grounding>,
    /// The grounding's filters, and the variables to branch on. They are made on first use.
    network: Arc<OnceLock<(Arc<Network>, Vec<Var>)>>,
    compared: Arc<[Var]>,
    givens: Vec<Literal>,
    /// Where the two shades are merged, this fixes one cell's.
    symmetry: Vec<Literal>,
    warnings: Vec<Diagnostic>,
}

/// What a constraint came from.
enum Origin<'a> {
    Rule(&'a Rule),
    Implied,
    Givens,
    Symmetry,
}

impl Compiled {
    /// Binds the clues to their kinds and grounds them.
    ///
    /// # Errors
    ///
    /// If a clue is malformed or cannot be compiled, or the deadline passes.
    pub fn new(puzzle: &Puzzle, options: &Options, deadline: &Deadline) -> Result<Self, Error> {
        Self::of_theory(puzzle, options.bind(puzzle)?, options, Rules::Fixed, deadline)
    }

    fn of_theory(
        puzzle: &Puzzle,
        theory: Theory,
        options: &Options,
        rules: Rules,
        deadline: &Deadline,
    ) -> Result<Self, Error> {
        let mut compiled = Self::without_givens(puzzle, theory, options, rules, deadline)?;
        compiled.givens = compiled.literals_of_givens(puzzle);
        let first_shade = compiled.grounding.shades.first().filter(|_| compiled.merges_shades());
        compiled.symmetry = Vec::from_iter(first_shade.map(|&(_, shade)| shade.takes(0)));
        Ok(compiled)
    }

    /// `puzzle` compiled with the same options, if it is seen to differ from this one only in its
    /// givens. That is far quicker than [`new`](Self::new), since the two share their constraints.
    pub fn with_givens_of(&self, puzzle: &Puzzle) -> Option<Self> {
        let is_shared = self.warnings.is_empty()
            && puzzle.has_rules_of(&self.puzzle)
            && self.theory.values.is_none()
            && !self.theory.reads_givens();
        is_shared.then(|| Self {
            puzzle: puzzle.clone(),
            options: self.options.clone(),
            theory: self.theory.clone(),
            grounding: self.grounding.clone(),
            network: self.network.clone(),
            compared: self.compared.clone(),
            givens: self.literals_of_givens(puzzle),
            symmetry: self.symmetry.clone(),
            warnings: puzzle.warnings.clone(),
        })
    }

    /// Another puzzle compiled with the same options, and with the same constraints where it can be.
    pub(crate) fn alike(&self, puzzle: &Puzzle, deadline: &Deadline) -> Result<Self, Error> {
        self.with_givens_of(puzzle).map_or_else(|| Self::new(puzzle, &self.options, deadline), Ok)
    }

    fn literals_of_givens(&self, puzzle: &Puzzle) -> Vec<Literal> {
        let literal = |(cell, digit)| self.digit_literal(cell, digit).expect("a given is a symbol in a cell");
        puzzle.givens().map(literal).collect()
    }

    fn without_givens(
        puzzle: &Puzzle,
        theory: Theory,
        options: &Options,
        rules: Rules,
        deadline: &Deadline,
    ) -> Result<Self, Error> {
        let mut warnings = [&puzzle.warnings[..], &theory.warnings].concat();
        for need in &theory.needs {
            match eval::holds(&theory, &need.test, &Answer::default(), deadline)? {
                Some(false) if need.is_advice => warnings.push(need.otherwise.clone()),
                Some(false) => return Err(need.otherwise.clone().into()),
                _ => {}
            }
        }
        let grounding = ground::ground(&theory, rules, deadline)?;
        warnings.extend(grounding.warnings.iter().cloned());
        warnings.extend(lacks_houses(puzzle, &grounding));
        Ok(Self {
            warnings,
            compared: options.compare.vars(&theory, &grounding)?.into(),
            puzzle: puzzle.clone(),
            options: options.clone().into(),
            theory: theory.into(),
            grounding: grounding.into(),
            network: Arc::default(),
            givens: vec![],
            symmetry: vec![],
        })
    }

    /// What belongs beside any verdict: what was not read, what was assumed, and likely slips.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    pub(crate) fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub(crate) fn compared(&self) -> &[Var] {
        &self.compared
    }

    pub(crate) fn theory(&self) -> &Theory {
        &self.theory
    }

    pub(crate) fn grounding(&self) -> &Grounding {
        &self.grounding
    }

    /// The same clues, each behind a selector, and without the givens.
    pub(crate) fn switchable(&self, deadline: &Deadline) -> Result<Self, Error> {
        Self::without_givens(
            &self.puzzle,
            self.options.bind(&self.puzzle)?,
            &self.options,
            Rules::Switchable,
            deadline,
        )
    }

    pub(crate) fn merges_shades(&self) -> bool {
        self.grounding.shades_alike
            && !self.grounding.shades.is_empty()
            && self.options.compare != Compare::Exact
    }

    fn origin(&self, origin: usize) -> Origin<'_> {
        match origin.checked_sub(self.theory.rules.len()) {
            None => Origin::Rule(&self.theory.rules[origin]),
            Some(0) => Origin::Implied,
            Some(1) => Origin::Givens,
            Some(_) => Origin::Symmetry,
        }
    }

    pub(crate) fn digit_literal(&self, cell: Cell, digit: i64) -> Option<Literal> {
        let digits = &self.grounding.digits;
        let var = digits[digits.binary_search_by_key(&cell, |own| own.0).ok()?].1;
        Some(var.takes(self.grounding.model.domain(var).binary_search(&digit).ok()?))
    }

    /// The variables of the answer, whatever is compared, so that their numbers never depend on that.
    fn shown(&self) -> Vec<Var> {
        let Grounding { digits, values, shades, unknowns, .. } = &*self.grounding;
        let mut vars = digits
            .iter()
            .map(|own| own.1)
            .chain(values.iter().map(|own| own.1))
            .chain(shades.iter().map(|own| own.1))
            .collect_vec();
        let declared =
            self.theory.unknowns.iter().zip(unknowns).filter(|(unknown, _)| unknown.role != Role::Hidden);
        declared.for_each(|(_, readout)| readout.gather_vars(&mut vars));
        vars.into_iter().unique().collect()
    }

    /// What formulas chose and what `witness` lines declare: the clue, the name and how to read it.
    fn witnesses(&self) -> impl Iterator<Item = (&str, &str, &Readout)> {
        let bound = self
            .grounding
            .witnesses
            .iter()
            .map(|(rule, name, readout)| (&*self.theory.rules[*rule].label, &**name, readout));
        let declared = self
            .theory
            .unknowns
            .iter()
            .zip(&self.grounding.unknowns)
            .filter(|(unknown, _)| unknown.role == Role::Witness);
        declared.map(|(unknown, readout)| ("witness", &*unknown.name, readout)).chain(bound)
    }

    fn network(&self, deadline: &Deadline) -> Result<&(Arc<Network>, Vec<Var>), Expired> {
        if let Some(made) = self.network.get() {
            return Ok(made);
        }
        let network = Network::new(&self.grounding.model, deadline)?;
        let Grounding { digits, values, shades, unknowns, witnesses, .. } = &*self.grounding;
        let mut leading = digits.iter().chain(shades).map(|own| own.1).collect_vec();
        leading.extend(values.iter().map(|own| own.1));
        unknowns
            .iter()
            .chain(witnesses.iter().map(|own| &own.2))
            .for_each(|own| own.gather_vars(&mut leading));
        Ok(self.network.get_or_init(|| (network.into(), leading)))
    }

    /// The native search for the solutions in which `facts` hold.
    pub(crate) fn search(
        &self,
        facts: &[Literal],
        compared: &[Var],
        deadline: &Deadline,
    ) -> Result<Search<'_>, Expired> {
        let (network, leading) = self.network(deadline)?;
        let facts = [&self.givens[..], &self.symmetry, facts].concat();
        let goal = Goal { facts: &facts, compared, leading, seed: self.options.seed };
        Ok(Search::new(&self.grounding.model, network.clone(), &goal))
    }

    /// What a SAT backend is given: the whole model, or what presolve leaves of it.
    fn model_for_sat(
        &self,
        facts: &[Literal],
        compared: &[Var],
        deadline: &Deadline,
    ) -> Result<Model, Expired> {
        match self.options.presolve {
            true => self.search(facts, compared, deadline)?.presolve(self.theory.rules.len(), deadline),
            false => Ok(self.whole_model(facts)),
        }
    }

    /// The model with the givens, and with `facts`.
    fn whole_model(&self, facts: &[Literal]) -> Model {
        let mut model = self.grounding.model.clone();
        for (origin, literals) in (self.theory.rules.len()..).zip([facts, &self.givens, &self.symmetry]) {
            literals.iter().for_each(|&literal| model.post(Constraint::Clause(vec![literal]), None, origin));
        }
        model
    }

    /// The whole puzzle as clauses that stand alone.
    fn encode(&self, deadline: &Deadline) -> Result<Encoding, Error> {
        let encoding = self.options.encodings.encode(&self.whole_model(&[]), &self.shown(), deadline);
        encoding.map_err(|fault| self.refusal(fault))
    }

    fn refusal(&self, fault: EncodeError) -> Error {
        match fault {
            EncodeError::TooLarge { origin } => {
                let fault = Diagnostic::new(format!(
                    "this takes the puzzle past the limit of {} clauses",
                    cnf::CLAUSE_LIMIT
                ));
                Error::Input(if let Origin::Rule(rule) = self.origin(origin) {
                    fault.at(&rule.span)
                } else {
                    fault
                })
            }
            EncodeError::Incomplete => Error::Input(
                Diagnostic::new(fault.to_string())
                    .with_hint("choose `connectivity=elimination` or `connectivity=ranks`"),
            ),
            _ => Error::Expired,
        }
    }

    /// The answer in which each variable of the model takes the place `places[var.index()]`.
    fn read_answer(&self, places: &[usize]) -> Answer {
        let Grounding { model, digits, values, shades, .. } = &*self.grounding;
        let witnesses = self.witnesses().map(|(clue, name, readout)| (clue, name, readout.read(places)));
        let declared = |wanted: &dyn Fn(Role) -> bool| {
            let chosen = self
                .theory
                .unknowns
                .iter()
                .zip(&self.grounding.unknowns)
                .filter(|(unknown, _)| wanted(unknown.role));
            chosen.map(|(unknown, readout)| (unknown.name.clone(), readout.read(places))).collect()
        };
        Answer {
            unknowns: declared(&|role| role == Role::Compared),
            hidden: declared(&|role| role != Role::Compared),
            digits: digits
                .iter()
                .map(|&(cell, var)| (cell, model.domain(var)[places[var.index()]]))
                .collect(),
            values: values.iter().map(|(cell, var, values)| (*cell, values[places[var.index()]])).collect(),
            shading: shades.iter().map(|&(cell, var)| (cell, places[var.index()] == 1)).collect(),
            witnesses: witnesses
                .unique()
                .map(|(clue, name, value)| Witness { clue: clue.into(), name: name.into(), value })
                .collect(),
        }
    }

    /// The answer, once the evaluator agrees that it is a solution.
    fn solution(&self, places: &[usize], deadline: &Deadline) -> Result<Answer, Error> {
        let answer = self.read_answer(places);
        if let Some(given) = self.puzzle.givens.iter().find(|given| answer.digits[&given.cell] != given.digit)
        {
            return Err(disagreement(&given.span));
        }
        self.confirm(&self.theory.rules, &answer, deadline).map(|()| answer)
    }

    fn confirm<'a>(
        &self,
        rules: impl IntoIterator<Item = &'a Rule>,
        answer: &Answer,
        deadline: &Deadline,
    ) -> Result<(), Error> {
        rules.into_iter().try_for_each(|rule| match eval::holds(&self.theory, rule, answer, deadline)? {
            Some(true) => Ok(()),
            _ => Err(disagreement(&rule.span)),
        })
    }
}

/// A board asserts nothing by itself, which is easy to forget.
fn lacks_houses(puzzle: &Puzzle, grounding: &Grounding) -> Option<Diagnostic> {
    let board = &puzzle.board;
    let house = board.symbols().len().min(board.rows()).min(board.columns());
    let is_house =
        |posted: &Posted| matches!(&posted.constraint, Constraint::AllDifferent(vars) if vars.len() >= house);
    (house > 2 && board.houses.is_empty() && !grounding.model.constraints().iter().any(is_house)).then(|| {
        let warning = puzzle
            .span
            .first_line()
            .diagnostic("this board has no houses: digits may repeat in its rows, columns and regions");
        warning.with_hint("a `sudoku` line gives the usual ones, and `unique` lines any others")
    })
}

fn disagreement(clue: &crate::source::Span) -> Error {
    let fault =
        clue.diagnostic("internal error: the solver's answer does not obey this, so no verdict is given");
    Error::Internal(fault.with_hint("please report this puzzle"))
}

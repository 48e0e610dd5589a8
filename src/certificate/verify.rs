//! Checks a certificate against a puzzle. No solver runs here.

use clausoku_base::Deadline;
use clausoku_encodings::cnf::Lit;
use clausoku_encodings::proof::{Flaw, Formula, Proof};
use clausoku_engine::backend::Assignment;
use clausoku_formats::read_answer;
use clausoku_language::puzzle::Answer;
use clausoku_language::rules::{Catalogue, Role};
use clausoku_language::source::Diagnostic;
use itertools::Itertools;

use super::derived::Derivation;
use super::evidence;
use super::manifest::Manifest;
use super::parts::{Certificate, Claim, ENCODER, FORMULA, PROOF, SOLUTION, Trust};
use crate::compile::{Compare, Error, Options};
use crate::puzzle::Puzzle;
use crate::verdicts::changed_givens;

/// What a certificate says, and whether it can be believed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verification {
    /// How far the claim was confirmed.
    pub finding: Finding,
    /// What the manifest claims.
    pub claim: Claim,
    /// What made two solutions different.
    pub compare: Compare,
    /// What went into the formula.
    pub trust: Trust,
    /// The solution, once the evaluator has accepted it.
    pub solution: Option<Answer>,
    /// As [`Compiled::warnings`](crate::Compiled::warnings).
    pub warnings: Vec<Diagnostic>,
}

/// How far a certificate was confirmed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finding {
    /// Every check passed.
    Verified,
    /// The encoder of this other version made it, and this one gives other clauses. Every other check
    /// passed, but nothing shows that the formula is the puzzle's.
    NotDerived(u64),
    /// A check failed, for this reason. It may quote the input.
    Rejected(String),
}

enum Stop {
    Rejected(String),
    Failed(Error),
}

impl<E: Into<Error>> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

fn reject(why: impl ToString) -> Stop {
    Stop::Rejected(why.to_string())
}

fn require(holds: bool, otherwise: impl ToString) -> Result<(), Stop> {
    if holds { Ok(()) } else { Err(reject(otherwise)) }
}

fn flawed(file: &str) -> impl Fn(Flaw) -> Stop {
    move |flaw| if flaw == Flaw::Expired { Error::Expired.into() } else { reject(format!("{file}: {flaw}")) }
}

impl Certificate {
    /// Checks it with the options that it records. `catalogue` has the kinds that the puzzle names.
    ///
    /// # Errors
    ///
    /// If the manifest is malformed, the puzzle cannot be compiled or the deadline passes.
    pub fn verify(
        &self,
        puzzle: &Puzzle,
        catalogue: &Catalogue,
        deadline: &Deadline,
    ) -> Result<Verification, Error> {
        let manifest = Manifest::read(&self.manifest)?;
        let (options, mut puzzle) = (manifest.options(catalogue)?, puzzle.clone());
        if manifest.options.ignore_unknown {
            puzzle.ignore_unknown();
        }
        let mut verification = Verification {
            finding: Finding::Verified,
            claim: manifest.claim,
            compare: options.compare.clone(),
            trust: manifest.trust(),
            solution: None,
            warnings: puzzle.warnings.clone(),
        };
        let verifier = Verifier { certificate: self, manifest, puzzle, options, deadline };
        match verifier.run(&mut verification) {
            Ok(solution) => verification.solution = solution,
            Err(Stop::Rejected(why)) => verification.finding = Finding::Rejected(why),
            Err(Stop::Failed(fault)) => return Err(fault),
        }
        Ok(verification)
    }
}

struct Verifier<'a> {
    certificate: &'a Certificate,
    manifest: Manifest,
    puzzle: Puzzle,
    options: Options,
    deadline: &'a Deadline,
}

impl Verifier<'_> {
    fn run(&self, verification: &mut Verification) -> Result<Option<Answer>, Stop> {
        let Self { certificate, manifest, puzzle, options, deadline } = self;
        puzzle.check_whole()?;
        require(manifest.is_about(puzzle)?, "it is the certificate of another puzzle")?;
        let formula = Formula::read(&certificate.formula).map_err(flawed(FORMULA))?;
        let solved = match manifest.claim {
            Claim::Unique => Some((self.model(&formula)?, self.solution()?)),
            Claim::Unsolvable => None,
        };
        let is_consistent = solved.is_some() || certificate.solution.is_none();
        require(is_consistent, format!("it claims that there is no solution, and has a {SOLUTION}"))?;
        let derived = Derivation::new(puzzle, options, manifest.trust(), deadline).map_err(Stop::from);
        let compared = derived.and_then(|derived| {
            verification.warnings.clone_from(&derived.compiled.warnings);
            compare(&derived, &formula, solved.as_ref())
        });
        match compared {
            Err(Stop::Rejected(_) | Stop::Failed(Error::Input(_))) if manifest.encoder != ENCODER => {
                verification.finding = Finding::NotDerived(manifest.encoder);
            }
            compared => compared?,
        }
        let proof = Proof::read(&certificate.proof, deadline).map_err(flawed(PROOF))?;
        proof.refutes(&formula, deadline).map_err(flawed(PROOF))?;
        Ok(solved.map(|(_, answer)| answer))
    }

    /// The model, if it satisfies every clause but the last.
    fn model(&self, formula: &Formula) -> Result<Assignment, Stop> {
        let model = &self.manifest.model;
        let is_full = model.iter().map(|literal| literal.unsigned_abs() as usize).eq(1..=formula.variables());
        require(is_full, "the model does not give each variable of the formula a value")?;
        let holds = |&literal: &i32| model[literal.unsigned_abs() as usize - 1] == literal;
        let broken = formula.clauses().position(|clause| !clause.iter().any(holds));
        let broken = 1 + broken.ok_or_else(|| reject("the last clause does not block the model"))?;
        let is_last = broken == formula.clauses().len();
        require(is_last, format!("the model breaks clause {broken} of the formula"))?;
        Ok(model.iter().map(|&literal| literal > 0).collect())
    }

    /// The solution, if the evaluator accepts it.
    fn solution(&self) -> Result<Answer, Stop> {
        let (puzzle, theory) = (&self.puzzle, self.options.bind(&self.puzzle)?);
        let bytes = self.certificate.solution.as_deref().ok_or(reject(format!("it has no {SOLUTION}")))?;
        let mut answer = read_answer(SOLUTION, bytes, &puzzle.board).map_err(reject)?;
        require(answer.digits.len() == puzzle.board.cells().count(), "the solution leaves a cell empty")?;
        evidence::read(&self.manifest.evidence, &mut answer)
            .ok_or_else(|| reject("the manifest's `evidence` is malformed"))?;
        for unknown in &theory.unknowns {
            let values =
                if unknown.role == Role::Compared { &mut answer.unknowns } else { &mut answer.hidden };
            let value = values.get(&unknown.name).and_then(|value| unknown.ty.conform(value));
            let value =
                value.ok_or_else(|| reject(format!("the solution has no proper `{}`", unknown.name)))?;
            values.insert(unknown.name.clone(), value);
        }
        if let Some(given) = changed_givens(puzzle, &answer).first() {
            return Err(reject(format!("the solution is wrong: {}", given.diagnostic.message())));
        }
        for rule in &theory.rules {
            let holds = self.options.judge.holds(&theory, rule, &answer, self.deadline)?;
            require(holds == Some(true), format_args!("the solution does not obey `{}`", rule.label))?;
        }
        Ok(answer)
    }
}

/// Requires that the formula is the puzzle's, and that the model stands for the solution.
fn compare(
    derived: &Derivation,
    formula: &Formula,
    solved: Option<&(Assignment, Answer)>,
) -> Result<(), Stop> {
    let expected = derived.formula(solved.map(|(model, _)| model));
    let is_same = |(ours, theirs): (&[Lit], &[i32])| {
        ours.iter().map(|literal| literal.to_ipasir()).eq(theirs.iter().copied())
    };
    for (number, pair) in (1usize..).zip(expected.clauses().zip_longest(formula.clauses())) {
        let is_expected = pair.both().is_some_and(is_same);
        require(
            is_expected,
            format_args!("clause {number} of {FORMULA} is not the one that the puzzle gives"),
        )?;
    }
    let Some((model, answer)) = solved else { return Ok(()) };
    let decoded = derived.compiled.read_answer(&derived.encoding.decode(|literal| model.value(literal)));
    let decoded = Answer { witnesses: answer.witnesses.clone(), ..decoded };
    require(decoded == *answer, "the solution is not the one that the model stands for")
}

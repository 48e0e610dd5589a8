//! Compares the solution set of one puzzle with brute force.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use itertools::Itertools;

use crate::ground::{self, Rules};
use crate::lang::Reads;
use crate::puzzle::Given;
use crate::rules::Theory;
use crate::{
    Answer, Cell, Compare, Compiled, Deadline, Diagnostic, Error, Number, Options, Puzzle, backend, eval,
};

const INTEGER_BOUND: u32 = 4;
const MOST_ANSWERS: f64 = 1300.0;
/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// A small puzzle. It prints as its case file.
#[derive(Clone, Debug, Default)]
pub(super) struct Case {
    /// A YAML mapping on one line.
    pub board: String,
    pub rules: String,
    /// The parameters, as the inside of a YAML mapping, and the formula of the rule `#own`.
    pub own: Option<(String, String)>,
    /// The factor and the offset of a value modifier that may take any cells.
    pub modifier: Option<(&'static str, &'static str)>,
    pub givens: BTreeMap<Cell, i64>,
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "---\nformat: open-rules\nboard: {}\n---\n\n```rules", self.board)?;
        if let Some((factor, offset)) = self.modifier {
            writeln!(f, "value-modifier factor {factor} offset {offset}")?;
        }
        writeln!(f, "{}\n```", self.rules)?;
        self.own.iter().try_for_each(|(parameters, formula)| {
            writeln!(f, "\n```custom-rules\n- id: own\n  parameters: {{{parameters}}}")?;
            writeln!(f, "  maths: |\n    {formula}\n```")
        })
    }
}

/// The digits, the values and the shading.
pub(super) type Filling = (BTreeMap<Cell, i64>, BTreeMap<Cell, Number>, BTreeMap<Cell, bool>);

pub(super) struct Agreement {
    pub theory: Theory,
    /// Shaded only on the cells that the compiler covers.
    pub solutions: BTreeSet<Filling>,
    /// Whether the last rule is true on some answers that obey the others, and false on some.
    pub varies: bool,
}

#[derive(Debug)]
pub(super) enum Objection {
    /// It cannot be read or bound.
    Malformed(String),
    /// The compiler declines it, or there is too much to try.
    Refused(String),
    Fault(String),
}

impl From<Error> for Objection {
    fn from(error: Error) -> Self {
        match error {
            Error::Input(fault) if fault.message() != Diagnostic::ill_typed().message() => {
                Self::Refused(fault.message().into())
            }
            other => Self::Fault(other.to_string()),
        }
    }
}

impl Case {
    pub fn judge(&self) -> Result<Agreement, Objection> {
        catch_unwind(AssertUnwindSafe(|| self.compare()))
            .unwrap_or_else(|_| Err(Objection::Fault("a panic".into())))
    }

    pub fn agreement(&self) -> Agreement {
        self.judge().unwrap_or_else(|objection| panic!("{objection:?}\n{self}"))
    }

    pub fn puzzle(&self) -> Result<Puzzle, Diagnostic> {
        let mut puzzle = Puzzle::parse("case.rules.md", &self.to_string())?;
        let span = puzzle.span.clone();
        puzzle.givens.extend(self.givens.iter().map(|(&cell, &digit)| Given {
            cell,
            digit,
            span: span.clone(),
        }));
        Ok(puzzle)
    }

    fn compare(&self) -> Result<Agreement, Objection> {
        let malformed = |fault: Diagnostic| Objection::Malformed(fault.to_string());
        let (puzzle, deadline) = (self.puzzle().map_err(malformed)?, Deadline::after(PATIENCE));
        let theory =
            Theory::bind(&puzzle, &Default::default(), Some(INTEGER_BOUND.into())).map_err(malformed)?;
        let compiled = Compiled::new(&puzzle, &options(Compare::Exact), &deadline)?;
        let (accepted, varies) = self.brute_force(&theory, &deadline)?;
        let solutions: Vec<Filling> = compiled.solutions(&deadline)?.map_ok(filling).try_collect()?;
        let covered = solutions.first().map(|first| first.2.clone()).unwrap_or_default();
        let uncovered = accepted.first().map_or(0, |first| first.2.len() - covered.len());
        let mut expected = BTreeMap::<Filling, usize>::new();
        for mut answer in accepted {
            answer.2.retain(|cell, _| covered.contains_key(cell));
            *expected.entry(answer).or_default() += 1;
        }
        if !solutions.iter().sorted().eq(expected.keys()) {
            let lost = expected.keys().find(|answer| !solutions.contains(answer));
            let (found, wanted) = (solutions.len(), expected.len());
            return Err(Objection::Fault(format!("{found} solutions, not {wanted}; lost: {lost:?}")));
        }
        if expected.values().any(|&shadings| shadings != 1 << uncovered) {
            return Err(Objection::Fault("a shade that the compiler leaves out matters".into()));
        }
        let solutions = BTreeSet::from_iter(solutions);
        if !covered.is_empty() {
            check_merging(&puzzle, &solutions, &deadline)?;
        }
        Ok(Agreement { theory, solutions, varies })
    }

    fn brute_force(&self, theory: &Theory, deadline: &Deadline) -> Result<(Vec<Filling>, bool), Objection> {
        let states = self.states(theory, deadline)?;
        if states.iter().map(|own| own.len() as f64).product::<f64>() > MOST_ANSWERS {
            return Err(Objection::Refused("too many answers to try".into()));
        }
        let (mut accepted, mut last_rejects) = (Vec::new(), false);
        'answers: for states in states.iter().multi_cartesian_product() {
            let cells = || theory.board.cells().zip(&states);
            let answer = Answer {
                digits: cells().map(|(cell, state)| (cell, state.0)).collect(),
                values: cells().filter_map(|(cell, state)| Some((cell, state.1?))).collect(),
                shading: cells().filter_map(|(cell, state)| Some((cell, state.2?))).collect(),
                ..Answer::default()
            };
            for (place, rule) in theory.rules.iter().enumerate() {
                let holds = eval::holds(theory, rule, &answer, deadline).map_err(Error::from)?;
                if !holds.ok_or_else(|| Objection::Refused("too many witnesses to try".into()))? {
                    last_rejects |= place + 1 == theory.rules.len();
                    continue 'answers;
                }
            }
            accepted.push(filling(answer));
        }
        let varies = last_rejects && !accepted.is_empty();
        Ok((accepted, varies))
    }

    /// For each cell, every digit, value and shade that it may have together.
    fn states(&self, theory: &Theory, deadline: &Deadline) -> Result<Vec<Vec<State>>, Error> {
        let number = |text| Number::parse(text).expect("a modifier has numbers");
        let range = match (&theory.values, self.modifier) {
            (Some(_), None) => {
                let grounding = ground::ground(theory, Rules::Fixed, deadline)?;
                grounding.values[0].2.iter().copied().map(Some).collect()
            }
            _ => vec![None],
        };
        let values = |digit: Number| match self.modifier {
            Some((factor, offset)) => {
                let modified =
                    digit.checked_mul(number(factor)).and_then(|own| own.checked_add(number(offset)));
                [Some(digit), modified].into_iter().dedup().collect()
            }
            None => range.clone(),
        };
        let is_shaded = theory.rules.iter().any(|rule| rule.formula.reads().any(Reads::SHADING));
        let shades: &[_] = if is_shaded { &[Some(false), Some(true)] } else { &[None] };
        let of_cell = |cell| {
            let digits = self.givens.get(&cell).map_or(theory.board.symbols(), std::slice::from_ref);
            let with =
                |&digit: &i64| itertools::iproduct!([digit], values(digit.into()), shades.iter().copied());
            digits.iter().flat_map(with).collect()
        };
        Ok(theory.board.cells().map(of_cell).collect())
    }
}

type State = (i64, Option<Number>, Option<bool>);

pub(super) fn options(compare: Compare) -> Options {
    let backend = backend::by_name("batsat").expect("batsat is always built");
    Options { compare, backend, integer_bound: Some(INTEGER_BOUND), ..Options::default() }
}

fn filling(answer: Answer) -> Filling {
    (answer.digits, answer.values, answer.shading)
}

pub(super) fn swapped((digits, values, shading): &Filling) -> Filling {
    (digits.clone(), values.clone(), shading.iter().map(|(&cell, shade)| (cell, !shade)).collect())
}

/// The two shades may be merged only where swapping them keeps every solution one.
fn check_merging(puzzle: &Puzzle, exact: &BTreeSet<Filling>, deadline: &Deadline) -> Result<(), Objection> {
    let merged = Compiled::new(puzzle, &options(Compare::Answer), deadline)?.count(None, deadline)?.found();
    let is_symmetric = exact.iter().all(|solution| exact.contains(&swapped(solution)));
    match exact.len() as u64 {
        all if merged == all || (is_symmetric && 2 * merged == all) => Ok(()),
        all => Err(Objection::Fault(format!("merging the shades leaves {merged} of {all} solutions"))),
    }
}

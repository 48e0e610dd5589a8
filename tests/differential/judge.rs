//! Compares the solution set of one puzzle with brute force.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::hash::BuildHasher;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use clausoku::{
    Answer, Cell, Compare, Compiled, Deadline, Diagnostic, Error, Number, Options, Puzzle, Rewrite, Rewrites,
    Strategy, Value,
};
use clausoku_judge::Judge;
use clausoku_language::formula::Reads;
use clausoku_language::puzzle::Given;
use clausoku_language::rules::Theory;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::declarations::{Choice, Declaration};
use super::engines::{self, Engine};
use crate::declarations::every_choice;

const INTEGER_BOUND: u32 = 4;
const MOST_ANSWERS: f64 = 1700.0;
/// Only a hang takes this long.
pub(super) const PATIENCE: Duration = Duration::from_secs(120);

/// A small puzzle. It prints as its case file.
#[derive(Clone, Debug, Default)]
pub(super) struct Case {
    /// A YAML mapping on one line.
    pub board: String,
    pub rules: String,
    /// The parameters, as the inside of a YAML mapping, and the formula of the rule `#own`.
    pub custom_rule: Option<(String, String)>,
    pub declarations: Vec<Declaration>,
    /// The factor and the offset of a value modifier. It takes the cells that the first declaration
    /// marks, by a `value` line, or any cells if there is none.
    pub modifier: Option<(&'static str, &'static str)>,
    pub givens: BTreeMap<Cell, i64>,
    /// Whether it has numbers that are spread over bits, among which a search that learns nothing is lost.
    pub is_wide: bool,
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "---\nformat: open-rules\nboard: {}\n---\n\n```rules", self.board)?;
        self.declarations.iter().try_for_each(|declaration| writeln!(f, "{}", declaration.lines))?;
        match (self.modifier, self.declarations.first().map(|first| first.sort.mark())) {
            (Some((factor, offset)), None) => writeln!(f, "value-modifier factor {factor} offset {offset}")?,
            (Some((factor, offset)), Some(mark)) => {
                writeln!(f, "value c = if {mark} then ({factor}) × D(c) + ({offset}) else D(c)")?;
            }
            (None, _) => {}
        }
        writeln!(f, "{}\n```", self.rules)?;
        self.custom_rule.iter().try_for_each(|(parameters, formula)| {
            writeln!(f, "\n```custom-rules\n- id: own\n  parameters: {{{parameters}}}")?;
            writeln!(f, "  maths: |\n    {formula}\n```")
        })
    }
}

/// The digits, the values, the shading and the unknowns that are compared.
pub(super) type Filling =
    (BTreeMap<Cell, i64>, BTreeMap<Cell, Number>, BTreeMap<Cell, bool>, BTreeMap<String, Value>);

pub(super) struct Agreement {
    pub theory: Theory,
    /// Shaded only on the cells that the compiler covers.
    pub solutions: BTreeSet<Filling>,
    /// Whether the last rule is true on some answers that obey the others, and false on some.
    pub varies: bool,
    /// Whether it is so even among answers that differ in nothing but declared unknowns.
    pub heeds_unknowns: bool,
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
        let mut puzzle = Puzzle::parse("case.rules.md", &self.to_string())?.into_data();
        let span = puzzle.span.clone();
        puzzle.givens.extend(self.givens.iter().map(|(&cell, &digit)| Given {
            cell,
            digit,
            span: span.clone(),
        }));
        Ok(puzzle.into())
    }

    fn compare(&self) -> Result<Agreement, Objection> {
        let malformed = |fault: Diagnostic| Objection::Malformed(fault.to_string());
        let (puzzle, deadline) = (self.puzzle().map_err(malformed)?, Deadline::after(PATIENCE));
        let theory =
            Theory::bind(&puzzle, &Default::default(), Some(INTEGER_BOUND.into())).map_err(malformed)?;
        let compiled = Compiled::new(&puzzle, &options(Compare::Exact), &deadline)?;
        let Tried { accepted, varies, heeds_unknowns } = self.brute_force(&theory, &deadline)?;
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
        check_strategies(compiled, &solutions, self, &deadline)?;
        check_rewrites(&puzzle, &solutions, self, &deadline)?;
        if !covered.is_empty() {
            check_merging(&puzzle, &solutions, &deadline)?;
        }
        Ok(Agreement { theory, solutions, varies, heeds_unknowns })
    }

    fn brute_force(&self, theory: &Theory, deadline: &Deadline) -> Result<Tried, Objection> {
        let states = self.states(theory);
        let choices = every_choice(&self.declarations);
        if states.iter().map(|options| options.len() as f64).product::<f64>() * choices.len() as f64
            > MOST_ANSWERS
        {
            return Err(Objection::Refused("too many answers to try".into()));
        }
        let (mut tried, mut last_rejects) = (Tried::default(), false);
        for states in states.iter().multi_cartesian_product() {
            let (mut accepts, mut rejects) = (false, false);
            for choices in &choices {
                let answer = self.answer(theory, &states, choices);
                match first_broken(theory, &answer, deadline)? {
                    Some(place) => rejects |= place + 1 == theory.rules.len(),
                    None => {
                        accepts = true;
                        tried.accepted.insert(filling(answer));
                    }
                }
            }
            last_rejects |= rejects;
            tried.heeds_unknowns |= accepts && rejects;
        }
        tried.varies = last_rejects && !tried.accepted.is_empty();
        Ok(tried)
    }

    fn answer(&self, theory: &Theory, states: &[&State], choices: &[&Choice]) -> Answer {
        let cells = || theory.board.cells().zip(states);
        let value = |cell, state: &State| match choices.first() {
            Some(first) if first.marked.contains(&cell) => self.modified(state.0.into()),
            Some(_) => self.modifier.map(|_| state.0.into()),
            None => state.1,
        };
        let mut answer = Answer {
            digits: cells().map(|(cell, state)| (cell, state.0)).collect(),
            values: cells().filter_map(|(cell, state)| Some((cell, value(cell, state)?))).collect(),
            shading: cells().filter_map(|(cell, state)| Some((cell, state.2?))).collect(),
            ..Answer::default()
        };
        for (declaration, choice) in self.declarations.iter().zip(choices) {
            let name = declaration.sort.name();
            let home = if declaration.is_witness { &mut answer.hidden } else { &mut answer.unknowns };
            home.insert(name.into(), choice.value.clone());
            let fields =
                choice.hidden.iter().map(|(field, value)| (format!("{name}.{field}"), value.clone()));
            answer.hidden.extend(fields);
        }
        answer
    }

    fn modified(&self, digit: Number) -> Option<Number> {
        let number = |text| Number::parse(text).expect("a modifier has numbers");
        let (factor, offset) = self.modifier?;
        digit.checked_mul(number(factor))?.checked_add(number(offset))
    }

    /// For each cell, every digit, value and shade that it may have together.
    fn states(&self, theory: &Theory) -> Vec<Vec<State>> {
        let range = match (&theory.values, self.modifier) {
            (Some(_), None) => values_in_sight(theory).into_iter().map(Some).collect(),
            _ => vec![None],
        };
        let values = |digit: Number| match self.modifier {
            Some(_) if self.declarations.is_empty() => {
                [Some(digit), self.modified(digit)].into_iter().dedup().collect()
            }
            _ => range.clone(),
        };
        let is_shaded = theory.rules.iter().any(|rule| rule.formula.reads().any(Reads::SHADING));
        let shades: &[_] = if is_shaded { &[Some(false), Some(true)] } else { &[None] };
        let of_cell = |cell| {
            let digits = self.givens.get(&cell).map_or(theory.board.symbols(), std::slice::from_ref);
            let with =
                |&digit: &i64| itertools::iproduct!([digit], values(digit.into()), shades.iter().copied());
            digits.iter().flat_map(with).collect()
        };
        theory.board.cells().map(of_cell).collect()
    }
}

/// The symbols, the numbers on the line that defines values, and each symbol under its `factor` and `offset`.
fn values_in_sight(theory: &Theory) -> BTreeSet<Number> {
    let definer = theory.values.as_ref().map_or("", |values| theory.rules[values.definer].span.text());
    let words = definer.split([' ', ',', '[', ']']).collect_vec();
    let after =
        |name| words.iter().skip_while(|&&word| word != name).nth(1).and_then(|word| Number::parse(word));
    let (factor, offset) = (after("factor").unwrap_or(Number::ONE), after("offset").unwrap_or(Number::ZERO));
    let symbols = theory.board.symbols().iter().map(|&symbol| Number::from(symbol));
    let modified = symbols.clone().filter_map(|symbol| symbol.checked_mul(factor)?.checked_add(offset));
    symbols.chain(modified).chain(words.iter().filter_map(|word| Number::parse(word))).collect()
}

#[derive(Default)]
struct Tried {
    accepted: BTreeSet<Filling>,
    varies: bool,
    heeds_unknowns: bool,
}

/// The rules of structures and of `value` lines are not asked, so that a fault in one shows.
fn first_broken(theory: &Theory, answer: &Answer, deadline: &Deadline) -> Result<Option<usize>, Objection> {
    let is_asked = |kind: &str| !["partition", "path", "loop", "value"].contains(&kind);
    for (place, rule) in theory.rules.iter().enumerate().filter(|(_, rule)| is_asked(&rule.kind)) {
        let holds = Judge::default().holds(theory, rule, answer, deadline).map_err(Error::from)?;
        if !holds.ok_or_else(|| Objection::Refused("too many witnesses to try".into()))? {
            return Ok(Some(place));
        }
    }
    Ok(None)
}

type State = (i64, Option<Number>, Option<bool>);

pub(super) fn options(compare: Compare) -> Options {
    let backend = Strategy::by_name("batsat").expect("batsat is always built");
    let mut options = Options::default();
    (options.compare, options.backend, options.integer_bound) = (compare, backend, Some(INTEGER_BOUND));
    options
}

/// Every other way of searching finds the same solutions, each once.
fn check_strategies(
    mut compiled: Compiled,
    expected: &BTreeSet<Filling>,
    case: &Case,
    deadline: &Deadline,
) -> Result<(), Objection> {
    let mut rng = fastrand::Rng::with_seed(FxBuildHasher.hash_one(case.to_string()));
    for engine in Engine::ALL.into_iter().filter(|&engine| !(case.is_wide && engine == Engine::Native)) {
        let options = engine.options(&mut rng, options(Compare::Exact));
        let described = engines::described(&options);
        compiled.set_search(&options);
        let solutions: Vec<Filling> = compiled.solutions(deadline)?.map_ok(filling).try_collect()?;
        if !solutions.iter().sorted().eq(expected) {
            return Err(Objection::Fault(format!(
                "{} solutions, not {}: {described}",
                solutions.len(),
                expected.len()
            )));
        }
    }
    Ok(())
}

/// Rewrites change no solution: all of them at once, or a random few. Here they are used however small the formula.
fn check_rewrites(
    puzzle: &Puzzle,
    expected: &BTreeSet<Filling>,
    case: &Case,
    deadline: &Deadline,
) -> Result<(), Objection> {
    let mut rng = fastrand::Rng::with_seed(FxBuildHasher.hash_one(case.to_string()));
    let mut options = options(Compare::Exact);
    let off = Rewrite::ALL.into_iter().filter(|_| rng.u8(..6) == 0).collect_vec();
    options.rewrites = off.iter().copied().fold(options.rewrites, Rewrites::without);
    options.rewrites.is_eager = true;
    let compiled =
        Compiled::new(puzzle, &options, deadline).map_err(|error| Objection::Fault(error.to_string()))?;
    let solutions: Vec<Filling> = compiled.solutions(deadline)?.map_ok(filling).try_collect()?;
    match solutions.iter().sorted().eq(expected) {
        true => Ok(()),
        false => {
            Err(Objection::Fault(format!("{} solutions with all rewrites but {off:?}", solutions.len())))
        }
    }
}

pub(super) fn filling(answer: Answer) -> Filling {
    (answer.digits, answer.values, answer.shading, answer.unknowns)
}

pub(super) fn swapped(filling: &Filling) -> Filling {
    let mut swapped = filling.clone();
    swapped.2.values_mut().for_each(|shade| *shade = !*shade);
    swapped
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

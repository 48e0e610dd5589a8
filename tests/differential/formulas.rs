//! Random formulas, each as a custom rule on a random board, with and without declared unknowns.

use std::collections::BTreeMap;

use clausoku_language::formula::{Checker, Scope};
use clausoku_language::rules::PRELUDE;
use clausoku_language::source::{Excerpt, Span};
use fastrand::Rng;
use itertools::Itertools;

use super::arguments::Dealer;
use super::coverage::Coverage;
use super::declarations::{Declaration, Sort};
use super::generator::{self, Formula, Generator};
use super::judge::{Agreement, Case, Objection};
use super::setting;

const USUAL_COUNT: u64 = 800;
const USUAL_COUNT_WITH_UNKNOWNS: u64 = 400;

/// Digits are given until a case with unknowns has no more answers than this.
const FEW_ANSWERS: usize = 150;

const SHADING_WORDS: [&str; 3] = ["H", "shaded", "uniform"];

/// Ways to use the clue, which stands in place of the `@`.
const USES: &[&str] = &[
    "@",
    "@ on V",
    "@ on D",
    "reads V\n@",
    "maybe said: @\nrule holds(said)",
    "maybe said: @ on V\nrule ¬holds(said) ∨ D(r1c1) < D(r1c2)",
    "maybe said: @\nmaybe other: thermo r1c1-r1c2 on V\nrule holds(said) ≠ holds(other)",
];

/// Each must occur in a case whose formula tells the values of its unknown apart.
#[rustfmt::skip]
const FEATURES: &[&str] = &[
    "witness ", "value c", " on V", " on D", "reads V", "maybe ", "Givens", "partition\n", " size ",
    "connected true", "rule ∀S∈Zones", "rule ∀c∈C", "distinct_D(", "distinct_V(", " from ", " to ", "steps king",
    "walls", "doors", "within", "directed true", "directed false", "crossing false", "step(Way", "linked(Way",
    "on(Way", "before(Way", "place(Way", "successive(", "segments(", "ends(", "turnsAt(",
];

#[rustfmt::skip]
const PARAMETERS: &[(&str, &str)] = &[
    ("c", "cell"), ("k", "cell"), ("a", "cell"), ("n", "position"), ("m", "position"), ("d", "digit"),
    ("x", "number"), ("v", "value"), ("b", "boolean"), ("y", "string"), ("g", "clause"), ("e", "Move"),
    ("S", "set<cell>"), ("L", "list<cell>"), ("K", "collection<cell>"), ("Z", "set<position>"),
    ("Q", "list<position>"), ("P", "set<set<cell>>"), ("G", "list<list<cell>>"), ("o", "optional<position>"),
    ("r", "PairRelation"), ("s", "PairRelation"), ("t", "expression"), ("u", "expression"),
];

/// Parameters that are left to their defaults, which are formulas.
const DEFAULTED: &[(&str, &str)] = &[
    ("w", r#"{type: position, default: "D(r1c2) - 1"}"#),
    ("z", r#"{type: boolean, default: "D(r1c1) < D(r1c2)"}"#),
];

/// One formula in so many is about wide numbers, which take far longer to compile.
const WIDE_EVERY: u64 = 100;

/// Everything about a case but its formula.
struct Setting {
    case: Case,
    arguments: Vec<String>,
    usage: &'static str,
    is_negated: bool,
    /// Whether it stands under `↔`, which gives all of it both polarities.
    is_tested: bool,
    is_ascii: bool,
}

impl Setting {
    fn draw(seed: u64) -> (Self, Formula) {
        let mut rng = Rng::with_seed(seed);
        let is_wide = seed.is_multiple_of(WIDE_EVERY);
        let (is_shaded, is_modified) = (!is_wide && rng.u8(..4) == 0, !is_wide && rng.u8(..5) == 0);
        let shapes = [(1, 2), (1, 3), (1, 3), (2, 2)];
        let shape = if is_wide {
            (1, 3)
        } else {
            shapes[rng.usize(..if is_shaded && is_modified { 1 } else { shapes.len() })]
        };
        let cell_states = 1usize << (u8::from(is_shaded) + u8::from(is_modified));
        let mut dealer = Dealer::new(rng, shape, 80 / cell_states.pow((shape.0 * shape.1) as u32));
        let arguments = arguments(&mut dealer);
        let modifier = is_modified.then(|| dealer.modifier());
        let Dealer { mut rng, board, .. } = dealer;
        let case = Case { board, modifier, is_wide, ..Case::default() };
        let (size, banned) = (rng.usize(2..10), banned(&case, is_shaded));
        let (sort, size) = if is_wide { ('X', 1 + size / 4) } else { ('B', size) };
        let formula = Generator { rng: &mut rng, banned: &banned }.formula(sort, size, &[]);
        (
            Self {
                case,
                arguments,
                usage: "@",
                is_negated: rng.bool(),
                is_tested: !is_wide && rng.u8(..4) == 0,
                is_ascii: rng.bool(),
            },
            formula,
        )
    }

    fn draw_with_unknowns(seed: u64) -> (Self, Formula) {
        let mut rng = Rng::with_seed(seed);
        let sort = Sort::ALL[seed as usize % Sort::ALL.len()];
        let shape = sort.boards()[rng.usize(..sort.boards().len())];
        let is_shaded = shape == (1, 2) && rng.u8(..3) == 0;
        let mut dealer = Dealer::new(rng, shape, if sort == Sort::Map { 16 } else { 81 });
        let arguments = arguments(&mut dealer);
        let (usage, modifier) = (dealer.one_of(USES), dealer.modifier());
        let Dealer { mut rng, board, .. } = dealer;
        let mut case = Case { board, ..Case::default() };
        let board = case.puzzle().expect("a board is a case").into_data().board;
        case.modifier = (rng.u8(..if usage.contains('V') { 4 } else { 8 }) < 3).then_some(modifier);

        let drawn = std::iter::repeat_with(|| Declaration::draw(&mut rng, sort, &board));
        let usable =
            drawn.take(20).find_or_last(|declaration| (2..=FEW_ANSWERS).contains(&declaration.choices.len()));
        case.declarations.extend(usable);
        let second = [Sort::Interval, Sort::Boolean][rng.usize(..2)];
        if second != sort && case.declarations[0].choices.len() < 20 && rng.u8(..4) == 0 {
            case.declarations.push(Declaration::draw(&mut rng, second, &board));
        }
        let choices: usize = case.declarations.iter().map(|declaration| declaration.choices.len()).product();
        let mut open = board.cells().collect_vec();
        rng.shuffle(&mut open);
        while (choices * board.symbols().len().pow(open.len() as u32) > FEW_ANSWERS || rng.u8(..8) == 0)
            && let Some(cell) = open.pop()
        {
            case.givens.insert(cell, board.symbols()[rng.usize(..board.symbols().len())]);
        }

        // A larger board has too many subsets for quantifiers to nest, and too many partitions to try.
        let is_large = board.cells().count() > 6;
        let (size, mut banned) = (rng.usize(0..if is_large { 2 } else { 6 }), banned(&case, is_shaded));
        banned.extend(is_large.then_some("partition"));
        let mut generator = Generator { rng: &mut rng, banned: &banned };
        let formula = std::iter::repeat_with(|| generator.formula('B', size, &[]))
            .find(|formula| formula.text().contains(sort.name()))
            .expect("the draws never end");
        let (is_negated, is_tested, is_ascii) = (rng.bool(), rng.u8(..4) == 0, rng.bool());
        (Self { case, arguments, usage, is_negated, is_tested, is_ascii }, formula)
    }

    fn case(&self, formula: &Formula) -> Case {
        let text = if self.is_tested { format!("b ↔ ({})", formula.text()) } else { formula.text() };
        let words = generator::words(&text).collect_vec();
        let used = PARAMETERS.iter().zip(&self.arguments).filter(|((name, _), _)| words.contains(name));
        let arguments = used.clone().map(|((name, _), value)| format!(" {name} {value}")).join("");
        let defaulted = DEFAULTED
            .iter()
            .filter(|(name, _)| words.contains(name))
            .map(|(name, rest)| format!("{name}: {rest}"));
        let parameters = used.map(|((name, ty), _)| format!("{name}: {ty:?}")).chain(defaulted).join(", ");
        let clue = format!("{}#own{arguments}", if self.is_negated { "not " } else { "" });
        Case {
            rules: self.usage.replace('@', &clue),
            custom_rule: Some((parameters, if self.is_ascii { generator::in_ascii(&text) } else { text })),
            ..self.case.clone()
        }
    }

    fn shrunk(&self, mut formula: Formula) -> Case {
        let fails = |formula: &Formula| matches!(self.case(formula).judge(), Err(Objection::Fault(_)));
        while let Some(simpler) = formula.simplifications().into_iter().find(fails) {
            formula = simpler;
        }
        self.case(&formula)
    }
}

fn arguments(dealer: &mut Dealer) -> Vec<String> {
    let scope = Scope::new(&PRELUDE);
    let argument = |(_, ty): &(&str, &str)| {
        let ty = Checker::new(&scope).parse_type(&Excerpt::verbatim(Span::of_input("type", ty)));
        dealer.argument(&ty.expect("a parameter has a type"))
    };
    PARAMETERS.iter().map(argument).collect()
}

/// The words for what the case does not have.
fn banned(case: &Case, is_shaded: bool) -> Vec<&'static str> {
    let is_missing =
        |name: &&str| case.declarations.iter().all(|declaration| declaration.sort.name() != *name);
    let mut banned = Sort::ALL.map(Sort::name).into_iter().filter(is_missing).collect_vec();
    banned.extend(SHADING_WORDS.into_iter().filter(|_| !is_shaded));
    banned.extend(case.givens.is_empty().then_some("Givens"));
    banned
}

#[test]
fn random_formulas_have_the_solutions_that_the_judge_accepts() {
    let mut coverage = Coverage::default();
    let is_full = run(USUAL_COUNT, Setting::draw, |_, agreement| {
        agreement.theory.rules.iter().for_each(|rule| coverage.add(&rule.formula.body));
    });
    if is_full {
        assert_eq!(coverage.missing(), []);
    }
}

#[test]
fn random_formulas_about_unknowns_have_the_solutions_that_brute_force_finds() {
    let (mut features, mut sorts) = (FEATURES.to_vec(), Vec::new());
    let is_full = run(USUAL_COUNT_WITH_UNKNOWNS, Setting::draw_with_unknowns, |case, agreement| {
        if let ([only], true) = (&case.declarations[..], agreement.heeds_unknowns) {
            let text = case.to_string();
            features.retain(|feature| !text.contains(feature));
            sorts.push((only.sort, only.is_witness));
        }
    });
    if is_full {
        assert!(features.is_empty(), "never reached: {features:?}");
        for wanted in Sort::ALL.into_iter().cartesian_product([false, true]) {
            assert!(sorts.contains(&wanted), "never reached: {wanted:?}");
        }
    }
}

/// Judges the cases, and says whether there were at least as many as usual.
fn run(usual: u64, draw: fn(u64) -> (Setting, Formula), mut note: impl FnMut(&Case, &Agreement)) -> bool {
    let (first, count) = (setting("CLAUSOKU_SEED", 0), setting("CLAUSOKU_FORMULAS", usual));
    let mut refusals = BTreeMap::<String, u64>::new();
    let (mut varying, mut faults) = (0, 0);
    for (run, seed) in (1..=count).zip(first..) {
        let (setting, formula) = draw(seed);
        let case = setting.case(&formula);
        match case.judge() {
            Ok(agreement) => {
                varying += u64::from(agreement.varies);
                note(&case, &agreement);
            }
            Err(Objection::Refused(why)) => *refusals.entry(why).or_default() += 1,
            Err(Objection::Malformed(why)) => {
                faults += 1;
                println!("seed {seed} is malformed: {why}\n{case}");
            }
            Err(Objection::Fault(why)) => {
                faults += 1;
                println!("seed {seed}: {why}\ngivens: {:?}\n{}", case.givens, setting.shrunk(formula));
            }
        }
        if run.is_multiple_of(1000) || run == count {
            let refused: u64 = refusals.values().sum();
            println!("{run} formulas: {varying} not constant, {refused} refused, {faults} faults");
        }
    }
    println!("{refusals:#?}");
    assert_eq!(faults, 0);
    if count >= usual {
        assert!(2 * varying >= count, "too many formulas are constant");
        assert!(20 * refusals.values().sum::<u64>() < count, "too many formulas are refused");
    }
    count >= usual
}

//! Random formulas, each as a custom rule on a random board.

use std::collections::BTreeMap;

use fastrand::Rng;
use itertools::Itertools;

use super::arguments::Dealer;
use super::coverage::Coverage;
use super::generator::{self, Formula, Generator};
use super::judge::{Case, Objection};
use super::setting;
use crate::lang::{Checker, Scope};
use crate::rules::PRELUDE;
use crate::source::{Excerpt, Span};

const USUAL_COUNT: u64 = 800;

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
        let scope = Scope::new(&PRELUDE);
        let argument = |(_, ty): &(&str, &str)| {
            let ty = Checker::new(&scope).parse_type(&Excerpt::verbatim(Span::of_input("type", ty)));
            dealer.argument(&ty.expect("a parameter has a type"))
        };
        let arguments = PARAMETERS.iter().map(argument).collect();
        let modifier = is_modified.then(|| dealer.modifier());
        let Dealer { mut rng, board, .. } = dealer;
        let case = Case { board, modifier, ..Case::default() };
        let (size, banned) =
            (rng.usize(2..10), if is_shaded { &[][..] } else { &["H", "shaded", "uniform"] });
        let (sort, size) = if is_wide { ('X', 1 + size / 4) } else { ('B', size) };
        let formula = Generator { rng: &mut rng, banned }.formula(sort, size, &[]);
        (
            Self {
                case,
                arguments,
                is_negated: rng.bool(),
                is_tested: !is_wide && rng.u8(..4) == 0,
                is_ascii: rng.bool(),
            },
            formula,
        )
    }

    fn case(&self, formula: &Formula) -> Case {
        let text = if self.is_tested { format!("b ↔ ({})", formula.text()) } else { formula.text() };
        let words = generator::words(&text).collect_vec();
        let used = PARAMETERS.iter().zip(&self.arguments).filter(|((name, _), _)| words.contains(name));
        let arguments = used.clone().map(|((name, _), value)| format!(" {name} {value}")).join("");
        let defaulted = DEFAULTED
            .iter()
            .filter(|own| words.contains(&own.0))
            .map(|(name, rest)| format!("{name}: {rest}"));
        let parameters = used.map(|((name, ty), _)| format!("{name}: {ty:?}")).chain(defaulted).join(", ");
        Case {
            rules: format!("{}#own{arguments}", if self.is_negated { "not " } else { "" }),
            own: Some((parameters, if self.is_ascii { generator::in_ascii(&text) } else { text })),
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

#[test]
fn random_formulas_have_the_solutions_that_the_evaluator_accepts() {
    let (first, count) = (setting("CLAUSOKU_SEED", 0), setting("CLAUSOKU_FORMULAS", USUAL_COUNT));
    let (mut coverage, mut refusals) = (Coverage::default(), BTreeMap::<String, u64>::new());
    let (mut varying, mut faults) = (0, 0);
    for (run, seed) in (1..=count).zip(first..) {
        let (setting, formula) = Setting::draw(seed);
        let case = setting.case(&formula);
        match case.judge() {
            Ok(agreement) => {
                varying += u64::from(agreement.varies);
                agreement.theory.rules.iter().for_each(|rule| coverage.add(&rule.formula.body));
            }
            Err(Objection::Refused(why)) => *refusals.entry(why).or_default() += 1,
            Err(Objection::Malformed(why)) => {
                faults += 1;
                println!("seed {seed} is malformed: {why}\n{case}");
            }
            Err(Objection::Fault(why)) => {
                faults += 1;
                println!("seed {seed}: {why}\n{}", setting.shrunk(formula));
            }
        }
        if run.is_multiple_of(1000) || run == count {
            let refused: u64 = refusals.values().sum();
            println!("{run} formulas: {varying} not constant, {refused} refused, {faults} faults");
        }
    }
    println!("{refusals:#?}");
    assert_eq!(faults, 0);
    if count >= USUAL_COUNT {
        assert_eq!(coverage.missing(), []);
        assert!(2 * varying >= count, "too many formulas are constant");
        assert!(20 * refusals.values().sum::<u64>() < count, "too many formulas are refused");
    }
}

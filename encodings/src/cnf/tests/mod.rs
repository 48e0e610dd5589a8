//! Compares the solutions of the clauses with brute force, on random models and with lowered limits.

use std::collections::BTreeSet;

use batsat::{BasicSolver, SolverInterface, lbool};
use clausoku_base::Deadline;
use fastrand::Rng;
use itertools::Itertools;

use super::choice::Encodings;
use super::config::Config;
use super::encoding::Encoding;
use super::error::EncodeError;
use super::{Lit, encode_with};
use crate::model::{Constraint, Model, Var};
use crate::random::{Family, Generator, brute_force};

fn solutions(model: &Model, encoding: &Encoding) -> BTreeSet<Vec<usize>> {
    let mut solver = BasicSolver::default();
    let vars = (0..encoding.cnf().variables()).map(|_| solver.new_var_default()).collect_vec();
    let convert = |lit: Lit| batsat::Lit::new(vars[lit.vidx()], lit.is_pos());
    for clause in encoding.cnf().clauses() {
        solver.add_clause_reuse(&mut clause.iter().copied().map(convert).collect());
    }
    let mut found = BTreeSet::new();
    while solver.solve_limited(&[]) == lbool::TRUE {
        let value = |lit| solver.value_lit(convert(lit)) == lbool::TRUE;
        let cuts = encoding.cuts(value);
        if !cuts.is_empty() {
            assert!(!cuts.iter().flatten().any(|&lit| value(lit)));
            for cut in cuts {
                solver.add_clause_reuse(&mut cut.into_iter().map(convert).collect());
            }
            continue;
        }
        let places = encoding.decode(value);
        for var in model.vars() {
            for place in 0..model.domain(var).len() {
                assert_eq!(value(encoding.literal(var.takes(place))), places[var.index()] == place);
            }
        }
        let other = model.vars().map(|var| convert(encoding.literal(!var.takes(places[var.index()]))));
        solver.add_clause_reuse(&mut other.collect());
        assert!(found.insert(places));
    }
    found
}

fn check_form(model: &Model, shown: &[Var], encoding: &Encoding) {
    let cnf = encoding.cnf();
    for clause in cnf.clauses() {
        assert!(!clause.is_empty() && clause.iter().map(|lit| lit.var()).all_unique());
    }
    let sizes = || encoding.size_by_origin().values();
    assert_eq!(sizes().map(|size| size.variables).sum::<usize>(), cnf.variables());
    assert_eq!(sizes().map(|size| size.clauses).sum::<usize>(), cnf.len());
    assert_eq!(sizes().map(|size| size.literals).sum::<usize>(), cnf.clauses().map(<[_]>::len).sum());
    let literals = shown.iter().unique().flat_map(|&var| {
        let size = model.domain(var).len();
        (usize::from(size == 2)..size).map(move |place| encoding.literal(var.takes(place)))
    });
    assert!(literals.zip(0..).all(|(lit, index)| lit == Lit::positive(index)));
}

fn random_config(rng: &mut Rng) -> Config {
    let mut encodings = Encodings::default();
    for (_, alternatives) in &Encodings::alternatives().chunk_by(|&(family, _)| family) {
        // The default has the most cases of its own, so it gets a double share.
        let alternatives = alternatives.collect_vec();
        if let Some((family, name)) = alternatives.get(rng.usize(..=alternatives.len())) {
            encodings.set(&format!("{family}={name}")).unwrap();
        }
    }
    let encodings = if rng.u8(..4) == 0 { encodings.bare() } else { encodings };
    let usual = Config::new(encodings);
    let mut limit = |usual, low| [usual, usual, 0, rng.usize(..=low)][rng.usize(..4)];
    Config {
        encodings,
        clauses: usual.clauses,
        listed_tuples: limit(usual.listed_tuples, 10),
        totalizer_weight: limit(usual.totalizer_weight, 30),
        pairwise: limit(usual.pairwise, 3),
        supported_tuples: limit(usual.supported_tuples, 10),
        tabulated_pairs: limit(usual.tabulated_pairs, 10),
        value_sets: limit(usual.value_sets, 4),
        adder_pairs: limit(usual.adder_pairs, 30),
        shortcuts: limit(usual.shortcuts, 10),
    }
}

fn agrees_with_brute_force(families: &[Family], cases: u64) {
    models_agree_with_brute_force(|rng| Generator::model(rng, families), cases);
}

fn models_agree_with_brute_force(random_model: impl Fn(Rng) -> Model, cases: u64) {
    let mut restricted = 0;
    for seed in 0..cases {
        let mut rng = Rng::with_seed(seed);
        let model = random_model(rng.fork());
        let shown = (0..rng.usize(..8)).filter_map(|_| rng.choice(model.vars())).collect_vec();
        let (shown, decisions) = if rng.bool() { (shown, Vec::new()) } else { (Vec::new(), shown) };
        let config = random_config(&mut rng);
        let encode = || encode_with(&model, &shown, &decisions, &Deadline::never(), config).unwrap();
        let (encoding, expected) = (encode(), brute_force(&model));
        check_form(&model, &shown, &encoding);
        assert_eq!(encoding.cnf(), encode().cnf());
        assert!(solutions(&model, &encoding) == expected, "seed {seed}: {config:?} {shown:?} {model:?}");
        let assignments: usize = model.vars().map(|var| model.domain(var).len()).product();
        restricted += u64::from((1..assignments).contains(&expected.len()));
    }
    assert!(restricted > cases / 3, "only {restricted} models were neither trivial nor unsatisfiable");
}

#[test]
fn clauses_and_all_different() {
    agrees_with_brute_force(&[Family::Clause, Family::AllDifferent], 1000);
}

#[test]
fn tables_and_functions() {
    agrees_with_brute_force(&[Family::Table, Family::Function], 4000);
}

#[test]
fn sums_and_counts() {
    agrees_with_brute_force(&[Family::Linear, Family::Count], 5000);
}

#[test]
fn sums_of_different_values() {
    agrees_with_brute_force(&[Family::Cage], 5000);
}

#[test]
fn connectivity() {
    agrees_with_brute_force(&[Family::Connected], 4000);
}

#[test]
fn partitions() {
    models_agree_with_brute_force(Generator::partition_model, 1000);
}

#[test]
fn constraints_on_letters() {
    models_agree_with_brute_force(Generator::global_model, 1500);
}

#[test]
fn automata() {
    agrees_with_brute_force(&[Family::Automaton], 2000);
}

#[test]
fn all_families_together() {
    agrees_with_brute_force(&Family::ALL, 2000);
}

#[test]
fn the_limit_names_the_constraint_that_reaches_it() {
    let mut model = Model::default();
    let vars = (0..9).map(|_| model.new_var((1..=9).collect())).collect_vec();
    model.post(Constraint::AllDifferent(vars[..2].to_vec()), None, 3);
    model.post(Constraint::AllDifferent(vars.clone()), None, 7);
    let encode = |clauses| {
        encode_with(
            &model,
            &vars,
            &[],
            &Deadline::never(),
            Config { clauses, ..Config::new(Encodings::default()) },
        )
    };
    // Each cell and each digit takes one long clause and 36 pairs, however the groups overlap.
    assert_eq!(encode(18 * 37).unwrap().cnf().len(), 18 * 37);
    assert_eq!(encode(18 * 37 - 1).unwrap_err(), EncodeError::TooLarge { origin: 7 });
}

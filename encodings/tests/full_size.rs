//! Models too large for brute force, whose numbers of solutions are known by other means.

use batsat::{BasicSolver, SolverInterface, lbool};
use clausoku_encodings::Deadline;
use clausoku_encodings::cnf::{Encodings, Lit};
use clausoku_encodings::model::{Constraint, Edge, Literal, Model, Relation, Term, Var};
use itertools::Itertools;

/// Counts the solutions that differ on `shown`, and checks each against the model.
fn count(model: &Model, shown: &[Var]) -> usize {
    let encoding = Encodings::default().encode(model, shown, &Deadline::never()).unwrap();
    let mut solver = BasicSolver::default();
    let vars = (0..encoding.cnf().variables()).map(|_| solver.new_var_default()).collect_vec();
    let convert = |lit: Lit| batsat::Lit::new(vars[lit.vidx()], lit.is_pos());
    for clause in encoding.cnf().clauses() {
        solver.add_clause_reuse(&mut clause.iter().copied().map(convert).collect());
    }
    let mut found = 0;
    while solver.solve_limited(&[]) == lbool::TRUE {
        let places = encoding.decode(|lit| solver.value_lit(convert(lit)) == lbool::TRUE);
        assert!(model.satisfied_by(&places));
        let other = shown.iter().map(|var| convert(encoding.literal(!var.takes(places[var.index()]))));
        solver.add_clause_reuse(&mut other.collect());
        found += 1;
    }
    found
}

fn digits(model: &mut Model, count: usize) -> Vec<Var> {
    (0..count).map(|_| model.new_var((1..=9).collect())).collect()
}

fn equal(terms: impl IntoIterator<Item = Term>, bound: i64) -> Constraint {
    Constraint::Linear { terms: terms.into_iter().collect(), relation: Relation::Equal, bound }
}

fn grid(model: &mut Model, side: usize) -> Vec<Literal> {
    let nodes = (0..side * side).map(|_| model.new_bool()).collect_vec();
    let across = (0..nodes.len()).filter(|node| node % side > 0).map(|node| [node - 1, node]);
    let down = (side..nodes.len()).map(|node| [node - side, node]);
    let edges = across.chain(down).map(|ends| Edge { ends, literal: None }).collect();
    model.post(Constraint::Connected { nodes: nodes.clone(), edges }, None, 0);
    nodes
}

#[test]
fn there_are_eight_magic_squares_of_side_three() {
    let mut model = Model::default();
    let cells = digits(&mut model, 9);
    let total = model.new_var((3..=27).collect());
    model.post(Constraint::AllDifferent(cells.clone()), None, 0);
    for line in [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]] {
        let terms = line.map(|cell| Term::Scaled(1, cells[cell]));
        model.post(equal(terms.into_iter().chain([Term::Scaled(-1, total)]), 0), None, 0);
    }
    assert_eq!(count(&model, &cells), 8);
}

#[test]
fn nine_place_values_spell_one_number() {
    let mut model = Model::default();
    let cells = digits(&mut model, 9);
    let terms = cells.iter().zip(0..).map(|(&cell, power)| Term::Scaled(10_i64.pow(power), cell));
    model.post(equal(terms, 592_718_364), None, 0);
    assert_eq!(count(&model, &cells), 1);
}

#[test]
fn two_of_forty_can_be_chosen_in_780_ways() {
    let mut model = Model::default();
    let flags = (0..40).map(|_| model.new_bool()).collect_vec();
    model.post(equal(flags.iter().map(|&flag| Term::Indicator(1, flag)), 2), None, 0);
    assert_eq!(count(&model, &model.vars().collect_vec()), 40 * 39 / 2);
}

#[test]
fn a_wide_product_finds_its_factors() {
    let mut model = Model::default();
    let inputs = [(); 2].map(|()| model.new_var((0..100).collect())).to_vec();
    let output = model.new_var((0..10_000).collect());
    let results = (0..100).cartesian_product(0..100).map(|(a, b)| a * b).collect();
    model.post(Constraint::Function { inputs: inputs.clone(), output, results }, None, 0);
    model.post(Constraint::Clause(vec![output.takes(360), output.takes(9_999)]), None, 0);
    assert_eq!(count(&model, &inputs), (1..100).filter(|a| 360 % a == 0 && 360 / a < 100).count());
}

#[test]
fn connected_triples_in_a_grid_are_its_trominoes() {
    let side = 7;
    let mut model = Model::default();
    let nodes = grid(&mut model, side);
    model.post(equal(nodes.iter().map(|&node| Term::Indicator(1, node)), 3), None, 0);
    let (straight, bent) = (2 * side * (side - 2), 4 * (side - 1) * (side - 1));
    assert_eq!(count(&model, &model.vars().collect_vec()), straight + bent);
}

#[test]
fn a_cage_need_not_hold_a_value_that_the_house_it_enters_lacks() {
    let mut model = Model::default();
    let house = (0..3).map(|_| model.new_var((1..=3).collect())).collect_vec();
    let cage = [house[0], house[1], digits(&mut model, 1)[0]];
    model.post(Constraint::AllDifferent(house), None, 0);
    model.post(Constraint::AllDifferent(cage.to_vec()), None, 0);
    model.post(equal(cage.map(|cell| Term::Scaled(1, cell)), 10), None, 0);
    // Any two different digits of the house leave one of 5, 6 and 7.
    assert_eq!(count(&model, &cage), 6);
}

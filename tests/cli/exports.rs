//! What `export` has for researchers: maps of unknowns, the clauses of each clue, and other forms of the formula.

use clausoku::Deadline;
use clausoku::backend::{self, Assignment, Lit, Outcome, Setup};
use itertools::Itertools;
use serde_json::{Value, json};

use crate::{Desk, KILLER, row};

fn clauses(dimacs: &str) -> Vec<Vec<Lit>> {
    let literals = |line: &str| {
        line.split(' ').filter_map(|word| Lit::from_ipasir(word.parse().unwrap()).ok()).collect()
    };
    dimacs.lines().filter(|line| !line.starts_with(['c', 'p'])).map(literals).collect()
}

fn model(dimacs: &str, clauses: &[Vec<Lit>]) -> Option<Assignment> {
    let variables = dimacs.split_whitespace().nth(2).unwrap().parse().unwrap();
    let mut solver = backend::by_name("batsat").unwrap().start(&Setup::new(variables)).unwrap();
    clauses.iter().for_each(|clause| solver.add_clause(clause));
    match solver.solve(&[], &Deadline::never()).unwrap() {
        Outcome::Satisfiable(model) => Some(model),
        _ => None,
    }
}

fn comments<'a>(dimacs: &'a str, start: &'a str) -> impl Iterator<Item = Vec<&'a str>> {
    dimacs.lines().filter_map(move |line| Some(line.strip_prefix(start)?.splitn(4, ' ').collect()))
}

#[test]
fn the_map_says_what_each_unknown_is() {
    let desk = Desk::new();
    let cases = [
        ("unknown U: set<cell>\nrule U = {r1c2, r1c3}", "r1c2=1 r1c3=1"),
        ("unknown U: [3,7]\nrule U = 5", "-=5"),
        ("unknown U: boolean\nrule U", "-=1"),
        ("unknown U: cell\nrule U = r1c3", "-=r1c3"),
        ("unknown U: cell -> [0,4]\nrule forall c in C: U(c) = col(c) + 1", "r1c1=1 r1c2=2 r1c3=3"),
        ("unknown U: cells 1x2 at r3c1\nrule D(r3c1) = 2 and D(r3c2) = 3", "r3c1=2 r3c2=3"),
        ("unknown U: path from r1c3 to r1c1", "r1c2-r1c1=1 r1c3-r1c2=1"),
    ];
    for (lines, expected) in cases {
        let dimacs = desk.pipe(&row(3, lines), &["export", "-"]).out;
        let model = model(&dimacs, &clauses(&dimacs)).expect(lines);
        let holds = |entry: &Vec<&str>| model.value(Lit::from_ipasir(entry[2].parse().unwrap()).unwrap());
        let taken =
            comments(&dimacs, "c map U ").filter(holds).map(|entry| format!("{}={}", entry[0], entry[1]));
        assert_eq!(taken.sorted().join(" "), expected, "{lines}");
    }
}

#[test]
fn each_clause_is_in_the_range_of_the_clue_that_gave_it() {
    let text = row(3, "\"my cage\": cage r1c1-r1c2 total 5\nrule D(r1c1) = 1 or D(r1c2) = 1");
    let dimacs = Desk::new().pipe(&text, &["export", "-"]).out;
    let (all, ranges) = (clauses(&dimacs), comments(&dimacs, "c clue ").collect_vec());
    let places = |range: &Vec<&str>| range[0].parse::<usize>().unwrap() - 1..range[1].parse().unwrap();
    assert!(ranges.iter().flat_map(places).eq(0..all.len()));
    assert!(model(&dimacs, &all).is_none());
    for clue in [["5", "my cage"], ["6", "rule"]] {
        let others = ranges.iter().filter(|range| range[2..] != clue).flat_map(places);
        assert!(model(&dimacs, &others.map(|place| all[place].clone()).collect_vec()).is_some(), "{clue:?}");
    }
}

#[test]
fn the_uniqueness_formula_fails_just_for_a_unique_puzzle() {
    let desk = Desk::new();
    desk.write("shades", row(3, "thermo r1c1-r1c2-r1c3\nrule shaded(r1c1) or shaded(r1c2)"));
    let cases = [
        ("one", "answer", true),
        (KILLER, "answer", true),
        ("six", "answer", false),
        ("shades", "answer", false),
        ("shades", "digits", true),
    ];
    for ((puzzle, compare, is_unique), form) in
        cases.into_iter().cartesian_product([&[][..], &["--presolved"]])
    {
        let dimacs =
            desk.run(&[&["export", puzzle, "--uniqueness", "--compare", compare], form].concat()).out;
        assert_eq!(model(&dimacs, &clauses(&dimacs)).is_none(), is_unique, "{puzzle} {compare} {form:?}");
    }
    let refusal = desk.json(&["export", "none", "--uniqueness"], 1);
    assert_eq!((&refusal["verdict"], &refusal["dimacs"]), (&json!("none"), &Value::Null));
}

#[test]
fn the_presolved_form_is_smaller_and_its_model_decodes() {
    let desk = Desk::new();
    let [whole, presolved] =
        [&[][..], &["--presolved"]].map(|form| desk.run(&[&["export", KILLER], form].concat()).out);
    assert!(clauses(&presolved).len() < clauses(&whole).len());
    let found = model(&presolved, &clauses(&presolved)).unwrap();
    let literals =
        (0..729).map(Lit::positive).map(|literal| if found.value(literal) { literal } else { !literal });
    desk.write("model", format!("s SATISFIABLE\nv {} 0\n", literals.map(Lit::to_ipasir).format(" ")));
    assert_eq!(
        desk.json(&["decode", KILLER, "model"], 0)["solutions"],
        desk.json(&["solve", KILLER], 0)["solutions"]
    );
}

#[test]
fn flatzinc_shows_what_is_compared_and_may_be_written_again() {
    let desk = Desk::new();
    desk.write("halved", row(2, "value-modifier factor 0.5 exactly [r1c1-r1c2]"));
    let shown = |compare| {
        desk.line(&format!("export halved --to flatzinc --compare {compare}"))
            .out
            .matches("output_var")
            .count()
    };
    assert_eq!((shown("answer"), shown("digits")), (4, 2));
    for _ in 0..2 {
        desk.line("export halved --to flatzinc -o halved.fzn").prints(0, "");
    }
    assert!(desk.read("halved.fzn").contains("\n% map V r1c1 3/2 V_r1c1=3\n"));
    desk.line("export six --to flatzinc --cubes 2").refuses("iCNF");
}

//! `export`, `decode` and `stats`.

use std::io::Write;
use std::{env, io};

use clausoku::Deadline;
use clausoku::backend::{self, Lit, Outcome, Setup};
use itertools::Itertools;
use serde_json::json;

use crate::{Desk, KILLER, row};

const MIXED: &str = "yin-yang\nvalue-modifier factor 0.5 exactly [r1c1-r1c2]\n\
    cage r1c1-r1c2-r1c3\nthermo r1c1-r1c2 if uniform";

/// An exported file, read without the library's help.
struct Dimacs {
    header: Vec<i32>,
    shown: Vec<i32>,
    clauses: Vec<Vec<i32>>,
}

impl Dimacs {
    fn read(text: &str) -> Self {
        let numbers = |line: &str| line.split(' ').map(|word| word.parse().unwrap()).collect_vec();
        let list = |line: &str| numbers(line).into_iter().take_while(|&number| number != 0).collect_vec();
        let after = |start| text.lines().filter_map(|line| line.strip_prefix(start)).exactly_one().ok();
        Self {
            header: numbers(after("p cnf ").unwrap()),
            shown: list(after("c p show ").unwrap()),
            clauses: text.lines().filter(|line| !line.starts_with(['c', 'p'])).map(list).collect(),
        }
    }

    /// One model for each way to set the shown variables.
    fn projected_models(&self) -> Vec<Vec<i32>> {
        let literal = |number: i32| Lit::from_ipasir(number).unwrap();
        let setup = Setup::new(self.header[0].try_into().unwrap());
        let mut solver = backend::by_name("batsat").unwrap().start(&setup).unwrap();
        for clause in &self.clauses {
            solver.add_clause(&clause.iter().copied().map(literal).collect_vec());
        }
        let mut models = Vec::new();
        while let Outcome::Satisfiable(model) = solver.solve(&[], &Deadline::never()).unwrap() {
            let signed = |var| if model.value(literal(var)) { var } else { -var };
            solver.add_clause(&self.shown.iter().map(|&var| literal(-signed(var))).collect_vec());
            models.push((1..=self.header[0]).map(signed).collect());
        }
        models
    }
}

fn solver_output(model: &[i32]) -> String {
    format!("s SATISFIABLE\nv {} 0\n", model.iter().join(" "))
}

#[test]
fn export_gives_the_same_bytes_each_time_and_to_each_place() {
    let desk = Desk::new();
    desk.write("mixed", row(3, MIXED));
    for puzzle in [KILLER, "mixed"] {
        let first = desk.run(&["export", puzzle]);
        first.prints(0, "\nc p show ");
        assert_eq!(desk.run(&["export", puzzle, "-o", "-"]).out, first.out);
        assert_eq!(desk.json(&["export", puzzle], 0)["dimacs"], first.out);
        assert_eq!(desk.json(&["export", puzzle, "-o", "out.cnf"], 0)["output"], "out.cnf");
        assert_eq!(desk.read("out.cnf"), first.out);
    }
}

#[test]
fn a_failed_export_leaves_the_old_file() {
    let desk = Desk::new();
    desk.write("out.cnf", "old");
    desk.run(&["export", "bad", "-o", "out.cnf", "--force"]).refuses("termo");
    assert_eq!(desk.read("out.cnf"), "old");
    desk.run(&["export", "one", "-o", "missing/out.cnf"]).refuses("cannot write missing/out.cnf");
}

#[test]
fn a_projected_count_of_the_export_equals_count() {
    let desk = Desk::new();
    desk.write("mixed", row(3, MIXED));
    let counts = ["answer", "digits", "exact", "V"].map(|compare| {
        let models =
            Dimacs::read(&desk.run(&["export", "mixed", "--compare", compare]).out).projected_models();
        assert_eq!(desk.json(&["count", "mixed", "--compare", compare], 0)["count"], models.len());
        models.len()
    });
    assert!(counts[..3].iter().all_unique(), "the puzzle should tell the comparisons apart: {counts:?}");
}

#[test]
fn the_map_reads_a_model_as_decode_does() {
    let desk = Desk::new();
    desk.write("mixed", row(3, MIXED));
    let text = desk.run(&["export", "mixed"]).out;
    let map = text.lines().filter_map(|line| line.strip_prefix("c map "));
    let map: Vec<[&str; 4]> = map.map(|line| line.split(' ').collect_array().unwrap()).collect();
    let models = Dimacs::read(&text).projected_models();
    assert!(models.len() > 5);
    for model in models.iter().step_by(5) {
        desk.write("model", solver_output(model));
        let decoded = &desk.json(&["decode", "mixed", "model"], 0)["solutions"][0];
        for [unknown, cell, value, literal] in &map {
            let place = cell.strip_prefix("r1c").unwrap().parse::<usize>().unwrap() - 1;
            let holds = match *unknown {
                "D" => decoded["digits"][place] == value.parse::<i64>().unwrap(),
                "V" => decoded["values"][place] == *value,
                _ => decoded["shading"][place] == true,
            };
            assert_eq!(model.contains(&literal.parse().unwrap()), holds, "{unknown} {cell} {value}");
        }
    }
    assert_eq!(map.iter().map(|line| line[0]).dedup().collect_vec(), ["D", "V", "H"]);
}

#[test]
fn an_outside_solver_s_model_decodes_to_the_same_grid() {
    let desk = Desk::new();
    let expected = desk.json(&["unique", KILLER], 0);
    for program in ["cadical", "picosat"] {
        let is_installed = which::which(program).is_ok();
        if !is_installed {
            assert!(env::var_os("CI").is_none(), "CI must install `{program}`");
            // The harness would swallow `eprintln!`.
            let notice =
                format!("\n*** `{program}` IS NOT INSTALLED: batsat solves the export in its place ***\n");
            io::stderr().write_all(notice.as_bytes()).unwrap();
        }
        let solve = |puzzle| {
            let file = desk.run(&["export", puzzle]).out;
            let output = if is_installed {
                desk.launch(program, &file, &[], &[]).out
            } else {
                let models = Dimacs::read(&file).projected_models();
                models.first().map_or("s UNSATISFIABLE\n".into(), |model| solver_output(model))
            };
            desk.write("model", output);
        };
        solve(KILLER);
        assert_eq!(desk.json(&["decode", KILLER, "model"], 0)["solutions"], expected["solutions"]);
        solve("none");
        assert_eq!(desk.json(&["decode", "none", "model"], 1)["verdict"], "none");
        desk.run(&["decode", "none", "model"]).prints(1, "has not been checked");
    }
}

#[test]
fn decode_refuses_what_is_not_a_model() {
    let desk = Desk::new();
    let decode = |output| desk.pipe(output, &["decode", "one", "-"]);
    decode("s SATISFIABLE\nv 1 2 3 0\n").refuses("breaks clause");
    decode("c thinking\nhello\n").refuses("<stdin>:2:1");
    decode("s UNKNOWN\n").refuses("no verdict");
}

#[test]
fn stats_add_up_to_the_export() {
    let desk = Desk::new();
    desk.write("mixed", row(3, MIXED));
    for puzzle in [KILLER, "mixed"] {
        let dimacs = Dimacs::read(&desk.run(&["export", puzzle]).out);
        assert_eq!(dimacs.header[1] as usize, dimacs.clauses.len());
        let literals = dimacs.clauses.iter().map(Vec::len).sum::<usize>() as i32;
        let stats = desk.json(&["stats", puzzle], 0);
        let kinds = stats["kinds"].as_array().unwrap();
        let totals = [dimacs.header[0], dimacs.header[1], literals];
        for (name, total) in ["variables", "clauses", "literals"].into_iter().zip(totals) {
            let sum: i64 = kinds.iter().map(|kind| kind[name].as_i64().unwrap()).sum();
            assert_eq!((&stats[name], sum), (&json!(total), total.into()), "{name}");
        }
        assert!(kinds.iter().any(|kind| kind["kind"] == "thermo" && kind["clauses"] != 0));
        let table = desk.run(&["stats", puzzle]).out;
        let last = table.lines().last().unwrap().split_whitespace().join(" ");
        assert_eq!(last, format!("total {} {}", stats["clues"], totals.iter().join(" ")));
    }
}

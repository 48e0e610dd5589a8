//! FlatZinc, as Gecode reads it, against brute force.

mod random;

use std::collections::BTreeSet;
use std::io::{ErrorKind, Write};
use std::process::{Command, Stdio};
use std::{env, io};

use clausoku_encodings::{Deadline, flatzinc};
use fastrand::Rng;
use itertools::Itertools;
use random::{Family, Generator, brute_force};

/// What it prints, or `None` if it is not installed.
fn gecode(text: &str) -> Option<String> {
    let started =
        Command::new("fzn-gecode").args(["-a", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut solver = match started {
        Err(error) if error.kind() == ErrorKind::NotFound => return None,
        started => started.unwrap(),
    };
    solver.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
    Some(String::from_utf8(solver.wait_with_output().unwrap().stdout).unwrap())
}

#[test]
fn an_outside_solver_finds_each_solution_once() {
    let mut tried = 0;
    for seed in 0..400 {
        let model = Generator::model(Rng::with_seed(seed), &Family::ALL);
        // Where there are several variables, the last is left for the solver to complete.
        let shown = model.vars().take(model.vars().len().max(2) - seed as usize % 2);
        let shown = shown.map(|var| (var, format!("v{:02}", var.index()))).collect_vec();
        let text = flatzinc::write(&model, &shown, &Deadline::never()).unwrap();
        // Gecode's numbers have 32 bits.
        if text.split(|sign: char| !sign.is_ascii_digit()).any(|number| number.len() > 6) {
            continue;
        }
        let Some(output) = gecode(&text) else {
            assert!(env::var_os("CI").is_none(), "CI must install `fzn-gecode`");
            let notice = "\n*** `fzn-gecode` IS NOT INSTALLED: no FlatZinc is solved ***\n";
            return io::stderr().write_all(notice.as_bytes()).unwrap();
        };
        let printed = |places: &Vec<usize>| {
            shown
                .iter()
                .map(|(var, name)| format!("{name} = {};\n", model.domain(*var)[places[var.index()]]))
                .join("")
        };
        let expected = brute_force(&model).iter().map(printed).collect::<BTreeSet<_>>();
        let mut found = output.split("----------\n").collect_vec();
        assert!(found.pop().unwrap().starts_with("====="), "seed {seed}: {output}\n{text}");
        assert_eq!(
            found.into_iter().sorted().collect_vec(),
            Vec::from_iter(expected),
            "seed {seed}:\n{text}"
        );
        tried += 1;
    }
    assert!(tried > 300, "{tried}");
}

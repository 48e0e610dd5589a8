//! What a shell's user expects of any command: help, completions, a man page, plain text and a quiet end.

use std::fs;
use std::process::{Command, Stdio};

use itertools::Itertools;

use super::{CLASSIC, Desk, KILLER};

const PROGRAM: &str = env!("CARGO_BIN_EXE_clausoku");

fn commands(desk: &Desk) -> Vec<String> {
    let help = desk.run(&["--help"]).out;
    let listed =
        help.lines().skip_while(|&line| line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names = listed.filter_map(|line| line.split_whitespace().next()).filter(|&name| name != "help");
    let names = names.map(str::to_owned).collect_vec();
    assert!(names.len() > 20, "{help}");
    names
}

/// What a solver prints for a satisfiable file.
#[cfg(feature = "cadical")]
fn model(dimacs: &str) -> String {
    let mut solver = varisat::Solver::new();
    solver.add_dimacs_cnf(dimacs.as_bytes()).unwrap();
    assert!(solver.solve().unwrap());
    format!("s SATISFIABLE\nv {} 0\n", solver.model().unwrap().iter().format(" "))
}

#[cfg(feature = "cadical")]
#[test]
fn the_example_in_each_commands_help_runs() {
    let desk = Desk::new();
    let grid = "123456789456789123789123456231564897564897231897231564312645978645978312978312645";
    desk.write("puzzle.rules", "sudoku 4x4\ngivens 1... 3.1. .3.1 2..3\nthermo r1c2..r1c4");
    desk.write("draft.rules", "sudoku 4x4");
    desk.write("broken.rules", "sudoku 4x4\ncage r1c1-r1c2 total 8");
    desk.write("answer.txt", "1234 3412 4321 2143");
    desk.write("grid.txt", grid);
    desk.write("classics.txt", fs::read(CLASSIC).unwrap());
    desk.write("classic.txt", format!("{}{}", ".".repeat(9), &grid[9..]));
    desk.write("model.txt", model(&desk.run(&["export", "puzzle.rules"]).out));
    for name in commands(&desk) {
        let help = desk.run(&[&name, "--help"]).out;
        let example =
            help.split_once("Example:\n  clausoku ").unwrap_or_else(|| panic!("{help}")).1.trim_end();
        let mut arguments = shlex::split(example.split(" > ").next().unwrap()).unwrap();
        assert_eq!(arguments[0], name);
        // This one would never end, so it is only parsed.
        arguments.extend((name == "serve").then(|| "--help".into()));
        let run = desk.run(&arguments.iter().map(String::as_str).collect_vec());
        assert_eq!(run.status, 0, "{example}: {run:#?}");
    }
}

#[test]
fn completions_and_the_man_page_have_every_command() {
    let desk = Desk::new();
    let page = desk.run(&["man"]).out;
    let scripts = ["bash", "zsh", "fish", "powershell"].map(|shell| desk.run(&["completions", shell]).out);
    for name in commands(&desk) {
        assert!(
            page.contains(&format!(".SS {name}\n")) && page.contains(&format!("clausoku {name}")),
            "{name}"
        );
        assert!(scripts.iter().all(|script| script.contains(&name) && script.contains("timeout")), "{name}");
    }
    assert!(page.contains(".TH clausoku 1") && page.contains("Exit status"));
}

#[test]
fn no_color_wins_over_a_wish_for_colour() {
    let desk = Desk::new();
    for arguments in [&["unique", "six"][..], &["unique", "bad"], &["--help"], &["unique", "--bogus"]] {
        let has_colour = |environment: &[(&str, &str)]| {
            let run = desk.launch(PROGRAM, "", arguments, environment);
            (run.out + &run.err).contains('\x1b')
        };
        assert!(has_colour(&[("CLICOLOR_FORCE", "1")]), "{arguments:?}");
        assert!(
            !has_colour(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]) && !has_colour(&[]),
            "{arguments:?}"
        );
    }
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let commands = [
        &["unique", KILLER][..],
        &["export", KILLER],
        &["render", KILLER],
        &["rules"],
        &["man"],
        &["completions", "bash"],
        &["generate", "--method", "top-down", "--count", "1000000000"],
        &["--help"],
    ];
    for arguments in commands {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output =
            Command::new(PROGRAM).args(arguments).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{arguments:?}: {output:?}");
    }
}

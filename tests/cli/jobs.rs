//! Many puzzles at once, and Ctrl-C.

use std::fs;

use itertools::Itertools;
use serde_json::Value;

use crate::{CLASSIC, Desk};

fn without_times(mut lines: Vec<Value>) -> Vec<Value> {
    for line in &mut lines {
        assert!(line.as_object_mut().unwrap().remove("ms").unwrap().is_number());
    }
    lines
}

#[test]
fn results_keep_their_order_whatever_the_threads() {
    let desk = Desk::new();
    // One slow grid, then more quick ones than the threads may take ahead of it.
    let quick = ["1234341221434321\n", "12343412214343..\n", "11..............\n", "1234x\n\n"];
    desk.write("grids", fs::read_to_string(CLASSIC).unwrap() + &quick.concat().repeat(200));
    let run =
        |jobs| without_times(desk.json_lines(&["count", "six", "grids", "bad", "one", "--jobs", jobs], 2));
    let alone = run("1");
    assert_eq!(alone.len(), 804);
    assert_eq!(alone[..5].iter().map(|line| &line["count"]).collect_vec(), [6, 1, 1, 1, 0]);
    assert_eq!(run("2"), alone);
    assert_eq!(run("5"), alone);

    let text = |jobs| desk.run(&["unique", "one", "bad", "none", "--jobs", jobs]);
    let (alone, together) = (text("1"), text("3"));
    assert_eq!((alone.status, alone.out, alone.err), (together.status, together.out, together.err));
    desk.run(&["unique", "one", "--jobs", "0"]).refuses("--jobs");
}

#[test]
fn threads_and_presolve_change_no_count() {
    let desk = Desk::new();
    for flags in [&["--jobs", "1"][..], &["--jobs", "2"], &["--backend", "batsat", "--no-presolve"]] {
        assert_eq!(desk.json(&[&["count", "sudoku 4x4"], flags].concat(), 0)["count"], 288, "{flags:?}");
    }
}

#[cfg(unix)]
#[test]
fn without_presolve_a_solver_gets_more_clauses() {
    let desk = Desk::new();
    desk.write("solver", "grep '^p cnf' \"$1\" > header; echo 's UNSATISFIABLE'\n");
    let clauses = |flags: &[&str]| {
        desk.json(&[&["solve", CLASSIC, "--backend", "sh solver"], flags].concat(), 1);
        desk.read("header").split_whitespace().last().unwrap().parse::<usize>().unwrap()
    };
    assert!(clauses(&[]) < clauses(&["--no-presolve"]));
}

#[cfg(unix)]
mod interrupts {
    use std::io::{BufRead, BufReader, Write};
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};
    use std::time::Duration;

    use super::*;

    #[expect(unsafe_code, reason = "the tests may have been started with Ctrl-C ignored")]
    fn start(desk: &Desk, arguments: &[&str]) -> Child {
        let mut command = Command::new(env!("CARGO_BIN_EXE_clausoku"));
        command.args(arguments).arg("--json").current_dir(desk.0.path());
        // SAFETY: `signal` may be called between `fork` and `exec`.
        unsafe {
            command.pre_exec(|| {
                libc::signal(libc::SIGINT, libc::SIG_DFL);
                Ok(())
            })
        };
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap()
    }

    /// Whether there was a process to send the signal to.
    fn signal(name: &str, process: &str) -> bool {
        let script = format!("kill -s {name} {process}");
        Command::new("sh").args(["-c", &script]).stderr(Stdio::null()).status().unwrap().success()
    }

    fn results(child: &mut Child) -> impl Iterator<Item = Value> + use<> {
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        lines.map(|line| serde_json::from_str(&line.unwrap()).unwrap())
    }

    #[test]
    fn ctrl_c_gives_the_count_so_far_and_ends_the_batch() {
        let (desk, endless) = (Desk::new(), ".".repeat(81));
        for jobs in ["1", "2"] {
            let mut child = start(&desk, &["count", "six", &endless, "one", "--jobs", jobs]);
            let mut results = results(&mut child);
            assert_eq!(results.next().unwrap()["count"], 6);
            assert!(signal("INT", &child.id().to_string()));
            let partial = results.exactly_one().ok().unwrap();
            assert_eq!([&partial["exact"], &partial["interrupted"]], [false, true]);
            assert!(partial["count"].is_u64());
            assert_eq!(child.wait().unwrap().code(), Some(130));
        }
    }

    #[test]
    fn ctrl_c_leaves_no_solver_running() {
        let desk = Desk::new();
        desk.write("solver", "echo $$ > draft; mv draft pid; exec sleep 600\n");
        let mut child = start(&desk, &["count", &".".repeat(81), "--backend", "sh solver"]);
        while !desk.0.path().join("pid").exists() {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::sleep(Duration::from_millis(5));
        }
        assert!(signal("0", desk.read("pid").trim()) && signal("INT", &child.id().to_string()));
        assert_eq!(results(&mut child).next().unwrap()["interrupted"], true);
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert!(!signal("0", desk.read("pid").trim()));
    }

    #[test]
    fn ctrl_c_ends_a_count_that_waits_for_input() {
        let desk = Desk::new();
        let mut child = start(&desk, &["count", "-"]);
        let mut input = child.stdin.take().unwrap();
        input.write_all(&fs::read(CLASSIC).unwrap()).unwrap();
        assert_eq!(results(&mut child).next().unwrap()["count"], 1);
        assert!(signal("INT", &child.id().to_string()));
        assert_eq!(child.wait().unwrap().code(), Some(130));
    }
}

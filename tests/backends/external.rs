//! The ways in which an external solver can be unusual, or go wrong.

use super::*;

#[test]
fn unusual_external_solvers_are_understood() {
    const ANSWER: &str = "printf 's SATISFIABLE\\nv 2 0\\n'";
    let expected_file = "test \"$(cat \"$1\")\" = \"$(printf 'p cnf 3 2\\n1 2 0\\n-3 0')\"";
    for name in [
        script(&format!("{expected_file} && {ANSWER}")),
        script(&format!("head -c 1000000 /dev/zero >&2; {ANSWER}; exit 10")),
        script(&format!("sleep 1000 & {ANSWER}")),
        script("printf 'SAT\\n-3\\n2 -1 0\\n'"),
        script("echo a banner; printf 'SAT\\n2 0\\n' >\"${2#--to=}\"; exit 10") + " {} --to={out}",
        script(&format!("test -f \"${{1#--in=}}\" && test $# = 2 && {ANSWER}")) + " --in={} last",
    ] {
        assert_eq!(
            solve_with(&name),
            Ok(Outcome::Satisfiable([false, true].into_iter().collect())),
            "{name}"
        );
    }
}

#[test]
fn a_seed_reorders_the_clauses_of_a_solver_that_takes_none() {
    // Its model is the first clause, which has a variable that the others lack and one that they share.
    let solver = named(&script("echo SAT; sed -n 2p \"$1\""));
    let model = |seed| {
        let mut solver = solver.start(&Setup::new(21).with_seed(seed)).unwrap();
        (2..=21).for_each(|variable| solver.add_clause(&literals(&[1, variable])));
        solver.solve(&[], &Deadline::never()).unwrap()
    };
    assert_eq!(model(1), model(1));
    assert!((1..5).any(|seed| model(seed) != model(0)));
}

#[test]
fn misbehaving_external_solvers_give_no_verdict() {
    for (body, complaint) in [
        ("echo s UNSATISFIABLE; kill -s KILL $$", "failed (signal: 9"),
        ("echo s UNSATISFIABLE; echo out of memory >&2; exit 1", "(exit status: 1); it said: out of memory"),
        ("exit 20", "no status line"),
        ("echo v 1 0; exit 10", "no status line"),
        ("echo s UNKNOWN", "gave up"),
        ("echo s UNSATISFIABLE; echo s UNSATISFIABLE; exit 20", "line 2: there is a second status"),
        ("echo s UNSATISFIABLE; exit 10", "contradicts its exit code 10"),
        ("echo s SATISFIABLE; echo v 1 0; exit 20", "contradicts its exit code 20"),
        ("echo s UNSATISFIABLE; echo v 1 0", "there is a model"),
        ("echo s SATISFIABLE", "no model"),
        ("echo s SATISFIABLE; echo v 1", "cut short"),
        ("echo s SATISFIABLE; echo v 1 4 0", "4 is out of range"),
        ("echo s SATISFIABLE; echo v 1 -1 0", "both true and false"),
        ("echo s SATISFIABLE; echo v -1 0", "breaks clause 1"),
        ("echo s SATISFIABLE; echo v 1 3 0", "breaks clause 2"),
        ("echo s UNSATISFIABLE; printf 'c \\377\\n'", "not UTF-8"),
        ("echo s UNSATISFIABLE; yes c; sleep 1000", "more than 64 MiB"),
        ("echo s UNSATISFIABLE; yes >&2", "more than 64 MiB"),
    ] {
        let name = script(body);
        let message = solve_with(&name).expect_err(body).to_string().replace(&name, "");
        assert!(message.contains(complaint), "{body}: {message}");
    }
}

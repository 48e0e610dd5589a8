//! One conformance suite for every backend, judged by brute force.

#[cfg(target_os = "linux")]
mod afterwards;
mod external;

use std::io::Write;
use std::sync::Arc;
use std::time::Duration;
use std::{env, io, thread};

use clausoku::Deadline;
use clausoku::backend::{self, Backend, Lit, Outcome, Setup, Solver};
use fastrand::Rng;
use itertools::Itertools;

/// A backtracking solver that any Unix can run. It leaves out the variables that it does not need.
const AWK_SOLVER: &str = r#"
    NR > 1 { for (i = 1; i < NF; i++) literal[NR, i] = $i + 0; size[NR] = NF - 1 }
    function solve() {
        while (1) {
            choice = 0
            for (c = 2; c <= NR; c++) {
                open = 0
                for (i = 1; i <= size[c] && !held[l = literal[c, i]]; i++) if (!held[-l]) { open++; free = l }
                if (i <= size[c]) continue
                if (!open) break
                if (!choice || open < fewest) { fewest = open; choice = free }
            }
            conflict = (c <= NR)
            if (conflict) {
                while (depth && forced[depth]) held[trail[depth--]] = 0
                if (!depth) return 0
                choice = -trail[depth--]; held[-choice] = 0
            } else if (!choice) return 1
            trail[++depth] = choice; held[choice] = 1; forced[depth] = (conflict || fewest == 1)
        }
    }
    END {
        if (!solve()) { print "s UNSATISFIABLE"; exit 20 }
        print "s SATISFIABLE"; for (l in held) if (held[l]) print "v", l; print "v 0"; exit 10
    }"#;

fn command(words: &[&str]) -> String {
    format!("external:{}", shlex::try_join(words.iter().copied()).unwrap())
}

/// A shell script as a solver. It finds the formula's file in `$1`.
fn script(body: &str) -> String {
    command(&["sh", "-c", body, "script"])
}

fn awk_solver() -> String {
    command(&["awk", AWK_SOLVER])
}

/// Writes to the real standard error; the harness would swallow `eprintln!`.
fn say_aloud(line: &str) {
    io::stderr().write_all(format!("{line}\n").as_bytes()).unwrap();
}

fn installed(program: &str) -> String {
    if which::which(program).is_ok() {
        return command(&[program]);
    }
    assert!(env::var_os("CI").is_none(), "CI must install `{program}`");
    say_aloud(&format!("\n*** `{program}` IS NOT INSTALLED: a script is tested in its place ***"));
    awk_solver()
}

fn named(name: &str) -> Arc<dyn Backend> {
    backend::set_worker_program(env!("CARGO_BIN_EXE_clausoku"));
    backend::by_name(name).unwrap()
}

fn literals(numbers: &[i32]) -> Vec<Lit> {
    numbers.iter().map(|&number| Lit::from_ipasir(number).unwrap()).collect()
}

fn random_literals(rng: &mut Rng, variables: u32, length: usize) -> Vec<Lit> {
    (0..length).map(|_| Lit::new(rng.u32(..variables), rng.bool())).collect()
}

/// A solver beside the list of all its models, each a bit mask.
struct Judged {
    solver: Box<dyn Solver>,
    models: Vec<u32>,
    clauses: Vec<Vec<Lit>>,
}

impl Judged {
    const VARIABLES: u32 = 12;

    fn new(name: &str, setup: &Setup) -> Self {
        let solver = named(name).start(setup).unwrap();
        Self { solver, models: (0..1 << Self::VARIABLES).collect(), clauses: Vec::new() }
    }

    fn holds(model: u32, literal: Lit) -> bool {
        (model >> literal.vidx() & 1 == 1) == literal.is_pos()
    }

    fn add(&mut self, clause: &[Lit]) {
        self.solver.add_clause(clause);
        self.models.retain(|&model| clause.iter().any(|&literal| Self::holds(model, literal)));
        self.clauses.push(clause.to_vec());
    }

    /// Panics unless the solver is right.
    fn solve(&mut self, assumptions: &[Lit]) -> Option<u32> {
        let outcome = self.solver.solve(assumptions, &Deadline::never());
        let mut allowed =
            self.models.iter().filter(|&&model| assumptions.iter().all(|&one| Self::holds(model, one)));
        let case = || format!("{outcome:?} for {:?} under {assumptions:?}", self.clauses);
        let Ok(Outcome::Satisfiable(found)) = &outcome else {
            assert!(outcome == Ok(Outcome::Unsatisfiable) && allowed.next().is_none(), "{}", case());
            return None;
        };
        let model = (0..Self::VARIABLES).map(|bit| u32::from(found.value(Lit::positive(bit))) << bit).sum();
        assert!(allowed.contains(&model), "{}", case());
        assert_ne!(found.value(Lit::positive(1000)), found.value(Lit::negative(1000)));
        Some(model)
    }
}

/// Clauses, assumptions and solves in any order, with repeats, tautologies and undeclared variables.
fn random_sessions(name: &str) {
    let mut verdicts = [0; 2];
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let variables = rng.u32(1..=Judged::VARIABLES);
        let declared = rng.usize(..=variables as usize);
        let setup = Setup::new(declared).with_decisions(rng.usize(..=declared)).with_seed(seed % 3);
        let mut judged = Judged::new(name, &setup);
        for _ in 0..4 {
            for _ in 0..rng.u32(..3 * variables) {
                let length = if rng.u8(..8) == 0 { rng.usize(1..=6) } else { 3 };
                judged.add(&random_literals(rng, variables, length));
            }
            let length = rng.usize(..4);
            let model = judged.solve(&random_literals(rng, variables, length));
            verdicts[usize::from(model.is_some())] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count >= 30), "the formulas are one-sided: {verdicts:?}");
}

fn blocking_finds_each_projected_model_once(name: &str) {
    const DECISIONS: u32 = 4;
    const MASK: u32 = (1 << DECISIONS) - 1;
    for seed in 0..8 {
        let rng = &mut Rng::with_seed(seed);
        let mut judged = Judged::new(name, &Setup::new(9).with_decisions(DECISIONS as usize));
        for _ in 0..4 * seed {
            judged.add(&random_literals(rng, 9, 3));
        }
        let expected = judged.models.iter().map(|model| model & MASK).sorted().dedup().collect_vec();
        let mut found = Vec::new();
        while let Some(model) = judged.solve(&[]) {
            found.push(model & MASK);
            judged.add(&(0..DECISIONS).map(|bit| Lit::new(bit, model >> bit & 1 == 1)).collect_vec());
        }
        found.sort_unstable();
        assert_eq!(found, expected);
    }
}

fn edge_cases(name: &str) {
    let formulas: [&[&[i32]]; 9] = [
        &[],
        &[&[]],
        &[&[1], &[], &[2]],
        &[&[1], &[-1]],
        &[&[1], &[1], &[-2]],
        &[&[1, -1]],
        &[&[1, 1], &[-1, -1, 2]],
        &[&[12]],
        &[&[1, 2], &[-1], &[-2]],
    ];
    for (formula, declared) in formulas.into_iter().cartesian_product([0, 5]) {
        let mut judged = Judged::new(name, &Setup::new(declared).with_seed(u64::MAX));
        judged.solve(&[]);
        for clause in formula {
            judged.add(&literals(clause));
        }
        for assumptions in [&[][..], &[1, -1], &[-1; 40], &[11], &[]] {
            judged.solve(&literals(assumptions));
        }
    }
}

/// Variable 0 demands that one pigeon too many be seated, which takes exponential time to refute.
fn pigeonhole(name: &str, holes: u32) -> Box<dyn Solver> {
    let mut solver = named(name).start(&Setup::new(0)).unwrap();
    let sits = |pigeon, hole| Lit::positive(1 + pigeon * holes + hole);
    for pigeon in 0..=holes {
        solver.add_clause(&(0..holes).map(|hole| sits(pigeon, hole)).chain([!SEAT_ALL]).collect_vec());
        for (other, hole) in (0..pigeon).cartesian_product(0..holes) {
            solver.add_clause(&[!sits(pigeon, hole), !sits(other, hole)]);
        }
    }
    solver
}

const SEAT_ALL: Lit = Lit::positive(0);
const TOO_MANY_HOLES: u32 = 15;

fn search_refutes_a_small_pigeonhole(name: &str) {
    assert_eq!(pigeonhole(name, 5).solve(&[SEAT_ALL], &Deadline::never()), Ok(Outcome::Unsatisfiable));
}

fn stops_and_can_go_on(name: &str) {
    const MOMENT: Duration = Duration::from_millis(50);
    let mut solver = pigeonhole(name, TOO_MANY_HOLES);
    assert_eq!(solver.solve(&[!SEAT_ALL], &Deadline::after(Duration::ZERO)), Ok(Outcome::Interrupted));
    assert_eq!(solver.solve(&[SEAT_ALL], &Deadline::after(MOMENT)), Ok(Outcome::Interrupted));
    let deadline = Deadline::never();
    thread::scope(|scope| {
        scope.spawn(|| {
            thread::sleep(MOMENT);
            deadline.cancel();
        });
        assert_eq!(solver.solve(&[SEAT_ALL], &deadline), Ok(Outcome::Interrupted));
    });
    let two_in_one_hole = [Lit::positive(1), Lit::positive(1 + TOO_MANY_HOLES)];
    assert_eq!(solver.solve(&two_in_one_hole, &Deadline::never()), Ok(Outcome::Unsatisfiable));
    solver.add_clause(&[!SEAT_ALL]);
    let outcome = solver.solve(&[], &Deadline::never());
    assert!(matches!(outcome, Ok(Outcome::Satisfiable(_))), "{outcome:?}");
}

macro_rules! conformance {
    ($module:ident: $name:expr) => {
        mod $module {
            conformance!(@ $name; random_sessions blocking_finds_each_projected_model_once edge_cases
                search_refutes_a_small_pigeonhole stops_and_can_go_on);
        }
    };
    (@ $name:expr; $($test:ident)*) => {
        $(#[test] fn $test() { super::$test(&$name) })*
    };
}

#[cfg(feature = "cadical")]
conformance!(cadical: "cadical");
conformance!(batsat: "batsat");
conformance!(varisat: "varisat");
conformance!(splr: "splr");
conformance!(external_cadical: crate::installed("cadical"));
conformance!(external_picosat: crate::installed("picosat"));
conformance!(external_minisat: crate::installed("minisat"));
conformance!(external_script: crate::awk_solver());

#[test]
fn names() {
    let refusal = |name| backend::by_name(name).unwrap_err().to_string();
    assert!(refusal("varsat").contains("did you mean `varisat`?"));
    assert!(refusal("no-such-solver -q").contains("cadical, batsat, varisat, splr"));
    assert!(refusal("external:batsat").contains("`batsat` is not a runnable program"));
    assert!(refusal(concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml")).contains("not a runnable program"));
    assert!(refusal("sh 'unclosed").contains("unfinished"));
    assert!(refusal("").contains("empty"));
    assert!(!refusal("\u{1b}[2J").contains('\u{1b}'));
    assert_eq!(named("sh -e").name(), "sh -e");
    if cfg!(feature = "cadical") {
        assert_eq!(backend::default_backend().name(), "cadical");
    } else {
        assert_eq!(backend::default_backend().name(), "batsat");
        assert!(refusal("cadical").contains("`cadical` feature"));
    }
}

/// Solves (1 ∨ 2) ∧ ¬3.
fn solve_with(name: &str) -> Result<Outcome, backend::BackendError> {
    let mut solver = named(name).start(&Setup::new(3)).unwrap();
    solver.add_clause(&literals(&[1, 2]));
    solver.solve(&literals(&[-3]), &Deadline::never())
}

#[test]
fn no_room_is_made_for_a_large_formula_after_the_deadline() {
    for backend in [backend::default_backend(), named("batsat")] {
        let started = backend.start_before(&Setup::new(1 << 20), &Deadline::after(Duration::ZERO));
        assert!(started.unwrap().is_none(), "{backend:?}");
    }
}

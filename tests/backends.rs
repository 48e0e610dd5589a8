//! One conformance suite for every backend, judged by brute force, and the ways in which an external
//! solver can go wrong.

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
fn no_room_is_made_for_a_large_formula_after_the_deadline() {
    for backend in [backend::default_backend(), named("batsat")] {
        let started = backend.start_before(&Setup::new(1 << 20), &Deadline::after(Duration::ZERO));
        assert!(started.unwrap().is_none(), "{backend:?}");
    }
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

/// Each case runs in a host process of its own, whose descendants and CPU time `/proc` shows.
#[cfg(target_os = "linux")]
mod afterwards {
    use std::fs;
    use std::io::{BufRead, BufReader};
    use std::process::{Child, Command, Stdio};

    use super::*;

    const HOSTED_BACKEND: &str = "CLAUSOKU_TEST_BACKEND";
    const HOSTED_WORKER: &str = "CLAUSOKU_TEST_WORKER";

    /// In a host: solves until a line arrives, reports, and holds the solver until its input closes.
    fn serve_if_host() {
        let Ok(name) = env::var(HOSTED_BACKEND) else { return };
        let mut solver = pigeonhole(&name, TOO_MANY_HOLES);
        if let Some(program) = env::var_os(HOSTED_WORKER) {
            backend::set_worker_program(program);
            solver = backend::by_name(&name).unwrap().start(&Setup::new(0)).unwrap();
        }
        let deadline = Deadline::never();
        let shared = deadline.clone();
        let listener = thread::spawn(move || {
            io::stdin().lines().for_each(|_| shared.cancel());
            shared.cancel();
        });
        say_aloud(&format!("{:?}", solver.solve(&[SEAT_ALL], &deadline)));
        listener.join().unwrap();
        std::process::exit(0);
    }

    struct Host {
        process: Child,
        scratch: tempfile::TempDir,
    }

    impl Host {
        fn start(variables: &[(&str, &str)]) -> Self {
            let scratch = tempfile::tempdir().unwrap();
            let mut host = Command::new(env::current_exe().unwrap());
            host.args(["--exact", "afterwards::cancelling_leaves_nothing_running"]);
            host.envs(variables.iter().copied()).env("TMPDIR", scratch.path());
            host.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
            Self { process: host.spawn().unwrap(), scratch }
        }

        /// A host that is deep in its search, and its descendants.
        fn searching(name: &str) -> (Self, Vec<u32>) {
            let host = Self::start(&[(HOSTED_BACKEND, name)]);
            let id = host.process.id();
            eventually(name, || family(id).into_iter().filter_map(stat).any(|member| member.ticks >= 10));
            (host, family(id).split_off(1))
        }

        fn report(&mut self) -> String {
            BufReader::new(self.process.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap()
        }

        fn assert_cleared_up(&self, name: &str, descendants: &[u32]) {
            eventually(name, || descendants.iter().all(|&id| stat(id).is_none()));
            assert_eq!(fs::read_dir(self.scratch.path()).unwrap().count(), 0, "{name} left a file");
        }
    }

    impl Drop for Host {
        fn drop(&mut self) {
            self.process.kill().unwrap();
            self.process.wait().unwrap();
        }
    }

    struct Stat {
        parent: u32,
        ticks: u32,
    }

    /// `None` once the process has ended.
    fn stat(id: u32) -> Option<Stat> {
        let text = fs::read_to_string(format!("/proc/{id}/stat")).ok()?;
        let fields = text.rsplit_once(") ")?.1.split(' ').collect_vec();
        let number = |index: usize| fields[index].parse::<u32>().unwrap();
        (fields[0] != "Z").then(|| Stat { parent: number(1), ticks: number(11) + number(12) })
    }

    /// A process, then all its descendants.
    fn family(root: u32) -> Vec<u32> {
        let ids =
            fs::read_dir("/proc").unwrap().filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
        let mut children = ids.filter_map(|id| Some((stat(id)?.parent, id))).into_group_map();
        let (mut family, mut pending) = (Vec::new(), vec![root]);
        while let Some(id) = pending.pop() {
            family.push(id);
            pending.extend(children.remove(&id).unwrap_or_default());
        }
        family
    }

    fn eventually(name: &str, mut condition: impl FnMut() -> bool) {
        let patience = Deadline::after(Duration::from_secs(60));
        while !condition() {
            assert!(!patience.expired(), "waited in vain on {name}");
            thread::sleep(Duration::from_millis(20));
        }
    }

    /// Backends that start processes, each with the fewest that it must be seen to start.
    fn spawning_backends() -> Vec<(String, usize)> {
        let stubborn_wrapper = script("trap '' INT TERM; (while :; do :; done) & sleep 1000; exit 1");
        vec![("varisat".into(), 1), ("splr".into(), 1), (installed("picosat"), 2), (stubborn_wrapper, 4)]
    }

    #[test]
    fn cancelling_leaves_nothing_running() {
        serve_if_host();
        let in_process = ["batsat", backend::default_backend().name()].map(|name| (name.to_owned(), 0));
        for (name, fewest) in spawning_backends().into_iter().chain(in_process) {
            let (mut host, descendants) = Host::searching(&name);
            assert!(descendants.len() >= fewest, "{name}");
            writeln!(host.process.stdin.as_ref().unwrap()).unwrap();
            assert_eq!(host.report(), "Ok(Interrupted)", "{name}");
            host.assert_cleared_up(&name, &descendants);
            eventually(&name, || {
                let before = stat(host.process.id()).unwrap().ticks;
                thread::sleep(Duration::from_millis(200));
                stat(host.process.id()).unwrap().ticks == before
            });
        }
    }

    #[test]
    fn a_killed_host_leaves_nothing_running() {
        for (name, fewest) in spawning_backends() {
            let (mut host, descendants) = Host::searching(&name);
            assert!(descendants.len() >= fewest, "{name}");
            host.process.kill().unwrap();
            host.assert_cleared_up(&name, &descendants);
        }
    }

    #[test]
    fn a_wrong_worker_program_is_an_error() {
        for (program, complaint) in [("echo", "not a clausoku worker"), ("/no/such/file", "cannot start")] {
            let report = Host::start(&[(HOSTED_BACKEND, "splr"), (HOSTED_WORKER, program)]).report();
            assert!(report.contains(complaint), "{report}");
        }
    }

    #[test]
    fn a_crashed_worker_is_an_error() {
        let (mut host, descendants) = Host::searching("varisat");
        let kill = format!("kill -s KILL {}", descendants[0]);
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        let report = host.report();
        assert!(report.contains("ended without an answer (signal: 9"), "{report}");
    }
}

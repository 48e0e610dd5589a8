//! Nothing goes on running after a solve, or after its host.
//!
//! Each case runs in a host process of its own, whose descendants and CPU time `/proc` shows.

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

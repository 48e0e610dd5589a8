//! The parent's side: a solver that hands its work to a worker.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Mutex, PoisonError};
use std::thread;

use clausoku_base::Deadline;

use super::libraries::Library;
use super::protocol;
use super::protocol::{GREETING, WORKER_SUBCOMMAND};
use crate::backend::programs::formula::Formula;
use crate::backend::programs::process::{POLL_INTERVAL, Process};
use crate::backend::solver::{Backend, BackendError, Lit, Outcome, Setup, Solver};

static PROGRAM: Mutex<Option<PathBuf>> = Mutex::new(None);

/// Names the executable in which `varisat` and `splr` run from now on: a `clausoku` of this version,
/// or any program that calls [`serve_worker`](super::serve_worker). Until then they do not start.
///
/// ```
/// use clausoku_engine::backend::{self, Setup};
///
/// let varisat = backend::by_name("varisat")?;
/// let refusal = varisat.start(&Setup::new(1)).err().unwrap();
/// assert!(refusal.to_string().contains("set_worker_program"));
///
/// backend::set_worker_program("/usr/local/bin/clausoku");
/// # Ok::<(), backend::BackendError>(())
/// ```
pub fn set_worker_program(program: impl Into<PathBuf>) {
    *PROGRAM.lock().unwrap_or_else(PoisonError::into_inner) = Some(program.into());
}

impl Backend for Library {
    fn name(&self) -> &str {
        self.name
    }

    fn start(&self, setup: &Setup) -> Result<Box<dyn Solver>, BackendError> {
        let program = PROGRAM.lock().unwrap_or_else(PoisonError::into_inner).clone().ok_or_else(|| {
            let fault = "runs in a child process: name its program with `backend::set_worker_program`";
            BackendError::of_solver(self.name, fault)
        })?;
        Ok(Box::new(Remote {
            name: self.name,
            program,
            seed: setup.seed,
            formula: Formula::default(),
            worker: None,
        }))
    }
}

struct Remote {
    name: &'static str,
    program: PathBuf,
    seed: u64,
    formula: Formula,
    /// Present only while it is idle and has answered all it was asked.
    worker: Option<Worker>,
}

impl Remote {
    fn ask(&mut self, assumptions: &[Lit], deadline: &Deadline) -> Result<Outcome, String> {
        let mut worker = match self.worker.take() {
            Some(worker) => worker,
            None => Worker::spawn(&self.program, self.name)
                .map_err(|error| format!("cannot start `{}`: {error}", self.program.display()))?,
        };
        let requests =
            protocol::write_requests(&self.formula, worker.clauses_sent, self.seed, assumptions, deadline);
        let Some(requests) = requests else { return Ok(Outcome::Interrupted) };
        worker.clauses_sent = self.formula.clause_count();
        let Some(line) = worker.exchange(requests, deadline)? else { return Ok(Outcome::Interrupted) };
        let reply = protocol::read_reply(&line).ok_or_else(|| worker.crash())?;
        let outcome = match reply.map_err(|message| format!("failed: {message}"))? {
            Some(model) => {
                self.formula.check(assumptions, &model)?;
                Outcome::Satisfiable(model)
            }
            None => Outcome::Unsatisfiable,
        };
        self.worker = Some(worker);
        Ok(outcome)
    }
}

impl Solver for Remote {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.formula.add_clause(clause);
    }

    fn solve(&mut self, assumptions: &[Lit], deadline: &Deadline) -> Result<Outcome, BackendError> {
        if deadline.expired() {
            return Ok(Outcome::Interrupted);
        }
        self.ask(assumptions, deadline).map_err(|fault| BackendError::of_solver(self.name, fault))
    }
}

/// A running child. A thread tends its pipes, so that neither can block past a deadline.
struct Worker {
    process: Process,
    requests: Sender<Vec<u8>>,
    replies: Receiver<Result<String, String>>,
    clauses_sent: usize,
}

impl Worker {
    fn spawn(program: &Path, name: &str) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.args([WORKER_SUBCOMMAND, name]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = Process { child: command.spawn()? };
        let input = process.child.stdin.take().expect("it was piped");
        let mut output = BufReader::new(process.child.stdout.take().expect("it was piped"));
        let (requests, pending) = mpsc::channel();
        let (answered, replies) = mpsc::channel();
        let stranger = format!("cannot run in `{}`, which is not a {GREETING}", program.display());
        thread::Builder::new().spawn(move || {
            if read_line(&mut output.by_ref().take(GREETING.len() as u64 + 1)) == GREETING {
                relay(&pending, input, output, &answered);
            } else {
                let _ = answered.send(Err(stranger));
            }
        })?;
        Ok(Self { process, requests, replies, clauses_sent: 0 })
    }

    /// The line that answers `requests`, or `None` at the deadline.
    fn exchange(&mut self, requests: Vec<u8>, deadline: &Deadline) -> Result<Option<String>, String> {
        // If the thread has ended, `replies` says why.
        let _ = self.requests.send(requests);
        while !deadline.expired() {
            match self.replies.recv_timeout(POLL_INTERVAL) {
                Ok(reply) => return reply.map(Some),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(self.crash()),
            }
        }
        Ok(None)
    }

    fn crash(&mut self) -> String {
        match self.process.end() {
            Ok(status) => format!("ended without an answer ({status})"),
            Err(error) => format!("ended without an answer ({error})"),
        }
    }
}

fn relay(
    pending: &Receiver<Vec<u8>>,
    mut input: ChildStdin,
    mut output: BufReader<ChildStdout>,
    answered: &Sender<Result<String, String>>,
) {
    for requests in pending {
        // A worker that stops reading may still have said why.
        let _ = input.write_all(&requests);
        if answered.send(Ok(read_line(&mut output))).is_err() {
            return;
        }
    }
}

/// The next line, which is empty if there is none.
fn read_line(output: &mut impl BufRead) -> String {
    output.lines().next().and_then(Result::ok).unwrap_or_default()
}

//! Any program that reads a DIMACS file and prints its answer or writes it to a file, run afresh for each solve.
//!
//! A verdict is passed on only if the output and the exit status agree on it, and a model only if
//! it satisfies every clause.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use clausoku_base::Deadline;

use super::formula::{Dimacs, Formula};
use super::process::{Group, POLL_INTERVAL};
use crate::backend::output::{abridged, read_stated_outcome};
use crate::backend::solver::{Backend, BackendError, Lit, Outcome, Setup, Solver};

const FILE_PLACEHOLDER: &str = "{}";
const RESULT_PLACEHOLDER: &str = "{out}";
/// How the names of the programs start that give a model only in a file, which they take after the formula's.
const WRITE_RESULT_FILES: [&str; 2] = ["minisat", "glucose"];
/// What a solver may print on each stream, besides [`BYTES_PER_LITERAL`] for its model.
const CHATTER_LIMIT: usize = 64 << 20;
const BYTES_PER_LITERAL: usize = 16;
/// How long the pipes may stay open once the solver's process group is gone.
const PIPE_GRACE: Duration = Duration::from_secs(10);

#[derive(Clone, Debug)]
pub(super) struct External {
    name: String,
    program: PathBuf,
    /// At least one holds [`FILE_PLACEHOLDER`].
    arguments: Vec<String>,
}

impl External {
    pub fn new(name: &str, command_line: &str) -> Result<Self, String> {
        let mut words = shlex::split(command_line).ok_or("a quote or escape is unfinished")?.into_iter();
        let program = words.next().ok_or("the command is empty")?;
        let program = which::which(&program).map_err(|_| format!("`{program}` is not a runnable program"))?;
        let mut arguments: Vec<String> = words.collect();
        if !arguments.iter().any(|argument| argument.contains(FILE_PLACEHOLDER)) {
            arguments.push(FILE_PLACEHOLDER.into());
        }
        let file_name = program.file_name().unwrap_or_default().to_string_lossy();
        let needs_result_file = WRITE_RESULT_FILES.iter().any(|name| file_name.starts_with(name))
            && arguments.last().is_some_and(|last| last == FILE_PLACEHOLDER)
            && !arguments
                .iter()
                .any(|argument| argument == "-model" || argument.contains(RESULT_PLACEHOLDER));
        arguments.extend(needs_result_file.then(|| RESULT_PLACEHOLDER.into()));
        Ok(Self { name: name.into(), program, arguments })
    }

    fn writes_result_file(&self) -> bool {
        self.arguments.iter().any(|argument| argument.contains(RESULT_PLACEHOLDER))
    }

    fn command(&self, file: &Path, result: &Path) -> Command {
        let mut command = Command::new(&self.program);
        for argument in &self.arguments {
            let with_file =
                |piece: &str| piece.split(FILE_PLACEHOLDER).map(OsString::from).collect::<Vec<_>>();
            let pieces =
                argument.split(RESULT_PLACEHOLDER).map(|piece| with_file(piece).join(file.as_os_str()));
            command.arg(pieces.collect::<Vec<_>>().join(result.as_os_str()));
        }
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }
}

impl Backend for External {
    fn name(&self) -> &str {
        &self.name
    }

    fn start(&self, setup: &Setup) -> Result<Box<dyn Solver>, BackendError> {
        Ok(Box::new(Runs { external: self.clone(), setup: setup.clone(), formula: Formula::default() }))
    }
}

struct Runs {
    external: External,
    setup: Setup,
    formula: Formula,
}

impl Solver for Runs {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.formula.add_clause(clause);
    }

    fn solve(&mut self, assumptions: &[Lit], deadline: &Deadline) -> Result<Outcome, BackendError> {
        if deadline.expired() {
            return Ok(Outcome::Interrupted);
        }
        let variables = self.setup.variables.max(self.formula.variables_under(assumptions));
        let outcome = match self.run(variables, assumptions, deadline) {
            Ok(Some(run)) => run.verdict(variables).and_then(|outcome| match &outcome {
                Outcome::Satisfiable(model) => self.formula.check(assumptions, model).map(|()| outcome),
                _ => Ok(outcome),
            }),
            Ok(None) => Ok(Outcome::Interrupted),
            Err(_) if deadline.expired() => Ok(Outcome::Interrupted),
            Err(error) => Err(format!("could not be run to its end: {error}")),
        };
        outcome.map_err(|fault| BackendError::of_solver(&self.external.name, fault))
    }
}

impl Runs {
    /// Runs the solver once, or gives `None` at the deadline.
    fn run(&self, variables: usize, assumptions: &[Lit], deadline: &Deadline) -> io::Result<Option<Run>> {
        let scratch = |suffix| tempfile::Builder::new().prefix("clausoku-").suffix(suffix).tempfile();
        let (file, result) = (scratch(".cnf")?, scratch(".out")?);
        let group = Group::new(&[file.path(), result.path()])?;
        self.write_dimacs(file.as_file(), variables, assumptions, deadline)?;
        let mut process = group.spawn(&mut self.external.command(file.path(), result.path()))?;
        let limit = CHATTER_LIMIT + variables * BYTES_PER_LITERAL;
        let mut output = Capture::start(process.child.stdout.take().expect("it was piped"), limit)?;
        let mut errors = Capture::start(process.child.stderr.take().expect("it was piped"), limit)?;

        let ended = poll(deadline, || {
            output.finished()?;
            errors.finished()?;
            process.child.try_wait()
        })?;
        let Some(status) = ended else { return Ok(None) };
        // Whatever the solver left running would hold the pipes open.
        drop(group);
        let since = Instant::now();
        let closed = poll(deadline, || match output.finished()? && errors.finished()? {
            false if since.elapsed() > PIPE_GRACE => Err(io::Error::other("its output was never closed")),
            closed => Ok(closed.then_some(())),
        })?;
        if self.external.writes_result_file() {
            output.bytes = read_at_most(File::open(result.path())?, limit)?;
        }
        Ok(closed.map(|()| Run { status, output: output.bytes, errors: errors.bytes }))
    }

    fn write_dimacs(
        &self,
        mut file: &File,
        variables: usize,
        assumptions: &[Lit],
        deadline: &Deadline,
    ) -> io::Result<()> {
        writeln!(file, "p cnf {variables} {}", self.formula.clause_count() + assumptions.len())?;
        self.formula.write_clauses(0, self.setup.seed, file, deadline)?;
        let units: String = assumptions.chunks(1).map(|unit| format!("{}\n", Dimacs(unit))).collect();
        file.write_all(units.as_bytes())
    }
}

fn read_at_most(stream: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if stream.take(limit as u64 + 1).read_to_end(&mut bytes)? > limit {
        return Err(io::Error::other(format!("it printed more than {} MiB", limit >> 20)));
    }
    Ok(bytes)
}

/// Repeats `attempt` until it gives something, or gives `None` at the deadline.
fn poll<T>(deadline: &Deadline, mut attempt: impl FnMut() -> io::Result<Option<T>>) -> io::Result<Option<T>> {
    let started = Instant::now();
    while !deadline.expired() {
        if let Some(result) = attempt()? {
            return Ok(Some(result));
        }
        // Pauses grow with the wait, so that a short run is not held up by them.
        thread::sleep((started.elapsed() / 8).min(POLL_INTERVAL));
    }
    Ok(None)
}

/// A stream that a thread reads to its end.
struct Capture {
    reader: Option<JoinHandle<io::Result<Vec<u8>>>>,
    bytes: Vec<u8>,
}

impl Capture {
    fn start(stream: impl Read + Send + 'static, limit: usize) -> io::Result<Self> {
        let reader = thread::Builder::new().spawn(move || read_at_most(stream, limit))?;
        Ok(Self { reader: Some(reader), bytes: Vec::new() })
    }

    /// Whether `bytes` holds the whole stream.
    fn finished(&mut self) -> io::Result<bool> {
        if let Some(reader) = self.reader.take_if(|reader| reader.is_finished()) {
            self.bytes = reader.join().expect("reading does not panic")?;
        }
        Ok(self.reader.is_none())
    }
}

/// What a solver left behind.
struct Run {
    status: ExitStatus,
    output: Vec<u8>,
    errors: Vec<u8>,
}

impl Run {
    fn verdict(&self, variables: usize) -> Result<Outcome, String> {
        let Some(code @ (0 | 10 | 20)) = self.status.code() else {
            return Err(format!("failed ({}){}", self.status, self.last_words()));
        };
        let text = str::from_utf8(&self.output).map_err(|_| "printed something that is not UTF-8 text")?;
        let outcome = read_stated_outcome(text, variables)
            .map_err(|fault| format!("gave no usable answer: {fault}{}", self.last_words()))?;
        match (&outcome, code) {
            (Outcome::Satisfiable(_), 0 | 10) | (Outcome::Unsatisfiable, 0 | 20) => Ok(outcome),
            (Outcome::Interrupted, _) => Err(format!("gave up without an answer{}", self.last_words())),
            _ => Err(format!("printed a status that contradicts its exit code {code}")),
        }
    }

    fn last_words(&self) -> String {
        let errors = String::from_utf8_lossy(&self.errors);
        let last = errors.lines().map(str::trim).rfind(|line| !line.is_empty());
        last.map(|line| format!("; it said: {}", abridged(line))).unwrap_or_default()
    }
}

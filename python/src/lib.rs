//! The native half of the Python package: requests in and responses out, as JSON, with the GIL released.

mod signals;

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use clausoku::patterns::{Generator, Sampler, unbiasing_weight};
use clausoku::request::{Request, Source};
use clausoku::{Error, backend, cli, read_puzzles};
use pyo3::create_exception;
use pyo3::exceptions::{PyException, PyValueError};
use pyo3::prelude::*;
use serde_json::json;

use self::signals::interruptibly;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

create_exception!(
    _native,
    Fault,
    PyException,
    "Its arguments are the sort of fault, and its diagnostic as JSON."
);

fn sort_of(error: &Error) -> &'static str {
    match error {
        Error::Input(_) => "input",
        Error::Expired => "expired",
        _ => "other",
    }
}

fn fault(error: impl Into<Error>) -> PyErr {
    let error = error.into();
    Fault::new_err((sort_of(&error), json!(error).to_string()))
}

fn duration(seconds: Option<f64>) -> PyResult<Option<Duration>> {
    let read =
        seconds.filter(|&seconds| seconds != f64::INFINITY).map(Duration::try_from_secs_f64).transpose();
    read.map_err(|_| PyValueError::new_err("a timeout is a number of seconds that is not negative"))
}

#[pyclass(frozen)]
struct Puzzle {
    data: clausoku::Puzzle,
    #[pyo3(get)]
    title: Option<String>,
    #[pyo3(get)]
    setter: Option<String>,
    #[pyo3(get)]
    shape: (usize, usize),
    #[pyo3(get)]
    summary: String,
}

impl From<clausoku::Puzzle> for Puzzle {
    fn from(data: clausoku::Puzzle) -> Self {
        let (title, setter) = (data.title().map(String::from), data.setter().map(String::from));
        Self {
            title,
            setter,
            shape: (data.board().rows(), data.board().columns()),
            summary: data.summary(),
            data,
        }
    }
}

/// Each puzzle of the text, or the JSON of its fault.
#[pyfunction]
fn read(
    py: Python,
    name: &str,
    text: &[u8],
    format: Option<&str>,
) -> PyResult<Vec<(Option<Puzzle>, Option<String>)>> {
    let format = format.map(str::parse).transpose().map_err(fault)?;
    let entry = |read: Result<clausoku::Puzzle, _>| match read {
        Ok(puzzle) => (Some(puzzle.into()), None),
        Err(fault) => (None, Some(json!(fault).to_string())),
    };
    Ok(py.detach(|| read_puzzles(name, text, format).map(entry).collect()))
}

#[pyclass(frozen)]
struct Session(Mutex<clausoku::request::Session>);

#[pymethods]
impl Session {
    #[new]
    fn new(flags: Vec<OsString>) -> PyResult<Self> {
        Ok(Self(clausoku::request::Session::new(cli::options_of(flags).map_err(fault)?).into()))
    }

    /// The response, and the sort of its error if it has one.
    fn respond(
        &self,
        py: Python,
        puzzle: &Puzzle,
        query: &str,
        picture: bool,
        ignore_unknown: bool,
        timeout: Option<f64>,
    ) -> PyResult<(String, Option<&'static str>)> {
        let query = serde_json::from_str(query).map_err(|fault| PyValueError::new_err(fault.to_string()))?;
        let mut request = Request::new(Source::Puzzle(puzzle.data.clone().into()), query);
        (request.picture, request.ignore_unknown, request.timeout) =
            (picture, ignore_unknown, duration(timeout)?);
        interruptibly(py, |deadline| {
            let response = self.0.lock().unwrap_or_else(PoisonError::into_inner).respond(&request, deadline);
            (
                serde_json::to_string(&response).expect("its keys are strings"),
                response.error.as_ref().map(sort_of),
            )
        })
    }
}

/// Its line, its clues, the attempts that it took and its weight.
type Sample = (String, usize, u64, Option<f64>);

#[pyfunction]
fn sample(
    py: Python,
    method: &str,
    count: usize,
    size: usize,
    seed: u64,
    timeout: Option<f64>,
) -> PyResult<Vec<Sample>> {
    let named =
        Generator::NAMED.into_iter().find_map(|(name, generator)| (name == method).then_some(generator));
    let generator = named.ok_or_else(|| PyValueError::new_err(format!("there is no method {method:?}")))?;
    let (mut sampler, timeout) = (Sampler::new(size, seed).map_err(fault)?, duration(timeout)?);
    interruptibly(py, |deadline| {
        let next = |_| {
            let sample = sampler.sample(generator, &deadline.part(timeout)).map_err(fault)?;
            let weight =
                (generator == Generator::ControlledBias).then(|| unbiasing_weight(size * size, sample.clues));
            Ok((sample.line, sample.clues, sample.attempts, weight))
        };
        (0..count).map(next).collect()
    })?
}

#[pyfunction]
fn set_worker_program(program: PathBuf) {
    backend::set_worker_program(program);
}

#[pyfunction]
fn run_command(py: Python, words: Vec<OsString>) -> u8 {
    py.detach(|| cli::run(words))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{Fault, Puzzle, Session, read, run_command, sample, set_worker_program};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

//! The lines that pass between a worker and its parent.
//!
//! The worker opens with [`GREETING`]. The parent then sends clauses as in DIMACS, and asks for a
//! solve with `a`, the assumptions and 0, as in iCNF. The worker answers each solve with one line.

use clausoku_base::Deadline;

use crate::backend::programs::formula::{Dimacs, Formula};
use crate::backend::solver::{Assignment, Lit};

/// The first argument of a worker process. The second names the solver.
pub const WORKER_SUBCOMMAND: &str = "__worker";

pub(super) const GREETING: &str = concat!("clausoku worker ", env!("CARGO_PKG_VERSION"));

/// What serves the requests.
pub(super) trait Uninterruptible {
    fn add_clause(&mut self, clause: &[Lit]);

    fn find_model(&mut self, assumptions: &[Lit]) -> Reply;
}

/// A model, or `None` if there is none.
pub(super) type Reply = Result<Option<Assignment>, String>;

pub(super) enum Request {
    Clause(Vec<Lit>),
    Solve(Vec<Lit>),
}

/// The clauses from `first` on, and then a solve. `None` at the deadline.
pub(super) fn write_requests(
    formula: &Formula,
    first: usize,
    seed: u64,
    assumptions: &[Lit],
    deadline: &Deadline,
) -> Option<Vec<u8>> {
    let mut text = Vec::new();
    formula.write_clauses(first, seed, &mut text, deadline).ok()?;
    text.extend(format!("a {}\n", Dimacs(assumptions)).bytes());
    Some(text)
}

pub(super) fn read_request(line: &str) -> Option<Request> {
    let literals = |text: &str| -> Option<Vec<Lit>> {
        let mut words = text.split_ascii_whitespace();
        words.next_back().filter(|&last| last == "0")?;
        words.map(|word| Lit::from_ipasir(word.parse().ok()?).ok()).collect()
    };
    match line.strip_prefix("a ") {
        Some(assumptions) => literals(assumptions).map(Request::Solve),
        None => literals(line).map(Request::Clause),
    }
}

/// The closing full stop tells a whole reply from one that was cut short.
pub(super) fn write_reply(reply: &Reply) -> String {
    match reply {
        Ok(Some(model)) => {
            let bits: String = model.values.iter().map(|&value| if value { '1' } else { '0' }).collect();
            format!("model {bits}.")
        }
        Ok(None) => "none.".into(),
        Err(message) => format!("error {}.", message.replace('\n', " ")),
    }
}

pub(super) fn read_reply(line: &str) -> Option<Reply> {
    let line = line.strip_suffix('.')?;
    match line.split_once(' ') {
        Some(("model", bits)) => Some(Ok(Some(bits.bytes().map(|bit| bit == b'1').collect()))),
        Some(("error", message)) => Some(Err(message.into())),
        _ => (line == "none").then_some(Ok(None)),
    }
}

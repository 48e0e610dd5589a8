//! Turns a [`Model`] into clauses.
//!
//! Projected onto the model's variables, the clauses have exactly the model's solutions. Helper
//! variables need not be determined, so count solutions only under projection. The same model
//! always gives the same clauses.
//!
//! ```
//! use clausoku_encodings::model::{Constraint, Model};
//! use clausoku_encodings::{Deadline, cnf};
//!
//! let mut model = Model::default();
//! let vars = [(); 3].map(|()| model.new_var([1, 2, 3].into()));
//! model.post(Constraint::AllDifferent(vars.to_vec()), None, 0);
//! let encoding = cnf::Encodings::default().encode(&model, &vars, &Deadline::never())?;
//! assert_eq!(encoding.literal(vars[1].takes(0)).to_ipasir(), 4);
//! # Ok::<(), cnf::EncodeError>(())
//! ```

mod adapter;
mod all_different;
mod at_most_one;
mod automaton;
mod builder;
mod choice;
mod config;
mod connected;
mod cuts;
mod differences;
mod domains;
mod encoder;
mod encoding;
mod error;
mod expansion;
mod formula;
mod globals;
mod linear;
mod partition;
mod table;
mod task;
#[cfg(test)]
mod tests;

use clausoku_base::Deadline;
use itertools::Itertools;
pub use rustsat::types::Lit;

use self::builder::Builder;
use self::choice::Connectivity;
pub use self::choice::{Encodings, UnknownEncoding};
use self::config::Config;
use self::differences::Differences;
use self::domains::Domains;
use self::encoder::Encoder;
pub use self::encoding::Encoding;
use self::error::Result;
pub use self::error::{CLAUSE_LIMIT, EncodeError};
pub(crate) use self::expansion::expanded;
pub use self::formula::{Cnf, Size};
use self::linear::Sums;
use self::task::{Task, tasks};
use crate::model::{Constraint, Model, Var};

impl Encodings {
    /// Encodes `model` as clauses that stand alone, so lazy cuts are refused.
    ///
    /// The `shown` variables get the lowest SAT variables, in the order given: one for each value, of
    /// which exactly one is true. A variable with two values gets just one, true for the greater value.
    pub fn encode(self, model: &Model, shown: &[Var], deadline: &Deadline) -> Result<Encoding, EncodeError> {
        if self.connectivity == Connectivity::Lazy {
            return Err(EncodeError::Incomplete);
        }
        encode_with(model, shown, &[], deadline, Config::new(self))
    }

    /// Encodes `model` for a solver that will add the [cuts](Encoding::cuts) of each assignment it finds.
    ///
    /// What unit clauses settle gets no SAT variable. The other values of `decisions` get the lowest.
    pub fn encode_for_search(
        self,
        model: &Model,
        decisions: &[Var],
        deadline: &Deadline,
    ) -> Result<Encoding, EncodeError> {
        encode_with(model, &[], decisions, deadline, Config::new(self))
    }
}

fn encode_with(
    model: &Model,
    shown: &[Var],
    decisions: &[Var],
    deadline: &Deadline,
    config: Config,
) -> Result<Encoding> {
    deadline.check()?;
    if let Some(plain) = expanded(model, deadline)? {
        let mut encoding = encode_with(&plain, shown, decisions, deadline, config)?;
        encoding.starts.truncate(model.vars().len() + 1);
        return Ok(encoding);
    }
    let mut out = Builder::new(config, deadline);
    let mut domains = Domains::new(model, shown, &mut out)?;
    let decisions = domains.number_first(decisions, &mut out)?;
    let tasks = tasks(model, &domains);
    let differences = Differences::new(model, &tasks);
    let mut sums = Sums::new(&tasks, &differences, deadline)?;
    let mut encoder = Encoder { model, config, out, domains, differences, graphs: Vec::new() };
    for (number, task) in tasks.iter().enumerate() {
        encoder.post(number, task, &mut sums)?;
    }
    let Encoder { mut out, domains, graphs, .. } = encoder;
    out.charge(None);
    let (literals, starts) = domains.into_literals(&mut out)?;
    let (cnf, mut sizes, runs) = out.finish();
    for origin in model.constraints().iter().map(|posted| Some(posted.origin)).dedup().chain([None]) {
        sizes.entry(origin).or_default();
    }
    Ok(Encoding { cnf, literals, starts, decisions, graphs, sizes, runs })
}

impl Encoder<'_> {
    fn post(&mut self, number: usize, task: &Task, sums: &mut Sums) -> Result {
        self.out.check_deadline()?;
        self.out.charge(Some(task.origin));
        let guard = self.condition(task.guard)?;
        match task.constraint {
            Constraint::Clause(literals) => {
                let bits = self.bits(literals)?;
                self.out.require(guard, bits)
            }
            Constraint::Table { vars, allowed } => self.table(vars, allowed, guard),
            Constraint::Function { inputs, output, results } => {
                self.function(inputs, *output, results, guard)
            }
            Constraint::AllDifferent(vars) => self.all_different(vars, guard),
            Constraint::Linear { .. } => self.linear(sums, number, guard),
            Constraint::Connected { nodes, edges } => self.connected(nodes, edges, guard),
            Constraint::Automaton { vars, machine } => self.automaton(vars, machine, guard),
            Constraint::Partition(_) | Constraint::Global(_) => unreachable!("these are expanded first"),
        }
    }
}
